//! What a page says. Nothing here makes a request.

use jiff::Timestamp;
use scraper::ElementRef;

use super::theme::Theme;
use crate::forum::html::{Words, text_of};
use crate::forum::http::{Page, brief, query_number};
use crate::forum::paging::SectionPage;
use crate::forum::{Listing, Result};
use crate::post::{Member, PostId};

/// A post on a topic's page, with its time as the reader's profile prints it.
pub struct ShownPost {
    pub id: PostId,
    pub author: Member,
    pub time: String,
    pub words: Words,
}

/// A row of the inbox or the outbox.
pub struct Envelope {
    pub id: u64,
    /// The other party: a guest if their account is gone.
    pub member: Member,
    pub subject: String,
    pub time: String,
    /// The moment that "today" in `time` refers to.
    pub listed_at: Timestamp,
    /// Only these may be deleted: deleting any other destroys it unread.
    pub is_delivered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paging {
    pub current: u64,
    pub last: u64,
}

impl Theme {
    /// Whom the page was shown to, unless to a guest.
    pub fn visitor(&self, page: &Page) -> Result<Option<Member>> {
        let root = page.html()?;
        let account = self.find.attr("profile_link", root, "href").and_then(|link| id_in(link, "user"));
        Ok(account.zip(self.find.text("logged_in_name", root)).map(|(account, name)| Member::new(account, name)))
    }

    /// The text of a page that shows a message instead of what was asked for.
    pub fn notice(&self, page: &Page) -> Result<Option<String>> {
        Ok(self.find.text("notice", page.html()?).map(|text| brief(&text)))
    }

    /// Why a form came back.
    pub fn errors(&self, page: &Page) -> Result<Vec<String>> {
        Ok(self.find.all("errors", page.html()?).map(|error| brief(&text_of(error))).collect())
    }

    pub fn paging(&self, page: &Page) -> Result<Option<Paging>> {
        let Some(links) = self.find.first("paging", page.html()?) else { return Ok(None) };
        let number = |element| text_of(element).replace([',', '.', ' '], "").parse::<u64>().ok();
        let current = links.descendent_elements().filter(|it| it.value().name() == "strong").find_map(number);
        let last = links.descendent_elements().filter_map(number).max();
        Ok(current.zip(last).map(|(current, last)| Paging { current, last }))
    }

    pub fn posts(&self, page: &Page) -> Result<(Vec<ShownPost>, Paging)> {
        let post = |element| {
            let link = self.find.require("post_link", element, page)?;
            let id = link.attr("href").and_then(post_in).ok_or_else(|| page.unreadable("a post has no id"))?;
            let author = member(self.find.require("post_author", element, page)?);
            let words = self.prose().read(self.find.require("post_body", element, page)?);
            Ok(ShownPost { id, author, time: text_of(link), words })
        };
        self.find.require("post", page.html()?, page)?;
        let posts = self.find.all("post", page.html()?).map(post).collect::<Result<_>>()?;
        Ok((posts, self.required_paging(page)?))
    }

    pub fn section(&self, page: &Page, number: u64) -> Result<SectionPage> {
        let topic = |row| {
            let link = self.find.require("topic_link", row, page)?.attr("href");
            let last = self.find.require("topic_last_post", row, page)?;
            let ids = link.and_then(|link| id_in(link, "topic")).zip(last.attr("href").and_then(post_in));
            let (topic, post) = ids.ok_or_else(|| page.unreadable("a topic has no id"))?;
            // An id can be reused, so the rest counts too. The day does not: today becomes yesterday.
            let time = text_of(last).split(' ').find(|part| part.contains(':')).unwrap_or_default().to_owned();
            let [replies, author] = ["topic_replies", "topic_last_author"].map(|name| self.find.text(name, row));
            let stamp = format!("{post} {time} {} {}", replies.unwrap_or_default(), author.unwrap_or_default());
            Ok((Listing { topic, stamp }, self.find["topic_pinned"].matches(&row)))
        };
        self.find.require("topic_row", page.html()?, page)?;
        let rows = self.find.all("topic_row", page.html()?).filter(|row| !self.find["topic_absent"].matches(row));
        let topics = rows.map(topic).collect::<Result<Vec<_>>>()?;
        Ok(SectionPage { is_last: topics.is_empty() || number >= self.required_paging(page)?.last, topics })
    }

    pub fn envelopes(&self, page: &Page, listed_at: Timestamp) -> Result<Vec<Envelope>> {
        let envelope = |row| {
            let link = self.find.require("mail_link", row, page)?;
            let id = link.attr("href").and_then(|link| query_number(link, "message_id").or_else(|| last_number(link)));
            Ok(Envelope {
                id: id.ok_or_else(|| page.unreadable("a message has no id"))?,
                member: self.find.first("mail_member", row).map_or_else(|| Member::new("", ""), member),
                subject: text_of(link),
                time: text_of(self.find.require("mail_time", row, page)?),
                listed_at,
                is_delivered: self.find.first("mail_checkbox", row).is_some(),
            })
        };
        let root = page.html()?;
        self.find.require("mailbox", root, page)?;
        let envelopes = self.find.all("mail_row", root).map(envelope).collect::<Result<Vec<_>>>()?;
        if envelopes.is_empty() && page.text.contains("message_id=") {
            self.find.require("mail_row", root, page)?;
        }
        Ok(envelopes)
    }

    fn required_paging(&self, page: &Page) -> Result<Paging> {
        self.paging(page)?.ok_or_else(|| page.lacks("paging"))
    }
}

/// A name that links to a profile, or a guest's.
fn member(name: ElementRef<'_>) -> Member {
    let account = name.attr("href").and_then(|link| id_in(link, "user"));
    Member { account: account.map(|id| id.to_string()).unwrap_or_default(), name: text_of(name) }
}

/// The id in `profile.php?id=4`, or in its rewritten forms `user/4/` and `user4.html`.
pub fn id_in(link: &str, kind: &str) -> Option<u64> {
    query_number(link, "id").or_else(|| {
        let mut after = link.split(kind).skip(1);
        after.find_map(|rest| rest.trim_start_matches('/').split(|c: char| !c.is_ascii_digit()).next()?.parse().ok())
    })
}

pub fn post_in(link: &str) -> Option<PostId> {
    query_number(link, "pid").or_else(|| link.rsplit_once("#p")?.1.parse().ok())
}

fn last_number(link: &str) -> Option<u64> {
    link.rsplit(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok())
}
