//! From a table's step to the store: its events, and its messages into the outbox.

use std::panic::{AssertUnwindSafe, catch_unwind};

use jiff::Timestamp;

use super::Daemon;
use crate::markup::{Block, Document};
use crate::post::{Marker, Member, PostId, TopicId};
use crate::standings::Finish;
use crate::store::{Message, NO_TOPIC, Result, State};
use crate::table::{Input, Notice, Verdict};
use crate::voice::Scene;

/// In bytes of plain text. A longer ruling, such as a game that stand-ins play out, goes in parts.
const LONGEST_RULING: usize = 4000;

impl Daemon {
    /// Call it within a transaction.
    pub(super) fn step(&mut self, id: TopicId, input: Input<'_>, at: Timestamp) -> Result<Verdict> {
        self.topic(id);
        let Some(topic) = self.topics.get_mut(&id) else { return Ok(Verdict::Talk) };
        let Some(effects) = contained(|| topic.table.step(&self.host, input, at)) else {
            topic.table = self.store.table(id)?;
            let text = self.voice.say("alert-bug").text("url", self.forum.topic_url(id)).string();
            return self.alert(&format!("bug {id}"), &text).map(|()| Verdict::Talk);
        };
        if effects.entries.is_empty() && effects.notices.is_empty() && effects.letters.is_empty() {
            return Ok(effects.verdict);
        }
        self.save(id)?;
        self.store.add_events(id, &effects.entries)?;
        let table = &self.topics[&id].table;
        let has_ended = effects.notices.iter().any(|notice| matches!(notice, Notice::Ended { .. }));
        if let Some(play) = table.play().filter(|play| has_ended && !play.cancelled) {
            self.store.finish_game(id, &Finish { tallies: table.tallies(), had_stand_in: play.had_stand_in() }, at)?;
        }
        if has_ended {
            self.clear_table_alerts(id)?;
        }
        let (envelopes, ruling) =
            self.with_scene(id, |scene| (scene.envelopes(&effects.letters), scene.ruling(&effects.notices)));
        for envelope in envelopes {
            self.write_to(id, envelope.to, envelope.body, envelope.has_cards)?;
        }
        if let Some(ruling) = ruling {
            let parts = split(ruling.body);
            let last = parts.len().saturating_sub(1);
            for (index, body) in parts.into_iter().enumerate() {
                let (with_board, opens_game) = (ruling.with_board && index == last, ruling.opens_game && index == 0);
                self.enqueue_ruling(id, &Message { body, with_board, opens_game, ..Message::default() })?;
            }
        }
        Ok(effects.verdict)
    }

    pub(super) fn with_scene<T>(&self, id: TopicId, speak: impl FnOnce(&Scene<'_>) -> T) -> T {
        let summary = self.topics[&id].table.summary(&self.host.calendar, self.dial.now());
        let link = |post: Option<PostId>| {
            (id != NO_TOPIC)
                .then(|| post.map_or_else(|| self.forum.topic_url(id), |post| self.forum.post_url(id, post)))
        };
        speak(&Scene {
            voice: &self.voice,
            table: &summary,
            link: &link,
            standings: &|| self.store.standings().unwrap_or_default(),
        })
    }

    /// Says something in the thread that does not come from the table.
    pub(super) fn announce(&mut self, id: TopicId, body: Document) -> Result<()> {
        self.enqueue_ruling(id, &Message { body, ..Message::default() })
    }

    fn enqueue_ruling(&mut self, id: TopicId, message: &Message) -> Result<()> {
        let state = &mut self.topic(id).state;
        state.rulings = state.rulings.saturating_add(1);
        let marker = Marker(state.rulings);
        tracing::info!("topic {id}, ruling {}: {:?}", marker.0, message.body.plain_text());
        self.store.enqueue(id, marker, message, State::Waiting, self.dial.now())?;
        self.save(id)
    }

    pub(super) fn write_to(&mut self, id: TopicId, to: Member, body: Document, has_cards: bool) -> Result<()> {
        let state = &mut self.topic(id).state;
        state.letters += 1;
        let count = state.letters;
        // It differs from those of other tables and other databases, and a restored one repeats it.
        let marker =
            Marker(100_000_000 + self.host.secret.derive(format!("letter {id} {count}")).number() % 900_000_000);
        let message = Message { body, to: Some(to), has_cards, ..Message::default() };
        self.store.enqueue(
            id,
            marker,
            &message,
            if self.config.relay { State::Held } else { State::Waiting },
            self.dial.now(),
        )?;
        self.save(id)
    }
}

/// A bug that one post sets off would otherwise stop every table, at every restart.
pub(super) fn contained<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

fn split(document: Document) -> Vec<Document> {
    let (mut parts, mut size) = (vec![Document::default()], 0);
    let size_of = |block: &Block| block.lines().iter().flatten().map(|span| span.text().len()).sum::<usize>();
    for block in document.0 {
        let pieces = match block {
            Block::Lines(lines) if lines.len() > 20 => {
                lines.chunks(10).map(|lines| Block::Lines(lines.to_vec())).collect()
            }
            block => vec![block],
        };
        for piece in pieces {
            if size > 0 && size + size_of(&piece) > LONGEST_RULING {
                parts.push(Document::default());
                size = 0;
            }
            size += size_of(&piece);
            if let Some(part) = parts.last_mut() {
                part.0.push(piece);
            }
        }
    }
    parts
}
