//! A real FlaskBB as a stage.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use tempfile::TempDir;
use url::Url;

use super::super::extract::{Theme, id_after};
use crate::clock::{Clock, SystemClock};
use crate::forum::conformance::{HOST, PASSWORD, Stage, Syntax};
use crate::forum::http::{Form, Method, Page, Session};
use crate::forum::{Engine, Settings, Transport, network};
use crate::post::{Member, PostId, SectionId, TopicId};

const MODERATOR: &str = "Модератор";

pub struct RealFlaskBb {
    server: Child,
    _folder: TempDir,
    url: Url,
    /// Each member's session and form token.
    visits: HashMap<String, (Session, String)>,
    authors: HashMap<PostId, String>,
}

impl RealFlaskBb {
    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/forums/flaskbb/serve"));
        command.arg(folder.path()).arg("0").stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = command.spawn().expect("../shared has FlaskBB");
        let mut line = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let url = line.strip_prefix("ready ").expect("FlaskBB starts").trim().parse().unwrap();
        RealFlaskBb { server, _folder: folder, url, visits: HashMap::new(), authors: HashMap::new() }
    }

    /// Posts fields as a member, and returns where the forum points.
    pub fn submit(&mut self, member: &str, path: &str, fields: &[(&str, &str)]) -> String {
        let (session, token) = self.visit(member);
        let fields = [fields, &[("csrf_token", token)]].concat();
        session.send(Method::POST, path, &fields).unwrap().location.expect("a redirect").into()
    }

    /// The member's conversations, oldest first.
    pub fn conversations(&mut self, member: &str) -> Vec<u64> {
        let theme = self.theme();
        let pages =
            (1..).map(|page| theme.conversations(&self.get(member, &format!("conversations/inbox?page={page}"))));
        let mut ids: Vec<_> =
            pages.map(Result::unwrap).take_while(|rows| !rows.is_empty()).flatten().map(|row| row.id).collect();
        ids.sort_unstable();
        ids
    }

    fn get(&mut self, member: &str, path: &str) -> Page {
        self.visit(member).0.get(path).unwrap()
    }

    fn theme(&self) -> Theme {
        Theme::new(&self.settings()).unwrap()
    }

    fn visit(&mut self, member: &str) -> &mut (Session, String) {
        if !self.visits.contains_key(member) {
            let mut session = Session::new(&self.settings(), network(), self.clock()).unwrap();
            let page = session.get("auth/login").unwrap();
            let mut form = Form::find(&page, &self.theme().find["login_form"]).unwrap().unwrap();
            session.submit(form.set("login", member).set("password", PASSWORD)).unwrap();
            self.visits.insert(member.into(), (session, form.get("csrf_token").unwrap().into()));
        }
        self.visits.get_mut(member).unwrap()
    }
}

impl Drop for RealFlaskBb {
    fn drop(&mut self) {
        let _ = (self.server.kill(), self.server.wait());
    }
}

impl Stage for RealFlaskBb {
    fn settings(&self) -> Settings {
        Settings::new(Engine::FlaskBb, self.url.clone(), HOST, PASSWORD)
    }

    fn transport(&self) -> Box<dyn Transport> {
        network()
    }

    fn clock(&self) -> Arc<dyn Clock> {
        SystemClock::shared()
    }

    fn syntax(&self) -> Syntax {
        Syntax::Markdown
    }

    fn member(&self, name: &str) -> Member {
        Member::new(name, name)
    }

    fn section(&self) -> SectionId {
        1
    }

    fn open_topic(&mut self, author: &str, text: &str) -> TopicId {
        id_after("topic", &self.submit(author, "1/topic/new", &[("title", "Переворот"), ("content", text)])).unwrap()
    }

    fn post(&mut self, topic: TopicId, author: &str, text: &str) -> PostId {
        let post =
            id_after("post", &self.submit(author, &format!("topic/{topic}/post/new"), &[("content", text)])).unwrap();
        self.authors.insert(post, author.into());
        post
    }

    fn edit(&mut self, _: TopicId, post: PostId, text: &str) {
        self.submit(&self.authors[&post].clone(), &format!("post/{post}/edit"), &[("content", text)]);
    }

    fn delete(&mut self, _: TopicId, post: PostId) {
        self.submit(MODERATOR, &format!("post/{post}/delete"), &[]);
    }

    fn close(&mut self, topic: TopicId) {
        self.submit(MODERATOR, &format!("topic/{topic}/lock"), &[]);
    }

    fn post_for_approval(&mut self, topic: TopicId, author: &str, text: &str) -> Option<PostId> {
        let post = self.post(topic, author, text);
        self.submit(MODERATOR, &format!("post/{post}/hide"), &[]);
        Some(post)
    }

    fn approve(&mut self, _: TopicId, post: PostId) {
        self.submit(MODERATOR, &format!("post/{post}/unhide"), &[]);
    }

    fn send_private(&mut self, from: &str, text: &str) {
        self.submit(
            from,
            "conversations/new",
            &[("to_user", HOST), ("subject", "Ход"), ("message", text), ("send_message", "1")],
        );
    }

    fn take_private(&mut self, member: &str) -> Vec<String> {
        let mut texts = Vec::new();
        for id in self.conversations(member) {
            let messages = self.theme().messages(&self.get(member, &format!("conversations/{id}/view"))).unwrap();
            let received = messages.into_iter().filter(|message| message.author.name != member);
            texts.extend(received.map(|message| message.words.replace("**", "")));
            self.submit(member, &format!("conversations/{id}/delete"), &[]);
        }
        texts
    }

    fn poll(&self) -> std::time::Duration {
        std::time::Duration::from_millis(10)
    }

    fn many_posts(&self) -> usize {
        25
    }

    fn many_messages(&self) -> usize {
        55
    }
}
