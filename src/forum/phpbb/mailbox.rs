//! Private messages. A folder holds 50, and what does not fit is put on hold without a word to
//! its sender, so the inbox is kept short.

use jiff::Timestamp;

use super::PhpBb;
use super::theme::Envelope;
use super::visit::Answer;
use crate::forum::http::{Form, Page};
use crate::forum::private::{cursor_of, ids_in};
use crate::forum::punbb::account;
use crate::forum::{Delivery, Error, Inbox, Result, remark};
use crate::post::{Marker, Member, Post};

const COMPOSE: &str = "ucp.php?i=pm&mode=compose";
/// The inbox is cleared at this many stored messages, which keeps it to one page.
const CROWD: usize = 10;
const MOST_PAGES: usize = 200;

fn folder(name: &str, start: usize) -> String {
    format!("ucp.php?i=pm&folder={name}&st=0&sk=t&sd=d&release=1&start={start}")
}

fn compose(account: u64) -> String {
    format!("{COMPOSE}&u={account}")
}

/// The forum leaves out a recipient who cannot be written to.
fn is_addressed(form: &Form, account: u64) -> bool {
    form.get(&format!("address_list[u][{account}]")).is_some()
}

struct Folder {
    /// Newest first.
    envelopes: Vec<Envelope>,
    has_held: bool,
}

impl PhpBb {
    pub(super) fn send_message(&mut self, to: &Member, subject: &str, text: &str) -> Result<()> {
        let account = account(to)?;
        let fill = |form: &mut Form| {
            form.set("subject", subject).remove("group_list[]");
            if is_addressed(form, account) { Ok(()) } else { Err(Error::Undeliverable(remark("no-member"))) }
        };
        match self.send(&compose(account), text, &fill)? {
            Answer::Taken(page) if page.location.is_some() => return Err(page.unreadable("it names no new message")),
            Answer::Taken(_) => self.note_write(),
            Answer::Returned(complaint) => return Err(self.flood_or_refusal(complaint)),
            Answer::Denied(page) => return Err(self.why_no_message(&page)?),
        }
        Ok(())
    }

    /// The form for a message to the host itself shows that it can both send and receive.
    pub(super) fn may_message(&mut self) -> Result<()> {
        let front = self.visit("index.php")?;
        let host = account(&self.theme.visitor(&front)?)?;
        let page = self.visit(&compose(host))?;
        match Form::find(&page, &self.theme.find["message_form"])? {
            Some(form) if is_addressed(&form, host) => Ok(()),
            Some(_) => Err(Error::Undeliverable(remark("own-inbox-off"))),
            None => Err(self.why_no_message(&page)?),
        }
    }

    /// A board that is switched off says so in a notice too, but on every page.
    fn why_no_message(&mut self, page: &Page) -> Result<Error> {
        let denial = self.denial(page)?;
        Ok(if denial.is_plain_refusal() { self.open("index.php").err().unwrap_or(denial) } else { denial })
    }

    /// A message moves from the outbox to the sent folder when its recipient opens their inbox, even
    /// a full one. So the outbox shows only that they have not looked, which must not stop a clock.
    pub(super) fn delivery(&mut self, to: &Member, marker: Marker) -> Result<Delivery> {
        let is_it = |it: &Envelope| it.subject.ends_with(&marker.to_string()) && it.member.account == to.account;
        for name in ["outbox", "sentbox"] {
            if self.list(name, &is_it)?.envelopes.iter().any(is_it) {
                return Ok(Delivery::Delivered);
            }
        }
        Ok(Delivery::Absent)
    }

    /// Pages are cut by time alone, so a message can fall between two of them and show only later.
    pub(super) fn inbox(&mut self, cursor: Option<&str>) -> Result<Inbox> {
        let stored = ids_in(cursor.unwrap_or_default());
        let mut inbox = self.list("inbox", &|_| false)?;
        let spent: Vec<_> = inbox.envelopes.iter().map(|it| it.id).filter(|id| stored.contains(id)).collect();
        if spent.len() >= CROWD || inbox.has_held && !spent.is_empty() {
            self.delete(&spent)?;
            inbox = self.list("inbox", &|_| false)?;
        }
        let cursor = cursor_of(inbox.envelopes.iter().map(|envelope| envelope.id));
        inbox.envelopes.retain(|it| !stored.contains(&it.id) && it.is_readable && !it.member.is_guest());
        inbox.envelopes.sort_by_key(|envelope| envelope.id);
        let messages = inbox.envelopes.into_iter().map(|envelope| self.read_message(envelope));
        Ok(Inbox { messages: messages.collect::<Result<_>>()?, cursor })
    }

    fn read_message(&mut self, envelope: Envelope) -> Result<Post> {
        let page = self.open(&format!("ucp.php?i=pm&mode=view&f=0&p={}", envelope.id))?;
        let words = self.theme.words(self.theme.find.require("post", page.html()?, &page)?, &page)?;
        let now = self.session.now();
        let time = self.exact_time(envelope.id)?.or_else(|| self.theme.sent_at(&page, now));
        Ok(words.into_post(envelope.id, envelope.member, time.unwrap_or(now)))
    }

    /// A message's page has its time to the minute and in the profile's zone, but the form that
    /// quotes it starts with `[quote=NAME time=SECONDS …]`.
    fn exact_time(&mut self, id: u64) -> Result<Option<Timestamp>> {
        let page = self.visit(&format!("{COMPOSE}&action=quote&f=0&p={id}"))?;
        let form = Form::find(&page, &self.theme.find["message_form"])?;
        Ok(form.and_then(|form| quoted_time(form.get("message")?)))
    }

    /// A folder up to the page that has the `wanted` message.
    fn list(&mut self, name: &str, wanted: &dyn Fn(&Envelope) -> bool) -> Result<Folder> {
        let mut listed = Folder { envelopes: Vec::new(), has_held: false };
        let mut start = 0;
        for _ in 0..MOST_PAGES {
            let page = self.open(&folder(name, start))?;
            let (mut envelopes, paging) = (self.theme.envelopes(&page)?, self.theme.paging(&page)?);
            let is_done = paging.current >= paging.last || envelopes.is_empty() || envelopes.iter().any(wanted);
            start += envelopes.len();
            envelopes.retain(|new| listed.envelopes.iter().all(|old| old.id != new.id));
            listed.envelopes.append(&mut envelopes);
            listed.has_held |= self.theme.shows("mail_held", &page)?;
            if is_done {
                break;
            }
        }
        Ok(listed)
    }

    fn delete(&mut self, ids: &[u64]) -> Result<()> {
        let page = self.open(&folder("inbox", 0))?;
        let mut form = Form::find(&page, &self.theme.find["mailbox"])?.ok_or_else(|| page.lacks("mailbox"))?;
        ids.iter().for_each(|id| _ = form.add("marked_msg_id[]", &id.to_string()));
        let question = self.submit(form.set("mark_option", "delete_marked").press("submit_mark"))?;
        match Form::find(&question, &self.theme.find["confirm_form"])? {
            Some(mut form) => self.session.submit(form.press("confirm")).map(drop),
            // An account that may not delete still reads its inbox for as long as there is room.
            None => Ok(()),
        }
    }
}

/// The name comes first and may look like anything, so the tag's own `time` is its last.
pub fn quoted_time(text: &str) -> Option<Timestamp> {
    let seconds = text.trim_start().lines().next()?.rsplit_once(" time=")?.1.split([' ', ']']).next()?;
    Timestamp::from_second(seconds.parse().ok()?).ok()
}
