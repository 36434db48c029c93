//! Logging in, staying logged in, and sending forms.

use secrecy::ExposeSecret;
use url::Url;

use super::FlaskBb;
use super::extract::{id_after, is_missing};
use crate::forum::http::{Form, Page, shown};
use crate::forum::render::Markdown;
use crate::forum::{Act, Error, Result, remark};
use crate::markup::Document;
use crate::post::{Member, PostId};

/// A mention is only a link here and notifies nobody.
pub const MARKDOWN: Markdown = Markdown { mention: |_, _| None };

impl FlaskBb {
    pub(super) fn enter(&mut self) -> Result<Member> {
        self.session.forget_cookies();
        let page = self.session.get("auth/login")?;
        let mut form = Form::find(&page, &self.theme.find["login_form"])?.ok_or_else(|| page.lacks("login_form"))?;
        form.set("login", &self.settings.username).set("password", self.settings.secret.expose_secret());
        let answer = self.session.submit(&form)?;
        // Behind a proxy, the redirect may name an inner address.
        let page = if answer.location.is_some() { self.session.get("")? } else { answer };
        match (self.theme.visitor(&page)?, self.theme.complaint(&page)?) {
            (Some(host), _) => Ok(host),
            (None, Some(complaint)) => Err(self.settings.refused_login(&complaint)),
            (None, None) => Err(page.lacks("logout_link, logged_in_name")),
        }
    }

    /// Gets a page as the host, logging in again if it was shown to a guest.
    pub(super) fn visit(&mut self, path: &str) -> Result<Page> {
        let page = self.session.get(path)?;
        if is_missing(&page) {
            return Err(Error::Missing);
        }
        if self.settings.is_guest() || self.theme.visitor(&page)?.is_some() {
            return Ok(page);
        }
        self.enter()?;
        let page = self.session.get(path)?;
        self.theme.visitor(&page)?.ok_or_else(|| page.lacks("logout_link"))?;
        Ok(page)
    }

    /// The form for an act, or the reason why there is none.
    pub(super) fn form_for(&mut self, act: Act) -> Result<Form> {
        self.settings.require_account()?;
        let path = match act {
            Act::Reply(topic) => format!("topic/{topic}/post/new"),
            Act::Edit(_, post) => format!("post/{post}/edit"),
            Act::Message => "conversations/new".to_owned(),
        };
        let page = self.visit(&path)?;
        if page.status == 404 {
            return Err(Error::Missing);
        }
        // A topic's first post is edited at another address that also ends in "edit".
        if page.status != 403 && page.url.path().rsplit('/').next() == path.rsplit('/').next() {
            let form = Form::find(&page, &self.theme.find["message_form"])?;
            let mut form = form.ok_or_else(|| page.lacks("message_form"))?;
            form.action = self.session.url(&path);
            return Ok(form);
        }
        let refusal = Error::Refused(self.theme.complaint(&page)?.unwrap_or_else(|| remark("no-right")));
        Err(match act {
            Act::Reply(topic) => self.topic_page(topic, 1)?.map_or(Error::Missing, |_| Error::Closed),
            Act::Edit(topic, _) => self.form_for(Act::Reply(topic)).err().unwrap_or(refusal),
            Act::Message => refusal,
        })
    }

    /// Fills and sends the form for an act. A refusal is a redirect too, so only one whose path
    /// holds `success` counts.
    pub(super) fn send_form(&mut self, act: Act, success: &str, fill: &dyn Fn(&mut Form)) -> Result<Url> {
        // The second try is for a session or token that lapsed in between, which writes nothing.
        for _ in 0..2 {
            let mut form = self.form_for(act)?;
            fill(&mut form);
            let answer = self.session.submit(&form)?;
            match answer.location.clone() {
                Some(target) if target.path().contains(success) => return Ok(target),
                Some(target) if target.origin() == form.action.origin() => {}
                None if answer.status == 400 => {}
                _ => {
                    let refusal = if act == Act::Message { Error::Undeliverable } else { Error::Refused };
                    let unclear = || answer.unreadable(&remark("unclear-answer"));
                    return Err(self.theme.complaint(&answer)?.map_or_else(unclear, refusal));
                }
            }
        }
        Err(Error::Refused(remark("stale-form")))
    }

    /// Returns the id of the new or edited post.
    pub(super) fn send_post(&mut self, act: Act, message: &Document) -> Result<PostId> {
        let text = MARKDOWN.render(message);
        let target = self.send_form(act, "/post/", &|form| _ = form.set("content", &text))?;
        id_after("post", target.path())
            .ok_or_else(|| Error::Unreadable { url: shown(&target), cause: "the post has no id".into() })
    }
}
