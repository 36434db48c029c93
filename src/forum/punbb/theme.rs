//! Where things are in the stock themes.

use scraper::ElementRef;
use scraper::node::Element;

use crate::forum::html::{Prose, Selectors, text_of};
use crate::forum::{Engine, Result, Settings};
use crate::post::PostId;

const FAMILY: &[(&str, &str)] = &[
    ("profile_link", "#navprofile a"),
    ("login_form", "input[name=req_password]"),
    ("message_form", "textarea[name=req_message]"),
    ("errors", "ul.error-list li"),
    ("quote", "div.quotebox"),
    ("not_words", "cite, div.codebox, .sig-content, p.postedit, .bbs, .spoiler, .spoilerbox, .hidebox"),
];

const PUNBB: &[(&str, &str)] = &[
    ("logged_in_name", "#welcome strong"),
    ("notice", ".main-message p"),
    ("paging", "p.paging"),
    ("post", "div.post"),
    ("post_author", ".post-byline a, .post-byline strong"),
    ("post_link", ".posthead a.permalink"),
    ("post_body", ".entry-content"),
    ("topic_row", "div.main-item"),
    ("topic_link", ".item-subject h3 a"),
    ("topic_replies", ".info-replies strong"),
    ("topic_last_post", ".info-lastpost a"),
    ("topic_last_author", ".info-lastpost cite"),
    ("topic_pinned", ".sticky"),
    ("topic_absent", ".moved, .empty"),
    ("mailbox", ".main-menu a[href*=outbox]"),
    ("mail_row", "table.pun_pm_list tbody tr"),
    ("mail_checkbox", "input[name='pm_delete[]']"),
    ("mail_member", ".td3 a"),
    ("mail_link", ".td4 a"),
    ("mail_time", ".td5"),
    ("mail_body", ".entry-content"),
];

const FLUXBB: &[(&str, &str)] = &[
    ("logged_in_name", "#brdwelcome strong"),
    ("notice", "#msg p"),
    ("paging", "p.pagelink"),
    ("post", "div.blockpost"),
    ("post_author", ".postleft dt a, .postleft dt strong:not(:has(a))"),
    ("post_link", "h2 a"),
    ("post_body", ".postmsg"),
    ("topic_row", "#vf tbody tr"),
    ("topic_link", ".tcl a"),
    ("topic_replies", ".tc2"),
    ("topic_last_post", ".tcr a"),
    ("topic_last_author", ".tcr .byuser"),
    ("topic_pinned", ".isticky"),
    ("topic_absent", ".imoved, .inone"),
];

const SMILEYS: [(&str, &str); 12] = [
    ("smile", ":)"),
    ("neutral", ":|"),
    ("sad", ":("),
    ("big_smile", ":D"),
    ("yikes", ":o"),
    ("wink", ";)"),
    ("hmm", ":/"),
    ("tongue", ":P"),
    ("lol", ":lol:"),
    ("mad", ":mad:"),
    ("roll", ":rolleyes:"),
    ("cool", ":cool:"),
];

pub struct Theme {
    pub find: Selectors,
}

impl Theme {
    pub fn new(settings: &Settings) -> Result<Self> {
        let own = if settings.engine == Engine::FluxBb { FLUXBB } else { PUNBB };
        Ok(Theme { find: Selectors::new(&[FAMILY, own].concat(), &settings.selectors)? })
    }

    pub fn prose(&self) -> Prose<'_> {
        Prose { quote: &self.find["quote"], not_words: &self.find["not_words"], source, smiley }
    }
}

/// The caption is "NAME wrote:", with one word for "wrote" in every language pack seen.
fn source(quote: ElementRef<'_>) -> (Option<String>, Option<PostId>) {
    let caption = quote.child_elements().find(|child| child.value().name() == "cite").map(text_of);
    (caption.and_then(|caption| Some(caption.rsplit_once(' ')?.0.to_owned())), None)
}

fn smiley(image: &Element) -> Option<&str> {
    let name = image.attr("alt").filter(|_| image.attr("src").is_some_and(|src| src.contains("/smilies/")))?;
    SMILEYS.iter().find(|(known, _)| *known == name).map(|(_, typed)| *typed)
}
