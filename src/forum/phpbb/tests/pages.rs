//! Pages with the elements and classes of prosilver that an adapter can rely on.

use maud::{Markup, PreEscaped, html};

use super::Board;
use crate::forum::Response;
use crate::forum::stand_in::{Face, HOST_ID, Note, State, Thread, name_of};

#[derive(Default)]
pub struct View {
    pub status: Option<u16>,
    pub refresh: Option<String>,
    pub body: Markup,
}

impl From<Markup> for View {
    fn from(body: Markup) -> Self {
        View { body, ..View::default() }
    }
}

impl View {
    pub fn notice(status: u16, text: &str) -> Self {
        View { status: Some(status), refresh: None, body: html! { div #message { h2 { "Information" } p { (text) } } } }
    }

    pub fn leading_to(self, address: &str) -> Self {
        View { refresh: Some(format!("3; url={address}")), ..self }
    }

    pub fn served(self, is_host: bool) -> Response {
        let page = html! { html lang="en-gb" {
            head { @if let Some(refresh) = self.refresh { meta http-equiv="refresh" content=(refresh); } }
            body #phpbb {
                @if is_host { li #username_logged_in {
                    span.username { (name_of(HOST_ID).unwrap()) }
                    a href={ "./memberlist.php?mode=viewprofile&u=" (HOST_ID) } {}
                    a href="./ucp.php?mode=logout&sid=1" {}
                } }
                (self.body)
            }
        } };
        Response::html(self.status.unwrap_or(200), page.into_string())
    }
}

/// The rows from `start` on, or the last page if that is past the end, and the links to the others.
pub fn paged<T>(rows: &[T], size: usize, start: u64) -> (&[T], Markup) {
    let last = rows.len().saturating_sub(1) / size;
    let start = if start as usize >= rows.len() { last * size } else { start as usize };
    let links = html! { div.pagination { @if last > 0 { ul { @for page in 0..=last {
        @if page == start / size { li.active { span { (page + 1) } } }
        @else { li { a href={ "./page?x=1" @if page > 0 { "&start=" (page * size) } } { (page + 1) } } }
    } } } } };
    (&rows[start..rows.len().min(start + size)], links)
}

fn username(id: u64) -> Markup {
    html! { a.username href={ "./memberlist.php?mode=viewprofile&u=" (id) } { (name_of(id).unwrap()) } }
}

pub fn topic(thread: &Thread, size: usize, start: u64) -> Markup {
    let shown = thread.shown();
    let (notes, links) = paged(&shown, size, start);
    html! {
        div.action-bar { a href="./posting.php?mode=reply" { @if thread.is_closed { i.fa-lock {} } } (links) }
        @for note in notes { div.post id={ "p" (note.id) } {
            dl.postprofile { dt { (username(note.author)) } }
            p.author { time datetime=(note.time.strftime("%FT%T+00:00")) { "just now" } }
            @if note.state == State::Queued { p.post-notice.unapproved { "This post is not visible to others." } }
            div.content { (PreEscaped(Board::html(&note.source))) }
            div.notice { "Last edited by somebody" }
            div.signature { "Беру доход" }
        } }
    }
}

pub fn section(threads: &[&Thread], start: u64) -> Markup {
    let (threads, links) = paged(threads, 25, start);
    html! { div.action-bar.bar-top { (links) } ul.topiclist.topics { @for thread in threads { li.row { dl {
        dt { a.topictitle href={ "./viewtopic.php?t=" (thread.id) } { (thread.title) } }
        dd.posts { (thread.shown().len()) }
        dd.lastpost { a href={ "./viewtopic.php?p=" (thread.latest().id) "#p" (thread.latest().id) } {} }
    } } } } }
}

pub fn folder(letters: &[&Thread], start: u64, has_held: bool) -> Markup {
    // The query sorts by the second alone, and the later half of the pages is fetched backwards.
    let mut letters = letters.to_vec();
    let is_backwards = start as usize > letters.len() / 2;
    letters.sort_by_key(|it| (-it.notes[0].time.as_second(), if is_backwards { !it.id } else { it.id }));
    let (letters, links) = paged(&letters, 25, start);
    html! { form #viewfolder action="./ucp.php?i=pm&mode=view&action=view_folder&f=0" {
        div.action-bar { (links) }
        @if has_held { a href="./ucp.php?i=pm&folder=0&release=1" {} }
        ul.pmlist { @for letter in letters { li.row {
            a.topictitle href={ "./ucp.php?i=pm&mode=view&f=0&p=" (letter.id) } { (letter.title) }
            (username(letter.other()))
            input type="checkbox" name="marked_msg_id[]" value=(letter.id);
        } } }
    } }
}

pub fn letter(note: &Note) -> Markup {
    html! { div.post.pm id={ "post-" (note.id) } {
        p.author { strong { "Sent:" } " " (note.time.strftime("%a %b %d, %Y %-I:%M %P")) br; (username(note.author)) }
        div.content { (PreEscaped(Board::html(&note.source))) }
    } }
}
