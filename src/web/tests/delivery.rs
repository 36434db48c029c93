//! How the pages reach people: over HTTP and as files.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use super::club::{Club, NAMES, site};
use crate::clock::{Clock, SimulatedClock};
use crate::forum::Request;
use crate::forum::http::Method;
use crate::language::Language;
use crate::web::{Folder, Health, Page};

#[test]
fn only_pages_that_exist_are_served_and_only_for_reading() {
    let mut club = Club::new();
    club.deal(1, &NAMES);
    let mut status = |method, path: &str| {
        let url = format!("http://127.0.0.1/{path}").parse().unwrap();
        club.site.respond(&club.store, &Request { method, url, headers: Vec::new(), body: Vec::new() }).status
    };
    for path in ["", "index.html?x=1", "game-1.html", "archive-1.html", "standings.html"] {
        assert_eq!(status(Method::GET, path), 200, "{path}");
    }
    let huge = ["game", "archive"].map(|kind| format!("{kind}-{}.html", u64::MAX));
    for path in ["game-2.html", "game-01.html", "archive-0.html", "archive-2.html", "perevorot.db", &huge[0], &huge[1]]
    {
        assert_eq!(status(Method::GET, path), 404, "{path}");
    }
    assert_eq!(status(Method::POST, ""), 405);
}

#[test]
fn the_folder_gets_the_served_pages_and_catches_up_after_a_fault() {
    let (mut club, root) = (Club::new(), tempfile::tempdir().unwrap());
    let path = root.path().join("public");
    let mut folder = Folder::open(site(Language::Ru), &path).unwrap();
    club.deal(1, &NAMES);
    folder.update(&club.store, || true);
    assert_eq!(path.read_dir().unwrap().count(), 0);

    fs::remove_dir(&path).unwrap();
    fs::write(&path, "in the way").unwrap();
    folder.update(&club.store, || false);
    fs::remove_file(&path).unwrap();
    club.finish(1);
    folder.update(&club.store, || false);
    for page in [Page::Index, Page::Game(1), Page::Archive(1), Page::Standings] {
        assert_eq!(fs::read_to_string(path.join(page.file())).unwrap(), club.page(page));
    }
    assert_eq!(path.read_dir().unwrap().count(), 4);
    assert!(Folder::open(site(Language::Ru), &path).is_ok());
}

#[test]
fn somebody_elses_front_page_is_left_alone() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("index.html"), "Our forum").unwrap();
    let refusal = Folder::open(site(Language::En), root.path()).err().unwrap();
    assert!(refusal.0.contains("somebody else's index.html"));
}

#[test]
fn health_fails_when_polls_fail_or_hang() {
    let clock = Arc::new(SimulatedClock::default());
    let health = Health::new(clock.clone(), Duration::from_mins(1));
    assert_eq!(health.response().status, 503);
    for (is_good, status) in [(true, 200), (false, 503), (true, 200)] {
        health.note_poll(is_good);
        clock.sleep(Duration::from_mins(1));
        assert_eq!(health.response().status, status);
    }
    clock.sleep(Duration::from_mins(10));
    assert_eq!(health.response().status, 503);
}
