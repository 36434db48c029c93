//! Requests in words that the vocabulary lacks.

use super::*;

#[test]
fn a_request_in_free_words_is_obeyed() {
    ru("lobby outsider").reads("Прошу включить меня в число участников => join");
    ru("empty outsider").reads("Ведущий, открывай набор! => new_game");
    ru("idle").reads("Какие карты уже вскрыты? => status");
}

#[test]
fn everyday_questions_in_a_game_are_not_answered() {
    for post in
        ["Где можно узнать расписание электричек?", "Кто ещё ходит в бассейн по утрам?", "Что тут можно съесть?"]
    {
        ru("turn").leaves_unplayed(post);
    }
}

#[test]
fn a_move_is_never_replaced_by_a_request() {
    ru("turn").reads("Сколько у кого монет, не помню. Беру налог => tax");
}

#[test]
fn a_rough_length_of_time_has_its_number_last() {
    ru("idle").reads("Уезжаю дней на пять | Уезжаю на пять дней => absent 432000");
}

#[test]
fn a_note_on_what_the_topic_is_for_opens_no_game() {
    ru("empty outsider").reads("Играем здесь. | Тут играем | В этой теме будут проходить наши партии => talk");
    ru("empty outsider").reads("Играем? => new_game");
}

#[test]
fn a_post_of_mostly_unfamiliar_words_is_not_obeyed() {
    assert_ne!(ru("turn").reading("чё чё, буду качать игру престолов"), "resign");
}

#[test]
fn nobody_resigns_by_talking_to_others() {
    assert_ne!(ru("turn").reading("Вступайте все в партию любителей пива!"), "resign");
}

#[test]
fn a_familiar_request_needs_no_word_of_the_table() {
    ru("turn").reads("Какие есть варианты? => options\nНакинь времени => extension");
    ru("idle").reads("Покажи общий рейтинг => standings\nУхожу в поход на 10 дней => absent 864000");
    assert_ne!(ru("turn").reading("можно что-то сделать-то?"), "options");
}

#[test]
fn a_new_game_keeps_the_terms_that_its_post_names() {
    ru("empty outsider").reads(
        "Новую партию, на ход не сутки, а 12 часов | Новая игра с двенадцатичасовым таймером => new_game 43200
        Новая игра, ждём каждого не дольше трёх часов => new_game 10800
        Новая игра, четверть часа на ход => new_game 900
        Новая игра, полтора часа на каждый ход => new_game 5400
        Запусти игру с официальными правилами => new_game official
        Добрый день! Новая игра => new_game",
    );
}

#[test]
fn stand_ins_may_be_counted_apart_from_their_name() {
    ru("lobby").reads("Добавь ботов, штуки три => add_stand_ins 3\nНас трое. Добавь бота => add_stand_ins 1");
    ru("lobby").reads("Добавь бота. Добавь двух ботов => add_stand_ins 1; add_stand_ins 2");
}

#[test]
fn a_change_of_heart_is_not_taken_for_what_it_undoes() {
    ru("lobby").reads("Я передумала играть => leave");
    ru("idle private").reads("Убери автопас => cancel_orders");
}

#[test]
fn thanks_ask_for_nothing() {
    ru("idle").reads("Спасибо за сводку | Спасибо за правила, теперь ясно => talk");
}

#[test]
fn a_question_to_a_player_or_about_a_link_is_not_answered() {
    assert_ne!(ru("turn").reading("Во что ты не знаешь, как играть?"), "help");
    assert_ne!(ru("turn").reading("как проверить баланс карты https://example.org/bank"), "status");
}
