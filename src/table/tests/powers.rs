//! A moderator's powers.

use super::*;
use crate::table::Phase;

#[test]
fn nobody_else_has_them() {
    let mut thread = Thread::of_three("");
    thread.posts("Аня: доход");
    let before = thread.summary();
    for words in
        ["пауза", "отменить игру", "исключить Бориса", "откатить ход", "ход за Бориса: доход", "заменить Бориса ботом"]
    {
        for name in ["Вера", "Модератор "] {
            thread.post(name, words);
            assert_eq!(thread.summary(), before, "{words}");
        }
    }
}

#[test]
fn a_pause_stops_the_clock_and_the_moves() {
    let mut thread = Thread::of_three("");
    thread.wait(4 * HOUR - HOUR / 60);
    says!(thread.post("Модератор", "пауза"), "Модератор ставит игру на паузу");
    says!(thread.post("Аня", "доход"), "Игра на паузе");
    assert_eq!(thread.wait(100 * HOUR), "");
    thread.posts("Модератор: продолжаем");
    assert_eq!(thread.time_left(), 20 * HOUR);
    says!(thread.post("Модератор", "продлить на 12 часов"), "ещё 12 часов");
    assert_eq!(thread.time_left(), 32 * HOUR - HOUR / 60);
}

#[test]
fn a_player_is_replaced_or_removed_without_the_moderator_seeing_a_hand() {
    let mut thread = Thread::of_three("");
    thread.post("Глеб", "Привет всем");
    let ruling = thread.posts("Модератор: заменить Бориса на Глеба");
    assert!(!ruling.contains("Графин") && thread.mail("Модератор").is_empty());
    says!(thread.mail("Глеб"), "Убийца, Графиня");
    says!(thread.post("Модератор", "исключить Аню"), "исключает игрока: Аня");
    assert_eq!(thread.waiting(), "action Глеб");
}

#[test]
fn a_move_entered_for_a_player_cannot_probe_their_hand() {
    let mut thread = Thread::of_three("coins: 7 2 2");
    says!(thread.post("Модератор", "ход за Аню: переворот на Бориса"), "делает ход за игрока: Аня");
    says!(thread.post("Модератор", "ход за Бориса: сбрасываю Герцога"), "По жребию");
    assert_eq!(thread.hand("Борис").len(), 1);
}

#[test]
fn undo_goes_back_to_the_last_card_shown_and_no_further() {
    let mut thread = Thread::of_three("coins: 7 2 2");
    thread.posts("Аня: переворот на Бориса\nБорис: сбрасываю Убийцу\nБорис: доход\nВера: налог");
    says!(thread.post("Модератор", "откатить ход"), "откатывает ход: Вера, «налог»");
    thread.posts("Модератор: откатить ход");
    says!(thread.post("Модератор", "откатить ход"), "Откатывать нечего");
    assert_eq!((thread.coins(), thread.waiting()), (vec![0, 2, 2], "action Борис".into()));
}

#[test]
fn an_exchange_that_has_shown_the_deck_cannot_be_undone() {
    let mut thread = Thread::of_three("");
    thread.posts("Аня: замена\nБорис: пас\nВера: пас");
    says!(thread.post("Модератор", "откатить ход"), "Откатывать нечего");
}

#[test]
fn a_cancelled_game_has_no_winner_and_takes_no_moves() {
    let mut thread = Thread::of_three("");
    says!(thread.post("Модератор", "отменить игру"), "отменяет партию");
    thread.post("Аня", "доход");
    assert_eq!((thread.summary().phase, thread.coins()), (Phase::Cancelled, vec![2, 2, 2]));
    assert_eq!(thread.table.tallies(), []);
}
