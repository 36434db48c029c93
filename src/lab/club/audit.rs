//! Holding what the forum shows against what the daemon decided.

use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};

use super::Club;
use crate::language::Language;
use crate::post::{Marker, TopicId};
use crate::practice::MemberId;
use crate::store::{GameRow, Outgoing, State};
use crate::table::{Host, Play};
use crate::transcript::{self, Replay};

static HOST: LazyLock<Host> = LazyLock::new(|| Host::plain(Language::Ru));

/// Forums fold white space.
fn folded(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Club {
    /// Every ruling in the outbox is in the thread once and in order, and the thread has no other.
    pub fn audit_thread(&self, topic: TopicId) -> Result<()> {
        let mut outbox = self.store().whole_outbox(topic)?;
        outbox.retain(|outgoing| outgoing.message.to.is_none());
        let numbers = outbox.iter().map(|ruling| ruling.marker.0);
        ensure!(numbers.eq(1..=outbox.len() as u64), "the rulings' numbers have a gap or a repeat");
        ensure!(outbox.iter().all(|ruling| ruling.state == State::Done), "a ruling is undelivered");
        let batches: Vec<&[Outgoing]> = outbox.chunk_by(|a, b| a.batch == b.batch).collect();
        let posts = self.rulings(topic);
        let shown: Vec<Marker> = posts.iter().flat_map(|post| Marker::all_in(&post.text)).collect();
        let sent: Vec<Marker> = batches.iter().filter_map(|batch| batch[0].batch).collect();
        ensure!(shown == sent && posts.len() == sent.len(), "the thread has {shown:?} and the outbox {sent:?}");
        for (post, batch) in posts.iter().zip(batches) {
            let bodies: Vec<String> = batch.iter().map(|ruling| ruling.message.body.plain_text()).collect();
            ensure!(folded(&post.text).starts_with(&folded(&bodies.join(" "))), "post {} is not its rulings", post.id);
        }
        Ok(())
    }

    /// The member has had each of this table's private messages once and in order, and no other.
    pub fn audit_mail(&mut self, topic: TopicId, member: MemberId) -> Result<()> {
        self.visit(member);
        let mut outbox = self.store().whole_outbox(topic)?;
        outbox.retain(|letter| letter.message.to.as_ref().is_some_and(|to| to.account == member.to_string()));
        let sent = outbox.into_iter().map(|letter| folded(&letter.message.body.marked(letter.marker).plain_text()));
        let sent: Vec<String> = sent.collect();
        let got: Vec<String> = self.mail[&member].iter().map(|letter| folded(&letter.body.text)).collect();
        ensure!(got == sent, "member {member} got {} letters that are not the {} sent", got.len(), sent.len());
        Ok(())
    }

    /// The game's export passes `verify`, and replays to the same moves, cards and coins.
    pub fn audit_replay(&self, game: &GameRow) -> Result<()> {
        let table = self.store().table_of(game)?;
        let text = transcript::export(&table, &HOST, &self.voice).context("the game is not over")?;
        let transcript = transcript::parse(&text)?;
        let replay = Replay::run(&transcript, &HOST, None)?;
        let course = |play: &Play| {
            let deeds: Vec<_> = play.history.iter().map(|record| (record.seat, record.deed.clone())).collect();
            let hands: Vec<_> = play.view().seats().map(|seat| play.game.hand(seat).to_vec()).collect();
            (deeds, hands, play.view().clone())
        };
        ensure!(table.play().map(course) == Some(course(replay.play())), "the replay differs from the game");
        transcript::verify(transcript, &HOST).map(drop).map_err(|unfair| anyhow!("{unfair}"))
    }
}
