//! A stand-in for FluxBB: the practice forum behind FluxBB's markup, statuses and rules.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use jiff::Timestamp;
use maud::{Markup, PreEscaped, html};
use scraper::ElementRef;

use super::Practice;
use crate::clock::Clock;
use crate::forum::conformance::{PLAYERS, Stage, Syntax};
use crate::forum::html::{css, parse, text_of};
use crate::forum::http::Method;
use crate::forum::{Engine, Request, Response, Settings, Transport};
use crate::post::{Member, PostId, SectionId, TopicId};
use crate::practice::Board;

const EMAIL_INTERVAL: i64 = 60;

pub struct FluxStandIn {
    practice: Practice,
    mail: Arc<Mutex<Mail>>,
}

#[derive(Default)]
struct Mail {
    /// By the recipient's account.
    boxes: HashMap<String, Vec<String>>,
    last_sent: Timestamp,
}

impl FluxStandIn {
    pub fn new() -> Self {
        let practice = Practice::new();
        let boxes = PLAYERS.iter().map(|name| (practice.member(name).account, Vec::new())).collect();
        FluxStandIn { practice, mail: Arc::new(Mutex::new(Mail { boxes, ..Mail::default() })) }
    }
}

fn respond(board: &Board, mail: &mut Mail, now: Timestamp, request: &Request) -> Response {
    let is_write = request.method == Method::POST && !request.url.path().ends_with("login.php");
    let has_referer =
        request.header("referer").is_some_and(|page| page.split('?').next() == request.url.as_str().split('?').next());
    let is_email = request.url.path().ends_with("misc.php");
    let index = Request { method: Method::GET, url: request.url.join("index.php").unwrap(), ..request.clone() };
    let inner = board.respond(if is_email || is_write && !has_referer { &index } else { request });
    if request.url.path().ends_with("extern.php") {
        return inner;
    }
    let tree = parse(std::str::from_utf8(&inner.body).unwrap());
    let root = tree.root_element();
    let (status, content) = match inner.header("location") {
        Some(target) => (200, refresh(target)),
        None if is_write && !has_referer => notice(200, "Bad HTTP_REFERER."),
        None if is_email && first(root, "#welcome").is_none() => notice(403, "No permission."),
        None if is_email => email(mail, now, request),
        None => translate(root, request),
    };
    let page = html! { html { head { @if content.0.starts_with("<meta") { (content) } } body #brdmain {
        @if let Some(link) = first(root, "#navprofile a") {
            li #navprofile { a href=[link.attr("href")] {} }
            div #brdwelcome { strong { (text_of(link)) } }
        }
        @if !content.0.starts_with("<meta") { (content) }
    } } };
    let headers = inner.headers.into_iter().filter(|(name, _)| name != "location").collect();
    Response { status, headers, body: page.into_string().into() }
}

fn email(mail: &mut Mail, now: Timestamp, request: &Request) -> (u16, Markup) {
    let Some(inbox) = request.query("email").and_then(|account| mail.boxes.get_mut(&account)) else {
        return notice(404, "Bad request.");
    };
    let left = EMAIL_INTERVAL - now.duration_since(mail.last_sent).as_secs();
    match request.field("req_message") {
        None => (200, html! { form method="post" { input name="req_subject"; textarea name="req_message" {} } }),
        Some(_) if request.field("req_subject").is_none_or(|it| it.is_empty()) => notice(200, "No subject."),
        Some(_) if left > 0 => notice(200, &format!("E-mails go {EMAIL_INTERVAL} seconds apart. Wait {left} seconds.")),
        Some(text) => {
            inbox.push(text);
            mail.last_sent = now;
            (200, refresh("index.php"))
        }
    }
}

fn translate(root: ElementRef<'_>, request: &Request) -> (u16, Markup) {
    if let Some(message) = first(root, ".main-message") {
        return notice(if request.url.path().contains("view") { 404 } else { 403 }, &text_of(message));
    }
    let all = |selector| root.select(&css(selector)).collect::<Vec<_>>();
    let part = |within, selector| PreEscaped(first(within, selector).map(|it| it.html()).unwrap_or_default());
    let content = html! {
        p.pagelink { @if let Some(paging) = first(root, ".paging") { (PreEscaped(paging.inner_html())) } }
        @for post in all(".post") {
            div.blockpost {
                h2 { (part(post, ".permalink")) }
                div.postleft { dl { dt { strong { (part(post, ".post-byline a")) } } } }
                div.postmsg { (part(post, ".entry-content")) p.postedit { "Last edited today" } }
                div.postsignature.postmsg { "Беру доход. Всегда." }
            }
        }
        div #vf { table { tbody { @for row in all(".main-item") {
            tr {
                td.tcl { (part(row, "h3 a")) }
                td.tc2 { (part(row, ".info-replies strong")) }
                td.tcr { (part(row, ".info-lastpost a")) span.byuser { (part(row, "cite")) } }
            }
        } } } }
        (part(root, "form"))
        @if first(root, "form .error-list").is_none() { (part(root, ".error-list")) }
    };
    (200, content)
}

fn first<'a>(within: ElementRef<'a>, selector: &str) -> Option<ElementRef<'a>> {
    within.select(&css(selector)).next()
}

fn notice(status: u16, text: &str) -> (u16, Markup) {
    (status, html! { div #msg { p { (text) } } })
}

fn refresh(target: &str) -> Markup {
    html! { meta http-equiv="refresh" content={ "1;URL=" (target) }; }
}

impl Stage for FluxStandIn {
    fn settings(&self) -> Settings {
        Settings { engine: Engine::FluxBb, ..self.practice.settings() }
    }

    fn transport(&self) -> Box<dyn Transport> {
        let (board, mail, clock) = (self.practice.board.clone(), self.mail.clone(), self.clock());
        Box::new(move |request: &Request| Ok(respond(&board, &mut mail.lock().unwrap(), clock.now(), request)))
    }

    fn clock(&self) -> Arc<dyn Clock> {
        self.practice.clock()
    }

    fn syntax(&self) -> Syntax {
        Syntax::BbCode
    }

    fn member(&self, name: &str) -> Member {
        self.practice.member(name)
    }

    fn section(&self) -> SectionId {
        self.practice.section()
    }

    fn open_topic(&mut self, author: &str, text: &str) -> TopicId {
        self.practice.open_topic(author, text)
    }

    fn post(&mut self, topic: TopicId, author: &str, text: &str) -> PostId {
        self.practice.post(topic, author, text)
    }

    fn edit(&mut self, topic: TopicId, post: PostId, text: &str) {
        self.practice.edit(topic, post, text);
    }

    fn delete(&mut self, topic: TopicId, post: PostId) {
        self.practice.delete(topic, post);
    }

    fn close(&mut self, topic: TopicId) {
        self.practice.close(topic);
    }

    fn post_for_approval(&mut self, topic: TopicId, author: &str, text: &str) -> Option<PostId> {
        self.practice.post_for_approval(topic, author, text)
    }

    fn approve(&mut self, topic: TopicId, post: PostId) {
        self.practice.approve(topic, post);
    }

    fn send_private(&mut self, _: &str, _: &str) {
        panic!("FluxBB has no private messages");
    }

    fn take_private(&mut self, member: &str) -> Vec<String> {
        std::mem::take(self.mail.lock().unwrap().boxes.get_mut(&self.member(member).account).unwrap())
    }

    fn set_flood_interval(&mut self, interval: Duration) -> bool {
        self.practice.set_flood_interval(interval)
    }
}
