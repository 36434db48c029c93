//! Moves that come with something that does not fit them.

use super::*;

#[track_caller]
fn confirms(table: &Table, posts: &[&str]) {
    for post in posts {
        assert!(table.reading(post).starts_with("ask"), "{post} => {}", table.reading(post));
    }
}

#[test]
fn a_wrong_amount_is_asked_about() {
    confirms(&ru("turn"), &["Собираю налог, беру шесть монет", "Переворот Борису за пять", "Убиваю Бориса. Плачу две"]);
    confirms(&en("turn"), &["tax 5", "I coup Robert for six"]);
}

#[test]
fn the_coins_that_the_author_has_are_no_price() {
    ru("turn").reads("У меня 7 монет, беру налог | Беру налог, теперь у меня 10 монет => tax");
}

#[test]
fn a_move_with_another_card_is_asked_about() {
    confirms(&ru("turn"), &["Посылаю Посла убить Бориса"]);
    confirms(&ru("attacked"), &["Блокирую своим Убийцей"]);
    confirms(&en("attacked"), &["I block the hit with Captain"]);
    confirms(&en("accused"), &["Behold, my Ambassador"]);
}

#[test]
fn the_opponents_card_does_not_spoil_a_block() {
    ru("attacked").reads("Блокирую Убийцу | Блокирую твоего Убийцу => block contessa");
}

#[test]
fn a_victim_of_an_action_that_has_none_is_asked_about() {
    confirms(&ru("turn"), &["Хожу Герцогом на Бориса"]);
}

#[test]
fn a_spared_player_is_never_the_target() {
    confirms(&ru("turn"), &["Посылаю убийцу, только не к Борису"]);
    confirms(&en("turn"), &["stealing but not from Robert"]);
}

#[test]
fn a_move_that_is_repeated_after_the_question_stands() {
    let mut table = ru("turn");
    let Reading::Unclear(question) = table.reader.read("Налог, беру 5 монет", &table.situation()) else {
        panic!("no question")
    };
    table.question = Some(question);
    table.reads("да | Налог, беру 5 монет => tax");
}

#[test]
fn cards_in_bold_keep_the_parts_that_the_other_words_give_them() {
    ru("exchanging").reads("Меняю **Герцога** на **Посла** | Меняю Герцога на **Посла** => keep ambassador captain");
    ru("losing").reads("Оставляю **Герцога** => lose captain");
}

#[test]
fn a_trade_may_be_written_with_signs_or_with_for() {
    ru("exchanging").reads("посла за герцога => keep ambassador captain");
    let signed = ru("exchanging").reading("-герцог +посол");
    assert!(signed == "keep ambassador captain" || signed.starts_with("ask"), "{signed}");
}

#[test]
fn english_asks_without_a_question_mark() {
    en("aid").reads("do i need the duke to block this | is it a duke that blocks => talk");
}

#[test]
fn a_move_made_in_advance_is_checked_too() {
    confirms(&ru("idle next"), &["налог 5 монет", "Краду, но не у Бориса"]);
}

#[test]
fn the_question_about_a_spared_player_offers_the_others() {
    let reading = ru("turn").reading("Посылаю убийцу, только не к Борису");
    assert!(reading.contains("Вера") && !reading.contains("Борис"), "{reading}");
}

#[test]
fn a_card_of_ones_own_that_cannot_do_the_deed_draws_a_question() {
    confirms(
        &ru("turn"),
        &["Моя Графиня собирает налог", "Посол мой отнимает у Бориса две монеты", "Граблю кого угодно кроме Бориса"],
    );
}

#[test]
fn three_cards_are_not_a_hand() {
    confirms(&ru("exchanging"), &["Мне бы хотелось Посла, Графиню и Герцога"]);
}

#[test]
fn a_card_that_is_excepted_is_kept() {
    ru("losing").reads("Всё кроме Герцога забирайте | Герцога не трожь => lose captain");
}

#[test]
fn a_denial_is_not_lost_in_a_word_of_second_thoughts() {
    ru("tax").reads("Хотя не верю | Ой не верю, Борис, ой не верю => challenge\nПроверяю. Хотя не, верю => pass");
}

#[test]
fn a_card_in_the_instrumental_case_replaces_the_one_before_it() {
    ru("exchanging").reads("Замените мне, пожалуйста, Капитана Графиней => keep contessa duke");
}
