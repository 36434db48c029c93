//! Addresses and pages of every engine.

use super::*;
use crate::forum::Response;

fn parsed(url: &str) -> Option<(String, Place)> {
    Address::parse(&url.parse().unwrap()).map(|address| (address.root.into(), address.place))
}

fn detected(url: &str, mut forum: impl FnMut(&Request) -> Response + Send) -> Detected {
    let url: Url = url.parse().unwrap();
    detect(&url, Address::parse(&url).unwrap(), &mut |request: &Request| Ok(forum(request))).unwrap()
}

fn page(head: &str, body: &str) -> Response {
    Response::html(200, format!("<html><head>{head}</head>{body}</html>"))
}

#[test]
fn an_address_gives_the_root_and_the_place() {
    let cases = [
        ("viewtopic.php?id=12&p=3#p77", Place::Topic(12)),
        ("viewtopic.php?f=2&t=12&sid=abc", Place::Topic(12)),
        ("viewtopic.php?pid=77#p77", Place::Post),
        ("viewtopic.php?p=77#p77", Place::Post),
        ("viewforum.php?id=3", Place::Section(3)),
        ("viewforum.php?f=3", Place::Section(3)),
        ("topic/12-perevorot?page=2", Place::Topic(12)),
        ("topic12-perevorot.html", Place::Topic(12)),
        ("forum3.html", Place::Section(3)),
        ("post77.html#p77", Place::Post),
        ("forum/3-games", Place::Section(3)),
        ("t/coup-2026/12/45?u=anna", Place::Topic(12)),
        ("t/topic/12", Place::Topic(12)),
        ("t/12/45", Place::Topic(12)),
        ("c/games/cards/3/l/latest", Place::Section(3)),
        ("threads/coup-v1.2.12/page-3", Place::Topic(12)),
        ("index.php?threads/coup.12/&page=2", Place::Topic(12)),
        ("forums/games.3/", Place::Section(3)),
        ("posts/77/", Place::Post),
    ];
    for root in ["https://example.org/", "https://example.org/forum/", "http://example.org:8080/a/forums/"] {
        for (path, place) in cases {
            assert_eq!(parsed(&format!("{root}{path}")), Some((root.into(), place)), "{root}{path}");
        }
    }
}

#[test]
fn other_pages_are_no_address() {
    for path in ["", "index.php", "viewtopic.php", "t/slug", "user3.html", "profile.php?id=3", "viewtopic.php?id=x"] {
        assert_eq!(parsed(&format!("https://example.org/{path}")), None, "{path}");
    }
}

#[test]
fn the_page_tells_engines_with_the_same_addresses_apart() {
    let cases = [
        ("<body><div id=brd-wrap></div></body>", Some(Engine::PunBb)),
        ("<body><div id=brdmain></div></body>", Some(Engine::FluxBb)),
        ("<body><div id=pun_wrap></div></body>", Some(Engine::MybbRu)),
        ("<body><p>Powered by PunBB, or so a post says</p></body>", None),
    ];
    for (body, engine) in cases {
        assert_eq!(detected("https://example.org/viewtopic.php?id=1", |_| page("", body)).engine, engine);
    }
}

#[test]
fn a_link_to_a_post_leads_to_its_topic() {
    let head = r#"<link rel="canonical" href="viewtopic.php?t=12&amp;start=10">"#;
    let found = detected("https://example.org/viewtopic.php?p=77", |_| page(head, "<body id=phpbb></body>"));
    assert_eq!((found.engine, found.address.place), (Some(Engine::PhpBb), Place::Topic(12)));

    for feed in ["extern.php?action=feed&amp;tid=12", "feed-rss-topic12.xml", "feed/atom/topic/12/"] {
        let head = format!("<link rel=alternate href='/{feed}'>");
        assert_eq!(detected("https://example.org/post77.html", |_| page(&head, "")).address.place, Place::Topic(12));
    }
}

#[test]
fn the_root_follows_the_forum_but_not_to_a_login_site() {
    let found = detected("http://example.org/t/coup/12", |request| match request.url.as_str() {
        "http://example.org/t/coup/12" => Response::redirect("https://www.example.org/t/coup/12"),
        "https://www.example.org/t/coup/12" => Response::redirect("https://login.example.net/"),
        other => panic!("asked for {other}"),
    });
    assert_eq!((found.engine, found.address.root.as_str()), (Some(Engine::Discourse), "https://www.example.org/"));
}
