//! Ordinary writing that has the words of a move, an order or a command.

use super::*;

#[test]
fn a_word_after_an_initial_is_a_surname() {
    ru("attacked").reads("Вечер тих и светел.\\n-- А. Блок | Это написал М.Блок => talk");
    let namesakes = Table::new(Language::Ru, &["Аня", "Саша Б.", "Вера"], "attacked", &Dialect::default());
    namesakes.reads("Нет уж, Саша Б. Блок! => block contessa");
}

#[test]
fn faith_in_something_is_no_answer() {
    ru("tax").reads(
        "Я не верю в гороскопы | Верю в любовь => talk
        Не верю в Герцога => challenge
        Верю в твоего Герцога => pass",
    );
}

#[test]
fn a_line_of_dialogue_is_no_inquiry_and_no_order() {
    ru("idle").reads(
        "— А что мне делать! | — Эй, подавай карету! Чья очередь? => talk
        — Сосед болтун, с этим я спорить никогда не стану => talk
        Чья очередь? | - статус => status",
    );
}

#[test]
fn a_remark_on_killing_is_no_order() {
    ru("idle").reads("Видеть, что убивают, и не помешать... => talk");
    ru("idle").reads("Пусть придут и убьют, у меня во дворе собаки => talk");
}

#[test]
fn a_question_about_somebodys_status_is_not_for_the_host() {
    assert_ne!(ru("idle").reading("Статус про кого?"), "status");
    ru("idle").reads("Какой там статус? => status");
}

#[test]
fn a_plain_move_after_a_dash_is_still_a_move() {
    ru("turn").reads("— Беру налог! => tax\n-7 монет, переворот Борису => coup Борис");
}

#[test]
fn a_speech_after_a_dash_is_not_played_without_a_card_or_an_action() {
    for post in ["— Врёшь.", "—\u{a0}Врёшь.", "– Нет, тётушка, не верю."] {
        assert_ne!(ru("tax").reading(post), "challenge", "{post}");
    }
}

#[test]
fn a_move_in_a_sentence_of_its_own_survives_a_long_story() {
    let story = "Вчера весь день чинили крышу на даче, потом пошёл дождь и пришлось ехать обратно в город. ".repeat(8);
    ru("turn").reads_after(&story, "Беру налог. => tax");
}

#[test]
fn a_sentence_in_quotation_marks_is_somebodys_speech() {
    ru("turn").reads("«Что мне делать?» => talk\n«Беру налог!» => tax\nЧто мне делать? => options");
    assert_ne!(ru("accused").reading("«Попалась!»"), "concede");
}

#[test]
fn a_speech_in_a_private_message_gives_no_order() {
    ru("exchanging")
        .reads("— Извините, он лгун, об этом я спорить никогда не стану | — Эй, подавай карету! Чья очередь? => talk");
}

#[test]
fn a_title_in_a_story_blocks_nothing() {
    for post in ["Княжна Ольга поняла всё.", "Но княгиня, не дослушав, вышла.", "Графиня Ростова"]
    {
        assert_ne!(ru("attacked").reading(post), "block contessa", "{post}");
    }
    ru("attacked").reads("Княжна | У меня Княжна, зря старался | Блокирую Княжной, не дождёшься => block contessa");
    ru("turn").reads("Я сегодня Губернатор и собираю налог => tax");
}

#[test]
fn a_bare_assent_draws_a_question() {
    for post in ["ок", "Согласен", "я согласна", "Да! Я согласен!!!"] {
        assert!(ru("tax").reading(post).starts_with("ask"), "{post}");
    }
}

#[test]
fn english_words_are_not_heard_as_russian_ones() {
    assert_ne!(ru("turn").reading("Great, keep it up"), "aid");
}

#[test]
fn a_scrap_that_ends_in_orders_does_not_list_them() {
    ru("idle").reads("распоряжений. => talk\nраспоряжения | мои распоряжения => list_orders");
}

#[test]
fn a_tale_of_other_things_is_not_played() {
    for (situation, post, unmeant) in [
        ("tax", "Так у нас было принято.", "pass"),
        ("tax", "Офицер бросил бумагу на стол.", "challenge"),
        ("turn", "Карточку пора менять https://example.org/bank", "exchange"),
    ] {
        assert_ne!(ru(situation).reading(post), unmeant, "{post}");
    }
    ru("turn").reads("Рой вчера ушёл, весь день по посадке бегал. Беру налог, а там видно будет. => tax");
}

#[test]
fn an_action_that_is_only_denied_is_not_played() {
    for post in [
        "Сил нет даже на доход",
        "Прошу не считать моё молчание доходом",
        "Рука не поднимется на Бориса переворот делать",
    ] {
        ru("turn").leaves_unplayed(post);
    }
}

#[test]
fn everyday_words_amid_others_are_no_answer_unless_one_stands_bare() {
    for post in ["Я за тебя и смерть приму.", "Только от вас я приму деньги.", "Травы не было примято."]
    {
        assert_ne!(ru("tax").reading(post), "pass", "{post}");
    }
    ru("tax").reads("ПАС. Но я всё записываю | Верю, под плинтусом не видно => pass");
}

#[test]
fn an_attack_on_a_named_player_survives_chatter() {
    ru("turn").reads("Дождь весь вечер, чай остыл. Убиваю Бориса. Прости! => assassinate Борис");
}

#[test]
fn a_role_players_speech_in_the_games_own_words_is_played() {
    ru("tax").reads("— Деза. Оспариваю. Приём. => challenge");
}
