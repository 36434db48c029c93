//! BBCode.

use super::{Mention, joined, link_target};
use crate::markup::{Block, Document, Line, Span, one_line};

/// A dialect.
#[derive(Clone, Copy)]
pub struct BbCode {
    /// Whether it has `[table]`, `[tr]` and `[td]`.
    pub tables: bool,
    pub mention: Mention,
    /// Makes one line of text inert.
    pub escape: fn(&str) -> String,
}

impl BbCode {
    /// What every dialect understands.
    pub const BASIC: BbCode = BbCode { tables: false, mention: |_, _| None, escape: Self::widen_brackets };

    /// BBCode has no escape, and forums strip invisible characters before they look for tags.
    pub fn widen_brackets(text: &str) -> String {
        text.replace('[', "［").replace(']', "］")
    }

    pub fn render(&self, document: &Document) -> String {
        joined(&document.0, "\n\n", |block| match block {
            Block::Table { head, rows, .. } if self.tables => {
                let row = |cells: String| format!("[tr][td]{cells}[/td][/tr]");
                let head = row(joined(head, "[/td][td]", |title| self.bold(title)));
                let rows = joined(rows, "", |cells| row(joined(cells, "[/td][td]", |cell| self.line(cell))));
                format!("[table]{head}{rows}[/table]")
            }
            _ => joined(block.lines(), "\n", |line| self.line(line)),
        })
    }

    fn line(&self, line: &Line) -> String {
        joined(line, "", |span| match span {
            Span::Text(text) => self.text(text),
            Span::Bold(text) => self.bold(text),
            Span::Link { text, url } => match link_target(url) {
                Some(target) => format!("[url={target}]{}[/url]", self.text(text)),
                None => self.text(text),
            },
            Span::Mention { name, account } => (self.mention)(name, account).unwrap_or_else(|| self.bold(name)),
        })
    }

    fn bold(&self, text: &str) -> String {
        if text.trim().is_empty() { self.text(text) } else { format!("[b]{}[/b]", self.text(text)) }
    }

    fn text(&self, text: &str) -> String {
        (self.escape)(&one_line(text))
    }
}
