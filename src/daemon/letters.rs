//! Getting each private message to its player once, and in order. One that cannot be delivered is
//! held, and never posted.

use std::collections::BTreeSet;

use super::{Daemon, Halt, local};
use crate::forum::{self, Delivery};
use crate::post::{Member, TopicId};
use crate::store::{self, Outgoing, State};
use crate::table::Input;

impl Daemon {
    pub(super) fn send_letters(&mut self, topic: TopicId) -> Result<(), Halt> {
        let mut blocked = BTreeSet::new();
        for letter in self.store.undelivered(topic)? {
            let Some(to) = letter.message.to.clone().filter(|to| !blocked.contains(&to.account)) else { continue };
            // Relay mode may have been switched on or off since the letter was queued.
            if self.config.relay {
                if letter.state != State::Held {
                    self.store.update_outgoing(&Outgoing { state: State::Held, ..letter })?;
                }
                continue;
            }
            let uptime = self.clock.uptime();
            let may_try = self.topic(topic).mailing.get(&to.account).is_none_or(|backoff| backoff.is_over(uptime));
            let is_through = match letter.state {
                State::Stuck if may_try => self.check_stuck(&to, letter).map(|()| true)?,
                State::Stuck => true,
                _ if may_try && self.next_letter <= uptime => self.send_letter(&to, letter)?,
                _ => false,
            };
            if !is_through {
                blocked.insert(to.account);
            }
        }
        Ok(())
    }

    /// Returns whether the letter is out of the way of later ones.
    fn send_letter(&mut self, to: &Member, mut letter: Outgoing) -> Result<bool, Halt> {
        let (marker, is_in_doubt) = (letter.marker, letter.state == State::Sending);
        let may_be_on_its_way = is_in_doubt && !self.is_lost(letter.at, self.dial.now());
        let found = if is_in_doubt || letter.id <= self.last_inherited {
            self.call(|forum| forum.find_private(to, marker))
        } else {
            Ok(Delivery::Absent)
        };
        let (result, was_tried) = match found {
            Ok(Delivery::Waiting | Delivery::Delivered) => (Ok(()), false),
            Ok(_) if may_be_on_its_way => return Ok(false),
            // Where the forum keeps no record, a hand twice is better than none.
            Ok(Delivery::Absent | Delivery::Unknown) => {
                (letter.state, letter.at) = (State::Sending, self.dial.now());
                self.store.update_outgoing(&letter)?;
                let subject = format!("{} {marker}", self.voice.say("letter-subject").string());
                let body = letter.message.body.clone().marked(marker);
                (self.call(|forum| forum.send_private(to, &subject, &body, marker)), true)
            }
            Err(error) => (Err(error), false),
        };
        let is_through = self.atomically(|daemon| match &result {
            Ok(()) => {
                let state = if letter.message.has_cards { State::Sent } else { State::Done };
                daemon.letter_arrived(to, Outgoing { state, at: daemon.dial.now(), ..letter }).map(|()| true)
            }
            Err(error) if was_tried => {
                let state = if error.is_plain_refusal() { State::Waiting } else { State::Sending };
                daemon.letter_failed(to, Outgoing { state, at: daemon.dial.now(), ..letter }, error)
            }
            Err(error) => daemon.letter_failed(to, letter, error),
        })?;
        result.err().map(local).transpose()?;
        Ok(is_through)
    }

    pub(super) fn letter_arrived(&mut self, to: &Member, letter: Outgoing) -> store::Result<()> {
        let (topic, now) = (letter.topic, self.dial.now());
        self.store.update_outgoing(&letter)?;
        self.topic(topic).mailing.remove(&to.account);
        if letter.message.has_cards && !self.cards_wait(topic, to)? {
            tracing::info!("topic {topic}: cards sent to {:?}", to.name);
            self.store.clear_alert(&format!("cards {topic} {}", to.account))?;
            self.step(topic, Input::HandHeld { account: &to.account, held: false }, now)?;
            self.start_clock(topic, now)?;
        }
        Ok(())
    }

    fn cards_wait(&self, topic: TopicId, member: &Member) -> store::Result<bool> {
        let is_theirs = |to: &Member| to.account == member.account;
        let undelivered = self.store.undelivered(topic)?;
        Ok(undelivered
            .iter()
            .any(|letter| letter.message.has_cards && letter.message.to.as_ref().is_some_and(is_theirs)))
    }

