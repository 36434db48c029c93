//! Keeping the post that opened a game up to date. It is a courtesy: a refused edit holds nothing up.

use super::{Daemon, Halt, Topic, local};
use crate::forum;
use crate::post::{Marker, TopicId};

impl Daemon {
    pub(super) fn update_scoreboards(&mut self) -> Result<(), Halt> {
        let abilities = self.forum.abilities();
        if !abilities.edits || self.config.relay {
            return Ok(());
        }
        let uptime = self.clock.uptime();
        let is_due = |topic: &Topic| {
            let is_stale = topic.state.scoreboard.as_ref().is_some_and(|board| board.is_stale);
            is_stale && topic.state.down_since.is_none() && topic.next_edit <= uptime && topic.editing.is_over(uptime)
        };
        let due: Vec<TopicId> = self.topics.iter().filter(|(_, topic)| is_due(topic)).map(|(&id, _)| id).collect();
        // The board never runs ahead of the thread, where the next lobby may be about to open.
        let behind = self.topics_with_unseen_rulings()?;
        for id in due {
            if !(self.should_stop)() && !behind.contains(&id) {
                self.topic(id).next_edit = uptime + abilities.edit_interval;
                self.update_scoreboard(id)?;
            }
        }
        Ok(())
    }

    fn update_scoreboard(&mut self, id: TopicId) -> Result<(), Halt> {
        let Some(board) = self.topic(id).state.scoreboard.clone() else { return Ok(()) };
        let mut post = board.body;
        post.0.extend(self.with_scene(id, |scene| scene.scoreboard()).0);
        if let Err(error) = self.call(|forum| forum.edit(id, board.post, &post.marked(Marker(board.marker)))) {
            let (error, uptime, poll) = (local(error)?, self.clock.uptime(), self.config.poll);
            tracing::debug!("topic {id}, the scoreboard: {error}");
            let editing = &mut self.topic(id).editing;
            editing.fail(uptime, poll);
            if !editing.is_lasting() && (!error.is_plain_refusal() || matches!(error, forum::Error::Flood(_))) {
                return Ok(());
            }
        }
        let topic = self.topic(id);
        topic.editing.reset();
        topic.state.scoreboard.iter_mut().for_each(|board| board.is_stale = false);
        Ok(self.save(id)?)
    }
}
