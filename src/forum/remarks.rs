//! An adapter's own words in an error. Errors are in English, as logs are, and the voice swaps each
//! remark for its translation when it words one for a moderator.

const CATALOGUE: &str = include_str!("../../locales/en/remarks.ftl");

/// Each message's id and English text.
pub fn remarks() -> impl Iterator<Item = (&'static str, &'static str)> {
    CATALOGUE.lines().filter(|line| line.starts_with("remark-")).filter_map(|line| line.split_once(" = "))
}

/// The English text of `remark-NAME`.
pub fn remark(name: &str) -> String {
    let text = remarks().find(|(id, _)| id.strip_prefix("remark-") == Some(name)).map(|(_, text)| text);
    debug_assert!(text.is_some(), "no remark is named {name}");
    text.unwrap_or(name).to_owned()
}

/// A remark and what it is about: an address, a name or the forum's words.
pub fn remark_on(name: &str, subject: impl std::fmt::Display) -> String {
    format!("{}: {subject}", remark(name))
}
