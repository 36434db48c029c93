//! Sessions against scripted servers.

use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use encoding_rs::WINDOWS_1251;

use super::*;
use crate::clock::SimulatedClock;
use crate::forum::html::css;
use crate::forum::{Engine, Error, Result, Settings};
use crate::serve::Server;

type Log = Arc<Mutex<Vec<Request>>>;

fn open(url: &str, transport: Box<dyn Transport>) -> Result<Session> {
    let settings = Settings::new(Engine::PunBb, url.parse().unwrap(), "host", "secret");
    Session::new(&settings, transport, Arc::new(SimulatedClock::default()))
}

/// A session whose requests get these responses in turn, and never reach the network.
fn scripted<const N: usize>(responses: [Response; N]) -> (Session, Log) {
    let (log, mut responses) = (Log::default(), responses.into_iter());
    let seen = log.clone();
    let transport = move |request: &Request| {
        seen.lock().unwrap().push(request.clone());
        Ok(responses.next().expect("no more requests"))
    };
    (open("https://forum.invalid/games/", Box::new(transport)).unwrap(), log)
}

#[test]
fn plain_http_needs_loopback_consent_or_no_secret() {
    let is_allowed = |url: &str, secret, allow_http| {
        let settings = Settings { allow_http, ..Settings::new(Engine::PunBb, url.parse().unwrap(), "host", secret) };
        let transport = |_: &Request| unreachable!("making a session sends nothing");
        Session::new(&settings, Box::new(transport), Arc::new(SimulatedClock::default())).is_ok()
    };
    assert!(!is_allowed("http://forum.invalid/", "secret", false));
    assert!(!is_allowed("http://localhost.invalid/", "secret", false));
    assert!(!is_allowed("ftp://forum.invalid/", "secret", true));
    assert!(is_allowed("http://forum.invalid/", "secret", true));
    assert!(is_allowed("http://forum.invalid/", "", false));
    assert!(is_allowed("http://[::1]:8080/", "secret", false));
}

#[test]
fn cookies_and_keys_follow_a_redirect_within_the_origin_only() {
    for elsewhere in ["https://other.invalid/", "http://forum.invalid/games/", "https://forum.invalid:8443/"] {
        let (session, log) =
            scripted([Response::redirect("b").with("set-cookie", "id=1"), Response::redirect(elsewhere)]);
        let outcome = session.with_header("api-key", "key".into()).get("a");
        assert!(matches!(outcome, Err(Error::Settings(why)) if why.contains(elsewhere)));
        let [_, second] = &log.lock().unwrap()[..] else { panic!("a request went elsewhere") };
        assert_eq!(second.url.as_str(), "https://forum.invalid/games/b");
        assert_eq!((second.cookie("id"), second.header("api-key")), (Some("1"), Some("key")));
    }
}

#[test]
fn a_body_never_follows_a_redirect_nor_goes_to_a_foreign_form() {
    let foreign = Response::html(200, "<form action='https://other.invalid/'></form></body>");
    let (mut session, log) = scripted([Response { status: 307, ..Response::redirect("b") }, foreign]);
    assert!(matches!(session.send(Method::POST, "a", &[("x", "y")]), Err(Error::Settings(_))));
    let form = Form::find(&session.get("a").unwrap(), &css("form")).unwrap().unwrap();
    assert!(matches!(session.submit(&form), Err(Error::Settings(_))));
    assert_eq!(log.lock().unwrap().len(), 2);
}

#[test]
fn redirects_in_a_circle_end() {
    let (mut session, _) = scripted(std::array::from_fn::<_, 9, _>(|_| Response::redirect("a")));
    assert!(matches!(session.get("a"), Err(Error::Unreadable { .. })));
}

