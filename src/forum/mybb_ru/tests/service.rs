//! A stand-in for mybb.ru: its API as documented, and PunBB's forms in windows-1251.

use std::time::Duration;

use encoding_rs::WINDOWS_1251;
use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use crate::forum::conformance::{HOST, PASSWORD};
use crate::forum::http::Method;
use crate::forum::stand_in::{Face, HOST_ID, Note, SECTION, State, Thread, World, bbcode_html, name_of, number};
use crate::forum::{Engine, Request, Response};

#[derive(Default)]
pub struct Service {
    /// Whether forms need a field that only the page's script adds.
    pub needs_script: bool,
    sessions: u32,
}

/// A redirect, or a page's content.
type Outcome = Result<Response, Markup>;

impl Face for Service {
    const ENGINE: Engine = Engine::MybbRu;
    const USUAL_INTERVAL: Duration = Duration::from_secs(30);

    fn respond(&mut self, world: &mut World, path: &str, request: &Request) -> Response {
        let is_host = request.cookie("mybb_ru").is_some();
        if path == "api.php" {
            let body = api(world, request, is_host).map_or_else(
                || json!({"error": {"message": "Access denied"}}),
                |response| json!({"response": response}),
            );
            return Response::new(200, "application/json; charset=utf-8", body.to_string());
        }
        self.page(world, path, request, is_host).unwrap_or_else(|content| {
            let page = html! { html {
                head {
                    meta http-equiv="Content-Type" content="text/html; charset=windows-1251";
                    script { (PreEscaped(format!("var UserID = {};", if is_host { HOST_ID } else { 1 }))) }
                }
                body { div #pun_wrap { div #pun-main { (content) } } }
            } };
            Response::new(200, "text/html", WINDOWS_1251.encode(&page.into_string()).0)
        })
    }

    fn html(source: &str) -> String {
        let html = bbcode_html(source, |name, option| {
            Some(match name {
                "quote" => format!("<div class='quote-box answer-box'><cite>{option} написал(а):</cite><blockquote>"),
                "/quote" => "</blockquote></div>".into(),
                "code" => "<div class=code-box><strong>Код:</strong><pre>".into(),
                "/code" => "</pre></div>".into(),
                "table" | "/table" | "tr" | "/tr" | "td" | "/td" => format!("<{name}>"),
                _ => return None,
            })
        });
        // Numeric references get through, which is how the service shows other alphabets.
        html.replace("&amp;#", "&#")
    }
}

/// A field of a form, taken for windows-1251 whatever it is in.
fn field(request: &Request, name: &str) -> Option<String> {
    let body = String::from_utf8_lossy(&request.body).replace('+', " ");
    let value = body.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
    Some(WINDOWS_1251.decode(&percent_encoding::percent_decode_str(value).collect::<Vec<_>>()).0.into_owned())
}

fn notice(text: &str) -> Markup {
    html! { div.info { div.container { (text) } } }
}

impl Service {
    fn page(&mut self, world: &mut World, path: &str, request: &Request, is_host: bool) -> Outcome {
        let (id, stale) = (number(request, "id"), || notice("Ссылка, по которой Вы пришли, неверная или устаревшая."));
        let posted = |id| Ok(Response::redirect(&format!("viewtopic.php?pid={id}#p{id}")));
        match path {
            "login.php" if request.method == Method::GET => Err(
                html! { form action="login.php?action=in" { input name="req_username"; input name="req_password"; } },
            ),
            "login.php" => {
                if (field(request, "req_username"), field(request, "req_password"))
                    != (Some(HOST.into()), Some(PASSWORD.into()))
                {
                    return Err(notice("Неверное имя и/или пароль."));
                }
                self.sessions += 1;
                Ok(Response::redirect("index.php").with("set-cookie", format!("mybb_ru={}", self.sessions)))
            }
            "" | "index.php" => Err(html! {}),
            "viewtopic.php" if id.and_then(|id| world.topic(id)).is_some() => Err(html! {}),
            "viewtopic.php" if number(request, "pid").and_then(|id| world.note(id)).is_some() => Err(html! {}),
            "viewforum.php" if id == Some(SECTION) => Err(html! {}),
            _ if !is_host => Err(stale()),
            "post.php" => {
                let topic =
                    world.topic(number(request, "tid").unwrap()).filter(|it| !it.is_closed).ok_or_else(stale)?.id;
                let text = self.submitted(world, request, None)?;
                posted(world.add(topic, HOST_ID, &text).id)
            }
            "edit.php" => {
                let id = id.unwrap();
                world.note(id).filter(|(note, is_closed)| note.author == HOST_ID && !is_closed).ok_or_else(stale)?;
                world.note(id).unwrap().0.source = self.submitted(world, request, None)?;
                posted(id)
            }
            "messages.php" => {
                let recipient = number(request, "uid").filter(|&id| world.takes_messages(id));
                let text = self.submitted(world, request, recipient.and_then(name_of))?;
                world.open(HOST_ID, &[HOST_ID, recipient.unwrap()], &field(request, "req_subject").unwrap(), &text);
                Ok(Response::redirect("messages.php"))
            }
            _ => Err(stale()),
        }
    }

