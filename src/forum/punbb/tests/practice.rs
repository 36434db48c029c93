//! What is particular to PunBB, on the practice forum.

use std::time::Duration;

use jiff::Timestamp;

use super::Practice;
use crate::forum::conformance::{HOST, PLAYERS, Scene, Stage};
use crate::forum::http::Method;
use crate::forum::{Delivery, Error, Reply, Response, Settings, Since, connect, network};
use crate::markup::Document;
use crate::post::Marker;
use crate::practice::Board;

fn text() -> Document {
    Document::from_text("Ход принят")
}

#[test]
fn the_board_works_over_loopback_until_its_server_is_dropped() {
    let mut stage = Practice::new();
    let (topic, server) = (stage.open_topic(PLAYERS[0], "Новая игра"), stage.board.serve(0).unwrap());
    let mut forum = connect(&stage.board.settings(server.url(), stage.id(HOST)), network(), stage.clock()).unwrap();
    assert!(matches!(forum.reply(topic, &text()), Ok(Reply::Posted(_))));
    assert_eq!(stage.board.posts(topic, 1)[0].text, "Ход принят");
    assert_eq!(forum.time(), Some(stage.clock().now()));
    drop(server);
    assert!(matches!(forum.log_in(), Err(Error::Unreachable(_))));
}

#[test]
fn one_new_post_costs_the_same_in_a_short_topic_and_a_long_one() {
    let costs = [100, 5000].map(|length| {
        let mut stage = Practice::new();
        let (board, author) = (stage.board.clone(), stage.id(PLAYERS[0]));
        let topic = stage.open_topic(PLAYERS[0], "Начало");
        // All in one second, which a feed cannot order by time.
        (0..length).for_each(|_| _ = board.post(topic, author, "Пас"));
        let mut scene = Scene::new(&mut stage);
        let first = scene.forum.read_topic(topic, Since::Time(Timestamp::MAX)).unwrap();
        board.post(topic, author, "Доход").unwrap();
        let before = board.traffic();
        assert_eq!(scene.after(topic, &first).posts.last().unwrap().words, "Доход");
        (board.traffic().requests - before.requests, board.traffic().bytes - before.bytes)
    });
    assert_eq!((costs[0].0, costs[1].0), (1, 1));
    assert!(costs[1].1 < costs[0].1 * 11 / 10, "only the ids get longer: {costs:?}");
}

#[test]
fn times_on_pages_are_true_over_several_days_in_any_zone() {
    for hours in [-12, 0, 3, 14] {
        let mut stage = Practice::new();
        let board = stage.board.clone();
        board.set_offset(stage.id(HOST), jiff::tz::Offset::constant(hours));
        let topic = stage.open_topic(PLAYERS[0], "Начало");
        for _ in 0..80 {
            stage.clock().sleep(Duration::from_secs(3000));
            stage.post(topic, PLAYERS[1], "Пас");
        }
        let read: Vec<_> = Scene::new(&mut stage).whole(topic).posts.iter().map(|post| post.time).collect();
        assert_eq!(read, board.posts(topic, 0).iter().map(|post| post.time).collect::<Vec<_>>());
    }
}

#[test]
fn a_hand_follows_the_account_and_not_the_name() {
    let mut stage = Practice::new();
    let anya = stage.member(PLAYERS[0]);
    stage.board.rename(stage.id(PLAYERS[0]), "Анна");
    stage.board.rename(stage.id(PLAYERS[1]), PLAYERS[0]);
    Scene::new(&mut stage).forum.send_private(&anya, "Карты", &text(), Marker(1)).unwrap();
    assert_eq!([0, 1].map(|seat| stage.take_private(PLAYERS[seat]).len()), [1, 0]);
}

