//! What an adapter needs to know about its forum.

use std::collections::BTreeMap;

use jiff::tz::TimeZone;
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use super::http::brief;
use super::{Error, Result, remark};
use crate::post::Member;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    PunBb,
    FluxBb,
    FlaskBb,
    MybbRu,
    PhpBb,
    Discourse,
    XenForo,
}

impl Engine {
    pub const ALL: [Engine; 7] =
        [Self::PunBb, Self::FluxBb, Self::FlaskBb, Self::MybbRu, Self::PhpBb, Self::Discourse, Self::XenForo];

    /// The name in the config.
    pub fn name(self) -> &'static str {
        match self {
            Self::PunBb => "punbb",
            Self::FluxBb => "fluxbb",
            Self::FlaskBb => "flaskbb",
            Self::MybbRu => "mybb-ru",
            Self::PhpBb => "phpbb",
            Self::Discourse => "discourse",
            Self::XenForo => "xenforo",
        }
    }
}

impl clap::ValueEnum for Engine {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(self.name().into())
    }
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub engine: Engine,
    /// The forum's root, ending in a slash.
    pub url: Url,
    pub username: String,
    /// The password or the API key. If it is empty, the adapter reads as a guest and cannot write.
    pub secret: SecretString,
    /// The zone in which the forum shows times to this account.
    pub zone: TimeZone,
    /// Lets the secret travel over plain HTTP beyond loopback.
    pub allow_http: bool,
    /// The moderator's replacements for an HTML engine's selectors, by name.
    pub selectors: BTreeMap<String, String>,
}

impl Settings {
    /// In UTC, with the stock theme.
    pub fn new(engine: Engine, url: Url, username: &str, secret: &str) -> Self {
        Settings {
            engine,
            url,
            username: username.to_owned(),
            secret: secret.into(),
            zone: TimeZone::UTC,
            allow_http: false,
            selectors: BTreeMap::new(),
        }
    }

    /// What `Forum::log_in` returns when there is no secret.
    pub fn guest(&self) -> Member {
        Member::new("", &self.username)
    }

    pub fn require_account(&self) -> Result<()> {
        match self.is_guest() {
            true => Err(Error::Settings(remark("needs-secret"))),
            false => Ok(()),
        }
    }

    /// A refused login in the forum's words, which might repeat what was typed.
    pub fn refused_login(&self, words: &str) -> Error {
        Error::Login(brief(&words.replace(self.secret.expose_secret(), "…")))
    }

    pub fn is_guest(&self) -> bool {
        self.secret.expose_secret().is_empty()
    }
}
