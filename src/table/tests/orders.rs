//! Standing orders.

use super::*;
use crate::rules::Role::{Ambassador, Duke};

#[test]
fn a_private_order_is_confirmed_in_private_and_answers_at_once() {
    let mut thread = Thread::of_three("");
    assert_eq!(thread.private("Борис", "пас до своего хода"), "");
    says!(thread.mail("Борис"), "Принято: до вашего хода пасую за вас");
    says!(thread.post("Вера", "не оспариваю до своего хода"), "Принято");
    says!(thread.post("Аня", "налог"), "По распоряжению: Борис, Вера — пас");
    assert_eq!(thread.waiting(), "action Борис");
}

#[test]
fn an_order_until_ones_turn_ends_there() {
    let mut thread = Thread::of_three("");
    thread.posts("Борис: пас до своего хода\nАня: доход\nБорис: доход\nВера: налог");
    assert_eq!(thread.waiting(), "reaction Аня, Борис");
}

#[test]
fn an_order_to_pass_never_answers_an_action_aimed_at_its_owner() {
    for order in ["пас до своего хода", "не оспариваю до своего хода"] {
        for action in ["краду у Веры", "убиваю Веру"] {
            let mut thread = Thread::of_three("coins: 3 2 2");
            thread.posts(&format!("Вера: {order}\nБорис: {order}\nАня: {action}"));
            assert_eq!(thread.waiting(), "reaction Вера");
        }
    }
}

#[test]
fn not_challenging_leaves_a_block_of_aid_open_and_passing_does_not() {
    let mut thread = Thread::of_three("");
    thread.posts("Борис: пас до своего хода\nВера: не оспариваю до своего хода\nАня: гуманитарная помощь");
    assert_eq!(thread.waiting(), "reaction Вера");
}

#[test]
fn a_block_is_made_by_order_whether_or_not_the_card_is_held() {
    for target in ["Борис", "Вера"] {
        let mut thread = Thread::of_three("coins: 3 2 2");
        thread.private(target, "убийство блокирую Графиней");
        says!(
            thread.post("Аня", &format!("убиваю @{target}")),
            &format!("По распоряжению: {target} блокирует Графиней")
        );
    }
}

#[test]
fn a_whole_challenge_can_be_played_by_orders() {
    let mut thread = Thread::of_three("");
    thread.private("Вера", "если Аня заявит Герцога, оспариваю");
    thread.private("Вера", "первым теряю Посла");
    thread.private("Аня", "если обвинят, показываю");
    thread.private("Борис", "в свой ход беру доход");
    says!(thread.post("Аня", "налог"), "Вера не верит", "Аня показывает Герцога", "Вера сбрасывает Посла");
    assert_eq!(
        (thread.coins(), thread.hand("Вера"), thread.waiting()),
        (vec![5, 3, 2], &[Duke][..], "action Вера".into())
    );
}

#[test]
fn an_order_to_show_concedes_a_bluff() {
    let mut thread = Thread::of_three("first: Борис");
    says!(thread.posts("Борис: если обвинят, показываю\nБорис: налог\nАня: не верю"), "Борис признаёт блеф");
}

#[test]
fn an_order_is_used_once_where_it_names_one_move() {
    let mut thread = Thread::of_three("");
    thread.posts("Борис: в свой ход беру доход\nАня: доход\nВера: доход\nАня: беру монету");
    assert_eq!(thread.waiting(), "action Борис");
}

#[test]
fn an_order_lapses_with_its_premise_and_its_owner_is_told() {
    let mut thread = Thread::of_three("coins: 7 2 2");
    thread.private("Вера", "кражу блокирую Послом");
    let ruling = thread.posts("Аня: переворот на Веру\nВера: сбрасываю Посла");
    says!(thread.mail("Вера"), "больше не действует: кражу блокируете Послом");
    assert!(!ruling.contains("распоряжение"));
    thread.posts("Борис: краду у Веры");
    assert_eq!(thread.waiting(), "reaction Аня, Вера");
}

#[test]
fn orders_are_listed_and_cancelled_and_private_ones_stay_private() {
    let mut thread = Thread::of_three("");
    thread.private("Вера", "первым теряю Посла");
    thread.private("Вера", "пас до своего хода");
    thread.mail("Вера");
    assert!(!thread.post("Вера", "мои распоряжения").contains("Посол"));
    says!(thread.mail("Вера"), "1) первой теряете карту «Посол»", "2) до вашего хода");
    thread.private("Вера", "отменить распоряжение 2");
    thread.posts("Аня: налог");
    assert_eq!(thread.waiting(), "reaction Борис, Вера");
    thread.private("Вера", "отмена распоряжений");
    thread.private("Вера", "мои распоряжения");
    says!(thread.mail("Вера"), "Распоряжений нет");
    assert_eq!(thread.hand("Вера"), [Ambassador, Duke]);
}

#[test]
fn every_hand_message_suggests_orders_that_are_taken_as_written() {
    let mut thread = Thread::of_three("");
    for name in ["Борис", "Вера"] {
        thread.private(name, "мои карты");
        let letter = thread.mail(name);
        let suggested: Vec<&str> = letter.split('«').skip(1).filter_map(|rest| rest.split('»').next()).collect();
        assert!(suggested.len() >= 5, "{letter}");
        for words in suggested {
            thread.private(name, words);
            says!(thread.mail(name), "Принято");
        }
    }
}

#[test]
fn an_order_to_lose_a_card_that_is_not_held_is_answered_in_private_only() {
    let mut thread = Thread::of_three("");
    thread.private("Аня", "первым теряю Посла");
    says!(thread.mail("Аня"), "нужно иметь Посла");
    assert_eq!(thread.post("Аня", "первым теряю Посла"), "Аня: Принято: первой теряете карту «Посол».");
    says!(thread.mail("Аня"), "У вас нет Посла");
}

#[test]
fn an_exchange_that_times_out_leaves_orders_standing() {
    let mut thread = Thread::of_three("");
    thread.posts("Аня: кражу блокирую Капитаном\nАня: замена\nБорис: пас\nВера: пас");
    thread.pass_deadline();
    says!(thread.post("Борис", "краду у Ани"), "По распоряжению: Аня блокирует Капитаном");
}
