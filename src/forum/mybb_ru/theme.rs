//! What a page or a post's HTML says. Nothing here makes a request.

use std::sync::LazyLock;

use scraper::{ElementRef, Selector};

use super::api::{Entry, GUEST};
use crate::forum::html::{Prose, Selectors, css, parse_fragment, text_of};
use crate::forum::http::{Page, brief};
use crate::forum::{Result, Settings};
use crate::post::{Post, PostId};

const STOCK: &[(&str, &str)] = &[
    ("login_form", "input[name=req_password]"),
    ("message_form", "textarea[name=req_message]"),
    ("errors", "#post-errors li, #posterror li"),
    ("notice", "#pun-main > .info .container, #pun-message .container"),
    ("quote", ".quote-box:not(.hide-box, .spoiler-box)"),
    ("not_words", "cite, .post-sig, .lastedit, .code-box, .hide-box, .spoiler-box, .html-post-box"),
];

static HEAD_SCRIPTS: LazyLock<Selector> = LazyLock::new(|| css("head script"));

pub struct Theme {
    pub find: Selectors,
}

impl Theme {
    pub fn new(settings: &Settings) -> Result<Self> {
        Ok(Theme { find: Selectors::new(STOCK, &settings.selectors)? })
    }

    /// The account that the page was shown to, from `UserID = 2` in its head. `None` for a guest.
    pub fn visitor(&self, page: &Page) -> Result<Option<u64>> {
        let assigned = |rest: &str| {
            let value = rest.trim_start().strip_prefix('=')?.trim_start_matches([' ', '\'', '"']);
            value.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u64>().ok()
        };
        let mut scripts = page.html()?.select(&HEAD_SCRIPTS).flat_map(|script| script.text());
        Ok(scripts.find_map(|script| script.split("UserID").skip(1).find_map(assigned)).filter(|&id| id > GUEST))
    }

    /// Why a form came back, or what the page shows instead of one.
    pub fn complaint(&self, page: &Page) -> Result<Option<String>> {
        let root = page.html()?;
        Ok(self.find.text("errors", root).or_else(|| self.find.text("notice", root)).map(|text| brief(&text)))
    }

    /// `None` if its time is out of range.
    pub fn post(&self, entry: &Entry) -> Option<Post> {
        let prose = Prose { quote: &self.find["quote"], not_words: &self.find["not_words"], source, smiley: |_| None };
        let words = prose.read(parse_fragment(&entry.message).root_element());
        Some(words.into_post(entry.id.0, entry.author(), entry.time()?))
    }
}

/// The caption is "NAME написал(а):", with "#p12," before the name if the post is known.
fn source(quote: ElementRef<'_>) -> (Option<String>, Option<PostId>) {
    let Some(caption) = quote.child_elements().find(|child| child.value().name() == "cite").map(text_of) else {
        return (None, None);
    };
    let (post, rest) = caption.strip_prefix("#p").and_then(|rest| rest.split_once(',')).unwrap_or(("", &caption));
    (rest.rsplit_once(' ').map(|(name, _)| name.to_owned()), post.parse().ok())
}
