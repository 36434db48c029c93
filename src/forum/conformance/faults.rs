//! Cases on logging in, and on a forum or a network that fails.

use std::time::Duration;

use jiff::Timestamp;

use super::scene::{sentence, signed, tail};
use super::{HOST, PLAYERS, Scene};
use crate::forum::detect::engine_of;
use crate::forum::http::{Method, Session};
use crate::forum::{Error, Response, Result, Settings, Since};
use crate::post::Marker;

const CAPTCHA: &str = r#"<html><body><form><div class="g-recaptcha"></div></form></body></html>"#;
const STRANGE: &str = "<html><body><p>This domain is for sale</p></body></html>";

pub fn logs_in_as_the_host(scene: &mut Scene) {
    assert_eq!(scene.forum.log_in(), Ok(scene.stage.member(HOST)));
    let lag = scene.stage.clock().now().duration_since(scene.forum.time().expect("a Date header"));
    assert!(lag.abs().as_secs() < 30, "{lag}");
}

pub fn the_front_page_shows_the_engine(scene: &mut Scene) {
    let settings = scene.stage.settings();
    let mut guest = Session::new(&settings, scene.stage.transport(), scene.stage.clock()).unwrap();
    assert_eq!(engine_of(&guest.get("").unwrap()), Some(settings.engine));
}

pub fn a_wrong_secret_is_named_and_tried_once(scene: &mut Scene) {
    let mut forum = scene.connect(&Settings { secret: "wrong-secret".into(), ..scene.stage.settings() });
    let (requests, outcome) = scene.requests(|_| forum.log_in());
    assert!(matches!(&outcome, Err(Error::Login(why)) if !why.contains("wrong-secret")), "{outcome:?}");
    assert!(requests.iter().filter(|request| request.method != Method::GET).count() <= 1);
}

pub fn a_lapsed_session_is_renewed(scene: &mut Scene) {
    let (topic, first) = scene.topic();
    let (message, _) = signed(&sentence());
    scene.lapse_session();
    let id = scene.reply(topic, &message);
    scene.lapse_session();
    let window = scene.after(topic, &first);
    assert_eq!(tail(&window, 1), [(id, message.plain_text())]);
    assert_eq!(window.posts.last().unwrap().author, scene.stage.member(HOST));

    scene.lapse_session();
    let ((message, marker), recipient) = (signed(&sentence()), scene.stage.member(PLAYERS[2]));
    scene.patiently(|forum| forum.send_private(&recipient, &marker.to_string(), &message, marker)).unwrap();
    assert!(scene.stage.take_private(PLAYERS[2]).last().unwrap().contains(&marker.to_string()));

    if scene.forum.abilities().inbox {
        let text = sentence();
        scene.stage.send_private(PLAYERS[2], &text);
        scene.lapse_session();
        assert!(scene.forum.read_inbox(None).unwrap().messages.iter().any(|message| message.words == text));
    }
}

pub fn a_missing_topic_is_named(scene: &mut Scene) {
    assert_eq!(scene.forum.read_topic(987_654, Since::Time(Timestamp::UNIX_EPOCH)).unwrap_err(), Error::Missing);
    assert_eq!(scene.forum.read_section(987_654, &|_| false), Err(Error::Missing));
    assert_eq!(scene.patiently(|forum| forum.reply(987_654, &signed(&sentence()).0)), Err(Error::Missing));
}

pub fn every_fault_is_an_error_and_never_an_idle_topic(scene: &mut Scene) {
    type Case = (fn(Response) -> Result<Response>, fn(&Error) -> bool);
    let cases: [Case; 8] = [
        (|_| Err(Error::Unreachable("timed out".into())), |error| matches!(error, Error::Unreachable(_))),
        (|_| Ok(Response::html(502, "Bad Gateway")), |error| matches!(error, Error::Unavailable(_))),
        (|_| Ok(Response::html(503, STRANGE)), |error| matches!(error, Error::Unavailable(_))),
        (
            |_| Ok(Response::html(429, "").with("retry-after", "7")),
            |error| *error == Error::RateLimited(Duration::from_secs(7)),
        ),
        (|_| Ok(Response::html(403, CAPTCHA)), |error| matches!(error, Error::Captcha(_))),
        (|_| Ok(Response::html(200, CAPTCHA)), |error| matches!(error, Error::Captcha(_))),
        (|_| Ok(Response::html(200, STRANGE)), |error| matches!(error, Error::Unreadable { .. })),
        (
            |whole| Ok(Response { body: whole.body[..whole.body.len() * 2 / 3].to_vec(), ..whole }),
            |error| matches!(error, Error::Unreachable(_)),
        ),
    ];
    let ((topic, first), section) = (scene.topic(), scene.stage.section());
    let new = scene.chat(topic, 1);
    for (number, (spoil, is_expected)) in cases.into_iter().enumerate() {
        scene.tap().fault = Some(Box::new(move |request, forum| spoil(forum.send(request)?)));
        let mut errors = vec![
            scene.forum.read_topic(topic, Since::Cursor(&first.cursor)).unwrap_err(),
            scene.forum.read_section(section, &|_| false).unwrap_err(),
        ];
        errors.extend(scene.forum.abilities().inbox.then(|| scene.forum.read_inbox(None).unwrap_err()));
        assert!(errors.iter().all(is_expected), "fault {number}: {errors:?}");

        scene.tap().fault = None;
        assert_eq!(tail(&scene.after(topic, &first), 1), new, "after fault {number}");
    }
}

