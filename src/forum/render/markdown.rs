//! Markdown with tables, where a newline is a line break.

use super::{Mention, joined, link_target};
use crate::markup::{Block, Document, Line, Span, one_line};

/// Invisible, and neither a space nor punctuation to a Markdown parser.
const JOINER: char = '\u{2060}';

/// A dialect.
#[derive(Clone, Copy)]
pub struct Markdown {
    pub mention: Mention,
}

impl Markdown {
    pub fn render(&self, document: &Document) -> String {
        joined(&document.0, "\n\n", |block| match block {
            Block::Lines(lines) => joined(lines, "\n", |line| self.line(line)),
            Block::Table { head, rows, .. } => {
                let titles = joined(head, " | ", |title| escape(title));
                let rule = joined(head, " | ", |_| "---".to_owned());
                let rows = joined(rows, "", |cells| format!("\n| {} |", joined(cells, " | ", |cell| self.line(cell))));
                format!("| {titles} |\n| {rule} |{rows}")
            }
        })
    }

    fn line(&self, line: &Line) -> String {
        let mut written = String::new();
        for span in line {
            let next = match span {
                Span::Text(text) => escape(text),
                Span::Bold(text) => bold(text),
                Span::Link { text, url } => match link_target(url) {
                    Some(target) => format!("[{}]({target})", escape(text)),
                    None => escape(text),
                },
                Span::Mention { name, account } => (self.mention)(name, account).unwrap_or_else(|| bold(name)),
            };
            if written.ends_with('*') && next.starts_with('*') {
                written.push(JOINER);
            }
            written.push_str(&next);
        }
        // An indented line would be code.
        written.trim().to_owned()
    }
}

/// Stars next to a space or punctuation may not count as bold, hence the joiners.
fn bold(text: &str) -> String {
    if text.trim().is_empty() {
        return escape(text);
    }
    let pad = |is_letter: bool| if is_letter { String::new() } else { JOINER.to_string() };
    let (before, after) = (pad(text.starts_with(char::is_alphanumeric)), pad(text.ends_with(char::is_alphanumeric)));
    format!("**{before}{}{after}**", escape(text))
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in one_line(text).chars() {
        if character.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(character);
        // Forums look for mentions whatever the backslashes.
        if character == '@' {
            escaped.push(JOINER);
        }
    }
    escaped
}
