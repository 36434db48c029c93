//! Keeping the post that opened a game up to date. It is a courtesy: a refused edit holds nothing up.

use super::{Daemon, Halt, local};
use crate::post::{Marker, TopicId};

impl Daemon {
    pub(super) fn update_scoreboards(&mut self) -> Result<(), Halt> {
        let abilities = self.forum.abilities();
        if !abilities.edits || self.config.relay {
            return Ok(());
        }
        let uptime = self.clock.uptime();
        let stale = self.topics.iter().filter(|(_, topic)| topic.scoreboard_is_stale && topic.next_edit <= uptime);
        for id in stale.map(|(&id, _)| id).collect::<Vec<TopicId>>() {
            if (self.should_stop)() {
                break;
            }
            let topic = self.topic(id);
            (topic.scoreboard_is_stale, topic.next_edit) = (false, uptime + abilities.edit_interval);
            // Once the next lobby has opened, the board belongs under its own post.
            let is_superseded = self.store.undelivered(id)?.iter().any(|outgoing| outgoing.message.opens_game);
            let Some(board) = self.topic(id).state.scoreboard.clone().filter(|_| !is_superseded) else { continue };
            let mut post = board.body;
            post.0.extend(self.with_scene(id, |scene| scene.scoreboard()).0);
            if let Err(error) = self.call(|forum| forum.edit(id, board.post, &post.marked(Marker(board.marker)))) {
                tracing::debug!("topic {id}, the scoreboard: {}", local(error)?);
            }
        }
        Ok(())
    }
}
