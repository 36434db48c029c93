//! Documents in the markup of forums. All text is escaped, so that it stays text.

mod bbcode;
mod markdown;
#[cfg(test)]
mod tests;

pub use bbcode::BbCode;
pub use markdown::Markdown;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// Markup that notifies a member, from their name and account, or `None` if that name or account
/// cannot safely go in one. Both come unescaped.
pub type Mention = fn(name: &str, account: &str) -> Option<String>;

/// An address that cannot end a tag or a link early, or `None` if it is not for the web.
fn link_target(url: &str) -> Option<String> {
    const BRACKETS: &AsciiSet = &CONTROLS.add(b'[').add(b']').add(b'(').add(b')').add(b'<').add(b'>');
    const UNSAFE: &AsciiSet = &BRACKETS.add(b' ').add(b'"').add(b'\'').add(b'\\').add(b'|').add(b'`').add(b'@');
    (url.starts_with("https://") || url.starts_with("http://")).then(|| utf8_percent_encode(url, UNSAFE).to_string())
}

fn joined<T>(items: impl IntoIterator<Item = T>, separator: &str, render: impl FnMut(T) -> String) -> String {
    items.into_iter().map(render).collect::<Vec<_>>().join(separator)
}
