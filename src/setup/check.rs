//! Trying a config against its forum, step by step. Nothing here writes to the forum.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use super::report::Report;
use crate::clock::Clock;
use crate::config::Config;
use crate::forum::detect::engine_of;
use crate::forum::http::Session;
use crate::forum::{self, Act, Error, Forum, Permission, Settings, Since, Standing, Transport};
use crate::post::{Member, Post, SectionId, TopicId};
use crate::voice::Voice;

/// Clocks that differ by more than this are not just drifting.
const LARGEST_SKEW: Duration = Duration::from_mins(5);
/// How many of a section's topics are tried, in case the first ones are closed.
const TOPICS_TRIED: usize = 5;

pub(super) struct Check<'a> {
    pub config: &'a Config,
    pub clock: Arc<dyn Clock>,
    pub report: Report<'a>,
    pub forum: Box<dyn Forum>,
    pub host: Member,
    /// The last posts of each topic that could be read.
    pub topics: Vec<(TopicId, Vec<Post>)>,
}

/// Returns how many steps failed. With a `trial` topic, it also writes there.
pub fn check(
    (config, voice): (&Config, &Voice),
    trial: Option<TopicId>,
    wire: &dyn Fn() -> Box<dyn Transport>,
    clock: Arc<dyn Clock>,
    out: &mut dyn Write,
) -> io::Result<usize> {
    let mut report = Report { voice, out, failures: 0 };
    let entered = match reach(config, wire(), clock.clone(), &mut report)? {
        true => log_in(config, wire(), clock.clone(), &mut report)?,
        false => None,
    };
    let Some((forum, host)) = entered else { return Ok(report.failures) };
    let mut check = Check { config, clock, report, forum, host, topics: Vec::new() };
    check.read_all()?;
    match trial {
        _ if config.relay => check.report.note("reply", check.report.say("relay"))?,
        Some(topic) => check.write_in(topic)?,
        None => check.ask_for_rights()?,
    }
    check.compare_clocks()?;
    if config.moderators.is_empty() {
        check.report.note("moderators", check.report.say("no-moderators"))?;
    }
    Ok(check.report.failures)
}

/// Looks at the front page as a guest, so that the secret goes to no forum of the wrong engine.
fn reach(config: &Config, wire: Box<dyn Transport>, clock: Arc<dyn Clock>, report: &mut Report) -> io::Result<bool> {
    let (url, engine) = (config.forum.url.as_str(), config.forum.engine);
    let page = Session::new(&config.forum, wire, clock).and_then(|mut guest| guest.get(""));
    match page.map(|page| (engine_of(&page), page.status)) {
        Ok((Some(found), _)) if found != engine => {
            report.fail("forum", report.say("other-engine").text("url", url).text("engine", found.name()))?;
        }
        Ok((Some(_), _)) => {
            report.pass("forum", report.say("engine").text("url", url).text("engine", engine.name()))?
        }
        Ok((None, 404)) => report.fail("forum", report.say("no-forum").text("url", url))?,
        // A front page may send guests elsewhere or test them, while the login and the API work.
        Ok((None, _)) | Err(Error::Settings(_) | Error::Captcha(_)) => {
            report.pass("forum", report.say("answers").text("url", url))?;
        }
        Err(error) => report.fail_at("forum", url, &error, report.say("fix-unreachable"))?,
    }
    Ok(report.failures == 0)
}

fn log_in(
    config: &Config,
    wire: Box<dyn Transport>,
    clock: Arc<dyn Clock>,
    report: &mut Report,
) -> io::Result<Option<(Box<dyn Forum>, Member)>> {
    let enter = |settings: Settings| {
        let mut forum = forum::connect(&settings, wire, clock)?;
        forum.log_in().map(|host| (forum, host))
    };
    match config.settings().map_err(|error| Error::Settings(error.0)).and_then(enter) {
        Ok((forum, host)) => {
            let id = if host.is_guest() { "as-guest" } else { "logged-in" };
            report.pass("login", report.say(id).text("name", &host.name))?;
            Ok(Some((forum, host)))
        }
        Err(error @ Error::Settings(_)) => {
            let cause = report.voice.fault(&error);
            report.fail("login", report.say("settings").text("cause", cause)).map(|()| None)
        }
        Err(error) => {
            let fix = report.say("fix-login").choice("engine", config.forum.engine.name());
            report.fail_at("login", config.forum.url.as_str(), &error, fix.text("name", &config.forum.username))?;
            Ok(None)
        }
    }
}

