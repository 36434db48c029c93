//! Trying a config.

use std::sync::{Arc, Mutex};

use tempfile::TempDir;

use crate::config::{Config, SecretSource};
use crate::forum::conformance::{HOST, PASSWORD, PLAYERS, Scene, Stage, sentence};
use crate::forum::http::Method;
use crate::forum::punbb::tests::{FluxStandIn, Practice};
use crate::forum::stand_in::{HOST_ID, StandIn};
use crate::forum::{Engine, Error, Request, Response, Result, Transport, discourse, mybb_ru, phpbb, xenforo};
use crate::language::Language;
use crate::post::TopicId;
use crate::setup::check;

struct Bench {
    stage: Box<dyn Stage>,
    config: Config,
    topic: TopicId,
    /// Stands between the forum and the check.
    spoil: fn(Response) -> Result<Response>,
    /// The paths of everything but reads.
    writes: Arc<Mutex<Vec<String>>>,
    folder: TempDir,
}

impl Bench {
    fn new(mut stage: Box<dyn Stage>) -> Self {
        let (topic, folder) = (stage.open_topic(PLAYERS[0], &sentence()), TempDir::new().unwrap());
        let config = Config {
            language: Language::En,
            secret: Some(SecretSource::File(folder.path().join("password"))),
            topics: vec![topic],
            sections: vec![stage.section()],
            moderators: vec![PLAYERS[0].into()],
            ..Config::new(crate::forum::Settings { secret: "".into(), ..stage.settings() }, "unused".into())
        };
        let bench = Bench { stage, config, topic, spoil: Ok, writes: Arc::default(), folder };
        bench.set_password(PASSWORD);
        bench
    }

    fn set_password(&self, password: &str) {
        std::fs::write(self.folder.path().join("password"), password).unwrap();
    }

    /// The number of failures, and what was printed.
    fn run(&self, trial: Option<TopicId>) -> (usize, String) {
        let wire = || -> Box<dyn Transport> {
            let (mut forum, spoil, writes) = (self.stage.transport(), self.spoil, self.writes.clone());
            Box::new(move |request: &Request| {
                writes.lock().unwrap().extend((request.method != Method::GET).then(|| request.url.to_string()));
                spoil(forum.send(request)?)
            })
        };
        let (voice, mut out) = (self.config.voice().unwrap(), Vec::new());
        let failures = check((&self.config, &voice), trial, &wire, self.stage.clock(), &mut out).unwrap();
        (failures, String::from_utf8(out).unwrap())
    }

    #[track_caller]
    fn fails(&self, step: &str, hints: &[&str]) {
        let (failures, text) = self.run(None);
        let failure = text.split_once(&format!("✗ {step}")).map_or("", |(_, rest)| rest);
        assert!(failures > 0 && hints.iter().all(|hint| failure.contains(hint)), "{text}");
        assert!(!text.contains(PASSWORD));
    }
}

fn punbb() -> Bench {
    Bench::new(Box::new(Practice::new()))
}

fn every_engine() -> [Bench; 6] {
    let stages: [Box<dyn Stage>; 6] = [
        Box::new(Practice::new()),
        Box::new(FluxStandIn::new()),
        Box::new(StandIn::<phpbb::tests::Board>::new()),
        Box::new(StandIn::<discourse::tests::Site>::new()),
        Box::new(StandIn::<xenforo::tests::Community>::new()),
        Box::new(StandIn::<mybb_ru::tests::Service>::new()),
    ];
    stages.map(Bench::new)
}

#[test]
fn a_good_config_passes_every_step_and_nothing_is_posted() {
    for mut bench in every_engine() {
        bench.stage.post(bench.topic, HOST, &sentence());
        let (failures, text) = bench.run(None);
        assert_eq!(failures, 0, "{text}");
        for step in ["Forum", "Login", "Topic", "Section", "Replies", "Edits", "Private", "New acc", "Flood", "Clock"] {
            assert!(text.contains(&format!(" {step}")), "no {step} in {text}");
        }
        assert!(bench.writes.lock().unwrap().iter().all(|url| url.contains("login")));

        bench.config.language = Language::Ru;
        assert!(bench.run(None).1.contains("✓ Вход: игры ведёт Ведущий"));
    }
}

