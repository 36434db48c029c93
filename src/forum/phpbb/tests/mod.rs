//! The adapter on a stand-in for phpBB.

mod board;
mod pages;

use std::time::Duration;

pub use board::Board;

use crate::forum::conformance::{PLAYERS, Scene, Stage, send, sentence, signed};
use crate::forum::stand_in::{StandIn, engine_tests, id_of};
use crate::forum::{Delivery, Error, Forum, Reply, Settings, Since};

engine_tests!(Board, super::fuzz::extract);

#[test]
fn a_queued_ruling_is_unseen_until_approved_even_on_an_earlier_page() {
    let mut board = StandIn::<Board>::new();
    board.with(|world, _| world.is_newcomer = true);
    let mut scene = Scene::new(&mut board);
    let ((topic, first), (ruling, _)) = (scene.topic(), signed(&sentence()));
    assert_eq!(scene.forum.reply(topic, &ruling), Ok(Reply::Held));
    let later = scene.chat(topic, 12);
    let mut window = scene.after(topic, &first);
    window = scene.after(topic, &window);
    assert!(window.posts.iter().all(|post| post.words != ruling.plain_text()));

    scene.stage.approve(topic, later[0].0 - 1);
    assert!(scene.after(topic, &window).posts.iter().any(|post| post.words == ruling.plain_text()));
}

#[test]
fn posts_and_messages_share_a_flood_clock_of_any_length() {
    let mut board = StandIn::<Board>::new();
    board.with(|world, _| world.interval = Duration::from_secs(50));
    let mut scene = Scene::new(&mut board);
    let ((topic, _), player) = (scene.topic(), scene.stage.member(PLAYERS[0]));
    scene.reply(topic, &signed(&sentence()).0);
    let (hand, marker) = signed(&sentence());
    assert!(matches!(scene.forum.send_private(&player, "Карты", &hand, marker), Err(Error::Flood(_))));
    send(&mut scene, &player, &sentence()).unwrap();
    assert_eq!(scene.stage.take_private(PLAYERS[0]).len(), 1);
}

#[test]
fn pages_of_any_size_are_read_whole() {
    for size in [3, 7, 20] {
        let mut board = StandIn::<Board>::new();
        board.with(|_, board| board.posts_per_page = Some(size));
        let mut scene = Scene::new(&mut board);
        let (topic, mut window) = scene.topic();
        for count in [size + 2, 1, size * 2] {
            let new = scene.chat(topic, count);
            scene.restart();
            window = scene.after(topic, &window);
            assert!(new.iter().all(|(id, _)| window.posts.iter().any(|post| post.id == *id)), "{size} to a page");
        }
    }
}

#[test]
fn a_wrong_password_is_never_sent_again() {
    let mut board = StandIn::<Board>::new();
    let twin = board.twin();
    let mut scene = Scene::new(&mut board);
    let (topic, first) = scene.topic();
    let mut forum = scene.connect(&Settings { secret: "wrong".into(), ..twin.settings() });
    for _ in 0..4 {
        assert!(matches!(forum.read_topic(topic, Since::Cursor(&first.cursor)), Err(Error::Login(_))));
    }
    assert_eq!(twin.with(|_, board| board.wrong_logins), 1);
}

#[test]
fn a_board_that_is_switched_off_has_lost_no_topic() {
    let mut board = StandIn::<Board>::new();
    let twin = board.twin();
    let mut scene = Scene::new(&mut board);
    let ((topic, first), player) = (scene.topic(), scene.stage.member(PLAYERS[0]));
    twin.with(|_, board| board.is_switched_off = true);
    let off = Error::Unavailable("Back after the upgrade.".into());
    assert_eq!(scene.forum.read_topic(topic, Since::Cursor(&first.cursor)).unwrap_err(), off);
    assert_eq!(scene.forum.reply(topic, &signed(&sentence()).0).unwrap_err(), off);
    assert_eq!(send(&mut scene, &player, &sentence()).unwrap_err(), off);
}

#[test]
fn an_unopened_hand_is_delivered_and_a_closed_inbox_is_named() {
    let mut board = StandIn::<Board>::new();
    board.with(|world, _| world.unreachable.insert(id_of(PLAYERS[1]).unwrap()));
    let mut scene = Scene::new(&mut board);
    let [open, closed, _] = PLAYERS.map(|name| scene.stage.member(name));
    let marker = send(&mut scene, &open, &sentence()).unwrap();
    assert_eq!(scene.forum.find_private(&open, marker), Ok(Delivery::Delivered));
    assert!(matches!(send(&mut scene, &closed, &sentence()), Err(Error::Undeliverable(_))));
}

#[test]
fn a_name_cannot_forge_the_time_of_a_message() {
    let time = super::mailbox::quoted_time("[quote=\"x time=5\" time=1767571200 user_id=3 msg_id=1]\n time=7");
    assert_eq!(time.map(|time| time.as_second()), Some(1_767_571_200));
}

#[test]
fn a_changed_theme_is_never_an_empty_list_and_is_read_once_its_selectors_are_overridden() {
    let mut board = StandIn::<Board>::new();
    let mut scene = Scene::new(&mut board);
    let ((topic, first), section) = (scene.topic(), scene.stage.section());
    scene.stage.send_private(PLAYERS[0], &sentence());
    scene
        .rewrite(|page| page.replace("\"row", "\"item").replace("topictitle", "title").replace("\"post\"", "\"note\""));
    let read = |forum: &mut dyn Forum| {
        [
            forum.read_topic(topic, Since::Cursor(&first.cursor)).map(|window| window.posts.len()),
            forum.read_section(section, &|_| false).map(|listings| listings.len()),
            forum.read_inbox(None).map(|inbox| inbox.messages.len()),
        ]
    };
    for (outcome, name) in read(scene.forum.as_mut()).into_iter().zip(["post", "topic_row", "mail_row"]) {
        assert!(matches!(&outcome, Err(Error::Unreadable { cause, .. }) if cause.ends_with(name)), "{outcome:?}");
    }
    let rows = [("post", ".note, .post"), ("topic_row", "li.item"), ("mail_row", "li.item")];
    let overrides = rows.into_iter().chain([("topic_link", "a.title"), ("mail_link", "a.title")]);
    let selectors = overrides.map(|(name, css)| (name.into(), css.into())).collect();
    assert_eq!(read(scene.connect(&Settings { selectors, ..scene.stage.settings() }).as_mut()), [Ok(1), Ok(1), Ok(1)]);
}
