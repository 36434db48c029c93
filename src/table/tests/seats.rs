//! Absent players, substitutes, stand-ins and resignations.

use super::*;
use crate::rules::Seat;

/// Аня has missed two turns in a row, and it is Борис's.
fn abandoned() -> (Thread, String) {
    let mut thread = Thread::of_three("missed_turns: 2");
    thread.pass_deadline();
    thread.posts("Борис: доход\nВера: доход");
    let offer = thread.pass_deadline();
    (thread, offer)
}

#[test]
fn a_substitute_gets_the_hand_and_a_fresh_clock() {
    let (mut thread, offer) = abandoned();
    says!(offer, "Аня, ваше место предложено", "«заменю»");
    thread.posts("Борис: беру монету\nВера: беру монету");
    thread.wait(10 * HOUR);
    says!(thread.post("Глеб", "заменю"), "уходит Аня, играет Глеб");
    says!(thread.mail("Глеб"), "Капитан, Герцог");
    assert_eq!((thread.waiting(), thread.time_left()), ("action Глеб".into(), 24 * HOUR));
    thread.post("Аня", "доход");
    assert_eq!(thread.waiting(), "action Глеб");
}

#[test]
fn whoever_has_seen_another_hand_cannot_substitute() {
    let (mut thread, _) = abandoned();
    thread.posts("Вера: сдаюсь\nВера: да");
    says!(thread.post("Вера", "заменю Аню"), "Кто видел другие карты");
    says!(thread.post("Модератор", "заменить Аню на Веру"), "Кто видел другие карты");
}

#[test]
fn a_move_takes_the_seat_off_offer() {
    let (mut thread, _) = abandoned();
    says!(thread.posts("Борис: налог\nАня: пас"), "Аня снова с нами");
    assert_eq!(thread.summary().vacant, []);
}

#[test]
fn a_stand_in_takes_a_seat_that_nobody_came_for_and_gives_it_back() {
    let (mut thread, _) = abandoned();
    says!(thread.wait(24 * HOUR), "Аня уступает место боту", "Аня (бот)");
    says!(thread.post("Аня", "беру доход"), "За вас сейчас играет бот", "«я здесь»");
    says!(thread.post("Аня", "я вернулась"), "играет Аня");
    assert!(thread.play().player(Seat(0)).is_person());
}

#[test]
fn a_table_that_everyone_has_left_still_finishes() {
    let mut thread = Thread::of_three("missed_turns: 2");
    says!(thread.wait(60 * 24 * HOUR), "Побеждает");
}

#[test]
fn a_resignation_needs_the_very_next_post_to_confirm_it() {
    let mut thread = Thread::of_three("");
    says!(thread.post("Вера", "сдаюсь"), "Сдаётесь?");
    thread.post("Вера", "Хотя погода сегодня хорошая");
    thread.post("Вера", "да");
    assert_eq!(thread.hand("Вера").len(), 2);
    says!(thread.posts("Вера: сдаюсь\nВера: да"), "Вера сдаётся", "вне игры (Посол, Герцог)");
}
