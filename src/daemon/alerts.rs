//! Telling the moderator, once, of whatever needs a person.

use std::time::Duration;

use super::{Daemon, Fatal, Halt};
use crate::config;
use crate::forum;
use crate::markup::Document;
use crate::post::TopicId;
use crate::store::{NO_TOPIC, Result};

impl Daemon {
    /// Logs it, shows it in `status` until `key` is cleared, and writes to the moderators.
    pub(super) fn alert(&mut self, key: &str, text: &str) -> Result<()> {
        if !self.store.raise_alert(key, text, self.dial.now())? {
            return Ok(());
        }
        tracing::error!("{text}");
        for moderator in if self.config.relay { Vec::new() } else { self.moderators()? } {
            self.write_to(NO_TOPIC, moderator, Document::from_text(text), false)?;
        }
        Ok(())
    }

    /// These have no cause that could be seen to end, so they go with the game or the moderator's next step.
    pub(super) fn clear_table_alerts(&self, topic: TopicId) -> Result<()> {
        ["restored", "bug"].iter().try_for_each(|kind| self.store.clear_alert(&format!("{kind} {topic}")))
    }

    /// `key` says what was being done: its first word picks the message.
    pub(super) fn alert_fault(&mut self, key: &str, topic: Option<TopicId>, error: &forum::Error) -> Result<()> {
        let (doing, number) = key.split_once(' ').unwrap_or((key, ""));
        let url = topic.map_or_else(|| self.config.forum.url.to_string(), |topic| self.forum.topic_url(topic));
        let phrase = self.voice.say(format!("alert-{doing}")).text("url", url).text("number", number);
        let text = phrase.text("cause", self.voice.fault(error)).string();
        self.alert(key, &text)
    }

    /// A forum that cannot be read may still take a private message.
    pub(super) fn alert_outage(&mut self, error: &forum::Error) -> std::result::Result<(), Halt> {
        if self.failures.is_lasting() {
            self.atomically(|daemon| daemon.alert_fault("forum", None, error))?;
            if self.account.is_some() && !matches!(error, forum::Error::RateLimited(_)) {
                self.send_letters(NO_TOPIC)?;
            }
        }
        Ok(())
    }

    /// Logs a poll that failed, unless only a person can mend it: then the daemon stops.
    pub(super) fn report_outage(&mut self, error: &forum::Error, pause: Duration) -> std::result::Result<(), Fatal> {
        let (url, cause) = (self.config.forum.url.to_string(), self.voice.fault(error));
        let numbers = |ids: &[u64]| ids.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
        let fatal = match error {
            // Another try with the same password could lock the account.
            forum::Error::Login(_) => {
                self.voice.say("fatal-login").text("name", &self.config.forum.username).text("cause", cause)
            }
            forum::Error::Settings(_) if !self.has_polled => self.voice.say("fatal-settings").text("cause", cause),
            forum::Error::Missing if self.last_poll.is_none() => {
                let (topics, sections) = (&self.config.topics, &self.config.sections);
                self.voice
                    .say("fatal-missing")
                    .flag("topics", !topics.is_empty())
                    .text("numbers", numbers(if topics.is_empty() { sections } else { topics }))
            }
            _ => {
                let text = self
                    .voice
                    .say("log-retry")
                    .text("url", &url)
                    .text("cause", &cause)
                    .text("period", self.voice.period(pause.max(Duration::from_secs(1))));
                tracing::warn!("{}", text.string());
                return Ok(());
            }
        };
        Err(config::Error(format!("{}: {}", self.config.path.display(), fatal.text("url", url).string())).into())
    }
}
