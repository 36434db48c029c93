//! Documents in the markup of forums. All text is escaped, so that it stays text.

mod bbcode;
mod markdown;
#[cfg(test)]
mod tests;

pub use bbcode::BbCode;
pub use markdown::Markdown;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::markup::{Document, Span, one_line};

/// Markup that notifies a member, from their name and account, or `None` if that name or account
/// cannot safely go in one. Both come unescaped.
pub type Mention = fn(name: &str, account: &str) -> Option<String>;

/// For e-mail, which has no markup: a link is followed by its address.
pub fn plain(document: &Document) -> String {
    let span = |span: &Span| match span {
        Span::Link { text, url } => one_line(&format!("{text}: {url}")),
        other => one_line(other.text()),
    };
    joined(&document.0, "\n\n", |block| joined(block.lines(), "\n", |line| joined(line, "", span)))
}

/// An address that cannot end a tag or a link early, or `None` if it is not for the web.
fn link_target(url: &str) -> Option<String> {
    const BRACKETS: &AsciiSet = &CONTROLS.add(b'[').add(b']').add(b'(').add(b')').add(b'<').add(b'>');
    const UNSAFE: &AsciiSet = &BRACKETS.add(b' ').add(b'"').add(b'\'').add(b'\\').add(b'|').add(b'`').add(b'@');
    (url.starts_with("https://") || url.starts_with("http://")).then(|| utf8_percent_encode(url, UNSAFE).to_string())
}

fn joined<T>(items: impl IntoIterator<Item = T>, separator: &str, render: impl FnMut(T) -> String) -> String {
    items.into_iter().map(render).collect::<Vec<_>>().join(separator)
}
