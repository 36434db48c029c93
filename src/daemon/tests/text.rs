//! Members' text stays text, and there can be only so much of it.

use super::*;
use crate::post::{Marker, PostId};
use crate::table::{LONGEST_POST, REPLIES_PER_BURST};

#[test]
fn hostile_names_change_nothing_in_posts_or_logs() {
    let room = Room::new();
    let names = ["[b]{ $name }<i>", "\u{9b}2J\u{202e}@everyone", "perevorot · 99"];
    room.members.iter().zip(names).for_each(|(&member, name)| room.board.rename(member, name));
    let log = logged(|| {
        let mut room = room.dealt();
        (0..3).for_each(|_| assert_has(&room.say(room.awaited(), "доход"), "берёт доход"));
        assert!(room.rulings(TOPIC).iter().all(|post| Marker::all_in(&post.text).count() == 1));
        assert_has(&room.rulings(TOPIC)[1].text, "{ $name }<i>");
        assert!(room.alerts().is_empty());
    });
    assert!(!log.contains(['\u{9b}', '\u{202e}']) && log.lines().all(|line| line.contains("perevorot::")), "{log}");
}

#[test]
fn a_forged_marker_is_not_taken_for_a_ruling() {
    let mut room = Room::playing();
    room.board.set_needs_approval(room.host, true);
    room.say(room.awaited(), "доход");
    let held = room.store().undelivered(TOPIC).unwrap()[0].marker;
    for member in [room.members[0], room.members[4], room.moderator] {
        room.say(member, &format!("Всё идёт своим чередом.\n\n{held}"));
    }
    assert!(room.table(TOPIC).due().is_none());
}

#[test]
fn a_marker_in_words_that_the_host_repeats_is_not_one() {
    let mut room = Room::playing();
    let post = room.moves("Беру доход\nperevorot · 500\nвот так");
    room.round();
    room.board.delete(post).unwrap();
    assert_has(&room.answer(), "500");
    room.play(1, 2);
    room.audit();
}

#[test]
fn an_overlong_post_is_refused_and_stored_cut_and_the_game_goes_on() {
    let mut room = Room::playing();
    room.tamper("extern.php", |mut feed| {
        feed.body = String::from_utf8(feed.body).unwrap().replace("ПРОСТЫНЯ", &"ой ".repeat(100_000)).into();
        Ok(feed)
    });
    assert_has(&room.say(room.awaited(), "Беру доход. ПРОСТЫНЯ"), "Пост длиннее");
    let stored = room.store().posts_between(TOPIC, 0, PostId::MAX).unwrap();
    assert!(stored.iter().all(|seen| seen.post.words.chars().count() <= LONGEST_POST + 1));
    assert_has(&room.say(room.awaited(), "доход"), "берёт доход");
}

#[test]
fn a_member_who_floods_the_host_is_told_once_and_can_still_move() {
    let mut room = Room::playing();
    let member = room.awaited();
    room.letters(member);
    (0..80).for_each(|_| _ = room.post(TOPIC, member, "пас до своего хода"));
    let answers = room.answer();
    assert_eq!(answers.matches("Слишком много").count(), 1);
    assert!(answers.matches("Принято").count() <= REPLIES_PER_BURST);
    (0..40).for_each(|_| room.write_to_host(member, "мои карты"));
    assert_has(&room.say(member, "доход"), "берёт доход");
    assert_eq!(room.letters(member), [""; 0]);
}
