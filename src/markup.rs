//! Messages in a form that belongs to no forum. Each engine renders it in its own markup.
//!
//! Every string here is text, never markup: renderers escape all of it. Documents wait in the
//! outbox as JSON, so the shape of these types is a stored format.

use serde::{Deserialize, Serialize};

use crate::post::Marker;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document(pub Vec<Block>);

/// Blocks are set apart by an empty line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Block {
    Lines(Vec<Line>),
    /// `plain` says the same as the cells, for forums that have no tables.
    Table {
        head: Vec<String>,
        rows: Vec<Vec<Line>>,
        plain: Vec<Line>,
    },
}

pub type Line = Vec<Span>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Span {
    Text(String),
    Bold(String),
    Link {
        text: String,
        url: String,
    },
    /// Notifies the member where the engine can; elsewhere it is their name in bold.
    Mention {
        name: String,
        account: String,
    },
}

impl Span {
    pub fn text(&self) -> &str {
        match self {
            Span::Text(text) | Span::Bold(text) | Span::Link { text, .. } => text,
            Span::Mention { name, .. } => name,
        }
    }
}

impl Block {
    /// The block as lines, whatever its kind.
    pub fn lines(&self) -> &[Line] {
        match self {
            Block::Lines(lines) | Block::Table { plain: lines, .. } => lines,
        }
    }
}

impl Document {
    /// One block of unformatted lines.
    pub fn from_text(text: &str) -> Self {
        let lines = text.lines().map(|line| vec![Span::Text(line.to_owned())]);
        Document(vec![Block::Lines(lines.collect())])
    }

    /// The document with its marker as the last line.
    pub fn marked(mut self, marker: Marker) -> Self {
        self.0.extend(Document::from_text(&marker.to_string()).0);
        self
    }

    /// The document without formatting, for terminals and tests.
    pub fn plain_text(&self) -> String {
        let line = |line: &Line| line.iter().map(Span::text).collect::<String>();
        let block = |block: &Block| block.lines().iter().map(line).collect::<Vec<_>>().join("\n");
        self.0.iter().map(block).collect::<Vec<_>>().join("\n\n")
    }
}

/// Makes someone's text safe inside one line of a post, a log or a terminal: no line breaks,
/// escape sequences or direction overrides.
pub fn one_line(text: &str) -> String {
    let is_direction_control = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .filter(|&c| !is_direction_control(c))
        .map(|c| if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') { ' ' } else { c })
        .collect()
}
