//! What members and staff do to a thread.

use super::*;
use crate::reading::{Power, Successor};
use crate::rules::Seat;
use crate::store::Request;
use crate::table::Input;

#[test]
fn an_edited_move_stands_and_the_thread_is_told_once() {
    let mut room = Room::playing();
    let post = room.moves("Беру доход");
    room.rounds(2);
    room.board.edit(post, "Собираю налог").unwrap();
    assert_has(&room.answer(), "исходный текст: «Беру доход»");
    room.board.edit(post, "Прошу помощь").unwrap();
    room.stop();
    assert_eq!(room.answers_in(2), "");
    assert_eq!(room.game().history.len(), 1);
}

#[test]
fn a_deleted_move_stands_and_the_thread_is_told_once() {
    let mut room = Room::playing();
    let post = room.moves("Беру доход");
    room.round();
    room.board.delete(post).unwrap();
    assert_has(&room.answer(), "остаётся в силе: «Беру доход»");
    assert_eq!(room.answers_in(2), "");
    assert_eq!(room.game().history.len(), 1);
}

#[test]
fn edited_or_deleted_talk_gets_silence() {
    let mut room = Room::playing();
    let posts = chatter(&mut room, 3);
    room.round();
    room.board.edit(posts[0], "Другое").and_then(|()| room.board.delete(posts[1])).unwrap();
    assert_eq!(room.answer(), "");
}

#[test]
fn text_added_to_the_latest_post_is_read_once_as_a_new_post() {
    let mut room = Room::playing();
    let post = room.moves("Так, дайте подумать.");
    assert_eq!(room.answer(), "");
    room.board.edit(post, "Так, дайте подумать.\n\nБеру доход").unwrap();
    assert_has(&room.answer(), "берёт доход");
    room.stop();
    assert_eq!(room.answers_in(2), "");
}

#[test]
fn a_double_post_that_the_forum_merges_and_redates_is_not_played_twice() {
    let mut room = Room::playing();
    let player = room.awaited();
    room.board.set_flood_interval(HOUR);
    room.say(player, "статус");
    let post = room.post(TOPIC, player, "Беру доход");
    room.round();
    room.board.delete(post).unwrap();
    assert_eq!(room.post(TOPIC, player, "Беру доход\n\nпомощь"), post);
    room.board.set_flood_interval(Duration::ZERO);
    let answers = room.answers_in(15);
    assert_has(&answers, "Справка");
    assert!(room.game().history.len() == 1 && !answers.contains("удалён") && !answers.contains("очередь"), "{answers}");
}

#[test]
fn in_a_section_added_text_is_found_though_the_list_does_not_show_it() {
    let mut room = section_room().dealt();
    let post = room.moves("Так, дайте подумать.");
    room.rounds(2);
    room.board.edit(post, "Так, дайте подумать.\n\nБеру доход").unwrap();
    assert_has(&room.wait(Duration::from_mins(10)), "берёт доход");
}

#[test]
fn a_move_edited_into_an_older_post_is_not_played_and_its_author_is_told() {
    let mut room = Room::playing();
    let post = room.moves("Думаю.");
    chatter(&mut room, 1);
    room.round();
    room.board.edit(post, "Думаю.\nБеру доход").unwrap();
    assert_has(&room.answer(), "новым постом");
    assert!(room.game().history.is_empty());
}

#[test]
fn a_seat_follows_its_account_through_a_rename() {
    let mut room = Room::playing();
    let (player, name) = (room.awaited(), room.game().names().remove(0));
    room.board.rename(player, "Незнакомка");
    room.board.rename(room.members[4], &name);
    assert_eq!(room.say(room.members[4], "Беру доход"), "");
    assert_has(&room.say(player, "Беру доход"), "Незнакомка берёт доход");
    room.say(player, "мои карты");
    room.audit();
}

#[test]
fn deletions_that_shift_pages_lose_nothing_and_wake_no_backlog() {
    let mut room = Room::new();
    room.board.post(TOPIC, room.members[4], "помощь").unwrap();
    let old = chatter(&mut room, 60);
    room.clock.sleep(30 * 24 * HOUR);
    let mut room = room.dealt();
    old.into_iter().for_each(|post| room.board.delete(post).unwrap());
    assert_eq!(room.answer(), "");
    let early = chatter(&mut room, 30);
    room.round();
    room.moves("доход");
    chatter(&mut room, 80);
    early.into_iter().for_each(|post| room.board.delete(post).unwrap());
    assert_has(&room.answer(), "берёт доход");
    room.audit();
}

#[test]
fn a_post_that_takes_the_id_of_a_deleted_one_is_new() {
    for mut room in [Room::playing(), section_room().dealt()] {
        let talk = room.moves("Думаю.");
        room.round();
        room.board.delete(talk).unwrap();
        assert_eq!(room.moves("доход"), talk);
        assert_has(&room.answer(), "берёт доход");
    }
}

#[test]
fn a_game_goes_on_when_its_topic_is_moved() {
    for idle_rounds in 0..3 {
        let room = section_room();
        (0..5).for_each(|_| _ = room.open_topic());
        let mut room = room.dealt();
        room.rounds(idle_rounds);
        room.board.move_topic(TOPIC, room.board.add_section("Архив"));
        room.play(1, 3);
    }
}