#[test]
fn a_form_goes_back_as_served_in_its_pages_charset() {
    let page = "<meta http-equiv='Content-Type' content='text/html; charset=windows-1251'><form action='post.php'>\
        <input type=hidden name=t value='я'><input type=checkbox name=off><input type=checkbox name=on checked>\
        <input name=no disabled><select name=s><option value=1><option value=2 selected></select>\
        <textarea name=m></textarea><input type=submit name=preview><input type=submit name=go value=Да></form></body>";
    let (mut session, log) =
        scripted([Response::new(200, "text/html", WINDOWS_1251.encode(page).0), Response::redirect("x")]);
    let mut form = Form::find(&session.get("form.php").unwrap(), &css("textarea")).unwrap().unwrap();
    session.submit(form.set("m", "ё 🃏").press("go")).unwrap();
    let sent = log.lock().unwrap().pop().unwrap();
    assert_eq!(sent.body, b"t=%FF&on=on&s=2&m=%B8+%26%23127183%3B&go=%C4%E0");
    assert_eq!(sent.header("referer"), Some("https://forum.invalid/games/form.php"));
}

#[test]
fn a_pause_is_read_from_seconds_or_a_date_and_is_bounded() {
    for (asked, seconds) in [("30", 30), ("Mon, 05 Jan 2026 00:02:00 GMT", 120), ("soon", 60), ("99999999999", 86_400)]
    {
        let (mut session, _) = scripted([Response::html(429, "").with("retry-after", asked)]);
        assert_eq!(session.get("").err(), Some(Error::RateLimited(Duration::from_secs(seconds))));
    }
}

#[test]
fn a_captcha_is_an_element_and_not_a_word() {
    let talk = Response::html(403, "<p>g-recaptcha &lt;div class=\"h-captcha\"&gt;</p></body>");
    let form = Response::html(200, "<form><input name=captcha_answer></form></body>");
    let (mut session, _) = scripted([talk, form]);
    assert_eq!(session.get("").unwrap().status, 403);
    assert!(matches!(Form::find(&session.get("").unwrap(), &css("form")), Err(Error::Captcha(_))));
}

#[test]
fn a_page_of_countless_tags_is_refused_and_never_read_in_part() {
    let page = Page::from_bytes(format!("<body>{}</body>", "</a>".repeat(200_000)).as_bytes());
    assert!(matches!(page.html(), Err(Error::Unreadable { cause, .. }) if cause.contains("200,000 tags")));
}

#[test]
fn errors_show_no_login_or_token() {
    let url = "https://me:pw@forum.invalid/a.php?id=1&csrf_token=abc&sid=def#x".parse().unwrap();
    assert_eq!(shown(&url), "https://forum.invalid/a.php?id=1");
    assert_eq!(brief(&format!("a\n\u{1b}{}", "б".repeat(999))).chars().count(), 241);
}

#[test]
fn the_network_names_itself_and_caps_a_page_after_decompression() {
    let mut bomb = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    bomb.write_all(&vec![b' '; PAGE_LIMIT + 100]).unwrap();
    let bomb = bomb.finish().unwrap();
    let server = Server::start(([127, 0, 0, 1], 0).into(), move |request| match request.url.path() {
        "/bomb" => Response::html(200, bomb.clone()).with("content-encoding", "gzip"),
        _ => Response::html(200, request.header("user-agent").unwrap()),
    });
    let server = server.unwrap();
    let mut session = open(server.url().as_str(), network()).unwrap();
    assert!(session.get("").unwrap().text.starts_with("perevorot/"));
    assert!(matches!(session.get("bomb"), Err(Error::Unreadable { cause, .. }) if cause.contains("16 MB")));
}

#[test]
fn a_cyrillic_name_can_go_in_a_header() {
    let echo = |request: &Request| Response::html(200, request.header("api-username").unwrap());
    let server = Server::start(([127, 0, 0, 1], 0).into(), echo).unwrap();
    let mut session = open(server.url().as_str(), network()).unwrap().with_header("api-username", "Ведущий".into());
    assert_eq!(session.get("").unwrap().text, "Ведущий");
}
