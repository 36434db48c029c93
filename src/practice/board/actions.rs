//! Requests that change something.

use super::mail::{Folder, Status};
use super::routes::{COOKIE, Outcome, Visit, mail_link, post_link, session_purpose, shown};
use super::{MemberId, Refusal};
use crate::forum::Response;
use crate::post::{PostId, TopicId};

impl Visit<'_> {
    pub fn log_in(&self) -> Response {
        let member = self.state.names.get(&self.field("req_username"));
        match member.filter(|member| self.state.members[member].password == self.field("req_password")) {
            Some(&member) => self.with_session(Response::redirect("index.php"), member),
            None => shown(self.view().login(Some(self.state.labels.wrong_password.into()))),
        }
    }

    pub fn enter(&self) -> Outcome {
        let member = self.request.query("key").and_then(|key| self.state.signer("entry", &key));
        Ok(self.with_session(self.to_last_post(self.number("topic")?)?, member.ok_or(Refusal::Forbidden)?))
    }

    fn with_session(&self, response: Response, member: MemberId) -> Response {
        let session = self.state.signed(&session_purpose(self.state), member);
        response.with("set-cookie", format!("{COOKIE}={session}; Path=/; HttpOnly; SameSite=Lax"))
    }

    pub fn to_last_post(&self, topic: TopicId) -> Outcome {
        let last = self.state.topics.get(&topic).and_then(|topic| topic.posts.last()).ok_or(Refusal::Missing)?;
        Ok(Response::redirect(&post_link(last.id)))
    }

    pub fn reply(&mut self, is_sent: bool) -> Outcome {
        let topic = self.number("tid")?;
        self.state.open_for_replies(topic)?;
        let (member, text) = (self.account()?, self.field("req_message"));
        if is_sent && self.field("form_user") != self.state.name(member) {
            return Err(Refusal::Missing);
        }
        let refusal = match is_sent.then(|| self.post_in_turn(topic, member, &text)) {
            Some(Ok(post)) if self.state.locate(post).is_some() => return Ok(Response::redirect(&post_link(post))),
            Some(Ok(_)) => return Ok(Response::redirect(&format!("viewtopic.php?id={topic}"))),
            outcome => outcome.and_then(Result::err),
        };
        Ok(shown(self.view().editor(self.state.labels.reply, &format!("post.php?tid={topic}"), &text, refusal)))
    }

    fn post_in_turn(&mut self, topic: TopicId, member: MemberId, text: &str) -> Result<PostId, Refusal> {
        let (now, interval) = (self.state.now(), self.state.flood_seconds);
        let since = self.state.members[&member].last_post.map(|last| now.duration_since(last).as_secs());
        if since.is_some_and(|since| (0..interval as i64).contains(&since)) {
            return Err(Refusal::Flood(interval));
        }
        let post = self.state.post(topic, member, text)?;
        self.state.members.entry(member).and_modify(|account| account.last_post = Some(now));
        Ok(post)
    }

    pub fn edit(&mut self, is_sent: bool) -> Outcome {
        let id = self.number("id")?;
        let (topic, index) = self.state.locate(id).ok_or(Refusal::Missing)?;
        let post = &self.state.open_for_replies(topic)?.posts[index];
        if post.author != self.account()? {
            return Err(Refusal::Forbidden);
        }
        let text = if is_sent { self.field("req_message") } else { post.text.source.clone() };
        let refusal = match is_sent.then(|| self.state.edit(id, &text)) {
            Some(Ok(())) => return Ok(Response::redirect(&post_link(id))),
            outcome => outcome.and_then(Result::err),
        };
        Ok(shown(self.view().editor(self.state.labels.edit, &format!("edit.php?id={id}"), &text, refusal)))
    }

    pub fn send_message(&mut self) -> Outcome {
        let from = self.account()?;
        let [name, subject, text] = ["pm_receiver", "pm_subject", "req_message"].map(|name| self.field(name));
        let to = self.state.names.get(name.trim()).copied().ok_or(Refusal::Missing);
        Ok(match to.and_then(|to| self.state.send(from, to, &subject, &text)) {
            Ok(()) => Response::redirect(&mail_link("outbox")),
            Err(refusal) => shown(self.view().composer([&name, &subject, &text], Some(refusal))),
        })
    }

    pub fn read_message(&mut self, member: MemberId, folder: Folder, id: u64) -> Outcome {
        self.state.members[&member].boxes.folder(folder).get(&id).ok_or(Refusal::Missing)?;
        if folder == Folder::Inbox {
            self.state.messages.entry(id).and_modify(|message| message.status = Status::Read);
        }
        Ok(shown(self.view().message(&self.state.messages[&id], folder)))
    }

    pub fn delete_messages(&mut self) -> Outcome {
        let member = self.account()?;
        let folder = if self.request.field("pm_delete_outbox").is_some() { Folder::Outbox } else { Folder::Inbox };
        for id in self.request.fields("pm_delete[]").filter_map(|id| id.parse().ok()) {
            self.state.discard(member, folder, id);
        }
        Ok(Response::redirect(&mail_link(folder.name())))
    }
}
