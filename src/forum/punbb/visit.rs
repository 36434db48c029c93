//! Logging in, staying logged in, and sending forms.

use secrecy::ExposeSecret;
use url::Url;

use super::PunBb;
use super::extract::post_in;
use crate::forum::http::{Form, Page, shown};
use crate::forum::{Error, Result, remark};
use crate::post::Member;

/// How the forum answered a form.
pub enum Answer {
    /// It was taken, and the forum points here.
    Taken(Url),
    /// It came back with these complaints.
    Returned(String),
    /// The form's page shows this instead of the form.
    NoForm(String),
    /// The form was sent, and answered with this message.
    Notice(String, Box<Page>),
}

impl PunBb {
    pub(super) fn enter(&mut self) -> Result<Member> {
        self.session.forget_cookies();
        let page = self.session.get("login.php")?;
        let Some(mut form) = Form::find(&page, &self.theme.find["login_form"])? else {
            return Err(self.theme.notice(&page)?.map_or_else(|| page.lacks("login_form"), Error::Login));
        };
        form.set("req_username", &self.settings.username).set("req_password", self.settings.secret.expose_secret());
        let answer = self.session.submit(form.set("save_pass", "1").press("login"))?;
        let page = if answer.forwards_to().is_some() { self.session.get("index.php")? } else { answer };
        let refusal = self.theme.errors(&page)?.pop().or(self.theme.notice(&page)?);
        match (self.theme.visitor(&page)?, refusal) {
            (Some(host), _) => Ok(host),
            (None, Some(refusal)) => Err(self.settings.refused_login(&refusal)),
            (None, None) => Err(page.lacks("logged_in_name, profile_link")),
        }
    }

    /// Gets a page as the host, logging in again if it was shown to a guest.
    pub(super) fn visit(&mut self, path: &str) -> Result<Page> {
        let page = self.session.get(path)?;
        if self.settings.is_guest() || self.theme.visitor(&page)?.is_some() {
            return Ok(page);
        }
        self.enter()?;
        let page = self.session.get(path)?;
        self.theme.visitor(&page)?.ok_or_else(|| page.lacks("logged_in_name"))?;
        Ok(page)
    }

    /// Visits a topic, a section or a post, which must exist.
    pub(super) fn open(&mut self, path: &str) -> Result<Page> {
        let page = self.visit(path)?;
        if self.theme.notice(&page)?.is_some() { Err(Error::Missing) } else { Ok(page) }
    }

    /// Fetches the form that holds the element named `selector`, fills it and sends it.
    pub(super) fn send_form(
        &mut self,
        path: &str,
        selector: &str,
        fill: &dyn Fn(&mut Form) -> Result<()>,
    ) -> Result<Answer> {
        self.settings.require_account()?;
        // The second try is for a session or token that lapsed in between, which writes nothing.
        for _ in 0..2 {
            let page = self.visit(path)?;
            let Some(mut form) = Form::find(&page, &self.theme.find[selector])? else {
                return self.theme.notice(&page)?.map(Answer::NoForm).ok_or_else(|| page.lacks(selector));
            };
            fill(&mut form)?;
            let answer = self.session.submit(&form)?;
            if let Some(answer) = self.read_answer(answer)? {
                return Ok(answer);
            }
        }
        Err(Error::Refused(remark("stale-form")))
    }

    /// `None` if the session or the token had lapsed.
    fn read_answer(&self, page: Page) -> Result<Option<Answer>> {
        if let Some(target) = page.forwards_to() {
            // Behind a proxy, a new post may be named by an inner address. Anything else foreign is no success.
            if target.origin() != page.url.origin() && post_in(target.as_str()).is_none() {
                return Err(page.unreadable(&format!("the form was answered with a redirect to {}", shown(&target))));
            }
            return Ok((!target.path().contains("login")).then_some(Answer::Taken(target)));
        }
        let asks_to_confirm = page.html()?.descendent_elements().any(|it| it.attr("name") == Some("prev_url"));
        let (errors, is_host) = (self.theme.errors(&page)?, self.theme.visitor(&page)?.is_some());
        match self.theme.notice(&page)? {
            _ if asks_to_confirm => Ok(None),
            _ if !errors.is_empty() => Ok(is_host.then(|| Answer::Returned(errors.join(" ")))),
            Some(notice) => Ok(is_host.then_some(Answer::Notice(notice, page.into()))),
            None => Err(page.unreadable(&remark("unclear-answer"))),
        }
    }
}