pub fn an_answer_nested_without_end_is_an_error(scene: &mut Scene) {
    let (topic, first) = scene.topic();
    for (start, open, close, end) in [("<feed>", "<div>", "</div>", "</feed></body>"), ("{\"a\":", "[", "]", "}")] {
        let body = format!("{start}{}{}{end}", open.repeat(20_000), close.repeat(20_000));
        scene.tap().fault = Some(Box::new(move |_, _| Ok(Response::html(200, body.clone()))));
        let outcome = scene.forum.read_topic(topic, Since::Cursor(&first.cursor));
        assert!(matches!(outcome, Err(Error::Unreadable { .. })), "{outcome:?}");
    }
}

pub fn a_lost_answer_is_not_a_refusal_and_nothing_is_sent_twice(scene: &mut Scene) {
    let (topic, _) = scene.topic();
    let answers = [
        Err(Error::Unreachable("timed out".into())),
        Ok(Response::html(504, "Gateway Timeout")),
        Ok(Response::html(200, STRANGE)),
        Ok(Response::html(200, "")),
    ];
    let mut sent = Vec::new();
    for answer in answers {
        scene.chat(topic, 1);
        scene.stage.clock().sleep(scene.stage.usual_interval());
        scene.tap().fault = Some(Box::new(move |request, forum| {
            let response = forum.send(request);
            if request.method == Method::GET { response } else { answer.clone() }
        }));
        let (message, marker) = signed(&sentence());
        let error = scene.forum.reply(topic, &message).unwrap_err();
        assert!(!error.is_plain_refusal() && !error.to_string().contains("сообщение номер"), "{error:?}");
        scene.tap().fault = None;
        sent.push(marker);
    }
    let posts = scene.whole(topic).posts;
    assert_eq!(posts.iter().flat_map(|post| Marker::all_in(&post.words)).collect::<Vec<_>>(), sent);
}

pub fn nothing_follows_a_redirect_to_another_site(scene: &mut Scene) {
    let (topic, first) = scene.topic();
    for (status, redirects_reads) in [(302, true), (302, false), (307, false)] {
        // The tap answers for both sites, so nothing here reaches the network.
        scene.tap().fault = Some(Box::new(move |request, forum| match request.url.host_str() {
            Some("elsewhere.invalid") => Ok(Response::html(200, STRANGE)),
            _ if request.method == Method::GET && !redirects_reads => forum.send(request),
            _ => Ok(Response { status, ..Response::redirect("https://elsewhere.invalid/") }),
        }));
        assert!(scene.forum.read_topic(topic, Since::Cursor(&first.cursor)).is_err() || !redirects_reads);
        let _ = (scene.forum.reply(topic, &signed(&sentence()).0), scene.forum.log_in());
    }
    let origin = scene.stage.settings().url.origin();
    assert!(scene.tap().requests.iter().all(|request| request.url.origin() == origin));
}

pub fn a_proxy_may_leak_the_forums_inner_address(scene: &mut Scene) {
    let (topic, first) = scene.topic();
    let origin = scene.stage.settings().url.origin();
    scene.tap().fault = Some(Box::new(move |request, forum| {
        assert_eq!(request.url.origin(), origin);
        let mut response = forum.send(request)?;
        let locations = response.headers.iter_mut().filter(|(name, _)| name.eq_ignore_ascii_case("location"));
        for (_, target) in locations.filter(|_| request.method != Method::GET) {
            *target =
                format!("http://inner.invalid{}", &request.url.join(target).unwrap()[url::Position::BeforePath..]);
        }
        Ok(response)
    }));
    scene.restart();
    let (message, _) = signed(&sentence());
    let id = scene.reply(topic, &message);
    assert_eq!(tail(&scene.after(topic, &first), 1), [(id, message.plain_text())]);
}
