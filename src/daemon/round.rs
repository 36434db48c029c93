//! A round reads first and then judges all that it read in one transaction. Nothing is sent until
//! that has committed, and a failed commit reloads every table from the store.

use std::time::Duration;

use super::{Daemon, Fatal, Halt};
use crate::forum;

/// How a round went.
pub struct Round {
    /// How long to wait before the next.
    pub pause: Duration,
    /// Whether the forum was read and all that was read is stored.
    pub is_good: bool,
}

impl Daemon {
    /// Polls once, and delivers whatever can be delivered.
    pub fn round(&mut self) -> Result<Round, Fatal> {
        let round = match self.poll() {
            Ok(is_good) => {
                self.failures.reset();
                let uptime = self.clock.uptime();
                let floods = [self.next_post, self.next_letter].map(|end| end.saturating_sub(uptime));
                let pause = floods.into_iter().filter(|left| !left.is_zero()).fold(self.config.poll, Duration::min);
                Round { pause, is_good }
            }
            Err(halt) => Round { pause: self.back_off(halt)?, is_good: false },
        };
        self.next_round = self.clock.uptime() + round.pause;
        Ok(round)
    }

    /// Returns how long to wait.
    fn back_off(&mut self, halt: Halt) -> Result<Duration, Fatal> {
        self.was_down = true;
        let mut pause = self.failures.fail(self.clock.uptime(), self.config.poll);
        let mut halt = Some(halt);
        if let Some(Halt::Forum(error)) = halt.take_if(|halt| matches!(halt, Halt::Forum(_))) {
            pause = pause.max(asked_pause(&error));
            self.report_outage(&error, pause)?;
            halt = self.alert_outage(&error).err();
        }
        match halt {
            Some(Halt::Store(error)) => {
                self.store.roll_back();
                self.is_stale = true;
                tracing::error!("{}", self.voice.say("log-store-failed").text("cause", error.to_string()).string());
            }
            Some(Halt::Forum(error)) => pause = pause.max(asked_pause(&error)),
            None => {}
        }
        Ok(pause)
    }

    /// Returns whether any topic or section could be read.
    fn poll(&mut self) -> Result<bool, Halt> {
        if self.is_stale {
            self.load()?;
        }
        if self.account.is_none() {
            let account = self.call(|forum| forum.log_in()).map_err(Halt::Forum)?;
            tracing::info!("logged in to {} as {:?}", self.config.forum.url, account.name);
            self.voice.inbox = self.forum.abilities().inbox && !self.config.relay;
            self.account = Some(account);
        }
        let news = self.fetch()?;
        let is_good = news.has_read_anything();
        self.atomically(|daemon| daemon.judge(news))?;
        self.has_polled = true;
        self.deliver().map(|()| is_good)
    }

    fn deliver(&mut self) -> Result<(), Halt> {
        self.look_for_stuck_cards()?;
        let with_letters = self.store.topics_with_letters()?;
        let mut queue = self.store.mail_queue()?;
        queue.sort_by_key(|&(id, oldest)| self.topics.get(&id).map_or(oldest, |topic| topic.turn.max(oldest)));
        for (topic, _) in queue {
            if (self.should_stop)() {
                return Ok(());
            }
            // A thread that could not be read may already hold what is about to be sent.
            if self.topic(topic).state.down_since.is_none() {
                if with_letters.contains(&topic) {
                    self.send_letters(topic)?;
                }
                self.send_rulings(topic)?;
            }
        }
        self.update_scoreboards()
    }
}

fn asked_pause(error: &forum::Error) -> Duration {
    match error {
        forum::Error::RateLimited(wait) => Duration::from_hours(24).min(*wait),
        _ => Duration::ZERO,
    }
}