#[test]
fn a_hand_waits_for_room_and_is_still_found_after_the_outbox_is_cleared() {
    let mut stage = Practice::new();
    let (board, full) = (stage.board.clone(), stage.id(PLAYERS[0]));
    let [anya, boris, _] = PLAYERS.map(|name| stage.member(name));
    (0..100).for_each(|_| board.send_private(stage.id(PLAYERS[2]), full, "", "Спам").unwrap());
    let mut scene = Scene::new(&mut stage);
    scene.forum.send_private(&anya, "Карты", &text(), Marker(0)).unwrap();
    assert_eq!(board.inbox(full).len(), 100);
    assert_eq!(scene.forum.find_private(&anya, Marker(0)), Ok(Delivery::Waiting));

    (1..100).for_each(|number| scene.forum.send_private(&boris, "Карты", &text(), Marker(number)).unwrap());
    let refusal = scene.forum.send_private(&boris, "Карты", &text(), Marker(100));
    assert!(matches!(refusal, Err(Error::Refused(_))), "nothing is safe to delete: {refusal:?}");
    scene.stage.take_private(PLAYERS[0]);
    scene.forum.send_private(&boris, "Карты", &text(), Marker(100)).unwrap();
    assert_eq!(scene.forum.find_private(&anya, Marker(0)), Ok(Delivery::Delivered));
}

#[test]
fn a_token_or_session_that_lapses_after_the_form_is_served_is_renewed() {
    for lapse in [Board::expire_tokens, Board::expire_sessions] {
        let mut stage = Practice::new();
        let (mut board, anya) = (Some(stage.board.clone()), stage.member(PLAYERS[0]));
        let mut scene = Scene::new(&mut stage);
        scene.tap().fault = Some(Box::new(move |request, forum| {
            board.take_if(|_| request.method == Method::POST).inspect(lapse);
            forum.send(request)
        }));
        scene.forum.send_private(&anya, "Карты", &text(), Marker(1)).unwrap();
        assert_eq!(scene.stage.take_private(PLAYERS[0]).len(), 1);
    }
}

#[test]
fn a_moved_topic_is_listed_in_its_new_section_and_a_deleted_one_is_missing() {
    let mut stage = Practice::new();
    let board = stage.board.clone();
    let mut scene = Scene::new(&mut stage);
    let ((topic, first), archive) = (scene.topic(), board.add_section("Архив"));
    assert_eq!(scene.forum.read_section(archive, &|_| false), Ok(Vec::new()));
    board.move_topic(topic, archive);
    assert_eq!(scene.forum.read_section(archive, &|_| false).unwrap()[0].topic, topic);
    assert_eq!(scene.after(topic, &first).posts, first.posts);
    board.delete_topic(topic);
    assert_eq!(scene.forum.read_topic(topic, Since::Cursor(&first.cursor)).unwrap_err(), Error::Missing);
}

#[test]
fn a_reply_that_waits_for_approval_is_held() {
    let mut stage = Practice::new();
    stage.board.set_needs_approval(stage.id(HOST), true);
    let mut scene = Scene::new(&mut stage);
    let (topic, _) = scene.topic();
    assert_eq!(scene.forum.reply(topic, &text()), Ok(Reply::Held));
}

#[test]
fn a_changed_theme_is_unreadable_until_its_selector_is_overridden() {
    let mut stage = Practice::new();
    let mut scene = Scene::new(&mut stage);
    let (section, mut settings): (_, Settings) = (scene.stage.section(), scene.stage.settings());
    scene.rewrite(|page| page.replace("main-item", "thread"));
    let error = scene.forum.read_section(section, &|_| false).unwrap_err();
    assert!(matches!(&error, Error::Unreadable { cause, .. } if cause.contains("topic_row")), "{error:?}");

    settings.selectors.insert("topic_row".into(), "div.thread".into());
    assert_eq!(scene.connect(&settings).read_section(section, &|_| false).unwrap().len(), 1);
}