#[test]
fn when_asked_it_posts_edits_meets_the_flood_interval_and_writes_to_a_moderator() {
    for mut bench in every_engine() {
        bench.stage.set_flood_interval(std::time::Duration::from_secs(15));
        let (failures, text) = bench.run(Some(bench.topic));
        assert!(failures == 0 && text.contains("· Flood interval: about 1"), "{text}");
        assert_eq!(bench.stage.take_private(PLAYERS[0]).len(), 1, "{text}");
        let posts = Scene::new(bench.stage.as_mut()).whole(bench.topic).posts;
        assert!(matches!(&posts[..], [_, only] if only.words.contains("edited at")), "{posts:?}");
    }
}

#[test]
fn a_wrong_secret_a_missing_place_and_a_closed_topic_are_named_on_every_engine() {
    for mut bench in every_engine() {
        bench.stage.close(bench.topic);
        bench.fails("Replies", &[bench.config.forum.url.as_str(), "closed", "→ Open the topic"]);
        (bench.config.topics, bench.config.sections) = (vec![987], vec![654]);
        bench.fails("Topic", &["987", "`topics`"]);
        bench.fails("Section", &["654", "`sections`"]);
        bench.set_password("wrong");
        bench.fails("Login", &[bench.config.forum.url.as_str(), "`password_file`"]);
    }
}

#[test]
fn a_wrong_address_or_engine_is_named_before_any_password_is_sent() {
    let mut bench = punbb();
    bench.config.forum.engine = Engine::FluxBb;
    bench.fails("Forum", &["engine = \"punbb\""]);
    bench.spoil = |_| Err(Error::Unreachable("timed out".into()));
    bench.fails("Forum", &["http://127.0.0.1/forum/", "timed out", "`url`"]);
    bench.spoil = |_| Ok(Response::html(404, "Not Found"));
    bench.fails("Forum", &["`url`"]);
    bench.spoil = |_| Ok(Response::redirect("https://www.example.org/forum/"));
    bench.fails("Login", &["https://www.example.org/forum/", "`url`"]);
    assert_eq!(*bench.writes.lock().unwrap(), [""; 0]);
}

#[test]
fn settings_that_cannot_work_are_named_in_the_configured_language() {
    let mut bench = punbb();
    bench.config.language = Language::Ru;
    bench.config.forum.selectors.insert("topic_row".into(), "div.thread".into());
    bench.fails("Раздел", &["ничего не нашлось по селектору: topic_row", "[forum.selectors]"]);
    bench.config.forum.url = "http://forum.example.org/forum/".parse().unwrap();
    bench.fails("Вход", &["могут прочитать по дороге", "allow_http = true"]);
    bench.set_password("");
    bench.fails("Вход", &["файл с паролем"]);
}

#[test]
fn a_new_account_is_told_how_to_lose_its_restrictions() {
    let (board, site) = (StandIn::<phpbb::tests::Board>::new(), StandIn::<discourse::tests::Site>::new());
    board.with(|world, _| world.is_newcomer = true);
    site.with(|world, _| world.is_newcomer = true);
    for (bench, hint) in [(Bench::new(Box::new(board)), "Newly registered"), (Bench::new(Box::new(site)), "level 2")] {
        bench.fails("Private messages", &["Let the group of Ведущий send"]);
        bench.fails("New account", &[hint]);
        assert!(bench.run(Some(bench.topic)).1.contains("waits for approval, and so would every ruling"));
    }
}

#[test]
fn a_host_whose_profile_takes_no_messages_fails() {
    let board = StandIn::<phpbb::tests::Board>::new();
    board.with(|world, _| world.unreachable.insert(HOST_ID));
    Bench::new(Box::new(board)).fails("Private messages", &["own profile takes no private messages"]);
}

#[test]
fn a_clock_that_is_far_off_fails() {
    let mut bench = punbb();
    bench.spoil = |mut response| {
        response.headers.retain(|(name, _)| !name.eq_ignore_ascii_case("date"));
        Ok(response.with("date", "Mon, 05 Jan 2026 03:00:00 GMT"))
    };
    bench.fails("Clock", &["3 hours", "NTP"]);
}

#[test]
fn relay_mode_needs_no_password_and_no_rights() {
    let mut bench = punbb();
    (bench.config.relay, bench.config.secret) = (true, None);
    bench.stage.close(bench.topic);
    let (failures, text) = bench.run(Some(bench.topic));
    assert!(failures == 0 && text.contains("✓ Topic"), "{text}");
    assert_eq!(*bench.writes.lock().unwrap(), [""; 0]);
}
