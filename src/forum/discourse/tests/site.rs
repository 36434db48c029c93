//! A stand-in for Discourse with its stock settings, as its source and API reference describe it.

use std::collections::HashSet;
use std::time::Duration;

use jiff::Timestamp;
use pulldown_cmark::{Event, Options, Parser};
use serde_json::{Value, json};

use crate::forum::conformance::{HOST, PASSWORD, Syntax};
use crate::forum::http::Method;
use crate::forum::stand_in::{Face, HOST_ID, Note, SECTION, State, Thread, World, id_of, name_of, number};
use crate::forum::{Engine, Request, Response};

const CHUNK: usize = 20;
const LIST: usize = 30;
const DAY: i64 = 24 * 3600;

#[derive(Default)]
pub struct Site {
    /// The key's requests a minute, which a real site holds to 60. The suite's cases need more.
    pub rate_limit: Option<usize>,
    pub edits: usize,
    pub private_topics: usize,
    /// Private topics that a group can read too.
    pub with_groups: HashSet<u64>,
    requests: Vec<Timestamp>,
}

type Outcome = Result<Value, (u16, Value)>;

fn refusal(status: u16, text: &str) -> (u16, Value) {
    (status, json!({"errors": [text]}))
}

fn too_often(seconds: i64) -> (u16, Value) {
    (429, json!({"errors": ["Too often."], "error_type": "rate_limit", "extras": {"wait_seconds": seconds}}))
}

fn ensure(holds: bool, status: u16, text: &str) -> Result<(), (u16, Value)> {
    if holds { Ok(()) } else { Err(refusal(status, text)) }
}

impl Face for Site {
    const ENGINE: Engine = Engine::Discourse;
    const SYNTAX: Syntax = Syntax::Markdown;
    const USUAL_INTERVAL: Duration = Duration::from_secs(5);
    const SHORTEST_POST: usize = 20;
    const QUEUES_IN_PLACE: bool = false;

    fn respond(&mut self, world: &mut World, path: &str, request: &Request) -> Response {
        if path.is_empty() {
            return Response::html(200, "<html><meta name=generator content='Discourse 3.5'></html>");
        }
        if path == format!("c/{SECTION}.json") {
            let query = request.url.query().unwrap_or_default();
            return Response { status: 301, ..Response::redirect(&format!("/board/c/games/{SECTION}.json?{query}")) };
        }
        let (status, body) = self.route(world, path, request).map_or_else(|refusal| refusal, |body| (200, body));
        Response::new(status, "application/json; charset=utf-8", body.to_string())
    }

    fn html(source: &str) -> String {
        let events = Parser::new_ext(source, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
        let mut cooked = String::new();
        pulldown_cmark::html::push_html(
            &mut cooked,
            events.map(|it| if it == Event::SoftBreak { Event::HardBreak } else { it }),
        );
        cooked
    }
}

impl Site {
    fn route(&mut self, world: &mut World, path: &str, request: &Request) -> Outcome {
        let is_host = request.header("api-key").is_some();
        let is_valid = (request.header("api-key"), request.header("api-username")) == (Some(PASSWORD), Some(HOST));
        ensure(!is_host || is_valid, 403, "The API username or key is invalid.")?;
        self.requests.retain(|&at| world.now().duration_since(at).as_secs() < 60);
        if self.rate_limit.is_some_and(|limit| self.requests.len() >= limit) {
            return Err(too_often(60));
        }
        self.requests.push(world.now());

        let path = percent_encoding::percent_decode_str(path.trim_end_matches(".json")).decode_utf8_lossy();
        let missing = || refusal(404, "The requested URL or resource could not be found.");
        let thread = |id: &str| {
            world.threads.get(&id.parse().ok()?).filter(|it| it.members.is_empty() || it.members.contains(&HOST_ID))
        };
        match (&request.method, &path.split('/').collect::<Vec<_>>()[..]) {
            (_, ["site", "settings"]) => Ok(json!({"min_post_length": 20})),
            (_, ["t", id, "posts"]) => thread(id).map(|thread| chunk(thread, request)).ok_or_else(missing),
            (_, ["t", id, "last"]) => thread(id).map(|thread| self.topic(thread)).ok_or_else(missing),
            (_, ["c", "games", _]) => Ok(list(&world.listed(false), request)),
            _ if !is_host => Err(missing()),
            (_, ["session", "current"]) => Ok(json!({"current_user": {
                "id": HOST_ID, "username": HOST, "trust_level": u8::from(!world.is_newcomer),
                "can_send_private_messages": !world.is_newcomer,
            }})),
            (_, ["u", name]) => id_of(name).map(|id| json!({"user": user(id)})).ok_or_else(missing),
            (_, ["topics", name, HOST]) => {
                let mut threads = world.listed(true);
                let wants_own = name.ends_with("sent");
                threads.retain(|thread| thread.notes.iter().any(|note| (note.author == HOST_ID) == wants_own));
                Ok(list(&threads, request))
            }
            (_, ["posts", "by_number", id, number]) => {
                let note = thread(id).and_then(|it| it.shown().into_iter().find(|it| it.number.to_string() == *number));
                note.map(entry).ok_or_else(missing)
            }
            (&Method::POST, ["posts"]) => self.create(world, request),
            (&Method::PUT, ["posts", id]) => self.update(world, id.parse().unwrap(), request),
            _ => Err(missing()),
        }
    }

