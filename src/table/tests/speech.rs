//! What the host says, when it keeps silent, and what it sends in private.

use super::*;
use crate::rules::Role;
use crate::table::{LONGEST_POST, REPLIES_PER_BURST};

#[test]
fn a_ruling_gives_the_move_the_tallies_and_who_must_answer_with_which_words() {
    let mut thread = Thread::of_three("coins: 1 5 2");
    let expected = "Аня заявляет Капитана: кража, цель — Борис.

Аня — 1 монета, 2 карты
Борис — 5 монет, 2 карты
Вера — 2 монеты, 2 карты

На столе: кража, цель — Борис (ходит Аня).
Борис: «блокирую Капитаном», «блокирую Послом», «не верю» или «пас»?
Вера: «не верю» или «пас»?
Срок — 6 января, 12:01 (UTC).";
    assert_eq!(thread.post("Аня", "Краду у Бориса"), expected);
}

#[test]
fn talk_gets_silence_and_no_explanation_is_given_twice_in_one_wait() {
    let mut thread = Thread::of_three("");
    assert_eq!(thread.post("Аня", "Всем привет, удачной игры!"), "");
    says!(thread.post("Аня", "убиваю Бориса"), "Не хватает монет: нужно 3");
    assert_eq!(thread.post("Аня", "убиваю Бориса!"), "");
}

#[test]
fn a_bare_answer_completes_the_move_that_drew_a_question() {
    for answer in ["Веру", "второе", "2"] {
        let mut thread = Thread::of_three("coins: 7 2 2");
        says!(thread.post("Аня", "переворот"), "Кто цель?", "1) «переворот на @Борис»");
        thread.post("Аня", answer);
        assert_eq!(thread.waiting(), "discard Вера", "{answer}");
    }
}

#[test]
fn a_player_is_told_their_hand_whenever_it_changes_and_on_request() {
    let mut thread = Thread::of_three("draws: contessa");
    thread.posts("Аня: налог\nБорис: не верю\nАня: показываю\nБорис: сбрасываю Убийцу");
    says!(thread.mail("Аня"), "Ваши карты: Капитан, Графиня");
    says!(thread.mail("Борис"), "Ваша карта: Графиня");
    assert_eq!(thread.mail("Вера"), "");
    assert_eq!(thread.post("Вера", "мои карты"), "Вера: Ответ отправлен в личные сообщения.");
    says!(thread.mail("Вера"), "Посол, Герцог");
}

#[test]
fn an_exchange_is_answered_in_the_thread_by_a_number_and_never_by_cards() {
    let mut thread = Thread::of_three("");
    thread.posts("Аня: замена\nБорис: пас\nВера: пас");
    says!(thread.post("Аня", "оставляю Графиню и Посла"), "В теме карты не называйте");
    let letter = thread.mail("Аня");
    let number = letter.lines().find_map(|line| line.strip_suffix(" — Посол, Графиня")?.split([' ', ',']).next());
    let ruling = thread.posts(&format!("Аня: вариант {}", number.unwrap()));
    assert!(!ruling.contains("Посол") && !ruling.contains("Графин"));
    assert_eq!(thread.hand("Аня"), [Role::Ambassador, Role::Contessa]);
}

#[test]
fn a_newcomer_gets_the_status_the_rules_and_their_own_options() {
    let mut thread = Thread::of_three("");
    says!(thread.post("Глеб", "статус"), "Аня — 2 монеты", "Ходит Аня");
    says!(thread.post("Борис", "помощь"), "«что я могу»");
    says!(thread.post("Аня", "что я могу"), "«налог» — 3 монеты");
    assert_eq!(thread.post("Вера", "правила").lines().count(), 10);
}

#[test]
fn another_hosts_ruling_is_not_answered() {
    assert_eq!(Thread::empty().post("Другой бот", "новая игра\nperevorot · 7"), "");
}

#[test]
fn an_overlong_post_and_a_flood_of_requests_are_refused_and_the_game_goes_on() {
    let mut thread = Thread::of_three("");
    says!(thread.post("Аня", &"налог ".repeat(LONGEST_POST)), "Пост длиннее");
    let mut answers = Vec::new();
    for _ in 0..3 * REPLIES_PER_BURST {
        thread.now -= HOUR / 61;
        answers.push(thread.post("Аня", "мои карты"));
    }
    answers.retain(|answer| !answer.is_empty());
    assert_eq!(answers.len(), REPLIES_PER_BURST);
    says!(answers.last().unwrap(), "Слишком много запросов");
    thread.posts("Аня: доход");
}

#[test]
fn a_card_that_cannot_be_shown_is_not_suggested_again() {
    let mut thread = Thread::of_three("first: Борис");
    thread.posts("Борис: налог\nВера: не верю");
    says!(thread.post("Борис", "показываю"), "Можно: «признаю блеф».");
}
