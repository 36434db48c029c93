//! Conversations. Each player has one, started by the host and closed to invitations.

use super::XenForo;
use super::api::{Talk, Talks};
use crate::forum::conversations::{Conversation, Conversations, Progress, Stamp};
use crate::forum::pages::LAST;
use crate::forum::punbb::account;
use crate::forum::{Delivery, Error, Result, remark};
use crate::post::{Marker, Member, Post};

/// How many pages of a conversation are read back from its end, at most.
const MOST_PAGES: usize = 50;

impl XenForo {
    pub(super) fn deliver(&mut self, to: &Member, title: &str, message: &str) -> Result<()> {
        let host = self.host()?.user_id;
        let is_fit = |talk: &Talk| talk.is_for_two(host, &to.account) && talk.can_reply != Some(false);
        let sent = match self.started_with(to)?.into_iter().find(is_fit) {
            Some(talk) => {
                let id = talk.conversation_id.to_string();
                self.post("conversation-messages/", &[("conversation_id", &id), ("message", message)])
            }
            None => self.post(
                "conversations/",
                &[("recipient_ids[]", &to.account), ("title", title), ("message", message), ("open_invite", "0")],
            ),
        };
        match sent {
            Err(Error::Refused(words)) => Err(Error::Undeliverable(words)),
            Err(Error::Missing) => Err(Error::Undeliverable(remark("no-member"))),
            other => other?.json::<serde::de::IgnoredAny>().map(drop),
        }
    }

    pub(super) fn find_sent(&mut self, to: &Member, marker: Marker) -> Result<Delivery> {
        let host = self.host()?.user_id.to_string();
        let is_it = |post: &Post| post.author.account == host && Marker::all_in(&post.words).any(|it| it == marker);
        for talk in self.started_with(to)? {
            if self.back_to(talk.conversation_id, is_it)?.iter().any(is_it) {
                return Ok(Delivery::Delivered);
            }
        }
        Ok(Delivery::Absent)
    }

    fn started_with(&mut self, member: &Member) -> Result<Vec<Talk>> {
        let host = self.host()?.user_id;
        let account = account(member)?;
        Ok(self.get::<Talks>(&format!("conversations/?starter_id={host}&receiver_id={account}"))?.conversations)
    }

    /// A conversation's messages, from its end back to the page with one that passes a test.
    fn back_to(&mut self, conversation: u64, test: impl Fn(&Post) -> bool) -> Result<Vec<Post>> {
        let (mut messages, mut number) = (Vec::new(), LAST);
        for _ in 0..MOST_PAGES {
            let page = match self.entries(&format!("conversations/{conversation}/messages?"), number) {
                Err(Error::Missing) => break,
                other => other?,
            };
            let is_enough = page.number <= 1 || page.posts.iter().any(&test);
            messages.extend(page.posts);
            if is_enough {
                break;
            }
            number = page.number - 1;
        }
        Ok(messages)
    }
}

impl Conversations for XenForo {
    fn conversations(&mut self, page: u64) -> Result<(Vec<Conversation>, bool)> {
        let Talks { conversations, pagination } = self.get(&format!("conversations/?page={}", page + 1))?;
        let stamped =
            conversations.iter().map(|it| Conversation { id: it.conversation_id, latest: it.last_message_id });
        Ok((stamped.collect(), page + 1 < pagination.last_page))
    }

    fn received(&mut self, conversation: Conversation, after: Stamp) -> Result<Vec<Post>> {
        let host = self.host()?.user_id.to_string();
        let mut messages = self.back_to(conversation.id, |message| message.id <= after)?;
        messages.retain(|message| message.id > after && message.author.account != host && !message.author.is_guest());
        Ok(messages)
    }

    fn progress(&mut self) -> &mut Progress {
        &mut self.progress
    }
}
