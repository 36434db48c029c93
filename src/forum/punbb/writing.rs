//! Replies, edits and e-mail.

use std::time::Duration;

use super::PunBb;
use super::extract::post_in;
use super::visit::Answer;
use crate::forum::http::{Form, Page, brief};
use crate::forum::render::{self, BbCode};
use crate::forum::{Act, Error, Reply, Result, remark};
use crate::markup::Document;
use crate::post::{Member, PostId, TopicId};

impl PunBb {
    pub(super) fn post(&mut self, topic: TopicId, message: &Document) -> Result<Reply> {
        let path = format!("post.php?tid={topic}");
        let target = match self.send_post(&path, message)? {
            Answer::Taken(target) => target,
            Answer::Returned(errors) => return Err(self.flood(&errors, self.last_post).unwrap_or(refused(&errors))),
            Answer::NoForm(_) => return self.explain_no_reply(topic),
            Answer::Notice(notice, page) => {
                // The topic may have been closed since the form was served.
                let form = self.visit(&path).map_err(Error::after_write)?;
                return Err(if self.theme.notice(&form)?.is_some() { Error::Closed } else { unclear(&notice, &page) });
            }
        };
        self.last_post = Some(self.session.clock().uptime());
        // Boards that approve posts by hand point to the topic or the section instead.
        Ok(post_in(target.as_str()).map_or(Reply::Held, Reply::Posted))
    }

    pub(super) fn rewrite(&mut self, topic: TopicId, post: PostId, message: &Document) -> Result<()> {
        match self.send_post(&format!("edit.php?id={post}"), message)? {
            Answer::Taken(_) => Ok(()),
            Answer::Returned(errors) => Err(refused(&errors)),
            Answer::Notice(notice, page) => Err(unclear(&notice, &page)),
            Answer::NoForm(notice) => self.explain_no_edit(topic, post, notice),
        }
    }

    /// Whether the forum serves the form for an act.
    pub(super) fn probe(&mut self, act: Act) -> Result<()> {
        match act {
            Act::Reply(topic) => {
                self.notice_at(&format!("post.php?tid={topic}"))?.map_or(Ok(()), |_| self.explain_no_reply(topic))
            }
            Act::Edit(topic, post) => self
                .notice_at(&format!("edit.php?id={post}"))?
                .map_or(Ok(()), |notice| self.explain_no_edit(topic, post, notice)),
            Act::Message if self.has_messages => Ok(()),
            // An account that may send e-mail is told that a letter to the guest is a bad request.
            Act::Message => match self.notice_at("misc.php?email=1")? {
                Some(notice) if Some(&notice) != self.notice_at("misc.php")?.as_ref() => Err(Error::Refused(notice)),
                _ => Ok(()),
            },
        }
    }

    fn notice_at(&mut self, path: &str) -> Result<Option<String>> {
        let page = self.visit(path)?;
        self.theme.notice(&page)
    }

    /// A closed topic and one that the account may only read have the same notice.
    fn explain_no_reply<T>(&mut self, topic: TopicId) -> Result<T> {
        self.open(&format!("viewtopic.php?id={topic}")).and(Err(Error::Closed))
    }

    fn explain_no_edit(&mut self, topic: TopicId, post: PostId, notice: String) -> Result<()> {
        self.open(&format!("viewtopic.php?pid={post}"))?;
        self.probe(Act::Reply(topic)).and(Err(Error::Refused(notice)))
    }

    pub(super) fn email(&mut self, to: &Member, subject: &str, message: &Document) -> Result<()> {
        let fill = |form: &mut Form| {
            form.set("req_subject", subject).set("req_message", &render::plain(message)).press("submit");
            Ok(())
        };
        match self.send_form(&format!("misc.php?email={}", account(to)?), "message_form", &fill)? {
            Answer::Taken(_) => self.last_email = Some(self.session.clock().uptime()),
            Answer::NoForm(notice) => return Err(Error::Undeliverable(notice)),
            Answer::Returned(text) | Answer::Notice(text, _) => {
                return Err(self.flood(&text, self.last_email).unwrap_or(refused(&text)));
            }
        }
        Ok(())
    }

    fn send_post(&mut self, path: &str, message: &Document) -> Result<Answer> {
        let text = BbCode::BASIC.render(message);
        self.send_form(path, "message_form", &|form| {
            form.set("req_message", &text).set("hide_smilies", "1");
            Ok(())
        })
    }

    /// PunBB names the whole interval, so the time since the last write is taken off it.
    fn flood(&self, complaint: &str, last: Option<Duration>) -> Option<Error> {
        let (interval, told) = flood_interval(complaint)?;
        let reckoned = last.and_then(|last| interval.checked_sub(self.session.clock().uptime().saturating_sub(last)));
        Some(Error::Flood(told.or(reckoned).unwrap_or(interval).max(Duration::from_secs(1))))
    }
}

/// The interval that a complaint names, and the time left if it names that too.
pub fn flood_interval(complaint: &str) -> Option<(Duration, Option<Duration>)> {
    let complaint = complaint.to_lowercase();
    let words: Vec<_> = complaint.split_whitespace().collect();
    let mut spans = words.windows(2).filter_map(|pair| {
        let is_seconds = ["sec", "сек", "sek", "seg"].iter().any(|stem| pair[1].starts_with(stem));
        pair[0].parse::<u16>().ok().filter(|_| is_seconds).map(|seconds| Duration::from_secs(seconds.into()))
    });
    Some((spans.next()?, spans.next()))
}

pub fn account(member: &Member) -> Result<u64> {
    member.account.parse().map_err(|_| Error::Undeliverable(remark("no-member")))
}

pub fn refused(complaint: &str) -> Error {
    Error::Refused(brief(complaint))
}

/// A message in answer to a write is not always a refusal: an extension may say "thank you" so.
pub fn unclear(notice: &str, page: &Page) -> Error {
    match page.status >= 400 || notice.contains("HTTP_REFERER") {
        true => refused(notice),
        false => page.unreadable(&format!("the forum answered: {notice}")),
    }
}