impl Check<'_> {
    fn read_all(&mut self) -> io::Result<()> {
        self.config.topics.iter().try_for_each(|&topic| self.read_topic(topic))?;
        self.config.sections.iter().try_for_each(|&section| self.read_section(section))
    }

    pub fn read_topic(&mut self, topic: TopicId) -> io::Result<()> {
        if self.topics.iter().any(|(known, _)| *known == topic) {
            return Ok(());
        }
        let url = self.forum.topic_url(topic);
        match self.forum.read_topic(topic, Since::Time(self.clock.now())) {
            Ok(window) => {
                let name = window.posts.last().map_or("—", |post| &post.author.name);
                self.report.pass("topic", self.report.say("topic-read").text("url", url).text("name", name))?;
                self.topics.push((topic, window.posts));
                Ok(())
            }
            Err(error) => self.report.fail_at("topic", &url, &error, self.report.say("fix-topic")),
        }
    }

    /// Reads one of its topics too: an open one, if it has any.
    fn read_section(&mut self, section: SectionId) -> io::Result<()> {
        let listings = match self.forum.read_section(section, &|_| true) {
            Ok(listings) => listings,
            Err(error) => {
                let fix = self.report.say("fix-section").text("number", section.to_string());
                return self.report.fail_at("section", self.config.forum.url.as_str(), &error, fix);
            }
        };
        let id = if listings.is_empty() { "section-empty" } else { "section-read" };
        self.report.pass("section", self.report.say(id).text("number", section.to_string()))?;
        let mut topics = listings.iter().take(TOPICS_TRIED).map(|listing| listing.topic);
        let open = topics.find(|&topic| self.config.relay || self.forum.may(Act::Reply(topic)).is_ok());
        open.or(listings.first().map(|first| first.topic)).map_or(Ok(()), |topic| self.read_topic(topic))
    }

    fn ask_for_rights(&mut self) -> io::Result<()> {
        for topic in self.topics.iter().map(|(topic, _)| *topic).collect::<Vec<_>>() {
            self.ask(Act::Reply(topic))?;
        }
        let own = self.topics.iter().flat_map(|(topic, posts)| posts.iter().map(move |post| (*topic, post)));
        match own.rev().find(|(_, post)| post.author.account == self.host.account) {
            Some((topic, post)) => self.ask(Act::Edit(topic, post.id))?,
            None => self.report.note("edit", self.report.say("nothing-to-edit"))?,
        }
        self.try_messages(|check| check.ask(Act::Message))?;
        self.ask_for_standing()?;
        self.report.note("flood", self.report.say("flood-untold").choice("engine", self.config.forum.engine.name()))
    }

    pub fn ask(&mut self, act: Act) -> io::Result<()> {
        let outcome = self.forum.may(act);
        self.tell(act, outcome.map(|it| if it == Permission::Granted { "granted" } else { "untold" }))
    }

    /// Reports how an act went, by the id of a message or by its refusal.
    pub fn tell(&mut self, act: Act, outcome: forum::Result<&str>) -> io::Result<()> {
        let (step, url) = match act {
            Act::Reply(topic) => ("reply", self.forum.topic_url(topic)),
            Act::Edit(topic, post) => ("edit", self.forum.post_url(topic, post)),
            Act::Message if self.forum.abilities().inbox => ("messages", self.config.forum.url.to_string()),
            Act::Message => ("email", self.config.forum.url.to_string()),
        };
        let fix = self.report.say(&format!("fix-{step}")).text("name", &self.host.name);
        match outcome {
            Ok("untold") => self.report.note(step, self.report.say("untold")),
            Ok(id) => self.report.pass(step, self.report.say(id).text("url", url)),
            // The post may just be too old, and a game needs no edits.
            Err(error) if step == "edit" && error.is_plain_refusal() => {
                let cause = self.report.voice.fault(&error);
                let finding = self.report.say("no-edits").text("url", url).text("cause", cause.trim_end_matches('.'));
                self.report.note(step, finding)
            }
            Err(error) => self.report.fail_at(step, &url, &error, fix),
        }
    }

    /// Tries sending and then the inbox, and reports one failure at most.
    pub fn try_messages(&mut self, try_sending: fn(&mut Self) -> io::Result<()>) -> io::Result<()> {
        let failures = self.report.failures;
        try_sending(self)?;
        if !self.forum.abilities().inbox {
            return self.report.note("messages", self.report.say("no-inbox"));
        }
        match self.forum.read_inbox(None) {
            Err(error) if self.report.failures == failures => self.tell(Act::Message, Err(error)),
            _ => Ok(()),
        }
    }

    pub fn ask_for_standing(&mut self) -> io::Result<()> {
        let (url, engine) = (self.config.forum.url.as_str(), self.config.forum.engine.name());
        let say = |id| self.report.say(id).text("name", &self.host.name).choice("engine", engine);
        match self.forum.standing() {
            Ok(Standing::Established) => self.report.pass("standing", say("established")),
            Ok(Standing::Untold) => self.report.note("standing", say("standing-untold")),
            Ok(Standing::Newcomer) => self.report.fail("standing", say("newcomer")),
            Err(error) => self.report.fail_at("standing", url, &error, say("fix-later")),
        }
    }

    fn compare_clocks(&mut self) -> io::Result<()> {
        let Some(theirs) = self.forum.time() else { return self.report.note("clock", self.report.say("no-date")) };
        let skew = theirs.duration_since(self.clock.now()).unsigned_abs();
        let newest = self.topics.iter().flat_map(|(_, posts)| posts).map(|post| post.time).max();
        let ahead = newest.unwrap_or(Timestamp::MIN).duration_since(theirs).try_into().unwrap_or_default();
        let voice = self.report.voice;
        let say = |id, period| self.report.say(id).text("period", voice.period(period));
        if skew > LARGEST_SKEW {
            self.report.fail("clock", say("skew", skew).text("url", &self.config.forum.url))
        } else if ahead > LARGEST_SKEW {
            self.report.fail("clock", say("future", ahead))
        } else {
            self.report.pass("clock", self.report.say("clocks-agree").text("time", voice.time(theirs)))
        }
    }
}
