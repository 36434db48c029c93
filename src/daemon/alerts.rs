//! Telling the moderator, once, of whatever needs a person.

use std::time::Duration;

use super::{Daemon, Fatal};
use crate::config;
use crate::forum;
use crate::markup::Document;
use crate::post::{Member, TopicId};
use crate::store::{NO_TOPIC, Result};

impl Daemon {
    /// Logs it, shows it in `status` until `key` is cleared, and writes to the moderators.
    pub(super) fn alert(&mut self, key: &str, text: &str) -> Result<()> {
        if !self.store.raise_alert(key, text, self.dial.now())? {
            return Ok(());
        }
        tracing::error!("{text}");
        for name in self.config.moderators.clone().into_iter().filter(|_| !self.config.relay).collect::<Vec<_>>() {
            let moderator = Member { account: self.moderator_account(&name)?.unwrap_or_default(), name };
            self.write_to(NO_TOPIC, moderator, Document::from_text(text), false)?;
        }
        Ok(())
    }

    /// `key` says what was being done: its first word picks the message.
    pub(super) fn alert_fault(&mut self, key: &str, topic: Option<TopicId>, error: &forum::Error) -> Result<()> {
        let (doing, number) = key.split_once(' ').unwrap_or((key, ""));
        let url = topic.map_or_else(|| self.config.forum.url.to_string(), |topic| self.forum.topic_url(topic));
        let phrase = self.voice.say(format!("alert-{doing}")).text("url", url).text("number", number);
        let text = phrase.text("cause", self.voice.fault(error)).string();
        self.alert(key, &text)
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
            forum::Error::Settings(_) => self.voice.say("fatal-settings").text("cause", cause),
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
                if self.failures.is_lasting()
                    && self.atomically(|daemon| daemon.alert_fault("forum", None, error)).is_err()
                {
                    self.store.roll_back();
                    self.is_stale = true;
                }
                return Ok(());
            }
        };
        Err(config::Error(format!("{}: {}", self.config.path.display(), fatal.text("url", url).string())).into())
    }
}
