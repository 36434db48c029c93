//! Private messages through the pun_pm extension.
//!
//! A message can arrive long after later ones, so the inbox's cursor is no high-water mark: it
//! lists the ids in the box that have been handed over.

use std::collections::BTreeSet;

use super::PunBb;
use super::extract::Envelope;
use super::visit::Answer;
use super::writing::{account, refused, unclear};
use crate::forum::http::Form;
use crate::forum::private::{cursor_of, ids_in};
use crate::forum::render::BbCode;
use crate::forum::{Delivery, Error, Inbox, Result, remark};
use crate::markup::Document;
use crate::post::{Marker, Member, Post};

/// The inbox is cleared at this many stored messages, which keeps it to one page.
const CROWD: usize = 10;
const MOST_PAGES: u64 = 200;

fn address(page: &str) -> String {
    format!("misc.php?section=pun_pm&pmpage={page}")
}

impl PunBb {
    pub(super) fn finds_mailbox(&mut self) -> Result<bool> {
        let page = self.visit(&address("write"))?;
        Ok(self.theme.notice(&page)?.is_none())
    }

    pub(super) fn send_message(&mut self, to: &Member, subject: &str, message: &Document) -> Result<()> {
        // The forum fills in the name that the account has now. The old one may be someone else's.
        let page = if to.is_guest() { "write".to_owned() } else { format!("compose&receiver_id={}", account(to)?) };
        let path = address(&page);
        let text = BbCode::BASIC.render(message);
        let fill = |form: &mut Form| {
            // A moderator who has never posted is known only by name.
            if to.is_guest() {
                form.set("pm_receiver", &to.name);
            }
            if form.get("pm_receiver").is_none_or(str::is_empty) {
                return Err(Error::Undeliverable(remark("no-member")));
            }
            form.set("pm_subject", subject).set("req_message", &text).press("pm_send");
            Ok(())
        };
        let mut answer = self.send_form(&path, "message_form", &fill)?;
        if let Answer::Returned(complaint) = &answer
            && self.make_room(complaint)?
        {
            answer = self.send_form(&path, "message_form", &fill)?;
        }
        match answer {
            Answer::Taken(_) => Ok(()),
            Answer::Returned(complaint) | Answer::NoForm(complaint) => Err(refused(&complaint)),
            Answer::Notice(notice, page) => Err(unclear(&notice, &page)),
        }
    }

    /// Deletes the older half of the delivered messages, if the complaint names a limit that the
    /// outbox has reached.
    fn make_room(&mut self, complaint: &str) -> Result<bool> {
        let Some(limit) = complaint.split_whitespace().find_map(|word| word.parse::<usize>().ok()) else {
            return Ok(false);
        };
        let mut sent = self.list("outbox", &|_| false)?.0;
        let excess = sent.len().checked_sub(limit);
        sent.retain(|envelope| envelope.is_delivered);
        let Some(excess) = excess.filter(|_| !sent.is_empty()) else { return Ok(false) };
        let doomed = &sent[(sent.len() / 2).saturating_sub(excess)..];
        doomed.iter().for_each(|envelope| self.purged.add(&envelope.subject));
        self.delete("outbox", &doomed.iter().map(|envelope| envelope.id).collect::<Vec<_>>())?;
        Ok(true)
    }

    pub(super) fn delivery(&mut self, to: &Member, marker: Marker) -> Result<Delivery> {
        let ending = marker.to_string();
        let is_it = |envelope: &Envelope| {
            envelope.subject.ends_with(&ending) && (to.is_guest() || envelope.member.account == to.account)
        };
        Ok(match self.list("outbox", &is_it)?.0.into_iter().find(is_it) {
            Some(envelope) if envelope.is_delivered => Delivery::Delivered,
            Some(_) => Delivery::Waiting,
            None if self.purged.has(marker) => Delivery::Delivered,
            None => Delivery::Absent,
        })
    }

    pub(super) fn inbox(&mut self, cursor: &str) -> Result<Inbox> {
        let stored = ids_in(cursor);
        let (envelopes, pages) = self.list("inbox", &|_| false)?;
        let listed: BTreeSet<u64> = envelopes.iter().map(|envelope| envelope.id).collect();
        let mut messages = Vec::new();
        for envelope in envelopes.into_iter().filter(|it| !stored.contains(&it.id) && !it.member.is_guest()) {
            messages.push(self.read_message(envelope)?);
        }
        messages.sort_by_key(|message| (message.time, message.id));

        // The highest id stays, or SQLite would give the freed ones to new messages, which an
        // earlier cursor would then call stored.
        let mut spent: Vec<_> = listed.intersection(&stored).copied().collect();
        spent.pop();
        if spent.len() >= CROWD || pages > 1 && !spent.is_empty() {
            self.delete("inbox", &spent)?;
        }
        Ok(Inbox { messages, cursor: cursor_of(listed) })
    }

    fn read_message(&mut self, envelope: Envelope) -> Result<Post> {
        let calendar = self.calendar()?;
        let page = self.open(&address(&format!("inbox&message_id={}", envelope.id)))?;
        let time = calendar.read(&envelope.time, envelope.listed_at);
        let time = time.ok_or_else(|| page.unreadable(&remark("unknown-time")))?;
        let body = self.theme.find.require("mail_body", page.html()?, &page)?;
        Ok(self.theme.prose().read(body).into_post(envelope.id, envelope.member, time))
    }

    /// A box, newest first, up to the page that has the `wanted` message, and how many pages that is.
    fn list(&mut self, name: &str, wanted: &dyn Fn(&Envelope) -> bool) -> Result<(Vec<Envelope>, u64)> {
        let (mut envelopes, mut seen) = (Vec::new(), BTreeSet::new());
        for number in 1..=MOST_PAGES {
            let page = self.visit(&address(&format!("{name}&p={number}")))?;
            let listed = self.theme.envelopes(&page, self.session.now())?;
            envelopes.extend(listed.into_iter().filter(|envelope| seen.insert(envelope.id)));
            if envelopes.iter().any(wanted) || self.theme.paging(&page)?.is_none_or(|paging| number >= paging.last) {
                return Ok((envelopes, number));
            }
        }
        Ok((envelopes, MOST_PAGES))
    }

    fn delete(&mut self, name: &str, ids: &[u64]) -> Result<()> {
        let fill = |form: &mut Form| {
            ids.iter().for_each(|id| _ = form.add("pm_delete[]", &id.to_string()));
            form.press(&format!("pm_delete_{name}"));
            Ok(())
        };
        match self.send_form(&address(name), "mail_row", &fill)? {
            Answer::Taken(_) => Ok(()),
            Answer::Returned(text) | Answer::NoForm(text) | Answer::Notice(text, _) => Err(refused(&text)),
        }
    }
}