    /// Returns whether the letter was given up.
    fn letter_failed(&mut self, to: &Member, mut letter: Outgoing, error: &forum::Error) -> store::Result<bool> {
        let (topic, uptime, poll) = (letter.topic, self.clock.uptime(), self.config.poll);
        if let forum::Error::Flood(wait) = error {
            self.next_letter = uptime + (*wait).min(std::time::Duration::from_hours(1));
        } else {
            tracing::warn!("topic {topic}, a private message to {:?}: {}", to.name, self.voice.fault(error));
            self.topic(topic).mailing.entry(to.account.clone()).or_default().fail(uptime, poll);
        }
        let is_refused =
            matches!(error, forum::Error::Undeliverable(_) | forum::Error::Refused(_) | forum::Error::Missing);
        let is_lasting = self.topic(topic).mailing.get(&to.account).is_some_and(|backoff| backoff.is_lasting());
        if !self.has_cards(topic, to) {
            // A refusal can be a passing fault too, so nothing is given up at the first.
            if is_refused && is_lasting {
                letter.state = State::Dropped;
            }
            self.store.clear_alert(&format!("cards {topic} {}", to.account))?;
        } else if (is_refused || is_lasting) && self.cards_wait(topic, to)? {
            self.hold_hand(topic, to, error)?;
        }
        self.store.update_outgoing(&letter)?;
        Ok(letter.state == State::Dropped)
    }

    fn has_cards(&self, topic: TopicId, member: &Member) -> bool {
        let play = self.topics.get(&topic).and_then(|topic| topic.table.live());
        play.is_some_and(|play| play.seat_of(&member.account).is_some_and(|seat| play.view().is_alive(seat)))
    }

    fn hold_hand(&mut self, topic: TopicId, to: &Member, error: &forum::Error) -> store::Result<()> {
        self.step(topic, Input::HandHeld { account: &to.account, held: true }, self.dial.now())?;
        let phrase = self.voice.say("alert-cards").text("url", self.forum.topic_url(topic)).text("name", &to.name);
        let text = phrase.text("cause", self.voice.fault(error)).string();
        self.alert(&format!("cards {topic} {}", to.account), &text)
    }

    /// Some forums take a message for a full box without a word. It shows when the player has been
    /// on the forum since, and the message has still not reached them.
    pub(super) fn look_for_stuck_cards(&mut self) -> Result<(), Halt> {
        let mut visits = Vec::new();
        for (&id, topic) in &mut self.topics {
            visits.extend(std::mem::take(&mut topic.visitors).into_iter().map(|(account, time)| (id, account, time)));
        }
        for (topic, account, visited) in if self.config.relay { Vec::new() } else { visits } {
            let mut letters = self.store.unconfirmed(topic, &account)?;
            letters.retain(|letter| visited.duration_since(letter.at).as_secs() >= 5);
            let Some((to, mut latest)) = letters.pop().and_then(|letter| Some((letter.message.to.clone()?, letter)))
            else {
                continue;
            };
            let marker = latest.marker;
            let is_stuck = match self.call(|forum| forum.find_private(&to, marker)) {
                Ok(delivery) => delivery == Delivery::Waiting && self.has_cards(topic, &to),
                Err(error) => {
                    local(error)?;
                    continue;
                }
            };
            latest.state = if is_stuck { State::Stuck } else { State::Done };
            self.atomically(|daemon| {
                letters
                    .into_iter()
                    .try_for_each(|older| daemon.store.update_outgoing(&Outgoing { state: State::Done, ..older }))?;
                daemon.store.update_outgoing(&latest)?;
                let cause = forum::Error::Undeliverable(daemon.voice.say("fault-box-full").string());
                if is_stuck { daemon.hold_hand(topic, &to, &cause) } else { Ok(()) }
            })?;
        }
        Ok(())
    }

    fn check_stuck(&mut self, to: &Member, letter: Outgoing) -> Result<(), Halt> {
        let (topic, marker) = (letter.topic, letter.marker);
        let is_stuck = match self.call(|forum| forum.find_private(to, marker)) {
            Ok(delivery) => delivery == Delivery::Waiting,
            Err(error) => local(error).map(|_| true)?,
        };
        if is_stuck && self.has_cards(topic, to) {
            let (uptime, poll) = (self.clock.uptime(), self.config.poll);
            self.topic(topic).mailing.entry(to.account.clone()).or_default().fail(uptime, poll);
            return Ok(());
        }
        Ok(self.atomically(|daemon| daemon.letter_arrived(to, Outgoing { state: State::Done, ..letter }))?)
    }
}
