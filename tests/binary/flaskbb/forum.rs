//! A real FlaskBB as its members use it. It shares no code with the adapter that it checks.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use scraper::{ElementRef, Html, Selector};
use tempfile::TempDir;
use ureq::http::Response;
use ureq::{Agent, Body};

pub const HOST: &str = "Ведущий";
pub const PASSWORD: &str = "coup-test-1";
const POSTS_A_PAGE: usize = 10;

pub struct Forum {
    server: Child,
    _folder: TempDir,
    url: String,
    agent: Agent,
    sessions: BTreeMap<String, Session>,
    topic: String,
    /// Each with its author.
    posts: Vec<(String, String)>,
}

#[derive(Clone, Default)]
struct Session {
    cookie: String,
    token: String,
}

fn all<'a>(within: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    within.select(&Selector::parse(selector).unwrap()).collect()
}

fn text(within: ElementRef<'_>, selector: &str) -> String {
    all(within, selector)[0].text().collect::<String>().lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

fn cookie(response: &Response<Body>) -> String {
    let cookies = response.headers().get_all("set-cookie").iter().map(|header| header.to_str().unwrap());
    cookies.filter_map(|cookie| cookie.split(';').next()).collect::<Vec<_>>().join("; ")
}

impl Forum {
    /// A fresh forum with one topic.
    pub fn start() -> Forum {
        let folder = TempDir::new().unwrap();
        let mut serve = Command::new(crate::repository().join("../shared/forums/flaskbb/serve"));
        serve.arg(folder.path()).arg("0").stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = serve.spawn().expect("../shared has FlaskBB");
        let ready = BufReader::new(server.stdout.take().unwrap()).lines().next().expect("FlaskBB starts").unwrap();
        let url = ready.strip_prefix("ready ").unwrap().to_owned();
        let agent = Agent::config_builder().max_redirects(0).proxy(None).max_idle_connections(0).build().into();
        let (sessions, topic, posts) = Default::default();
        let mut forum = Forum { server, _folder: folder, url, agent, sessions, topic, posts };
        let opened = forum.submit("Модератор", "/1/topic/new", &[("title", "Coup"), ("content", "Играем здесь.")]);
        forum.topic = opened.split('-').next().unwrap().to_owned();
        forum
    }

    pub fn topic_url(&self) -> String {
        format!("{}{}", self.url, self.topic)
    }

    pub fn post(&mut self, name: &str, words: &str) {
        assert!(self.submit(name, &format!("{}/post/new", self.topic), &[("content", words)]).starts_with("/post/"));
    }

    pub fn write_to_host(&mut self, name: &str, words: &str) {
        let fields = [("to_user", HOST), ("subject", "Замена"), ("message", words), ("send_message", "1")];
        self.submit(name, "/conversations/new", &fields);
    }

    /// The host's posts. Full pages that were read before are not read again.
    pub fn rulings(&mut self) -> Vec<String> {
        self.posts.truncate(self.posts.len() / POSTS_A_PAGE * POSTS_A_PAGE);
        for number in self.posts.len() / POSTS_A_PAGE + 1.. {
            let Some(page) = self.get("Модератор", &format!("{}?page={number}", self.topic)) else { break };
            let rows = all(page.root_element(), ".post-row");
            let post = |&row: &ElementRef<'_>| (text(row, ".author-name a"), text(row, ".post-content"));
            self.posts.extend(rows.iter().filter(|row| row.attr("id").is_some()).map(post));
            if self.posts.len() < number * POSTS_A_PAGE {
                break;
            }
        }
        self.posts.iter().filter(|(author, _)| author == HOST).map(|(_, words)| words.clone()).collect()
    }

    pub fn reread(&mut self) -> Vec<String> {
        self.posts.clear();
        self.rulings()
    }

    /// All that the host has sent to the member, oldest first.
    pub fn letters(&mut self, name: &str) -> Vec<String> {
        let inbox = self.get(name, "/conversations/inbox").unwrap();
        let links = all(inbox.root_element(), ".conversation-row a[href$='/view']");
        let mut letters = BTreeMap::new();
        for path in links.iter().filter_map(|link| link.attr("href")).collect::<BTreeSet<_>>() {
            for message in all(self.get(name, path).unwrap().root_element(), "[id^=mid]") {
                let id: u64 = message.attr("id").unwrap()[3..].parse().unwrap();
                letters.insert(id, text(message, ".message-content"));
            }
        }
        letters.into_values().filter(|letter| letter.contains("perevorot · ")).collect()
    }

    /// None past the last page.
    fn get(&mut self, name: &str, path: &str) -> Option<Html> {
        let cookie = self.session(name).cookie;
        match self.agent.get(format!("{}{path}", self.url)).header("cookie", cookie).call() {
            Err(ureq::Error::StatusCode(404)) => None,
            response => Some(Html::parse_document(&response.unwrap().body_mut().read_to_string().unwrap())),
        }
    }

    /// Returns the path that the forum redirects to.
    fn submit(&mut self, name: &str, path: &str, fields: &[(&str, &str)]) -> String {
        let session = self.session(name);
        self.send(&session, path, fields).headers()["location"].to_str().unwrap().replace(&self.url, "")
    }

    fn send(&self, session: &Session, path: &str, fields: &[(&str, &str)]) -> Response<Body> {
        let request = self.agent.post(format!("{}{path}", self.url)).header("cookie", &session.cookie);
        request.send_form([fields, &[("csrf_token", &session.token)]].concat()).unwrap()
    }

    fn session(&mut self, name: &str) -> Session {
        if !self.sessions.contains_key(name) {
            let mut form = self.agent.get(format!("{}/auth/login", self.url)).call().unwrap();
            let page = Html::parse_document(&form.body_mut().read_to_string().unwrap());
            let token = all(page.root_element(), "[name=csrf_token]")[0].attr("value").unwrap().to_owned();
            let guest = Session { cookie: cookie(&form), token };
            let cookie = cookie(&self.send(&guest, "/auth/login", &[("login", name), ("password", PASSWORD)]));
            self.sessions.insert(name.to_owned(), Session { cookie, ..guest });
        }
        self.sessions[name].clone()
    }
}

impl Drop for Forum {
    fn drop(&mut self) {
        let _ = (self.server.kill(), self.server.wait());
    }
}
