//! A stand-in for phpBB 3.3 with its stock settings.

use std::collections::BTreeSet;
use std::time::Duration;

use maud::{Markup, html};

use super::pages::{self, View};
use crate::forum::conformance::{HOST, PASSWORD};
use crate::forum::http::Method;
use crate::forum::stand_in::{Face, HOST_ID, SECTION, State, Thread, World, bbcode_html, number};
use crate::forum::{Engine, Request, Response};

const FOLDER_SIZE: usize = 50;
const TOKEN_LIFE: i64 = 7200;
const FLOOD: &str = "You cannot make another post so soon after your last.";
const STALE: &str = "The submitted form was invalid. Try submitting again.";

#[derive(Default)]
pub struct Board {
    pub posts_per_page: Option<usize>,
    pub is_switched_off: bool,
    pub wrong_logins: u32,
    sessions: u32,
    /// The host's messages that have got into its inbox, and those that it has deleted since.
    placed: BTreeSet<u64>,
    deleted: BTreeSet<u64>,
}

/// The answer to a form, unless it is a redirect.
type Outcome = Result<Response, View>;

impl Face for Board {
    const ENGINE: Engine = Engine::PhpBb;
    const USUAL_INTERVAL: Duration = Duration::from_secs(15);
    /// The refusal names no time, so only the stock interval can be told exactly.
    const LONGEST_INTERVAL: Duration = Self::USUAL_INTERVAL;

