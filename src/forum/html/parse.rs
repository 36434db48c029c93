//! Parsing with limits on nesting and on the number of tags.
//!
//! An HTML parser looks through all open elements at most tags, so one deeply nested post would
//! take quadratic time. Tags past the limit are dropped before it sees them; their text stays at
//! the limit, far deeper than own words are read.

use std::cell::RefCell;
use std::collections::HashMap;

use ego_tree::NodeId;
use html5ever::tokenizer::{BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};
use html5ever::tree_builder::{TreeBuilder, TreeSink};
use html5ever::{LocalName, TokenizerResult};
use scraper::{Html, HtmlTreeSink};

const DEEPEST: usize = 200;
/// A tree takes some hundred bytes for each tag, however short the tag.
const MOST_TAGS: usize = 200_000;

/// Where the first tag past the limit starts. Nothing from there on is parsed.
pub fn overflow(page: &str) -> Option<usize> {
    page.match_indices('<').nth(MOST_TAGS).map(|(at, _)| at)
}

pub fn parse(page: &str) -> Html {
    let page = &page[..overflow(page).unwrap_or(page.len())];
    let builder = TreeBuilder::new(HtmlTreeSink::new(Html::new_document()), Default::default());
    let tokenizer = Tokenizer::new(Shallow { builder, open: RefCell::default() }, Default::default());
    let input = BufferQueue::default();
    input.push_back(page.into());
    while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {}
    tokenizer.end();
    tokenizer.sink.builder.sink.finish()
}

/// Parses a post's body as a feed or an API gives it. Read it from `root_element()`.
pub fn parse_fragment(body: &str) -> Html {
    parse(&format!("<!DOCTYPE html><body>{body}"))
}

struct Shallow {
    builder: TreeBuilder<NodeId, HtmlTreeSink>,
    open: RefCell<OpenTags>,
}

#[derive(Default)]
struct OpenTags {
    stack: Vec<LocalName>,
    counts: HashMap<LocalName, usize>,
}

impl OpenTags {
    fn admits(&mut self, tag: &Tag) -> bool {
        match (&*tag.name, tag.kind) {
            // These switch the tokenizer to raw text, so they cannot be dropped.
            ("script" | "style" | "textarea" | "title", _) => return true,
            // These have no end tag, or need none.
            ("br" | "hr" | "img" | "input" | "link" | "meta" | "wbr" | "col" | "source" | "area" | "param", _) => {}
            ("p" | "li" | "dd" | "dt" | "tr" | "td" | "th" | "option", _) => {}
            (_, TagKind::StartTag) => {
                *self.counts.entry(tag.name.clone()).or_default() += 1;
                self.stack.push(tag.name.clone());
                return self.stack.len() <= DEEPEST;
            }
            (_, TagKind::EndTag) => self.close(&tag.name),
        }
        self.stack.len() < DEEPEST
    }

    fn close(&mut self, name: &LocalName) {
        if self.counts.get(name).is_none_or(|&count| count == 0) {
            return;
        }
        while let Some(closed) = self.stack.pop() {
            self.counts.entry(closed.clone()).and_modify(|count| *count -= 1);
            if closed == *name {
                return;
            }
        }
    }
}

impl TokenSink for Shallow {
    type Handle = NodeId;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<NodeId> {
        match &token {
            Token::TagToken(tag) if !self.open.borrow_mut().admits(tag) => TokenSinkResult::Continue,
            _ => self.builder.process_token(token, line),
        }
    }

    fn end(&self) {
        self.builder.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.builder.adjusted_current_node_present_but_not_in_html_namespace()
    }
}
