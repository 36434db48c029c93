//! The Atom feed: the only place where these engines give a time with its zone.

use roxmltree::Node;

use super::extract::{id_in, post_in};
use super::theme::Theme;
use crate::forum::Result;
use crate::forum::html::parse_fragment;
use crate::forum::http::Page;
use crate::post::{Member, Post, TopicId};

/// The posts of a topic's feed, newest first, or `None` if the page is no feed.
pub fn posts(page: &Page, theme: &Theme) -> Result<Option<Vec<Post>>> {
    entries(page, |entry| {
        let author = child(entry, "author")?;
        let account = text(author, "uri").and_then(|link| id_in(link, "user")).map(|id| id.to_string());
        let name = text(author, "name")?.replace("]]&gt;", "]]>").split_whitespace().collect::<Vec<_>>().join(" ");
        let body = parse_fragment(text(entry, "content")?);
        Some(theme.prose().read(body.root_element()).into_post(
            post_in(link(entry)?)?,
            Member::new(account.unwrap_or_default(), name),
            text(entry, "updated")?.trim().parse().ok()?,
        ))
    })
}

/// The topics in the feed of the whole board.
pub fn topics(page: &Page) -> Result<Option<Vec<TopicId>>> {
    entries(page, |entry| id_in(link(entry)?, "topic"))
}

fn entries<T>(page: &Page, read: impl Fn(Node<'_, '_>) -> Option<T>) -> Result<Option<Vec<T>>> {
    // PHP may print warnings on either side.
    let Some(start) = page.text.find("<feed") else { return Ok(None) };
    let end = page.text[start..].rfind("</feed>").ok_or_else(|| page.cut_off())?;
    // XML forbids these characters, but the engines let a post hold them.
    let is_forbidden = |c| matches!(c, '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}');
    let xml = page.text[start..start + end + "</feed>".len()].replace(is_forbidden, " ");
    let options = roxmltree::ParsingOptions { nodes_limit: 3000, ..Default::default() };
    let feed = roxmltree::Document::parse_with_options(&xml, options)
        .map_err(|error| page.unreadable(&format!("the feed is malformed at {}", error.pos())))?;
    let entries = feed.root_element().children().filter(|node| node.has_tag_name("entry"));
    let entries = entries.map(read).collect::<Option<_>>();
    entries.map(Some).ok_or_else(|| page.unreadable("an entry of the feed lacks its link, author, time or text"))
}

fn child<'a, 'x>(parent: Node<'a, 'x>, name: &str) -> Option<Node<'a, 'x>> {
    parent.children().find(|node| node.has_tag_name(name))
}

fn text<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    child(parent, name).map(|node| node.text().unwrap_or_default())
}

fn link<'a>(entry: Node<'a, '_>) -> Option<&'a str> {
    child(entry, "link")?.attribute("href")
}