    /// The message, if the form has been sent and is in order.
    fn submitted(&self, world: &World, request: &Request, recipient: Option<&str>) -> Result<String, Markup> {
        let error = match world.flood().filter(|_| !request.url.path().ends_with("edit.php")) {
            _ if request.method == Method::GET => None,
            _ if field(request, "form_sent").is_none() || request.header("referer").is_none() => {
                Some("Неверный запрос.".into())
            }
            _ if self.needs_script => Some("Ошибка: S1".into()),
            Some(_) => Some(format!("Между сообщениями должно пройти {} секунд.", world.interval.as_secs())),
            None => return Ok(field(request, "req_message").unwrap()),
        };
        Err(html! {
            @if let Some(error) = error { div #post-errors { ul { li { (error) } } } }
            form #post {
                input type="hidden" name="form_sent" value="1";
                input name="req_username" value=[recipient];
                textarea #main-reply name="req_message" {}
                input type="submit" name="submit" value="Отправить";
            }
        })
    }
}

fn api(world: &World, request: &Request, is_host: bool) -> Option<Value> {
    let letters = || is_host.then(|| world.listed(true));
    let rows: Vec<_> = match request.query("method")?.as_str() {
        "users.get" => return Some(json!({"users": [{"username": name_of(number(request, "user_id")?)}]})),
        "post.get" => {
            let notes = world.topic(number(request, "topic_id")?).map(Thread::shown).unwrap_or_default();
            notes.into_iter().rev().filter(|it| it.state == State::Visible).map(|it| entry(it, it.author)).collect()
        }
        "topic.get" if number(request, "forum_id")? != SECTION => Vec::new(),
        "topic.get" => {
            let topic =
                |it: &Thread| json!({"id": it.id.to_string(), "num_replies": (it.shown().len() - 1).to_string()});
            world.listed(false).into_iter().map(topic).collect()
        }
        "message.get" => {
            let member = number(request, "user_id")?;
            letters()?.into_iter().filter(|it| it.other() == member).map(letter).collect()
        }
        "message.getRecent" => {
            let mut seen = std::collections::HashSet::new();
            letters()?.into_iter().filter(|it| seen.insert(it.other())).map(letter).collect()
        }
        _ => return None,
    };
    let (skip, limit) = (number(request, "skip").unwrap_or(0), number(request, "limit")?.min(100));
    Some(rows.into_iter().skip(skip as usize).take(limit as usize).collect())
}

fn entry(note: &Note, member: u64) -> Value {
    json!({
        "id": note.id.to_string(), "user_id": member.to_string(), "username": name_of(member),
        "message": Service::html(&note.source), "posted": note.time.as_second().to_string(),
    })
}

fn letter(thread: &Thread) -> Value {
    let mut letter = entry(&thread.notes[0], thread.other());
    letter["subject"] = json!(thread.title);
    letter["status"] = json!(if thread.notes[0].author == HOST_ID { "1" } else { "0" });
    letter
}
