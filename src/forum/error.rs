//! What can go wrong between the host and a forum, sorted by what the caller should do.

use std::time::Duration;

pub type Result<T> = std::result::Result<T, Error>;

/// The strings are the forum's own words or a technical cause. They are one short line, and never
/// hold a credential or the text that was being sent.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// No answer, or part of one. A write may have gone through all the same.
    #[error("cannot reach the forum: {0}")]
    Unreachable(String),
    /// A 5xx or a maintenance page. A write may have gone through all the same.
    #[error("the forum is unavailable: {0}")]
    Unavailable(String),
    /// A 429: no request of any kind until the time has passed.
    #[error("the forum asks to slow down for {} s", .0.as_secs())]
    RateLimited(Duration),
    /// The write was not made, and writes of its kind must wait this long.
    #[error("the forum's flood interval has {} s to go", .0.as_secs())]
    Flood(Duration),
    /// A captcha or another check meant to keep programs out. It is never worked around.
    #[error("the forum shows a check for humans at {0}")]
    Captcha(String),
    /// A wrong name, password or key. Retrying could lock the account.
    #[error("the forum refused the login: {0}")]
    Login(String),
    #[error("the topic, section or post does not exist, or the account may not see it")]
    Missing,
    #[error("the topic is closed")]
    Closed,
    /// The recipient's box is full or switched off, or there is no such member.
    #[error("the private message cannot be delivered: {0}")]
    Undeliverable(String),
    /// Any other plain refusal. The write was not made.
    #[error("the forum refused: {0}")]
    Refused(String),
    /// The page is not what this engine serves. A write may have gone through all the same.
    #[error("cannot understand {url}: {cause}")]
    Unreadable { url: String, cause: String },
    /// The settings cannot work, or forbid what the forum asks for.
    #[error("{0}")]
    Settings(String),
}

impl Error {
    /// A failure that came after a write was sent, so it must not pass for a plain refusal.
    pub fn after_write(self) -> Error {
        if self.is_plain_refusal() { Error::Unreachable(self.to_string()) } else { self }
    }

    /// Whether a write that ended this way is known not to have been made.
    pub fn is_plain_refusal(&self) -> bool {
        !matches!(self, Error::Unreachable(_) | Error::Unavailable(_) | Error::Unreadable { .. } | Error::Captcha(_))
    }
}
