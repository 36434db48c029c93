//! Deadlines, reminders, and whatever stops or moves the clock.

use jiff::civil::{Weekday, time};

use super::*;
use crate::rules::{Action, ActionKind, Move, Seat};
use crate::table::{Calendar, Input};

const HANDS: &str = "players: Аня, Борис\nhands: duke captain | assassin contessa";

#[test]
fn one_reminder_comes_before_the_deadline() {
    let mut thread = Thread::of_three("");
    assert_eq!(thread.wait(17 * HOUR), "");
    says!(thread.wait(2 * HOUR), "Напоминание", "Ходит Аня", "6 января, 12:00 (UTC)");
    assert_eq!(thread.wait(4 * HOUR), "");
    says!(thread.wait(HOUR), "Время вышло: Аня берёт доход");
    assert_eq!(thread.waiting(), "action Борис");
}

#[test]
fn a_pass_does_not_restart_the_window_for_the_others() {
    let mut thread = Thread::of_three("");
    thread.post("Аня", "налог");
    let due = thread.table.due();
    thread.wait(5 * HOUR);
    thread.post("Вера", "пас");
    assert_eq!(thread.table.due(), due);
}

#[test]
fn a_clock_starts_only_when_its_ruling_is_visible() {
    let mut thread = Thread::of_three("");
    thread.step(Input::Move { seat: Seat(0), play: Move::Act(Action::new(ActionKind::Income)) });
    assert_eq!(thread.wait(100 * HOUR), "");
    thread.step(Input::Visible);
    assert_eq!(thread.time_left(), 24 * HOUR);
}

#[test]
fn quiet_hours_and_days_off_stop_the_clock() {
    let quiet = Some((time(23, 0, 0, 0), time(8, 0, 0, 0)));
    let calendar = Calendar { quiet, weekdays_off: vec![Weekday::Tuesday], ..Calendar::default() };
    let thread = Thread::with_calendar(calendar).dealing(HANDS);
    // 11 hours on Monday, none on Tuesday and 13 on Wednesday.
    assert_eq!(thread.table.due(), "2026-01-07T21:00Z".parse().ok());
}

#[test]
fn an_outage_is_given_back_and_a_clock_set_back_takes_nothing() {
    let mut thread = Thread::of_three("");
    thread.wait(4 * HOUR);
    for jump in [jiff::SignedDuration::from_hours(50), jiff::SignedDuration::from_hours(-200)] {
        let since = thread.now;
        thread.now += jump;
        thread.step(Input::Outage { since });
        assert_eq!(thread.time_left(), 20 * HOUR);
    }
}

#[test]
fn a_player_gets_one_extension() {
    let mut thread = Thread::of_three("");
    says!(thread.post("Борис", "прошу продления"), "ответа не ждут");
    says!(thread.post("Аня", "прошу продления"), "ещё 24 часа", "Срок — 7 января, 12:00");
    says!(thread.post("Аня", "прошу продления"), "уже использовано");
}

#[test]
fn no_deadline_falls_during_an_announced_absence() {
    let mut thread = Thread::of_three("");
    says!(thread.post("Борис", "уезжаю на 3 дня"), "вернётся к 8 января, 12:01");
    says!(thread.post("Аня", "доход"), "Ходит Борис", "Срок — 8 января, 12:01");
    says!(thread.post("Борис", "уезжаю на 10 дней"), "ваш запас — 4 дня");
}

#[test]
fn coming_back_early_brings_the_usual_deadline_back() {
    let mut thread = Thread::of_three("");
    thread.posts("Аня: уезжаю на 5 дней");
    thread.wait(30 * HOUR);
    thread.posts("Аня: я вернулась");
    assert_eq!(thread.time_left(), 24 * HOUR - HOUR / 60);
}

#[test]
fn a_move_from_the_road_does_not_end_an_absence() {
    let mut thread = Thread::dealt(HANDS);
    thread.posts("Аня: уезжаю на 5 дней\nАня: доход\nБорис: доход");
    assert!(thread.time_left() > 100 * HOUR);
}

#[test]
fn the_clock_waits_for_a_hand_that_cannot_be_delivered() {
    let mut thread = Thread::of_three("");
    says!(thread.step_and_show(Input::HandHeld { account: "Вера", held: true }), "Вера, ваши карты не доходят");
    assert_eq!(thread.wait(500 * HOUR), "");
    says!(thread.step_and_show(Input::HandHeld { account: "Вера", held: false }), "карты дошли");
    assert_eq!(thread.time_left(), 24 * HOUR);
}
