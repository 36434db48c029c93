//! Telling a forum's engine, root and topic from an address that someone pasted.

mod address;
#[cfg(test)]
mod tests;

use scraper::ElementRef;
use url::Url;

pub use address::{Address, Place};

use super::html::css;
use super::http::{Method, Page, Request, Transport, query_number};
use super::punbb::id_in;
use super::{Engine, Result};

const REDIRECT_LIMIT: usize = 8;

/// What only an engine's own pages have. Members' posts cannot forge any of it.
const SIGNS: [(Engine, &str); 7] = [
    (Engine::Discourse, "meta[name=generator][content^=Discourse], #data-discourse-setup"),
    (Engine::XenForo, "html#XF"),
    (Engine::PhpBb, "body#phpbb"),
    (Engine::FlaskBb, ".flaskbb-header, .flaskbb-footer, #flaskbb"),
    (Engine::MybbRu, "#pun_wrap, #pun.punbb"),
    (Engine::PunBb, "#brd-wrap, #brd-main"),
    (Engine::FluxBb, "#brdheader, #brdmain"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Detected {
    /// After redirects, so with the scheme and host that the forum prefers.
    pub address: Address,
    pub engine: Option<Engine>,
}

impl Detected {
    /// What can be told without asking the forum.
    pub fn offline(address: Address) -> Self {
        let engine = if let [only] = address.engines { Some(*only) } else { None };
        Detected { address, engine }
    }
}

/// Looks at the page as a guest. Even a login page or a refusal shows the engine.
pub fn detect(url: &Url, mut address: Address, transport: &mut dyn Transport) -> Result<Detected> {
    let mut page = get(url.clone(), transport)?;
    for _ in 0..REDIRECT_LIMIT {
        let Some(target) = page.location.clone() else { break };
        match Address::parse(&target) {
            Some(moved) => address = moved,
            // Another site's login page says nothing about this forum.
            None if target.origin() != address.root.origin() => break,
            None => {}
        }
        page = get(target, transport)?;
    }
    let Ok(html) = page.html() else { return Ok(Detected::offline(address)) };
    if address.place == Place::Post {
        address.place = topic_on(&page, html).map_or(Place::Post, Place::Topic);
    }
    Ok(match engine_of(&page) {
        Some(engine) => Detected { address, engine: Some(engine) },
        None => Detected::offline(address),
    })
}

/// The engine that made a page, if the page shows it.
pub fn engine_of(page: &Page) -> Option<Engine> {
    let html = page.html().ok()?;
    let shows = |sign: &str| css(sign).matches(&html) || html.select(&css(sign)).next().is_some();
    SIGNS.iter().find(|(_, sign)| shows(sign)).map(|&(engine, _)| engine)
}

fn get(mut url: Url, transport: &mut dyn Transport) -> Result<Page> {
    url.set_fragment(None);
    let _ = (url.set_username(""), url.set_password(None));
    let request = Request { method: Method::GET, url, headers: Vec::new(), body: Vec::new() };
    let response = transport.send(&request)?;
    Ok(Page::new(request.url, &response))
}

/// From the page's own address or its feed's.
fn topic_on(page: &Page, html: ElementRef<'_>) -> Option<u64> {
    html.select(&css("head link[rel=canonical], head link[rel=alternate]")).find_map(|link| {
        let url = page.url.join(link.attr("href")?).ok()?;
        match Address::parse(&url).map(|address| address.place) {
            Some(Place::Topic(topic)) => Some(topic),
            _ if url.path().contains("feed") => id_in(url.path(), "topic"),
            _ => query_number(url.as_str(), "tid"),
        }
    })
}
