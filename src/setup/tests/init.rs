//! Writing a config.

use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::config::{Config, SecretSource};
use crate::forum::conformance::{PASSWORD, Stage};
use crate::forum::punbb::tests::Practice;
use crate::forum::{Engine, Error, Request, Response, Transport};
use crate::language::Language;
use crate::setup::{Answers, Dialogue, init};

const TOPIC: &str = "http://127.0.0.1/forum/viewtopic.php?id=1&p=1#p1";

struct Moderator {
    folder: TempDir,
    typed: VecDeque<&'static str>,
    seen: String,
}

impl Dialogue for Moderator {
    fn tell(&mut self, text: &str) -> std::io::Result<()> {
        self.seen.extend([text, "\n"]);
        Ok(())
    }

    fn ask(&mut self, question: &str) -> std::io::Result<Option<String>> {
        self.tell(question).map(|()| self.typed.pop_front().map(str::to_owned))
    }

    fn ask_in_secret(&mut self, question: &str) -> std::io::Result<Option<String>> {
        self.ask(question)
    }
}

impl Moderator {
    fn typing(lines: &[&'static str]) -> Self {
        Moderator { folder: TempDir::new().unwrap(), typed: lines.iter().copied().collect(), seen: String::new() }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn init(&mut self, answers: &Answers, mut wire: Box<dyn Transport>) -> Result<Config, String> {
        let path = self.file("perevorot.toml");
        init(&path, answers, self, wire.as_mut()).map_err(|error| error.to_string())?;
        Ok(Config::load(&path).unwrap())
    }
}

fn flags(url: &str) -> Answers {
    Answers { url: Some(url.into()), username: Some("Ведущий".into()), ..Answers::default() }
}

fn practice() -> Box<dyn Transport> {
    Practice::new().transport()
}

fn unknown_theme() -> Box<dyn Transport> {
    Box::new(|_: &Request| Ok(Response::html(200, "<html><body></body></html>")))
}

fn offline() -> Box<dyn Transport> {
    Box::new(|_: &Request| Err(Error::Unreachable("timed out".into())))
}

#[test]
fn flags_alone_write_a_commented_config_and_nothing_is_asked() {
    let mut moderator = Moderator::typing(&["unread"]);
    let config = moderator.init(&flags(TOPIC), practice()).unwrap();
    assert_eq!((config.forum.engine, config.forum.url.as_str()), (Engine::PunBb, "http://127.0.0.1/forum/"));
    assert_eq!((config.topics, config.sections), (vec![1], vec![]));
    assert_eq!(config.secret, Some(SecretSource::Variable("PEREVOROT_PASSWORD".into())));
    assert_eq!(moderator.typed, ["unread"]);
    assert!(fs::read_to_string(config.path).unwrap().contains("# Язык игры"));
}

#[test]
fn questions_are_asked_again_until_answered_and_the_password_gets_a_file_of_its_own() {
    let typed = ["klingon", "English", "my forum", TOPIC, "", " Host ", PASSWORD, "Ann, Д'Артаньян \"Ко\""];
    let mut moderator = Moderator::typing(&typed);
    fs::write(moderator.file("perevorot.password"), "another").unwrap();
    let config = moderator.init(&Answers::default(), practice()).unwrap();
    assert_eq!((config.language, config.forum.username.as_str()), (Language::En, "Host"));
    assert_eq!(config.moderators, ["Ann", "Д'Артаньян \"Ко\""]);
    assert_eq!(secrecy::ExposeSecret::expose_secret(&config.settings().unwrap().secret), PASSWORD);
    assert!(!fs::read_to_string(&config.path).unwrap().contains(PASSWORD) && !moderator.seen.contains(PASSWORD));
    assert_eq!(fs::read_to_string(moderator.file("perevorot.password")).unwrap(), "another");
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(moderator.file("perevorot.password.2")).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn every_example_in_the_config_works_once_its_mark_is_removed() {
    for language in [Language::Ru, Language::En] {
        let mut moderator = Moderator::typing(&[]);
        let path = moderator.init(&Answers { language: Some(language), ..flags(TOPIC) }, practice()).unwrap().path;
        let text = fs::read_to_string(&path).unwrap().replace("# ", "## ").replace("\n#", "\n");
        let config = Config::parse(&text, &path).unwrap();
        assert!(config.relay && config.calendar.quiet.is_some() && config.web.listen.is_some());
    }
}

#[test]
fn an_existing_config_is_replaced_only_by_force_and_then_kept() {
    let mut moderator = Moderator::typing(&[]);
    fs::write(moderator.file("perevorot.toml"), "mine").unwrap();
    assert!(moderator.init(&flags(TOPIC), practice()).unwrap_err().contains("--force"));
    assert_eq!(fs::read_to_string(moderator.file("perevorot.toml")).unwrap(), "mine");
    moderator.init(&Answers { force: true, ..flags(TOPIC) }, practice()).unwrap();
    assert_eq!(fs::read_to_string(moderator.file("perevorot.toml.old")).unwrap(), "mine");
    assert!(moderator.seen.contains("perevorot.toml.old"));
}

#[test]
fn what_cannot_be_worked_out_names_its_flag_and_writes_nothing() {
    for (answers, wire, hint) in [
        (Answers::default(), practice(), "perevorot init '"),
        (flags("https://forum.example.org/"), practice(), "perevorot init '"),
        (Answers { username: None, ..flags(TOPIC) }, practice(), "--username"),
        (flags(TOPIC), unknown_theme(), "--engine"),
        (flags(TOPIC), offline(), "timed out"),
        (flags("http://forum.example.org/t/coup/1"), unknown_theme(), "--allow-http"),
        (Answers { engine: Some(Engine::XenForo), ..flags("example.org/posts/7/") }, offline(), "отдельный пост"),
        (Answers { timezone: Some("Mars".into()), ..flags(TOPIC) }, practice(), "Europe/Moscow"),
    ] {
        let mut moderator = Moderator::typing(&[]);
        let error = moderator.init(&answers, wire).unwrap_err();
        assert!(error.contains(hint), "{error}");
        assert_eq!(fs::read_dir(moderator.folder.path()).unwrap().count(), 0);
    }
}

#[test]
fn an_unknown_engine_and_plain_http_are_asked_about() {
    let mut moderator = Moderator::typing(&["", "vBulletin", "FluxBB", "да", "Ведущий", "", ""]);
    let answers = Answers { username: None, ..flags("http://forum.example.org/viewforum.php?id=3") };
    let config = moderator.init(&answers, unknown_theme()).unwrap();
    assert_eq!((config.forum.engine, config.forum.allow_http, config.sections), (Engine::FluxBb, true, vec![3]));
}

#[test]
fn an_address_that_shows_its_engine_needs_no_forum_and_relay_mode_no_password() {
    let answers = Answers { relay: true, ..flags("forum.example.org/community/t/coup/12/45") };
    let config = Moderator::typing(&[]).init(&answers, offline()).unwrap();
    assert_eq!((config.forum.engine, config.relay, config.secret), (Engine::Discourse, true, None));
    assert_eq!((config.forum.url.as_str(), config.topics), ("https://forum.example.org/community/", vec![12]));
}