#[test]
fn one_hostile_post_leaves_the_topic_readable() {
    let mut stage = Practice::new();
    let mut scene = Scene::new(&mut stage);
    let (topic, _) = scene.topic();
    let nested = format!("{}переворот{}", "[i]".repeat(9000), "[/i]".repeat(9000));
    for text in [&nested, "a\u{1}\u{FFFF}]]></feed></html><feed>b"] {
        scene.stage.post(topic, PLAYERS[1], text);
    }
    for later in [1, 60] {
        let last = scene.chat(topic, later).pop().unwrap();
        let posts = scene.whole(topic).posts;
        assert_eq!((posts[1].words.as_str(), &posts.last().unwrap().words), ("", &last.1));
    }
}

#[test]
fn without_the_extension_there_is_no_inbox() {
    let mut stage = Practice::new();
    let mut scene = Scene::new(&mut stage);
    scene.tap().fault = Some(Box::new(|request, forum| {
        let mut request = request.clone();
        if request.query("pmpage").is_some() {
            request.url.set_query(None);
        }
        forum.send(&request)
    }));
    scene.restart();
    assert!(!scene.forum.abilities().inbox);
}

#[test]
fn a_redirect_to_another_site_is_not_a_success() {
    let mut stage = Practice::new();
    let mut scene = Scene::new(&mut stage);
    let ((topic, _), anya) = (scene.topic(), scene.stage.member(PLAYERS[0]));
    scene.tap().fault = Some(Box::new(|request, forum| match request.method {
        Method::GET => forum.send(request),
        _ => Ok(Response::redirect("https://parked.invalid/")),
    }));
    assert!(matches!(scene.forum.reply(topic, &text()), Err(Error::Unreadable { .. })));
    assert!(matches!(scene.forum.send_private(&anya, "", &text(), Marker(1)), Err(Error::Unreadable { .. })));
}

#[test]
fn pages_without_seconds_or_profile_links_change_no_post_seen_before() {
    let mut stage = Practice::new();
    let mut scene = Scene::new(&mut stage);
    scene.rewrite(|page| {
        let tree = crate::forum::html::parse(&page);
        let [times, names] = [".permalink", ".post-byline a"].map(crate::forum::html::css);
        let page = tree
            .select(&times)
            .map(|time| time.inner_html())
            .fold(page, |page, time| page.replace(&format!("{time}<"), &format!("{}<", &time[..time.len() - 3])));
        tree.select(&names)
            .fold(page, |page, name| page.replace(&name.html(), &format!("<strong>{}</strong>", name.inner_html())))
    });
    let (topic, first) = scene.topic();
    scene.chat(topic, 5);
    let before = scene.after(topic, &first);
    let new = scene.chat(topic, 70);
    let after = scene.after(topic, &before);
    assert_eq!(after.posts.iter().map(|post| (post.id, post.words.clone())).collect::<Vec<_>>(), new);
    assert_eq!(after.posts[0].author, scene.stage.member(PLAYERS[0]));
}

#[test]
fn a_feed_that_is_cut_within_one_second_hides_no_post() {
    let mut stage = Practice::new();
    let (board, author) = (stage.board.clone(), stage.id(PLAYERS[0]));
    let mut scene = Scene::new(&mut stage);
    let (topic, first) = scene.topic();
    scene.tick();
    (0..30).for_each(|_| _ = board.post(topic, author, "Пас"));
    // SQLite lists the posts of one second oldest first, so the usual feed ends before the newest.
    scene.tap().fault = Some(Box::new(|request, forum| {
        let mut request = request.clone();
        let size = request.query("show").unwrap().parse().unwrap();
        request.url = request.url.as_str().replace("show=20", "show=50").parse().unwrap();
        let feed = String::from_utf8(forum.send(&request)?.body).unwrap();
        let mut entries = feed.trim_end_matches("</feed>").split("<entry>").skip(1).collect::<Vec<_>>();
        entries[..30].reverse();
        let kept = entries.iter().take(size).map(|entry| format!("<entry>{entry}")).collect::<String>();
        Ok(Response::html(200, format!("<feed>{kept}</feed>")))
    }));
    let window = scene.after(topic, &first);
    assert_eq!(window.posts.len(), 31);
    assert_eq!(scene.requests(|scene| scene.after(topic, &window)).0.len(), 1);
}
