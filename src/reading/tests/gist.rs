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
        let reading = ru("turn").reading(post);
        assert!(reading == "talk" || reading.starts_with("ask"), "{post} => {reading}");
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
