//! Logging in and writing, through forms that go back as they were served.
//!
//! The service's pages may add a token to a form by script. That is a check meant to keep programs
//! out, so no script is run or imitated: a refusal points to relay mode.

use secrecy::ExposeSecret;
use url::Url;

use super::MybbRu;
use crate::forum::http::{Form, Page};
use crate::forum::punbb::flood_interval;
use crate::forum::{Error, Result, remark};

const AFTER_WRITING: [&str; 3] = ["viewtopic.php", "viewforum.php", "messages.php"];

impl MybbRu {
    /// The host's account.
    pub(super) fn enter(&mut self) -> Result<u64> {
        self.session.forget_cookies();
        let page = self.session.get("login.php")?;
        let mut form = Form::find(&page, &self.theme.find["login_form"])?.ok_or_else(|| page.lacks("login_form"))?;
        form.set("req_username", &self.settings.username).set("req_password", self.settings.secret.expose_secret());
        let answer = self.session.submit(form.press("login"))?;
        let page = if answer.forwards_to().is_some() { self.session.get("index.php")? } else { answer };
        match (self.theme.visitor(&page)?, self.theme.complaint(&page)?) {
            (Some(account), _) => Ok(account),
            (None, Some(complaint)) => Err(self.settings.refused_login(&complaint)),
            (None, None) => Err(page.unreadable(&pointing_to_relay(&remark("unclear-answer")))),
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
        self.theme.visitor(&page)?.ok_or_else(|| page.unreadable(&remark("unclear-answer")))?;
        Ok(page)
    }

    /// The form on a page, or the words that the page shows instead.
    pub(super) fn form(&mut self, path: &str) -> Result<std::result::Result<Form, String>> {
        self.settings.require_account()?;
        let page = self.visit(path)?;
        match Form::find(&page, &self.theme.find["message_form"])? {
            Some(form) => Ok(Ok(form)),
            None => self.theme.complaint(&page)?.map(Err).ok_or_else(|| page.lacks("message_form")),
        }
    }

    /// Where the forum points after taking the form.
    pub(super) fn send(&mut self, form: &mut Form, text: &str) -> Result<Url> {
        let answer = self.session.submit(form.set("req_message", text).set("hide_smilies", "1").press("submit"))?;
        match answer.forwards_to() {
            Some(target) if target.path().ends_with("login.php") => {
                return Err(Error::Refused(pointing_to_relay(&remark("stale-form"))));
            }
            Some(target) if AFTER_WRITING.iter().any(|page| target.path().ends_with(page)) => return Ok(target),
            _ => {}
        }
        let unclear = || answer.unreadable(&pointing_to_relay(&remark("unclear-answer")));
        let complaint = self.theme.complaint(&answer)?.ok_or_else(unclear)?;
        Err(match flood_interval(&complaint) {
            Some((interval, left)) => Error::Flood(left.unwrap_or(interval)),
            None => Error::Refused(pointing_to_relay(&complaint)),
        })
    }
}

fn pointing_to_relay(words: &str) -> String {
    format!("{}. {}", words.trim_end_matches('.'), remark("use-relay"))
}
