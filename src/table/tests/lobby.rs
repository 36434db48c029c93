//! From an empty topic to the deal, and on to the next game.

use super::*;
use crate::rules::Preset;
use crate::table::Phase;

const LOBBY: &str = "Аня: новая игра\nБорис: играю\nВера: +";

#[test]
fn a_lobby_is_opened_filled_and_dealt_in_private() {
    let mut thread = Thread::empty();
    says!(thread.posts(LOBBY), "За столом (3 из 6): Аня, Борис, Вера", "«начинаем»");
    let dealt = thread.post("Аня", "начинаем");
    says!(&dealt, "Игра началась", "Аня — 2 монеты, 2 карты", "Срок — 6 января, 12:04 (UTC)");
    for (name, card) in ["Аня", "Борис", "Вера"].into_iter().zip(["Герцог", "Капитан", "Графиня"])
    {
        says!(thread.mail(name), "Ваши карты: ", "«пас до своего хода»");
        assert!(!dealt.contains(card));
    }
}

#[test]
fn only_the_opener_or_a_moderator_starts_and_not_alone() {
    let mut thread = Thread::empty();
    thread.post("Аня", "новая игра");
    says!(thread.post("Аня", "начинаем"), "Нужно хотя бы двое");
    thread.post("Борис", "играю");
    says!(thread.post("Борис", "начинаем"), "тот, кто открыл набор");
    thread.post("Модератор", "начинаем");
    assert_eq!(thread.summary().phase, Phase::Playing);
}

#[test]
fn a_seventh_player_and_a_second_sign_up_are_refused() {
    let mut thread = Thread::empty();
    thread.posts(LOBBY);
    says!(thread.post("Вера", "играю"), "уже за столом");
    thread.posts("Глеб: играю\nДаша: я в деле\nЕгор: играю");
    says!(thread.post("Жора", "играю"), "Все шесть мест заняты");
}

#[test]
fn the_next_player_takes_charge_when_the_opener_leaves() {
    let mut thread = Thread::empty();
    thread.posts(LOBBY);
    says!(thread.post("Аня", "передумала"), "Борис, когда все соберутся");
    thread.posts("Борис: передумал");
    says!(thread.post("Вера", "передумала"), "набор закрыт");
}

#[test]
fn the_opening_post_sets_the_terms_of_one_game() {
    let mut thread = Thread::empty();
    let opened = thread.post("Аня", "новая игра, 12 часов на ход, официальные правила");
    says!(opened, "Правила: официальные. Время на ход: 12 часов.");
    thread.posts("Борис: играю\nАня: начинаем");
    assert_eq!((thread.coins(), thread.time_left()), (vec![1, 2], 12 * HOUR));
    says!(thread.post("Борис", "правила"), "вдвоём у первого игрока одна", "двух случайных");
    thread.posts("Модератор: отменить игру\nАня: новая игра");
    assert_eq!(thread.table.terms().rules.preset(), Some(Preset::Forum));
}

#[test]
fn a_lobby_that_never_fills_expires() {
    let mut thread = Thread::empty();
    thread.post("Аня", "новая игра");
    says!(thread.wait(7 * 24 * HOUR), "Напоминание", "Время вышло, набор закрыт");
    assert!(!thread.table.is_active());
}

#[test]
fn stand_ins_fill_a_lobby_and_play_until_a_person_is_asked() {
    let mut thread = Thread::empty();
    thread.posts("Аня: новая игра\nАня: добавь двух ботов\nАня: начинаем");
    assert_eq!(thread.names().len(), 3);
    assert!(thread.waiting().ends_with(" Аня") && thread.summary().had_stand_in);
}

#[test]
fn those_who_asked_during_a_game_are_first_in_line_for_the_next() {
    let mut thread =
        Thread::dealt("players: Аня, Борис\nhands: duke captain | assassin -duke\ncoins: 7 0\ndeadline: 6h");
    says!(thread.post("Глеб", "играю"), "Место в следующей партии за вами");
    says!(thread.post("Аня", "переворот"), "Побеждает Аня!", "«ещё партию»");
    says!(thread.post("Борис", "ещё партию"), "Время на ход: 6 часов", "(2 из 6): Глеб, Борис");
}

#[test]
fn each_game_has_a_seed_of_its_own_which_is_told_only_at_its_end() {
    let mut thread = Thread::empty();
    let mut seeds = Vec::new();
    for _ in 0..2 {
        let opening = thread.post("Аня", "новая игра") + &thread.posts("Борис: играю\nАня: начинаем");
        let closing = thread.post("Модератор", "отменить игру");
        let seed = thread.table.revealed_seed().unwrap();
        assert!(opening.contains(&seed.commitment()) && !opening.contains(&seed.reveal()));
        says!(closing, &seed.reveal());
        seeds.push(seed.reveal());
    }
    assert_ne!(seeds[0], seeds[1]);
}