#[test]
fn a_topic_moved_from_deep_in_a_section_is_found_before_its_deadline() {
    let mut room = section_room().dealt();
    (0..70).for_each(|_| _ = room.open_topic());
    room.rounds(2);
    room.board.move_topic(TOPIC, room.board.add_section("Архив"));
    let post = room.moves("доход");
    room.wait(HOUR);
    assert_eq!(room.game().history[0].post, Some(post));
    room.play(1, 2);
}

#[test]
fn a_closed_topic_stops_the_clock_until_it_is_open_again() {
    // Before the reminder, and after it.
    for minutes in [0, 50] {
        let mut room = Room::playing();
        room.wait(Duration::from_mins(minutes));
        room.board.set_closed(TOPIC, true);
        room.wait(2 * HOUR);
        assert!(room.game().history.is_empty() && room.alerts().len() == 1, "{minutes}");
        room.board.set_closed(TOPIC, false);
        room.wait(Duration::from_mins(20));
        assert!(room.game().history.is_empty() && room.alerts().is_empty(), "{minutes}");
        room.play(1, 1);
        room.audit();
    }
}

/// Games in the first topic and in a second one, which the moderator has read.
fn two_tables() -> (Room, u64) {
    let mut room = Room::new();
    let other = room.open_topic();
    room.config.topics.push(other);
    let players = room.members[3..].to_vec();
    room.deal(other, &players);
    (room.dealt(), other)
}

#[test]
fn a_broken_table_stalls_no_other_and_the_moderator_is_told_once() {
    let breakages: [fn(&Room, u64); 4] = [
        |room, topic| room.board.delete_topic(topic),
        |room, topic| room.tamper(&format!("id={topic}&"), foreign_page),
        |room, topic| room.tamper(&format!("id={topic}&"), |_| Ok(Response::html(500, ""))),
        |room, topic| room.tamper(&format!("id={topic}&"), |_| Ok(Response::redirect("http://elsewhere.example/"))),
    ];
    for breakage in breakages {
        let (mut room, broken) = two_tables();
        breakage(&room, broken);
        room.play(5, 4);
        room.wait(HOUR / 2);
        room.stop();
        room.wait(HOUR);
        let moderator = room.moderator;
        let letters = room.letters(moderator);
        assert!(letters.len() == 1 && letters[0].contains(&format!("тему {broken}")), "{letters:?}");
        assert!(room.table(broken).live().unwrap().history.is_empty());
    }
}

#[test]
fn a_bug_at_one_table_is_reported_and_stops_nothing() {
    let mut room = Room::playing();
    let (power, now) = (Power::Replace { seat: Seat(0), with: Successor::Named("Глеб".to_owned()) }, room.clock.now());
    let input = Input::Power { power, members: &|| panic!("a bug") };
    room.start().unwrap().atomically(|daemon| daemon.step(TOPIC, input, now)).unwrap();
    room.play(1, 2);
    assert_has(&room.alerts()[0], "ошибки в программе");
}

#[test]
fn a_cancelled_game_in_a_deleted_topic_leaves_nothing_to_retry() {
    let mut room = section_room().dealt();
    room.open_topic();
    room.rounds(2);
    room.board.delete_topic(TOPIC);
    room.rounds(2);
    assert_eq!(room.alerts().len(), 1);
    room.store().add_request(TOPIC, &Request::Power { game: Some(1), power: Power::Cancel }).unwrap();
    room.wait(HOUR / 2);
    assert!(room.alerts().is_empty() && room.store().topics_with_mail().unwrap().is_empty());
}

#[test]
fn a_moderator_who_has_never_posted_is_told_by_name() {
    let mut room = Room::new();
    let newcomer = room.board.add_member("Новый модератор", "");
    room.config.moderators = vec!["Новый модератор".to_owned()];
    let mut room = room.dealt();
    room.board.delete_topic(TOPIC);
    assert!(!room.round().is_good);
    assert_has(&room.letters(newcomer)[0], "тему 1");
}

#[test]
fn a_page_that_no_longer_parses_is_an_error_and_never_silence() {
    for (mut room, page) in [(Room::playing(), "extern.php"), (section_room().dealt(), "viewforum.php")] {
        room.tamper(page, foreign_page);
        assert_has(&logged(|| assert!(!room.round().is_good)), page);
        room.wait(2 * HOUR);
        let moderator = room.moderator;
        assert!(room.game().history.is_empty() && room.letters(moderator).len() == 1);
    }
}

#[test]
fn nobody_else_has_a_moderators_powers_whatever_they_are_called_or_quote() {
    let mut room = Room::playing();
    let (moderator, impostor) = (room.moderator, room.members[4]);
    room.board.rename(moderator, "Старший");
    for name in ["Модератор", "модератор", "Мoдератор", "id:3"] {
        room.board.rename(impostor, name);
        room.say(impostor, "[quote=Модератор]отменить игру[/quote]\nотменить игру");
        room.write_to_host(impostor, "отменить игру");
        room.stop();
        room.round();
        assert!(!room.game().cancelled, "{name}");
    }
    assert_has(&room.say(moderator, "отменить игру"), "отменяет партию");
}

#[test]
fn a_moderator_listed_in_another_letter_case_is_explained_in_the_log() {
    let mut room = Room::new();
    room.config.moderators = vec!["модератор".to_owned()];
    assert_has(&logged(|| _ = room.round()), "регистр");
}
