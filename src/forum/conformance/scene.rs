//! An adapter on a stage, with a tap on the wire between them.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use jiff::Timestamp;

use super::{PLAYERS, Stage};
use crate::forum::{Error, Forum, Reply, Request, Response, Result, Settings, Since, Transport, Window, connect};
use crate::markup::Document;
use crate::post::{Marker, PostId, TopicId};

/// Answers in the forum's stead, and may ask the forum first.
pub type Fault = Box<dyn FnMut(&Request, &mut dyn Transport) -> Result<Response> + Send>;

#[derive(Default)]
pub struct Tap {
    pub requests: Vec<Request>,
    pub fault: Option<Fault>,
    /// Cookies that no longer reach the forum, as if it had forgotten their sessions.
    lapsed: HashSet<String>,
}

pub struct Scene<'a> {
    pub stage: &'a mut dyn Stage,
    /// Logged in as the host.
    pub forum: Box<dyn Forum>,
    tap: Arc<Mutex<Tap>>,
}

impl<'a> Scene<'a> {
    pub fn new(stage: &'a mut dyn Stage) -> Self {
        let tap = Arc::default();
        let mut forum = tapped(stage, &stage.settings(), &tap);
        forum.log_in().expect("the host logs in");
        Scene { stage, forum, tap }
    }

    /// Another adapter on the same tap, not yet logged in.
    pub fn connect(&self, settings: &Settings) -> Box<dyn Forum> {
        tapped(self.stage, settings, &self.tap)
    }

    /// Forgets whatever the adapter kept in memory.
    pub fn restart(&mut self) {
        self.forum = self.connect(&self.stage.settings());
        self.forum.log_in().expect("the host logs in again");
    }

    pub fn tap(&self) -> MutexGuard<'_, Tap> {
        self.tap.lock().unwrap()
    }

    /// Makes the forum serve its pages with a change.
    pub fn rewrite(&self, change: impl Fn(String) -> String + Send + 'static) {
        self.tap().fault = Some(Box::new(move |request, forum| {
            let response = forum.send(request)?;
            Ok(Response { body: change(String::from_utf8(response.body.clone()).unwrap()).into(), ..response })
        }));
    }

    pub fn lapse_session(&self) {
        let tap = &mut *self.tap();
        let sent = tap.requests.iter().filter_map(|request| request.header("cookie"));
        tap.lapsed.extend(sent.flat_map(|cookies| cookies.split("; ")).map(str::to_owned));
    }

    /// The requests that an action makes.
    pub fn requests<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> (Vec<Request>, T) {
        let before = self.tap().requests.len();
        let result = action(self);
        (self.tap().requests[before..].to_vec(), result)
    }

    /// A topic of one post, and the window of its first sight.
    pub fn topic(&mut self) -> (TopicId, Window) {
        let topic = self.stage.open_topic(PLAYERS[0], &sentence());
        (topic, self.whole(topic))
    }

    /// Adds posts by the players in turn, and returns their ids and words.
    pub fn chat(&mut self, topic: TopicId, count: usize) -> Vec<(PostId, String)> {
        let post = |author: &&str| {
            let text = sentence();
            (self.stage.post(topic, author, &text), text)
        };
        PLAYERS.iter().cycle().take(count).map(post).collect()
    }

    pub fn whole(&mut self, topic: TopicId) -> Window {
        self.patiently(|forum| forum.read_topic(topic, Since::Time(Timestamp::UNIX_EPOCH))).unwrap()
    }

    pub fn after(&mut self, topic: TopicId, last: &Window) -> Window {
        self.patiently(|forum| forum.read_topic(topic, Since::Cursor(&last.cursor))).unwrap()
    }

    pub fn reply(&mut self, topic: TopicId, message: &Document) -> PostId {
        match self.patiently(|forum| forum.reply(topic, message)).unwrap() {
            Reply::Posted(post) => post,
            Reply::Held => panic!("the reply was held"),
        }
    }

    /// Waits as long as the forum asks, like the daemon.
    pub fn patiently<T>(&mut self, mut call: impl FnMut(&mut dyn Forum) -> Result<T>) -> Result<T> {
        for _ in 0..5 {
            match call(&mut *self.forum) {
                Err(Error::Flood(pause) | Error::RateLimited(pause)) => self.stage.clock().sleep(pause),
                other => return other,
            }
        }
        panic!("the forum keeps asking to wait");
    }

    /// Lets the forum's clock, which may count whole seconds, move on.
    pub fn tick(&self) {
        self.stage.clock().sleep(Duration::from_millis(1100));
    }
}

fn tapped(stage: &dyn Stage, settings: &Settings, tap: &Arc<Mutex<Tap>>) -> Box<dyn Forum> {
    let (mut wire, tap) = (stage.transport(), tap.clone());
    let transport = move |request: &Request| {
        let tap = &mut *tap.lock().unwrap();
        tap.requests.push(request.clone());
        let mut request = request.clone();
        for (_, cookies) in request.headers.iter_mut().filter(|(name, _)| name == "cookie") {
            *cookies = cookies.split("; ").filter(|pair| !tap.lapsed.contains(*pair)).collect::<Vec<_>>().join("; ");
        }
        let response = match &mut tap.fault {
            Some(fault) => fault(&request, &mut *wire),
            None => wire.send(&request),
        }?;
        for (_, cookie) in response.headers.iter().filter(|(name, _)| name.eq_ignore_ascii_case("set-cookie")) {
            tap.lapsed.remove(cookie.split(';').next().unwrap());
        }
        Ok(response)
    };
    connect(settings, Box::new(transport), stage.clock()).expect("the stage's settings are valid")
}

/// Never the same twice, so that cases can share a forum.
pub fn marker() -> Marker {
    static LAST: AtomicU64 = AtomicU64::new(1);
    Marker(LAST.fetch_add(1, Ordering::Relaxed))
}

/// Long and varied enough for any forum, and never the same twice.
pub fn sentence() -> String {
    format!("Обычное сообщение номер {} в этой партии", marker().0)
}

/// What the host would send: some text and a marker.
pub fn signed(text: &str) -> (Document, Marker) {
    let marker = marker();
    (Document::from_text(&format!("{text}\n{marker}")), marker)
}

/// The ids and words of the window's last posts.
pub fn tail(window: &Window, count: usize) -> Vec<(PostId, String)> {
    let start = window.posts.len().saturating_sub(count);
    window.posts[start..].iter().map(|post| (post.id, post.words.clone())).collect()
}
