//! Logging in, staying logged in, and sending forms.

use std::time::Duration;

use secrecy::ExposeSecret;

use super::PhpBb;
use crate::forum::http::{Form, Page};
use crate::forum::{Error, Result, remark};
use crate::post::Member;

/// phpBB refuses a form that comes back in the second it was made.
const FORM_TIME: Duration = Duration::from_secs(1);
const STOCK_FLOOD_INTERVAL: Duration = Duration::from_secs(15);
const FLOOD_WORDS: [&str; 3] = ["so soon", "сразу после", "так скоро"];
const STALE_FORM_WORDS: [&str; 2] = ["form was invalid", "ошибка отправки формы"];

pub enum Answer {
    /// By a redirect, or by a notice that leads on by itself.
    Taken(Page),
    /// This page came instead of the form, or instead of taking it.
    Denied(Page),
    /// The form came back with this complaint.
    Returned(String),
}

fn mentions(text: &str, phrases: &[&str]) -> bool {
    let text = text.to_lowercase();
    phrases.iter().any(|phrase| text.contains(phrase))
}

impl PhpBb {
    pub(super) fn enter(&mut self) -> Result<Member> {
        // Three wrong passwords bring a captcha, which would lock the host out for good.
        if let Some(refusal) = &self.refused_login {
            return Err(refusal.clone());
        }
        self.session.forget_cookies();
        let page = self.session.get("ucp.php?mode=login")?;
        let Some(mut form) = Form::find(&page, &self.theme.find["login_form"])? else {
            return Err(self.theme.says("notice", &page)?.map_or_else(|| page.lacks("login_form"), Error::Unavailable));
        };
        form.set("username", &self.settings.username).set("password", self.settings.secret.expose_secret());
        let answer = self.submit(form.set("autologin", "on").press("login"))?;
        let page = if answer.forwards_to().is_some() { self.session.get("index.php")? } else { answer };
        if self.theme.shows("logout_link", &page)? {
            return self.theme.visitor(&page);
        }
        match (self.theme.says("errors", &page)?, self.theme.says("notice", &page)?) {
            (Some(words), _) if mentions(&words, &STALE_FORM_WORDS) => Err(Error::Unavailable(words)),
            (Some(words), _) => Err(self.refused_login.insert(self.settings.refused_login(&words)).clone()),
            // The board is switched off, or the account is banned.
            (None, Some(notice)) => Err(Error::Unavailable(notice)),
            (None, None) => Err(page.lacks("logout_link")),
        }
    }

    /// Gets a page as the host, logging in again if it was shown to a guest.
    pub(super) fn visit(&mut self, path: &str) -> Result<Page> {
        let page = self.session.get(path)?;
        if self.settings.is_guest() || self.theme.shows("logout_link", &page)? {
            return Ok(page);
        }
        // A guest's reply form has a captcha of its own. Any other is no reason to send the password.
        if let captcha @ Error::Captcha(_) = page.unreadable("")
            && !self.theme.shows("message_form", &page)?
        {
            return Err(captcha);
        }
        self.enter()?;
        let page = self.session.get(path)?;
        if self.theme.shows("logout_link", &page)? { Ok(page) } else { Err(page.lacks("logout_link")) }
    }

    /// Visits a topic, a section or a folder, which must exist.
    pub(super) fn open(&mut self, path: &str) -> Result<Page> {
        let page = self.visit(path)?;
        match self.theme.says("notice", &page)? {
            Some(_) if matches!(page.status, 403 | 404) => Err(Error::Missing),
            Some(notice) => Err(Error::Unavailable(notice)),
            None if self.theme.shows("login_form", &page)? => Err(Error::Missing),
            None => Ok(page),
        }
    }

    pub(super) fn submit(&mut self, form: &Form) -> Result<Page> {
        self.session.clock().sleep(FORM_TIME);
        self.session.submit(form)
    }

    /// Fetches the form of a post or a message, fills it and sends it.
    pub(super) fn send(&mut self, path: &str, text: &str, fill: &dyn Fn(&mut Form) -> Result<()>) -> Result<Answer> {
        self.settings.require_account()?;
        // The second try is for a session or token that lapsed in between, which writes nothing.
        for _ in 0..2 {
            let page = self.visit(path)?;
            let Some(mut form) = Form::find(&page, &self.theme.find["message_form"])? else {
                return Ok(Answer::Denied(page));
            };
            fill(&mut form)?;
            form.set("message", text).set("disable_smilies", "on").set("disable_magic_url", "on");
            // With the last of these, a reply that races another post comes back for review.
            form.remove("disable_bbcode").remove("attach_sig").remove("topic_cur_post_id");
            let answer = self.submit(form.press("post"))?;
            if answer.forwards_to().is_some_and(|target| !target.as_str().contains("mode=login")) {
                return Ok(Answer::Taken(answer));
            }
            if answer.location.is_some() || self.theme.shows("login_form", &answer)? {
                continue;
            }
            match self.theme.says("errors", &answer)? {
                Some(complaint) if mentions(&complaint, &STALE_FORM_WORDS) => {}
                Some(complaint) => return Ok(Answer::Returned(complaint)),
                None => return Ok(Answer::Denied(answer)),
            }
        }
        Err(Error::Refused(remark("stale-form")))
    }

    /// Why a page has no form.
    pub(super) fn denial(&self, page: &Page) -> Result<Error> {
        Ok(match self.theme.says("notice", page)?.or(self.theme.says("mail_denied", page)?) {
            Some(_) if page.status == 404 => Error::Missing,
            Some(notice) => Error::Refused(notice),
            None => page.lacks("message_form"),
        })
    }

    /// Posts and messages share one flood clock, and the complaint names no time. In a language
    /// that is not known here, any complaint soon after a write is taken for it.
    pub(super) fn flood_or_refusal(&self, complaint: String) -> Error {
        let passed = self.last_write.map(|at| self.session.clock().uptime().saturating_sub(at));
        let left = passed.and_then(|passed| STOCK_FLOOD_INTERVAL.checked_sub(passed)).filter(|left| !left.is_zero());
        match left {
            Some(left) => Error::Flood(left),
            None if mentions(&complaint, &FLOOD_WORDS) => Error::Flood(STOCK_FLOOD_INTERVAL),
            None => Error::Refused(complaint),
        }
    }

    pub(super) fn note_write(&mut self) {
        self.last_write = Some(self.session.clock().uptime());
    }
}
