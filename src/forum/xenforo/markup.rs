//! XenForo's BBCode, both ways. Its API documents a post's BBCode but not the HTML, so the BBCode
//! is what gets read.

use std::sync::LazyLock;

use maud::html;
use scraper::{ElementRef, Selector};

use crate::forum::html::{Prose, Words, css, parse_fragment};
use crate::forum::render::BbCode;
use crate::post::PostId;

const LONGEST_TAG: usize = 2000;

static QUOTE: LazyLock<Selector> = LazyLock::new(|| css("blockquote"));
static SPOILER: LazyLock<Selector> = LazyLock::new(|| css("section"));

pub const BBCODE: BbCode = BbCode {
    tables: true,
    mention: |name, account| {
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || " _.-".contains(c));
        (is_plain && !account.is_empty()).then(|| format!("@{name}"))
    },
    // Plain text is safe from mentions, smilies and automatic links too.
    escape: |text| match text.contains(|c: char| c.is_ascii_punctuation() && !",.!?".contains(c)) {
        true => format!("[PLAIN]{}[/PLAIN]", BbCode::widen_brackets(text)),
        false => text.to_owned(),
    },
};

enum Meaning {
    /// Stands for an HTML element.
    Element(&'static str),
    /// Only changes how words look, or sets them apart by this HTML.
    Style(&'static str),
    /// Holds no tags, and its text is in this HTML element.
    Verbatim(&'static str),
}

fn meaning(name: &str) -> Option<Meaning> {
    Some(match name {
        "quote" => Meaning::Element("blockquote"),
        "spoiler" | "hide" => Meaning::Element("section"),
        "ispoiler" | "s" => Meaning::Element("s"),
        "b" => Meaning::Element("b"),
        "plain" => Meaning::Verbatim("span"),
        "code" | "php" | "html" => Meaning::Verbatim("pre"),
        "icode" | "img" | "media" | "attach" => Meaning::Verbatim("code"),
        "i" | "u" | "color" | "size" | "font" | "url" | "email" | "user" | "sub" | "sup" => Meaning::Style(""),
        "td" | "th" => Meaning::Style(" "),
        "left" | "center" | "right" | "justify" | "indent" | "heading" | "hr" => Meaning::Style("<br>"),
        "list" | "*" | "table" | "tr" => Meaning::Style("<br>"),
        _ => return None,
    })
}

pub fn read(bbcode: &str) -> Words {
    let prose = Prose { quote: &QUOTE, not_words: &SPOILER, source, smiley: |_| None };
    prose.read(parse_fragment(&to_html(bbcode)).root_element())
}

/// From `Name, post: 1, member: 2`.
fn source(quote: ElementRef<'_>) -> (Option<String>, Option<PostId>) {
    let mut parts = quote.attr("title").unwrap_or_default().split(',').map(str::trim);
    let author = parts.next().filter(|name| !name.is_empty()).map(str::to_owned);
    (author, parts.find_map(|part| part.strip_prefix("post:")?.trim().parse().ok()))
}

fn to_html(mut rest: &str) -> String {
    let text = |text: &str| html!((text)).into_string().replace('\n', "<br>");
    let mut written = String::new();
    while let Some(at) = rest.find('[') {
        written.push_str(&text(&rest[..at]));
        rest = &rest[at + 1..];
        let Some((tag, after)) = Tag::starting(rest) else {
            written.push('[');
            continue;
        };
        rest = after;
        match (tag.meaning, tag.closes) {
            (Meaning::Style(gap), _) => written.push_str(gap),
            (Meaning::Element(name), true) => written.push_str(&format!("</{name}>")),
            (Meaning::Element(name), false) => written.push_str(&format!("<{name} title=\"{}\">", text(tag.option))),
            (Meaning::Verbatim(_), true) => {}
            (Meaning::Verbatim(name), false) => {
                let end = format!("[/{}]", tag.name);
                let ends_here =
                    |&at: &usize| rest.get(at..at + end.len()).is_some_and(|it| it.eq_ignore_ascii_case(&end));
                let at = rest.match_indices("[/").map(|(at, _)| at).find(ends_here).unwrap_or(rest.len());
                written.push_str(&format!("<{name}>{}</{name}>", text(&rest[..at])));
                rest = rest.get(at + end.len()..).unwrap_or_default();
            }
        }
    }
    written + &text(rest)
}

struct Tag<'a> {
    name: String,
    meaning: Meaning,
    option: &'a str,
    closes: bool,
}

impl<'a> Tag<'a> {
    /// The known tag whose opening bracket came just before `text`, and what follows it.
    fn starting(text: &'a str) -> Option<(Self, &'a str)> {
        let (closes, text) = text.strip_prefix('/').map_or((false, text), |text| (true, text));
        let (name, tail) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic() && c != '*')?);
        let name = name.to_ascii_lowercase();
        let meaning = meaning(&name)?;
        let near = &tail[..tail.floor_char_boundary(LONGEST_TAG)];
        // A quoted option may hold brackets, as names do.
        let quoted_end = near.strip_prefix("=\"").and_then(|inside| inside.find("\"]")).map(|at| at + 3);
        let end = quoted_end.or_else(|| near.find(']')).filter(|_| near.starts_with([']', '=', ' ']))?;
        let option = near[..end].trim_start_matches('=').trim_matches('"');
        Some((Tag { name, meaning, option, closes }, &tail[end + 1..]))
    }
}
