//! What a moderator has asked for from the command line.

use jiff::Timestamp;

use super::Daemon;
use crate::post::TopicId;
use crate::store::{Outgoing, Request, Result, State};
use crate::table::Input;

impl Daemon {
    pub(super) fn take_requests(&mut self, now: Timestamp) -> Result<()> {
        let requests = self.store.requests()?;
        if !requests.is_empty() {
            self.store.clear_requests()?;
        }
        requests.into_iter().try_for_each(|(topic, request)| self.take_request(topic, request, now))
    }

    fn take_request(&mut self, topic: TopicId, request: Request, now: Timestamp) -> Result<()> {
        match request {
            Request::Power { game, .. } if self.store.current_game(topic)?.map(|game| game.number) != game => {
                tracing::warn!("topic {topic}: a moderator's request is dropped, since its game or lobby has ended");
            }
            Request::Power { power, .. } => {
                self.clear_table_alerts(topic)?;
                let members = self.store.authors(topic)?;
                self.step(topic, Input::Power { power, members: &|| members.clone() }, now)?;
            }
            Request::Resend => {
                self.store.clear_alert(&format!("write {topic}"))?;
                self.restate(topic, State::Held, State::Waiting)?;
            }
            Request::Relayed(id) => {
                let letter = self.store.undelivered(topic)?.into_iter().find(|letter| letter.id == id);
                if let Some((to, letter)) = letter.and_then(|letter| Some((letter.message.to.clone()?, letter))) {
                    self.letter_arrived(&to, Outgoing { state: State::Done, ..letter })?;
                }
            }
        }
        Ok(())
    }
}
