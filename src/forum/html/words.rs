//! A post's own words and its quotes, from its HTML.

use jiff::Timestamp;
use scraper::node::Element;
use scraper::{ElementRef, Node, Selector};

use crate::post::{Member, Post, PostId, Quote};

/// Anything nested deeper in a post is not read. This also bounds the recursion.
const DEEPEST: usize = 50;
const MOST_QUOTES: usize = 100;
/// Markdown turns a lone `+` or `-` into an empty list, and the page does not say which it was.
pub const LONE_BULLET: &str = "•";

/// How an engine marks up a post. Code, struck-out text, `details` and scripts are left out on
/// every engine.
pub struct Prose<'a> {
    pub quote: &'a Selector,
    /// Signatures, edit footers, spoilers, code boxes and the captions of quotes.
    pub not_words: &'a Selector,
    /// The author and the post that a quote names.
    pub source: fn(ElementRef<'_>) -> (Option<String>, Option<PostId>),
    /// What was typed to get this image, if it is a smiley or an emoji.
    pub smiley: fn(&Element) -> Option<&str>,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Words {
    pub own: String,
    pub quotes: Vec<Quote>,
}

impl Words {
    pub fn into_post(self, id: PostId, author: Member, time: Timestamp) -> Post {
        Post { id, author, time, words: self.own, quotes: self.quotes }
    }
}

impl Prose<'_> {
    pub fn read(&self, body: ElementRef<'_>) -> Words {
        let mut quoted = Vec::new();
        let own = self.own_words(body, &mut quoted);
        let quote = |element| {
            let (author, post) = (self.source)(element);
            Quote { author, post, words: self.own_words(element, &mut Vec::new()) }
        };
        Words { own, quotes: quoted.into_iter().take(MOST_QUOTES).map(quote).collect() }
    }

    fn own_words<'a>(&self, body: ElementRef<'a>, quoted: &mut Vec<ElementRef<'a>>) -> String {
        let mut lines = Lines::default();
        self.walk(body, 0, false, &mut lines, quoted);
        lines.finish()
    }

    fn walk<'a>(
        &self,
        parent: ElementRef<'a>,
        depth: usize,
        bold: bool,
        lines: &mut Lines,
        quoted: &mut Vec<ElementRef<'a>>,
    ) {
        for node in parent.children() {
            if let Node::Text(text) = node.value() {
                lines.write(text, bold);
            }
            let Some(child) = ElementRef::wrap(node).filter(|_| depth < DEEPEST) else { continue };
            let element = child.value();
            let is_quote = self.quote.matches(&child);
            let gap = if is_quote { Gap::Line } else { gap_around(element) };
            lines.part(gap);
            if is_quote {
                quoted.push(child);
            } else if is_never_words(element) || self.not_words.matches(&child) {
                lines.part(Gap::Space);
            } else if element.name() == "li" && !child.has_children() {
                // So too a lone «2.», which answers a question.
                let is_numbered = parent.value().name() == "ol";
                lines.write(if is_numbered { parent.attr("start").unwrap_or("1") } else { LONE_BULLET }, bold);
            } else if element.name() == "img" {
                lines.write((self.smiley)(element).unwrap_or(" "), bold);
            } else {
                self.walk(child, depth + 1, bold || is_bold(element), lines, quoted);
            }
            lines.part(gap);
        }
    }
}

fn has_style(element: &Element, declaration: &str) -> bool {
    element.attr("style").is_some_and(|style| style.replace(' ', "").to_ascii_lowercase().contains(declaration))
}

fn is_bold(element: &Element) -> bool {
    matches!(element.name(), "strong" | "b") || has_style(element, "font-weight:bold")
}

fn is_never_words(element: &Element) -> bool {
    let name = element.name();
    matches!(name, "pre" | "code" | "del" | "s" | "strike" | "details")
        || matches!(name, "script" | "style" | "noscript" | "template" | "iframe" | "svg" | "textarea" | "button")
        || has_style(element, "line-through")
        || has_style(element, "display:none")
}

fn gap_around(element: &Element) -> Gap {
    match element.name() {
        "br" | "hr" | "p" | "div" | "pre" | "blockquote" | "aside" | "details" | "section" | "center" => Gap::Line,
        "ul" | "ol" | "li" | "dl" | "dt" | "dd" | "table" | "tr" => Gap::Line,
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Gap::Line,
        "td" | "th" => Gap::Space,
        _ => Gap::None,
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    None,
    Space,
    Line,
}

/// Gaps are written only when a word follows, so no line is empty and no bold ends in a space.
#[derive(Default)]
struct Lines {
    text: String,
    gap: Gap,
    in_bold: bool,
}

impl Lines {
    fn part(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    fn write(&mut self, text: &str, bold: bool) {
        for character in text.chars() {
            match character {
                // Invisible, and what escaping leaves behind.
                '\u{2060}' | '\u{200B}' | '\u{FEFF}' => {}
                _ if character.is_whitespace() || character.is_control() => self.part(Gap::Space),
                _ => self.push(character, bold),
            }
        }
    }

    fn push(&mut self, character: char, bold: bool) {
        let gap = std::mem::take(&mut self.gap);
        if !bold || gap == Gap::Line {
            self.set_bold(false);
        }
        match gap {
            Gap::Space if !self.text.is_empty() => self.text.push(' '),
            Gap::Line if !self.text.is_empty() => self.text.push('\n'),
            _ => {}
        }
        self.set_bold(bold);
        self.text.push(character);
    }

    fn set_bold(&mut self, bold: bool) {
        if std::mem::replace(&mut self.in_bold, bold) != bold {
            self.text.push_str("**");
        }
    }

    fn finish(mut self) -> String {
        self.set_bold(false);
        self.text
    }
}
