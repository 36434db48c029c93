//! The Atom feed of a topic's latest posts, or of the latest topics.

use maud::{Markup, PreEscaped, html};

use super::routes::{Visit, post_link};
use super::state::Entry;
use crate::forum::Response;

pub fn respond(visit: &Visit<'_>) -> Response {
    let state = &*visit.state;
    let size = visit.number("show").ok().filter(|size| (1..=50).contains(size)).unwrap_or(15) as usize;
    let absolute = |link: &str| visit.request.url.join(link).map(String::from).unwrap_or_default();
    let root = absolute(".");
    let entry = |link: String, post: &Entry| {
        html! {
            entry {
                link rel="alternate" href={ (root) (link) } {}
                content type="html" { (post.text.html) }
                author { name { (state.name(post.author)) } uri { (root) "profile.php?id=" (post.author) } }
                updated { (post.time) }
            }
        }
    };
    let entries: Vec<Markup> = match visit.number("tid").map(|topic| state.topics.get(&topic)) {
        Ok(Some(topic)) => topic.posts.iter().rev().take(size).map(|post| entry(post_link(post.id), post)).collect(),
        Ok(None) if visit.member.is_none() => return Response::html(401, state.labels.missing),
        Ok(None) => return Response::html(200, state.labels.missing),
        Err(_) => (state.topics.iter().rev().take(size))
            .map(|(id, topic)| entry(format!("viewtopic.php?id={id}&action=new"), &topic.posts[0]))
            .collect(),
    };
    let feed = html! {
        (PreEscaped(r#"<?xml version="1.0" encoding="utf-8"?>"#))
        feed xmlns="http://www.w3.org/2005/Atom" { title { (state.labels.board) } @for entry in entries { (entry) } }
    };
    Response::new(200, "application/atom+xml; charset=utf-8", feed.into_string())
}
