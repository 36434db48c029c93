//! In-process forums for the engines that tests cannot install. They share one `World`, and each
//! engine's folder has the `Face` that serves it and refuses what that engine refuses.

mod world;

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

pub use world::{HOST_ID, Note, SECTION, State, Thread, World, bbcode_html, id_of, name_of, number};

use super::conformance::{HOST, PASSWORD, Stage, Syntax};
use super::html::parse_fragment;
use super::{Engine, Request, Response, Settings, Transport};
use crate::clock::Clock;
use crate::post::{Member, PostId, SectionId, TopicId};

/// In a sub-folder, which no adapter may lose.
const ROOT: &str = "https://forum.example.org/board/";

pub trait Face: Default + Send + 'static {
    const ENGINE: Engine;
    const SYNTAX: Syntax = Syntax::BbCode;
    const USUAL_INTERVAL: Duration;
    const LONGEST_INTERVAL: Duration = Duration::MAX;
    /// In characters, for members too.
    const SHORTEST_POST: usize = 1;
    /// False where a queued post gets its place only when it is approved.
    const QUEUES_IN_PLACE: bool = true;

    /// `path` is relative to the root.
    fn respond(&mut self, world: &mut World, path: &str, request: &Request) -> Response;

    fn html(source: &str) -> String;
}

pub struct StandIn<F>(Arc<Mutex<(World, F)>>);

impl<F: Face> StandIn<F> {
    pub fn new() -> Self {
        StandIn(Arc::new(Mutex::new((World::new(F::USUAL_INTERVAL), F::default()))))
    }

    /// Another handle on the same forum, for use while a scene borrows this one.
    pub fn twin(&self) -> Self {
        StandIn(self.0.clone())
    }

    pub fn with<T>(&self, action: impl FnOnce(&mut World, &mut F) -> T) -> T {
        let (world, face) = &mut *self.lock();
        action(world, face)
    }

    fn lock(&self) -> MutexGuard<'_, (World, F)> {
        self.0.lock().unwrap()
    }

    fn change(&self, topic: TopicId, post: PostId, change: impl FnOnce(&mut Note)) {
        let world = &mut self.lock().0;
        let notes = &mut world.threads.get_mut(&topic).unwrap().notes;
        change(notes.iter_mut().find(|note| Self::id(note) == post).unwrap());
    }

    fn id(note: &Note) -> PostId {
        if F::ENGINE == Engine::Discourse { note.number } else { note.id }
    }
}

impl<F: Face> Stage for StandIn<F> {
    fn settings(&self) -> Settings {
        Settings::new(F::ENGINE, ROOT.parse().unwrap(), HOST, PASSWORD)
    }

    fn transport(&self) -> Box<dyn Transport> {
        let forum = self.twin();
        Box::new(move |request: &Request| {
            Ok(forum.with(|world, face| {
                let date = jiff::fmt::rfc2822::DateTimePrinter::new().timestamp_to_rfc9110_string(&world.now());
                let response = match request.url.path().strip_prefix("/board/") {
                    Some(path) => face.respond(world, path, request),
                    None => Response::html(404, "<html><body>Not Found</body></html>"),
                };
                response.with("date", date.unwrap())
            }))
        })
    }

    fn clock(&self) -> Arc<dyn Clock> {
        self.lock().0.clock.clone()
    }

    fn syntax(&self) -> Syntax {
        F::SYNTAX
    }

    fn member(&self, name: &str) -> Member {
        Member::new(id_of(name).unwrap(), name)
    }

    fn section(&self) -> SectionId {
        SECTION
    }

    fn open_topic(&mut self, author: &str, text: &str) -> TopicId {
        self.lock().0.open(id_of(author).unwrap(), &[], "Переворот", text)
    }

    fn post(&mut self, topic: TopicId, author: &str, text: &str) -> PostId {
        assert!(text.chars().count() >= F::SHORTEST_POST, "the forum refuses {text:?} as too short");
        Self::id(self.lock().0.add(topic, id_of(author).unwrap(), text))
    }

    fn edit(&mut self, topic: TopicId, post: PostId, text: &str) {
        self.change(topic, post, |note| note.source = text.to_owned());
    }

    fn delete(&mut self, topic: TopicId, post: PostId) {
        self.change(topic, post, |note| note.state = State::Deleted);
    }

    fn close(&mut self, topic: TopicId) {
        self.lock().0.threads.get_mut(&topic).unwrap().is_closed = true;
    }

    fn post_for_approval(&mut self, topic: TopicId, author: &str, text: &str) -> Option<PostId> {
        let post = F::QUEUES_IN_PLACE.then(|| self.post(topic, author, text))?;
        self.change(topic, post, |note| note.state = State::Queued);
        Some(post)
    }

    fn approve(&mut self, topic: TopicId, post: PostId) {
        self.change(topic, post, |note| note.state = State::Visible);
    }

    fn send_private(&mut self, from: &str, text: &str) {
        let author = id_of(from).unwrap();
        self.lock().0.open(author, &[author, HOST_ID], "Вопрос", text);
    }

    fn take_private(&mut self, member: &str) -> Vec<String> {
        let (member, world) = (id_of(member).unwrap(), &mut self.lock().0);
        let shared = world.threads.values_mut().filter(|thread| thread.members.contains(&member));
        let mut unread: Vec<_> = shared.flat_map(|it| &mut it.notes).filter(|it| it.author != member).collect();
        unread.retain_mut(|note| note.readers.insert(member));
        unread.sort_by_key(|note| note.id);
        unread.iter().map(|note| parse_fragment(&F::html(&note.source)).root_element().text().collect()).collect()
    }

    fn set_flood_interval(&mut self, interval: Duration) -> bool {
        self.lock().0.interval = interval.min(F::LONGEST_INTERVAL);
        true
    }

    fn usual_interval(&self) -> Duration {
        F::USUAL_INTERVAL
    }
}

/// Adds the tests that every engine with a stand-in has.
macro_rules! engine_tests {
    ($face:ty, $extract:path) => {
        $crate::forum::conformance::conformance!($crate::forum::stand_in::StandIn::<$face>::new());

        #[test]
        fn damaged_pages_cause_no_panic() {
            use $crate::forum::conformance::mutation::{mutate, pages_of};
            mutate(&pages_of(&mut $crate::forum::stand_in::StandIn::<$face>::new()), 25, $extract);
        }
    };
}
pub(crate) use engine_tests;
