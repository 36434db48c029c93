//! The JSON API, which reads and cannot write.

use jiff::Timestamp;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::forum::http::{Page, brief};
use crate::forum::{Result, remark};
use crate::post::Member;

/// The account that all guests share.
pub const GUEST: u64 = 1;

/// The API writes numbers as strings more often than not.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Number(pub u64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let number = value.as_u64().or_else(|| value.as_str()?.trim().parse().ok());
        number.map(Number).ok_or_else(|| D::Error::custom("not a number"))
    }
}

/// A post or a private message.
#[derive(Deserialize)]
pub struct Entry {
    pub id: Number,
    /// In a private message, the other party.
    pub user_id: Number,
    pub username: String,
    /// HTML.
    pub message: String,
    pub posted: Number,
    #[serde(default)]
    pub subject: String,
    #[serde(default)]
    status: Number,
}

impl Entry {
    pub fn author(&self) -> Member {
        let account = if self.user_id.0 > GUEST { self.user_id.0.to_string() } else { String::new() };
        Member::new(account, &self.username)
    }

    pub fn time(&self) -> Option<Timestamp> {
        Timestamp::from_second(self.posted.0.try_into().ok()?).ok()
    }

    /// Whether it is the host's copy of a message that it sent.
    pub fn is_sent(&self) -> bool {
        self.status.0 == 1
    }
}

#[derive(Deserialize)]
pub struct Topic {
    pub id: Number,
    pub num_replies: Number,
    #[serde(default)]
    pub last_post_id: Value,
}

/// The latest message between the host and one member.
#[derive(Deserialize)]
pub struct Dialog {
    pub id: Number,
    pub user_id: Number,
}

#[derive(Deserialize)]
pub struct Users {
    pub users: Vec<User>,
}

#[derive(Deserialize)]
pub struct User {
    pub username: String,
}

#[derive(Deserialize)]
#[serde(bound = "T: DeserializeOwned")]
struct Envelope<T> {
    response: Option<T>,
    error: Option<Complaint>,
}

#[derive(Deserialize)]
struct Complaint {
    message: String,
}

/// The response, or the API's complaint.
pub fn answer<T: DeserializeOwned>(page: &Page) -> Result<std::result::Result<T, String>> {
    match page.json::<Envelope<T>>()? {
        Envelope { response: Some(response), .. } => Ok(Ok(response)),
        Envelope { error: Some(complaint), .. } => Ok(Err(brief(&complaint.message))),
        _ => Err(page.unreadable(&remark("not-the-api"))),
    }
}
