//! A stand-in for XenForo 2's REST API, as its OpenAPI description has it.

use std::time::Duration;

use serde_json::{Map, Value, json};

use crate::forum::conformance::{HOST, PASSWORD};
use crate::forum::http::Method;
use crate::forum::stand_in::{Face, HOST_ID, Note, SECTION, State, Thread, World, bbcode_html, name_of, number};
use crate::forum::{Engine, Request, Response};

const PER_PAGE: usize = 20;
const LONGEST: usize = 10_000;

#[derive(Default)]
pub struct Community;

type Refusal = (u16, &'static str, Value);
type Outcome = Result<Value, Refusal>;

fn refusal(status: u16, code: &'static str) -> Refusal {
    (status, code, json!([]))
}

impl Face for Community {
    const ENGINE: Engine = Engine::XenForo;
    const USUAL_INTERVAL: Duration = Duration::from_secs(30);

    fn respond(&mut self, world: &mut World, path: &str, request: &Request) -> Response {
        if path.is_empty() {
            return Response::html(200, "<html id=XF></html>");
        }
        let (status, body) = match route(world, path, request) {
            Ok(body) => (200, body),
            Err((status, code, params)) => {
                (status, json!({"errors": [{"code": code, "message": "Перевод сообщения.", "params": params}]}))
            }
        };
        Response::new(status, "application/json; charset=utf-8", body.to_string())
    }

    fn html(source: &str) -> String {
        bbcode_html(source, |name, _| name.ends_with("PLAIN").then(String::new))
    }
}

fn route(world: &mut World, path: &str, request: &Request) -> Outcome {
    if request.header("xf-api-key") != Some(PASSWORD) {
        return Err(refusal(401, "api_key_not_found"));
    }
    let missing = || refusal(404, "requested_page_not_found");
    let topic = |id: &str| world.topic(id.parse().unwrap()).ok_or_else(missing);
    match (&request.method, &path.split('/').collect::<Vec<_>>()[..]) {
        (&Method::GET, ["api", "me", ""]) => {
            let state = if world.is_newcomer { "moderated" } else { "valid" };
            Ok(json!({"me": {"user_id": HOST_ID, "username": HOST, "user_state": state}}))
        }
        (&Method::GET, ["api", "threads", id, ""]) => Ok(json!({"thread": thread(topic(id)?)})),
        (&Method::GET, ["api", "threads", id, "posts"]) => paged("posts", &topic(id)?.shown(), post, request),
        (&Method::GET, ["api", "forums", id, "threads"]) if *id == SECTION.to_string() => {
            paged("threads", &world.listed(false), thread, request)
        }
        (&Method::GET, ["api", "conversations", ""]) => {
            let mut talks = world.listed(true);
            talks.retain(|talk| number(request, "starter_id").is_none_or(|id| talk.notes[0].author == id));
            talks.retain(|talk| number(request, "receiver_id").is_none_or(|id| talk.members.contains(&id)));
            paged("conversations", &talks, conversation, request)
        }
        (&Method::GET, ["api", "conversations", id, "messages"]) => {
            paged("messages", &world.threads[&id.parse().unwrap()].shown(), message, request)
        }
        (&Method::POST, ["api", "posts", ""]) => {
            let topic = topic(&request.field("thread_id").unwrap())?;
            if topic.is_closed {
                return Err(refusal(403, "no_permission"));
            }
            let (id, text) = (topic.id, accepted(world, request)?);
            Ok(json!({"success": true, "post": post(world.reply(id, &text))}))
        }
        (method, ["api", "posts", id, ""]) => {
            let (note, is_closed) = world.note(id.parse().unwrap()).ok_or_else(missing)?;
            match method {
                &Method::GET => {}
                _ if is_closed || note.author != HOST_ID => return Err(refusal(403, "no_permission")),
                _ => note.source = request.field("message").unwrap(),
            }
            Ok(json!({"post": post(note)}))
        }
        (&Method::POST, ["api", "conversations", ""]) => {
            let recipient = request.field("recipient_ids[]").unwrap().parse().unwrap();
            if !world.takes_messages(recipient) {
                return Err(refusal(400, "you_may_not_start_conversation_with_following_recipients_x"));
            }
            let text = accepted(world, request)?;
            let id = world.open(HOST_ID, &[HOST_ID, recipient], &request.field("title").unwrap(), &text);
            Ok(json!({"success": true, "conversation": conversation(&world.threads[&id])}))
        }
        (&Method::POST, ["api", "conversation-messages", ""]) => {
            let (id, text) = (request.field("conversation_id").unwrap().parse().unwrap(), accepted(world, request)?);
            Ok(json!({"success": true, "message": message(world.add(id, HOST_ID, &text))}))
        }
        _ => Err(missing()),
    }
}

/// The API documents no flood check, so this one stands for a forum or an add-on that has it.
fn accepted(world: &World, request: &Request) -> Result<String, Refusal> {
    let text = request.field("message").unwrap();
    match world.flood() {
        Some(seconds) => Err((400, "must_wait_x_seconds_before_performing_this_action", json!({"count": seconds}))),
        None if text.chars().count() > LONGEST => {
            Err(refusal(400, "please_enter_message_with_no_more_than_x_characters"))
        }
        None => Ok(text),
    }
}

fn paged<T>(name: &str, rows: &[&T], write: fn(&T) -> Value, request: &Request) -> Outcome {
    let (page, last) = (number(request, "page").unwrap_or(1) as usize, rows.len().div_ceil(PER_PAGE).max(1));
    if page > last {
        return Err(refusal(400, "invalid_page"));
    }
    let shown = rows.iter().skip((page - 1) * PER_PAGE).take(PER_PAGE).map(|row| write(row));
    Ok(json!({name: shown.collect::<Value>(), "pagination": {"current_page": page, "last_page": last}}))
}

fn post(note: &Note) -> Value {
    json!({
        "post_id": note.id, "user_id": note.author, "username": note.author_name(), "post_date": note.time.as_second(),
        "message": note.source, "message_state": if note.state == State::Queued { "moderated" } else { "visible" },
        "last_edit_date": 0, "can_edit": note.author == HOST_ID,
    })
}

fn message(note: &Note) -> Value {
    json!({
        "message_id": note.id, "user_id": note.author, "username": note.author_name(),
        "message_date": note.time.as_second(), "message": note.source,
    })
}

fn thread(thread: &Thread) -> Value {
    json!({
        "thread_id": thread.id, "last_post_id": thread.latest().id, "reply_count": thread.shown().len() - 1,
        "sticky": false, "discussion_open": !thread.is_closed, "can_reply": !thread.is_closed,
    })
}

fn conversation(talk: &Thread) -> Value {
    let starter = talk.notes[0].author;
    let recipients = talk.members.iter().filter(|&&id| id != starter).map(|&id| (id.to_string(), json!(name_of(id))));
    json!({
        "conversation_id": talk.id, "user_id": starter, "recipients": recipients.collect::<Map<_, _>>(),
        "recipient_count": talk.members.len(), "open_invite": false, "can_reply": !talk.is_closed,
        "last_message_id": talk.latest().id,
    })
}
