//! Logging in, staying logged in, and sending forms.

use secrecy::ExposeSecret;
use url::Url;

use super::FlaskBb;
use super::extract::{id_after, is_missing};
use crate::forum::http::{Form, Page};
use crate::forum::render::Markdown;
use crate::forum::{Error, Result};
use crate::markup::Document;
use crate::post::{Member, PostId, TopicId};

/// A mention is only a link here and notifies nobody.
pub const MARKDOWN: Markdown = Markdown { mention: |_, _| None };

/// How the forum answered a form.
pub enum Answer {
    /// It was taken, and the forum points here.
    Taken(Url),
    /// It came back with this complaint.
    Returned(String),
    /// The forum turned the host away, and left this reason on another page.
    Barred(String),
}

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
            (None, None) => Err(page.unreadable(
                "after the login, the selectors `logout_link` and `logged_in_name` find no account on the page",
            )),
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

    /// Fetches the form at `path`, fills it and sends it. A refusal is a redirect too, so only one
    /// whose path holds `success` counts.
    pub(super) fn send_form(&mut self, path: &str, success: &str, fill: &dyn Fn(&mut Form)) -> Result<Answer> {
        self.settings.require_account()?;
        // The second try is for a session or token that lapsed in between, which writes nothing.
        for _ in 0..2 {
            let page = self.visit(path)?;
            if page.status == 404 {
                return Err(Error::Missing);
            }
            // A topic's first post is edited at another address that also ends in "edit".
            if page.status == 403 || page.url.path().rsplit('/').next() != path.rsplit('/').next() {
                return Ok(Answer::Barred(self.theme.complaint(&page)?.unwrap_or("no permission".into())));
            }
            let mut form =
                Form::find(&page, &self.theme.find["message_form"])?.ok_or_else(|| page.lacks("message_form"))?;
            form.action = self.session.url(path);
            fill(&mut form);
            let answer = self.session.submit(&form)?;
            match answer.location.clone() {
                Some(target) if target.path().contains(success) => return Ok(Answer::Taken(target)),
                Some(target) if target.origin() == form.action.origin() => {}
                None if answer.status == 400 => {}
                _ => {
                    let complaint = self.theme.complaint(&answer)?.map(Answer::Returned);
                    return complaint
                        .ok_or_else(|| answer.unreadable("the answer to the form is neither a success nor a refusal"));
                }
            }
        }
        Err(Error::Refused("it twice turned away a freshly served form".into()))
    }

    pub(super) fn post(&mut self, topic: TopicId, message: &Document) -> Result<PostId> {
        match self.send_post(&format!("topic/{topic}/post/new"), message)? {
            Answer::Taken(target) => id_after("post", target.path()).ok_or_else(|| Error::Unreadable {
                url: crate::forum::http::shown(&target),
                cause: "the new post has no id".into(),
            }),
            Answer::Returned(complaint) => Err(Error::Refused(complaint)),
            Answer::Barred(_) => self.topic_page(topic, 1)?.map_or(Err(Error::Missing), |_| Err(Error::Closed)),
        }
    }

    pub(super) fn rewrite(&mut self, topic: TopicId, post: PostId, message: &Document) -> Result<()> {
        match self.send_post(&format!("post/{post}/edit"), message)? {
            Answer::Taken(_) => Ok(()),
            Answer::Returned(complaint) => Err(Error::Refused(complaint)),
            Answer::Barred(reason) => {
                let takes_replies = self.visit(&format!("topic/{topic}/post/new"))?.url.path().ends_with("/new");
                Err(if takes_replies { Error::Refused(reason) } else { Error::Closed })
            }
        }
    }

    fn send_post(&mut self, path: &str, message: &Document) -> Result<Answer> {
        let text = MARKDOWN.render(message);
        self.send_form(path, "/post/", &|form| _ = form.set("content", &text))
    }
}