    fn topic(&self, thread: &Thread) -> Value {
        let shown = thread.shown();
        let groups = self.with_groups.get(&thread.id).map(|_| json!({"id": 1, "name": "staff"}));
        json!({
            "post_stream": {"posts": shown[shown.len().saturating_sub(CHUNK)..].iter().copied().map(entry).collect::<Value>()},
            "archetype": if thread.members.is_empty() { "regular" } else { "private_message" },
            "closed": thread.is_closed, "archived": false,
            "details": {
                "can_create_post": !thread.is_closed,
                "allowed_users": thread.members.iter().copied().map(user).collect::<Value>(),
                "allowed_groups": groups.into_iter().collect::<Value>(),
            },
        })
    }

    fn create(&mut self, world: &mut World, request: &Request) -> Outcome {
        let raw = request.field("raw").unwrap();
        let own = world.threads.values().flat_map(|thread| &thread.notes).filter(|note| note.author == HOST_ID);
        let mut recent = own.filter(|note| world.now().duration_since(note.time).as_secs() < 300);
        ensure(recent.all(|note| note.source != raw), 422, "Body is too similar to what you recently posted")?;
        let existing = request.field("topic_id").map(|id| world.threads.get(&id.parse().unwrap()));
        let existing = existing.map(|it| it.ok_or_else(|| refusal(422, "Something has gone wrong."))).transpose()?;
        let is_public = existing.is_some_and(|thread| thread.members.is_empty());
        ensure(
            raw.trim().chars().count() >= if is_public { Self::SHORTEST_POST } else { 10 },
            422,
            "Body is too short",
        )?;
        if let Some(seconds) = world.flood() {
            return Err(too_often(seconds as i64));
        }
        let Some(thread) = existing else { return self.open(world, &raw, request) };
        ensure(!thread.is_closed, 422, "Something has gone wrong.")?;
        let in_a_row = thread.shown().iter().rev().take_while(|note| note.author == HOST_ID).count();
        let is_exempt = !is_public || thread.notes[0].author == HOST_ID;
        ensure(is_exempt || in_a_row < 3, 422, "No more than 3 consecutive replies are allowed.")?;
        let id = thread.id;
        Ok(match world.reply(id, &raw) {
            note if note.state == State::Queued => json!({"action": "enqueued", "success": true}),
            note => json!({"topic_id": id, "post_number": note.number}),
        })
    }

    fn open(&mut self, world: &mut World, raw: &str, request: &Request) -> Outcome {
        ensure(request.field("archetype").as_deref() == Some("private_message"), 422, "Category can't be blank")?;
        let recipient = id_of(&request.field("target_recipients").unwrap()).filter(|&id| world.takes_messages(id));
        let recipient = recipient.ok_or_else(|| refusal(422, "Sorry, you cannot message that user."))?;
        ensure(!world.is_newcomer, 422, "Sorry, you cannot send a personal message to that user.")?;
        if self.private_topics >= 20 {
            return Err(too_often(DAY));
        }
        self.private_topics += 1;
        let id = world.open(HOST_ID, &[HOST_ID, recipient], &request.field("title").unwrap(), raw);
        Ok(json!({"topic_id": id, "post_number": 1}))
    }

    fn update(&mut self, world: &mut World, id: u64, request: &Request) -> Outcome {
        let now = world.now();
        let (note, _) = world.note(id).unwrap();
        ensure(note.author == HOST_ID, 403, "You are not permitted to view the requested resource.")?;
        ensure(now.duration_since(note.time).as_secs() < DAY, 422, "That post was created too long ago.")?;
        if self.edits >= 30 {
            return Err(too_often(DAY));
        }
        self.edits += 1;
        note.source = request.field("post[raw]").unwrap();
        Ok(json!({"post": entry(note)}))
    }
}

fn user(id: u64) -> Value {
    json!({"id": id, "username": name_of(id)})
}

fn entry(note: &Note) -> Value {
    let source = if note.state == State::Stub { "(post deleted by author)" } else { &note.source };
    json!({
        "id": note.id, "post_number": note.number, "post_type": if note.state == State::Whisper { 4 } else { 1 },
        "user_id": note.author, "username": note.author_name(), "created_at": note.time, "version": 1,
        "cooked": Site::html(source), "raw": source, "can_edit": note.author == HOST_ID,
        "hidden": false, "user_deleted": note.state == State::Stub, "deleted_at": null,
    })
}

fn chunk(thread: &Thread, request: &Request) -> Value {
    let mut notes = thread.shown();
    notes.retain(|note| note.state != State::Queued);
    match (number(request, "post_number"), request.query("asc").as_deref()) {
        (None, _) => {}
        // A number that no post has stands for the nearest one.
        (Some(from), Some("true")) => notes.retain(|note| note.number > from.max(1)),
        (Some(from), _) => notes = notes.into_iter().rev().filter(|note| note.number < from).collect(),
    }
    json!({"post_stream": {"posts": notes.into_iter().take(CHUNK).map(entry).collect::<Value>()}})
}

fn list(threads: &[&Thread], request: &Request) -> Value {
    let skipped = number(request, "page").unwrap_or(0) as usize * LIST;
    let listed = threads.iter().skip(skipped).take(LIST).map(|thread| {
        let others = thread.members.iter().filter(|&&id| id != HOST_ID).map(|id| json!({"user_id": id}));
        json!({
            "id": thread.id, "highest_post_number": thread.notes.len(), "last_posted_at": thread.latest().time,
            "pinned": false, "participants": others.collect::<Value>(),
        })
    });
    let more = (threads.len() > skipped + LIST).then_some("/more");
    json!({"topic_list": {"topics": listed.collect::<Value>(), "more_topics_url": more}})
}
