//! Pages served by a real PunBB and FluxBB, read where they lie in `../shared`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use serde_json::Value;

use super::super::theme::Theme;
use super::super::{feed, fuzz, reading};
use crate::clock::SimulatedClock;
use crate::forum::conformance::mutation;
use crate::forum::html::dates::Calendar;
use crate::forum::http::{Method, Page};
use crate::forum::{Delivery, Engine, Error, Forum, Reply, Request, Response, Settings, Since, connect};
use crate::markup::Document;
use crate::post::{Marker, Member};

const ENGINES: [Engine; 2] = [Engine::PunBb, Engine::FluxBb];

fn folder(engine: Engine) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../shared/forums", engine.name()].iter().collect()
}

fn file(engine: Engine, name: &str) -> Vec<u8> {
    std::fs::read(folder(engine).join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn settings(engine: Engine) -> Settings {
    let port = if engine == Engine::PunBb { 8101 } else { 8102 };
    Settings::new(engine, format!("http://127.0.0.1:{port}/").parse().unwrap(), "Ведущий", "secret")
}

fn page(engine: Engine, name: &str) -> Page {
    Page::new(settings(engine).url, &Response::html(200, file(engine, name)))
}

/// An adapter whose requests get the first page whose pattern is in "METHOD address".
fn adapter(engine: Engine, routes: &[(&'static str, u16, &'static str)]) -> Box<dyn Forum> {
    let usual = [("GET /login.php", 200, "login-form.html"), ("GET /post.php", 200, "reply-form.html")];
    let routes = [routes, &usual, &[("GET /edit.php", 200, "edit-form.html"), ("GET", 200, "topic-p2.html")]].concat();
    let transport = move |request: &Request| {
        let line = format!("{} {}", request.method, &request.url[url::Position::BeforePath..]);
        let response = match routes.iter().find(|(pattern, ..)| line.contains(pattern)) {
            // No feed of the whole board was captured.
            _ if line.ends_with("atom&show=1") => {
                Response::html(200, "<feed><entry><link href='viewtopic.php?id=2'/></entry></feed>")
            }
            Some((_, status, name)) => Response::html(*status, file(engine, name)),
            None if request.method == Method::POST => Response::redirect("index.php"),
            None => unreachable!("every GET has a route"),
        };
        Ok(response.with("date", "Fri, 25 Dec 2026 01:38:00 GMT"))
    };
    connect(&settings(engine), Box::new(transport), Arc::new(SimulatedClock::default())).unwrap()
}

#[test]
#[ignore = "reads ../shared"]
fn every_topic_page_and_the_feed_read_as_expected() {
    for (engine, name) in ENGINES.iter().flat_map(|&it| ["p1", "p2", "p2-guest", "p2-utc3"].map(|name| (it, name))) {
        let theme = Theme::new(&settings(engine)).unwrap();
        let expected: Value = serde_json::from_slice(&file(engine, &format!("topic-{name}.json"))).unwrap();
        let fetched: Timestamp = expected["fetched"].as_str().unwrap().parse().unwrap();
        let topic = page(engine, &format!("topic-{name}.html"));
        let (posts, paging) = theme.posts(&topic).unwrap();
        assert_eq!(expected["page"], paging.current);
        assert_eq!(expected["pages"], paging.last);
        assert_eq!(theme.visitor(&topic).unwrap().is_none(), name.ends_with("guest"));

        // The zone is worked out from the feed, never told.
        let feed = feed::posts(&page(engine, "feed-atom.xml"), &theme).unwrap().unwrap();
        let in_feed = |id| feed.iter().find(|post| post.id == id).unwrap();
        let samples: Vec<_> = posts.iter().map(|post| (post.time.clone(), in_feed(post.id).time)).collect();
        let calendar: Calendar = reading::calibrate(&TimeZone::UTC, &samples[..1], fetched).unwrap();
        let hours = expected["utc_offset_hours"].as_i64().unwrap() as i8;
        assert_eq!(calendar.zone.to_offset(fetched), Offset::constant(hours));

        assert_eq!(posts.len(), expected["posts"].as_array().unwrap().len());
        for (post, expected) in posts.into_iter().zip(expected["posts"].as_array().unwrap()) {
            let time = calendar.read(&post.time, fetched).unwrap();
            let post = post.words.into_post(post.id, post.author, time);
            let account = Some(expected["author_id"].to_string()).filter(|id| id != "1").unwrap_or_default();
            assert_eq!(expected["id"], post.id);
            assert_eq!(post.author, Member::new(account, expected["author"].as_str().unwrap()));
            assert_eq!(expected["posted"], post.time.to_string());
            assert_eq!(expected["own_words"], post.words, "{engine:?} {name}");
            assert_eq!(&post, in_feed(post.id));
        }
        let quotes: Vec<_> =
            [23, 24].iter().flat_map(|&id| &in_feed(id).quotes).map(|it| it.author.as_deref()).collect();
        assert_eq!(quotes, [Some("xX_Kot_Xx"), None, Some("Тёмный Лорд")]);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn sections_and_forms_work() {
    for engine in ENGINES {
        let mut forum =
            adapter(engine, &[("viewforum", 200, "section.html"), ("POST /post.php", 200, "reply-ok.html")]);
        assert_eq!(forum.log_in(), Ok(Member::new(3, "Ведущий")));
        let listings = forum.read_section(1, &|_| false).unwrap();
        assert_eq!(listings.iter().map(|listing| listing.topic).collect::<Vec<_>>(), [3, 1, 2]);
        assert!(listings[2].stamp.starts_with("33 01:34:"), "{listings:?}");
        assert_eq!(forum.edit(2, 2, &Document::from_text("Счёт")), Ok(()));
        if engine == Engine::FluxBb {
            assert_eq!(forum.reply(2, &Document::from_text("Ход")), Ok(Reply::Posted(3)));
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_error_page_is_named() {
    let text = Document::from_text("Тайна");
    for engine in ENGINES {
        let is_flux = engine == Engine::FluxBb;
        let [forbidden, missing] = if is_flux { [403, 404] } else { [200, 200] };
        let reply = |routes: &[_]| adapter(engine, routes).reply(2, &text).unwrap_err();
        let posted = |status, name| reply(&[("POST /post.php", status, name)]);

        assert_eq!(posted(200, "error-flood.html"), Error::Flood(Duration::from_secs(60)));
        assert_eq!(reply(&[("post.php", forbidden, "error-closed-topic.html")]), Error::Closed);
        assert_eq!(reply(&[("GET", missing, "error-missing-topic.html")]), Error::Missing);
        assert!(matches!(posted(503, "error-maintenance.html"), Error::Unavailable(_)));
        let too_long = if is_flux { "error-too-long-trimmed.html" } else { "error-too-long.html" };
        let mut refusals = vec![
            posted(200, "error-bbcode.html"),
            posted(200, too_long),
            posted(forbidden, "error-logged-out.html"),
            posted(missing, "error-bad-token.html"),
        ];
        refusals.extend(is_flux.then(|| posted(200, "error-bad-referer.html")));
        assert!(refusals.iter().all(|error| matches!(error, Error::Refused(why) if why.len() < 500)), "{refusals:?}");

        let login = adapter(engine, &[("POST /login.php", 200, "error-wrong-password.html")]).log_in();
        assert!(matches!(login, Err(Error::Login(_))), "{login:?}");
        let mut gone = adapter(engine, &[("GET", missing, "error-missing-topic.html")]);
        assert_eq!(gone.read_topic(9, Since::Time(Timestamp::UNIX_EPOCH)).unwrap_err(), Error::Missing);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn private_messages_read_as_expected() {
    let mut forum = adapter(
        Engine::PunBb,
        &[
            ("extern.php", 200, "feed-atom.xml"),
            ("message_id", 200, "pm-message.html"),
            ("pmpage=inbox", 200, "pm-inbox.html"),
            ("pmpage=outbox", 200, "pm-outbox.html"),
            ("pmpage=compose", 200, "pm-form.html"),
        ],
    );
    let inbox = forum.read_inbox(Some("3")).unwrap();
    let [message] = &inbox.messages[..] else { panic!("{inbox:?}") };
    assert_eq!((message.id, &message.author), (2, &Member::new(4, "Аня")));
    assert_eq!(
        (message.words.as_str(), message.time.to_string().as_str()),
        ("Оставляю **Герцога**", "2026-12-25T01:37:42Z")
    );
    assert_eq!(forum.find_private(&message.author, Marker(1)), Ok(Delivery::Absent));
    // The form of an id that does not exist names nobody.
    let sent = forum.send_private(&Member::new(99, "Аня"), "Карты", &Document::from_text("Тайна"), Marker(1));
    assert!(matches!(sent, Err(Error::Undeliverable(_))));

    let theme = Theme::new(&settings(Engine::PunBb)).unwrap();
    let outbox = theme.envelopes(&page(Engine::PunBb, "pm-outbox.html"), Timestamp::UNIX_EPOCH).unwrap();
    assert_eq!(outbox.iter().map(|it| (it.id, it.is_delivered)).collect::<Vec<_>>(), [(107, false), (1, true)]);
    for (name, words) in [("error-pm-no-user.html", "does not exist"), ("error-pm-outbox-full.html", " 100 ")] {
        assert!(theme.errors(&page(Engine::PunBb, name)).unwrap()[0].contains(words));
    }
}

#[test]
#[ignore = "reads ../shared"]
fn damaged_real_pages_cause_no_panic() {
    let files = ENGINES.iter().flat_map(|&engine| std::fs::read_dir(folder(engine)).unwrap());
    let pages: Vec<_> = files.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    mutation::mutate(&pages, 10, fuzz::extract);
}
