//! The next player's move as their pass, and answers that come late.

use super::*;

#[test]
fn a_move_in_advance_is_a_pass_and_is_played_when_the_window_closes_quietly() {
    let mut thread = Thread::of_three("");
    says!(thread.posts("Аня: налог\nБорис: доход"), "Борис — пас", "ходит заранее: доход");
    says!(thread.post("Вера", "пас"), "Ход, сделанный заранее: Борис берёт доход");
    assert_eq!((thread.coins(), thread.waiting()), (vec![5, 3, 2], "action Вера".into()));
}

#[test]
fn a_deadline_closes_a_window_quietly_too() {
    let mut thread = Thread::of_three("");
    thread.posts("Аня: налог\nБорис: доход");
    thread.pass_deadline();
    assert_eq!(thread.coins(), [5, 3, 2]);
}

#[test]
fn it_lapses_if_anything_else_happens() {
    let mut thread = Thread::of_three("");
    says!(thread.posts("Аня: налог\nБорис: доход\nВера: не верю"), "Борис: ход, сделанный заранее (доход), отменён");
    thread.posts("Аня: показываю\nВера: сбрасываю Посла");
    assert_eq!((thread.coins(), thread.waiting()), (vec![5, 2, 2], "action Борис".into()));
}

#[test]
fn a_target_who_could_block_is_asked_instead() {
    let mut thread = Thread::of_three("");
    thread.post("Аня", "краду у Бориса");
    says!(thread.post("Борис", "доход"), "его можно заблокировать");
    assert_eq!(thread.waiting(), "reaction Борис, Вера");
}

#[test]
fn only_the_next_player_may_move_in_advance() {
    let mut thread = Thread::of_three("");
    thread.posts("Аня: налог");
    thread.post("Вера", "доход");
    assert_eq!((thread.reading.as_str(), thread.waiting()), ("ask", "reaction Борис, Вера".into()));
}

#[test]
fn a_repeated_post_is_never_a_move_in_advance() {
    let mut thread = Thread::dealt("players: Аня, Борис\nhands: duke captain | assassin contessa");
    thread.posts("Аня: Беру доход\nБорис: налог");
    says!(thread.post("Аня", "Беру доход"), "повтор");
    assert_eq!(thread.waiting(), "reaction Аня");
}

#[test]
fn a_challenge_that_quotes_a_settled_claim_is_not_applied_to_the_open_one() {
    let mut thread = Thread::of_three("");
    thread.posts("Аня: У меня Герцог, собираю налог");
    thread.pass_deadline();
    thread.posts("Борис: Я Посол, меняю карты");
    says!(thread.post_quoting("Вера", "У меня Герцог, собираю налог", "не верю"), "уже разыграна");
    thread.post_quoting("Вера", "Я Посол, меняю карты", "не верю");
    assert_eq!(thread.waiting(), "proof Борис");
}

#[test]
fn nor_is_its_third_copy() {
    let mut thread = Thread::dealt("players: Аня, Борис\nhands: duke captain | assassin contessa");
    for name in ["Аня", "Аня", "Борис", "Аня", "Аня"] {
        thread.post(name, if name == "Аня" { "доход" } else { "налог" });
    }
    assert_eq!(thread.waiting(), "reaction Аня");
}

#[test]
fn a_move_in_advance_can_be_taken_back_but_its_pass_stands() {
    for words in ["передумал", "отмена", "Отменяю свой ход"] {
        let mut thread = Thread::of_three("");
        thread.posts(&format!("Аня: налог\nБорис: доход\nБорис: {words}\nВера: пас"));
        assert_eq!(thread.waiting(), "action Борис");
    }
}