    fn respond(&mut self, world: &mut World, path: &str, request: &Request) -> Response {
        let is_host = request.cookie("phpbb3_sid").is_some();
        let (mode, start) = (request.query("mode").unwrap_or_default(), number(request, "start").unwrap_or(0));
        let missing = || View::notice(404, "The requested topic does not exist.");
        let outcome = match (path, mode.as_str()) {
            ("ucp.php", "login") => self.log_in(world, request),
            _ if self.is_switched_off => Err(View::notice(200, "Back after the upgrade.")),
            ("viewtopic.php", _) if let Some(post) = number(request, "p") => {
                Err(world.note(post).map_or_else(missing, |_| View::default()))
            }
            ("viewtopic.php", _) => Err(world
                .topic(number(request, "t").unwrap())
                .map_or_else(missing, |topic| pages::topic(topic, self.posts_per_page.unwrap_or(10), start).into())),
            ("viewforum.php", _) if number(request, "f") != Some(SECTION) => Err(missing()),
            ("viewforum.php", _) => Err(pages::section(&world.listed(false), start).into()),
            ("" | "index.php", _) => Err(View::default()),
            _ if !is_host => Err(form(world, "login", "", html! {}).into()),
            ("posting.php", "reply") => reply(world, request),
            ("posting.php", "edit") => edit(world, request),
            ("ucp.php", "compose") => compose(world, request),
            ("ucp.php", _) if request.query("i").unwrap() == "groups" => {
                Err(html! { div #cp-main { "Registered users" @if world.is_newcomer { ", Newly registered users" } } }
                    .into())
            }
            ("ucp.php", _) => Err(self.mailbox(world, request).into()),
            _ => Err(missing()),
        };
        outcome.unwrap_or_else(|view| view.served(is_host))
    }

    fn html(source: &str) -> String {
        bbcode_html(source, |name, option| {
            Some(match name {
                "quote" => format!("<blockquote><div><cite>{option} wrote:</cite>"),
                "/quote" => "</div></blockquote>".into(),
                "code" => "<div class=codebox><p>Code: <a>Select all</a></p><pre><code>".into(),
                "/code" => "</code></pre></div>".into(),
                _ => return None,
            })
        })
    }
}

fn form(world: &World, id: &str, error: &str, fields: Markup) -> Markup {
    let now = world.now().as_second();
    html! { form id=(id) method="post" {
        @if !error.is_empty() { p.error { (error) } }
        (fields)
        input type="hidden" name="creation_time" value=(now);
        input type="hidden" name="form_token" value={ "signed-" (now) };
    } }
}

fn has_valid_token(world: &World, request: &Request) -> bool {
    let made: i64 = request.field("creation_time").map_or(0, |time| time.parse().unwrap());
    (1..=TOKEN_LIFE).contains(&(world.now().as_second() - made))
        && request.field("form_token") == Some(format!("signed-{made}"))
}

/// The message, if the form has been sent and is in order.
fn submitted(world: &World, request: &Request, floods: bool, fields: Markup) -> Result<String, View> {
    let message = request.field("message").unwrap_or_default();
    let error = match () {
        () if request.method == Method::GET || request.field("post").is_none() => "",
        () if !has_valid_token(world, request) => STALE,
        () if floods && world.flood().is_some() => FLOOD,
        () if message.is_empty() || message.chars().count() > 60_000 => "Your message has the wrong length.",
        () => return Ok(message),
    };
    Err(form(world, "postform", error, fields).into())
}

fn reply(world: &mut World, request: &Request) -> Outcome {
    let topic = world.topic(number(request, "t").unwrap()).ok_or(View::notice(404, "No such topic."))?;
    if topic.is_closed {
        return Err(View::notice(200, "This topic is locked."));
    }
    let latest = topic.latest().id.to_string();
    let fields = html! { input type="hidden" name="topic_cur_post_id" value=(latest); };
    if request.field("topic_cur_post_id").is_some_and(|seen| seen != latest) {
        return Err(form(world, "postform", "", fields).into());
    }
    let (topic, message) = (topic.id, submitted(world, request, true, fields)?);
    match world.reply(topic, &message) {
        note if note.state == State::Queued => {
            Err(View::notice(200, "It will need to be approved.").leading_to(&format!("viewtopic.php?t={topic}")))
        }
        note => Ok(Response::redirect(&format!("viewtopic.php?p={0}#p{0}", note.id))),
    }
}

fn edit(world: &mut World, request: &Request) -> Outcome {
    let id = number(request, "p").unwrap();
    let (note, is_closed) = world.note(id).ok_or(View::notice(200, "No such post."))?;
    if is_closed || note.author != HOST_ID {
        return Err(View::notice(200, "You cannot edit posts in this forum."));
    }
    world.note(id).unwrap().0.source = submitted(world, request, false, html! {})?;
    Ok(Response::redirect(&format!("viewtopic.php?p={id}#p{id}")))
}

fn compose(world: &mut World, request: &Request) -> Outcome {
    if world.is_newcomer {
        return Err(
            html! { form #viewfolder { p { strong { "You are not authorised to use this feature." } } } }.into()
        );
    }
    let recipient = number(request, "u").filter(|&member| world.takes_messages(member));
    let fields = html! {
        @if let Some(id) = recipient { input type="hidden" name={ "address_list[u][" (id) "]" } value="to"; }
        @if let Some(note) = number(request, "p").map(|id| &world.threads[&id].notes[0]) {
            textarea name="message" { "[quote=" (note.author_name()) " time=" (note.time.as_second()) "]\n…[/quote]" }
        }
    };
    let message = submitted(world, request, true, fields)?;
    let (Some(recipient), Some(subject)) = (recipient, request.field("subject")) else {
        return Err(form(world, "postform", "No recipient or subject.", html! {}).into());
    };
    world.open(HOST_ID, &[HOST_ID, recipient], &subject, &message);
    Err(View::notice(200, "This message has been sent successfully.").leading_to("ucp.php?i=pm&mode=view"))
}

impl Board {
    fn log_in(&mut self, world: &World, request: &Request) -> Outcome {
        let typed = (request.field("username"), request.field("password"));
        let error = match () {
            () if request.method == Method::GET => "",
            () if !has_valid_token(world, request) => STALE,
            () if self.wrong_logins >= 3 => "You now also have to pass the CAPTCHA test.",
            () if typed != (Some(HOST.into()), Some(PASSWORD.into())) => {
                self.wrong_logins += 1;
                "You have specified an incorrect password."
            }
            () => {
                self.sessions += 1;
                return Ok(Response::redirect("index.php").with("set-cookie", format!("phpbb3_sid={}", self.sessions)));
            }
        };
        Err(form(world, "login", error, html! {}).into())
    }

    fn mailbox(&mut self, world: &World, request: &Request) -> Markup {
        if let Some(id) = number(request, "p") {
            return pages::letter(&world.threads[&id].notes[0]);
        }
        let marked: Vec<u64> = request.fields("marked_msg_id[]").map(|id| id.parse().unwrap()).collect();
        if request.field("confirm").is_some() {
            self.deleted.extend(marked);
        } else if request.field("mark_option").as_deref() == Some("delete_marked") {
            return html! { form #confirm { @for id in marked { input type="hidden" name="marked_msg_id[]" value=(id); } } };
        }
        let (mut sent, mut inbox): (Vec<&Thread>, _) =
            world.listed(true).into_iter().partition(|letter| letter.notes[0].author == HOST_ID);
        inbox.retain(|letter| !self.deleted.contains(&letter.id));
        // New messages get in all together or not at all, and an empty folder takes any number.
        let is_empty = inbox.iter().all(|letter| !self.placed.contains(&letter.id));
        if is_empty || inbox.len() <= FOLDER_SIZE {
            self.placed.extend(inbox.iter().map(|letter| letter.id));
        }
        let has_held = inbox.iter().any(|letter| !self.placed.contains(&letter.id));
        inbox.retain(|letter| self.placed.contains(&letter.id));
        let (name, start) = (request.query("folder").unwrap_or_default(), number(request, "start").unwrap_or(0));
        sent.retain(|letter| letter.notes[0].readers.is_empty() == (name == "outbox"));
        sent.truncate(if name == "sentbox" { FOLDER_SIZE } else { usize::MAX });
        pages::folder(if name == "inbox" { &inbox } else { &sent }, start, has_held)
    }
}
