//! Which request goes where.

use maud::Markup;

use super::layout::View;
use super::mail::Folder;
use super::state::State;
use super::{MemberId, Refusal, feed};
use crate::forum::http::Method;
use crate::forum::{Request, Response};

pub const COOKIE: &str = "forum_cookie_practice";

pub type Outcome = Result<Response, Refusal>;

/// One request being answered.
pub struct Visit<'a> {
    pub state: &'a mut State,
    pub request: &'a Request,
    pub member: Option<MemberId>,
}

pub fn respond(state: &mut State, request: &Request) -> Response {
    let member = request.cookie(COOKIE).and_then(|cookie| state.signer(&session_purpose(state), cookie));
    let mut visit = Visit { state, request, member };
    // As on PunBB, a refusal is a page with status 200.
    let response = visit.route().unwrap_or_else(|refusal| shown(visit.view().notice(&refusal)));
    state.requests += 1;
    state.bytes += response.body.len() as u64;
    let date = jiff::fmt::rfc2822::DateTimePrinter::new().timestamp_to_rfc9110_string(&state.now());
    response.with("date", date.unwrap_or_default()).with("cache-control", "no-store")
}

pub fn session_purpose(state: &State) -> String {
    format!("session {}", state.session_epoch)
}

pub fn shown(page: Markup) -> Response {
    Response::html(200, page.into_string())
}

impl Visit<'_> {
    fn route(&mut self) -> Outcome {
        // Any folder will do, since all links are relative.
        let script = self.request.url.path().rsplit('/').next().unwrap_or_default();
        if script == "extern.php" {
            return Ok(feed::respond(self));
        }
        if let Some(member) = self.member {
            self.state.deliver(member);
        }
        let is_post = self.request.method == Method::POST;
        // PunBB checks no token on a member's reply.
        if is_post && script != "post.php" && self.request.field("csrf_token") != Some(self.view().token()) {
            return Ok(shown(self.view().confirmation(self.request)));
        }
        match (script, is_post) {
            ("" | "index.php", _) => Ok(shown(self.view().index())),
            ("viewforum.php", _) => self.view().section(self.number("id")?, self.page()).map(shown),
            ("viewtopic.php", _) => self.topic(),
            ("profile.php", _) => Ok(Response::redirect(&compose_link(self.number("id")?))),
            ("enter.php", _) => self.enter(),
            ("login.php", false) => Ok(shown(self.view().login(None))),
            ("login.php", true) => Ok(self.log_in()),
            ("post.php", _) => self.reply(is_post),
            ("hint.php", true) => self.take_hint(),
            ("edit.php", _) => self.edit(is_post),
            ("misc.php", true) if self.request.query("action").is_some() => self.send_message(),
            ("misc.php", true) => self.delete_messages(),
            ("misc.php", false) => self.mailbox(),
            _ => Ok(Response::html(404, self.view().notice(&Refusal::Missing).into_string())),
        }
    }

    fn topic(&self) -> Outcome {
        if let Ok(post) = self.number("pid") {
            let (topic, index) = self.state.locate(post).ok_or(Refusal::Missing)?;
            return self.view().topic(topic, index / super::pages::POSTS_PER_PAGE + 1).map(shown);
        }
        match self.request.query("action") {
            Some(_) => self.to_last_post(self.number("id")?),
            None => self.view().topic(self.number("id")?, self.page()).map(shown),
        }
    }

    fn mailbox(&mut self) -> Outcome {
        let member = self.account()?;
        let folder = match self.request.query("pmpage").ok_or(Refusal::Missing)?.as_str() {
            "inbox" => Folder::Inbox,
            "outbox" => Folder::Outbox,
            _ => {
                let to = self.state.name(self.number("receiver_id").unwrap_or_default());
                return Ok(shown(self.view().composer([to, "", ""], None)));
            }
        };
        match self.number("message_id") {
            Ok(id) => self.read_message(member, folder, id),
            Err(_) => Ok(shown(self.view().folder(member, folder, self.page()))),
        }
    }

    pub fn view(&self) -> View<'_> {
        View { state: self.state, member: self.member, labels: self.state.labels }
    }

    pub fn account(&self) -> Result<MemberId, Refusal> {
        self.member.ok_or(Refusal::Forbidden)
    }

    pub fn number(&self, name: &str) -> Result<u64, Refusal> {
        self.request.query(name).and_then(|value| value.parse().ok()).ok_or(Refusal::Missing)
    }

    pub fn field(&self, name: &str) -> String {
        self.request.field(name).unwrap_or_default()
    }

    fn page(&self) -> usize {
        self.number("p").map_or(1, |page| page as usize)
    }
}

pub fn post_link(post: u64) -> String {
    format!("viewtopic.php?pid={post}#p{post}")
}

pub fn mail_link(page: &str) -> String {
    format!("misc.php?section=pun_pm&pmpage={page}")
}

fn compose_link(to: MemberId) -> String {
    mail_link(&format!("compose&receiver_id={to}"))
}
