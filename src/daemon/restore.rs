//! A database that is older than the thread. It judges the same posts again, and holds its
//! rulings against the host's own posts instead of sending them.

use std::collections::VecDeque;

use jiff::Timestamp;

use super::Daemon;
use super::outages::Outages;
use crate::markup::{Document, Span};
use crate::post::{Marker, Post, PostId, TopicId};
use crate::reading::{Power, Successor};
use crate::store::{Outgoing, Result, State};
use crate::table::Input;

/// How catching up with one topic has gone so far.
#[derive(Default)]
pub(super) struct Recovery {
    /// The time of the host's latest post, and the number that this database had reached by it.
    reached: Option<(Timestamp, Marker)>,
    /// The latest post, if it says more than this database can account for.
    unexplained: Option<PostId>,
    /// The first post that contradicts this database.
    contradicted: Option<PostId>,
}

/// What can make the host speak when nobody has written.
enum Prompt {
    Tick,
    Power(Power),
    Hand { account: String, held: bool },
}

impl Prompt {
    fn input(&self) -> Input<'_> {
        match self {
            Prompt::Tick => Input::Tick,
            Prompt::Power(power) => Input::Power { power: power.clone(), members: &Vec::new },
            Prompt::Hand { account, held } => Input::HandHeld { account, held: *held },
        }
    }
}

impl Daemon {
    /// The posts that led to this one of the host's have just been judged. What else can have led
    /// to it is a private message, a deadline or the command line.
    pub(super) fn catch_up(
        &mut self,
        topic: TopicId,
        post: &Post,
        messages: &mut VecDeque<Post>,
        recovery: &mut Recovery,
    ) -> Result<()> {
        let Some(marker) = Marker::all_in(&post.words).max() else { return Ok(()) };
        let text = letters(&post.words);
        while self.topic(topic).state.rulings < marker.0 {
            if let Some(message) = messages.pop_front_if(|message| message.time <= post.time) {
                self.judge_message(&message)?;
            } else if !self.redo_unprompted(topic, &text, post.time)? {
                break;
            }
        }
        let undelivered = self.store.undelivered(topic)?;
        let is_posted = |outgoing: &&Outgoing| outgoing.message.to.is_none() && outgoing.marker <= marker;
        if !undelivered.iter().filter(is_posted).all(|ruling| says(&text, &ruling.message.body)) {
            recovery.contradicted.get_or_insert(post.id);
        }
        // A step's letters go out before its ruling.
        let last = undelivered.iter().rfind(is_posted).map(|ruling| ruling.id);
        for letter in undelivered.into_iter().filter(|outgoing| outgoing.message.to.is_some()) {
            if letter.state == State::Waiting {
                let state = if Some(letter.id) < last { State::Done } else { State::Sending };
                self.store.update_outgoing(&Outgoing { state, at: post.time, ..letter })?;
            } else if letter.state == State::Sending && Some(letter.id) < last {
                self.store.update_outgoing(&Outgoing { state: State::Done, ..letter })?;
            }
        }
        let state = &mut self.topic(topic).state;
        recovery.unexplained = (state.rulings < marker.0).then_some(post.id);
        state.rulings = state.rulings.max(marker.0);
        recovery.reached = Some((post.time, Marker(state.rulings)));
        Ok(())
    }

    /// Looks for a prompt that gives a ruling which `text` holds, and applies it.
    fn redo_unprompted(&mut self, topic: TopicId, text: &str, at: Timestamp) -> Result<bool> {
        let table = &self.topics[&topic].table;
        let mut powers = vec![Power::Pause, Power::Resume, Power::Extend(None), Power::Undo, Power::Cancel];
        let mut hands = Vec::new();
        for (play, seat) in table.live().into_iter().flat_map(|play| play.view().living().map(move |seat| (play, seat)))
        {
            powers.push(Power::Remove(seat));
            powers.extend([Successor::StandIn, Successor::Anyone].map(|with| Power::Replace { seat, with }));
            let held = !play.without_hand().contains(&seat);
            hands.push(Prompt::Hand { account: play.player(seat).member.account.clone(), held });
        }
        // Outages that this database never saw have moved the deadlines, so the post's time is no guide.
        let ticks = [table.next_alarm(), table.due()].into_iter().flatten().map(|alarm| (Prompt::Tick, alarm));
        let others = powers.into_iter().map(Prompt::Power).chain(hands).map(|prompt| (prompt, at));
        let found = ticks.chain(others).find(|(prompt, at)| {
            let mut trial = table.clone();
            let effects = trial.step(&self.host, prompt.input(), *at);
            let ruling = self.voice.at(&trial.summary(&self.host.calendar, *at)).ruling(&effects.notices);
            !effects.entries.is_empty() && ruling.is_some_and(|ruling| says(text, &ruling.body))
        });
        if let Some((Prompt::Hand { account, held: false }, _)) = &found {
            self.store.clear_alert(&format!("cards {topic} {account}"))?;
        }
        found.map_or(Ok(false), |(prompt, at)| self.step(topic, prompt.input(), at).map(|_| true))
    }

    pub(super) fn finish_recovery(&mut self, topic: TopicId, recovery: &Recovery) -> Result<()> {
        let Some((since, reached)) = recovery.reached else { return Ok(()) };
        self.give_back(Outages::from([(topic, since)]))?;
        if recovery.contradicted.is_some() {
            // The thread has had its answers to those posts, and no deadline may fall on a wrong game.
            for ruling in self.unseen_rulings(topic)?.into_iter().filter(|ruling| ruling.marker <= reached) {
                self.store.update_outgoing(&Outgoing { state: State::Dropped, ..ruling })?;
            }
            if self.topic(topic).table.due().is_some() || self.topic(topic).table.awaits_ruling() {
                self.step(topic, Input::Power { power: Power::Pause, members: &Vec::new }, self.dial.now())?;
            }
        }
        match recovery.contradicted.or(recovery.unexplained) {
            Some(post) => {
                let phrase = self.voice.say("alert-restored").flag("paused", recovery.contradicted.is_some());
                let text = phrase.text("url", self.forum.post_url(topic, post)).string();
                self.alert(&format!("restored {topic}"), &text)
            }
            None => Ok(()),
        }
    }
}

/// Without digits, since times move, and without whatever a forum's rendering may change.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).collect()
}

fn says(text: &str, ruling: &Document) -> bool {
    let spans = ruling.0.iter().flat_map(|block| block.lines()).flatten();
    let mut rest = Some(text);
    for span in spans.filter(|span| !matches!(span, Span::Link { .. })) {
        rest = rest.and_then(|rest| rest.split_once(&letters(span.text()))).map(|(_, after)| after);
    }
    rest.is_some()
}
