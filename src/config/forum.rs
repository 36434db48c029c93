//! The `[forum]` table, and the secret that it points to.

use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::tz::{Offset, TimeZone};
use url::Url;

use super::section::{Parsed, Section};
use super::{Config, Error};
use crate::forum::detect::{Address, Place};
use crate::forum::http::is_loopback;
use crate::forum::{Engine, Settings};
use crate::typed;
use crate::voice::Catalogue;

const KEYS: [&str; 14] = [
    "engine",
    "url",
    "username",
    "password_env",
    "password_file",
    "moderators",
    "ignore",
    "topics",
    "sections",
    "poll",
    "timezone",
    "allow_http",
    "relay",
    "selectors",
];
const FASTEST_POLL: Duration = Duration::from_secs(5);
const FASTEST_LOCAL_POLL: Duration = Duration::from_millis(10);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SecretSource {
    Variable(String),
    File(PathBuf),
}

pub(super) fn read(top: &Section<'_>, folder: &Path, database: PathBuf) -> Parsed<Config> {
    let forum = top.section("forum", &KEYS)?;
    let engine = forum.required(
        "engine",
        "\"punbb\"",
        forum.one_of("engine", &Engine::ALL.map(|engine| (engine.name(), engine)))?,
    )?;
    let (url, place) =
        forum.required("url", "\"https://forum.example.org\"", forum.parsed("url", "config-url", root)?)?;
    let username =
        forum.required("username", "\"Ведущий\"", forum.text("username")?.filter(|name| !name.is_empty()))?;
    let mut config = Config::new(Settings::new(engine, url, username, ""), database);
    config.relay = forum.flag("relay")?.unwrap_or(false);
    config.secret = match (forum.text("password_env")?, forum.text("password_file")?) {
        (Some(_), Some(_)) => return Err(forum.fault("password_file", "config-two-secrets", "")),
        (Some(name), _) if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') => {
            return Err(forum.fault("password_env", "config-variable", ""));
        }
        (Some(name), _) => Some(SecretSource::Variable(name.to_owned())),
        (_, Some(file)) => Some(SecretSource::File(folder.join(file))),
        _ if config.relay => None,
        _ => return Err(forum.fault("password_env", "config-missing", "\"PEREVOROT_PASSWORD\"")),
    };
    (config.moderators, config.ignored) = (forum.list_of_text("moderators")?, forum.list_of_text("ignore")?);
    config.topics = forum.list("topics", "config-topic", |text| id(text, Place::Topic))?;
    config.sections = forum.list("sections", "config-section", |text| id(text, Place::Section))?;
    match place.filter(|_| config.topics.is_empty() && config.sections.is_empty()) {
        Some(Place::Topic(topic)) => config.topics.push(topic),
        Some(Place::Section(section)) => config.sections.push(section),
        _ if config.topics.is_empty() && config.sections.is_empty() => {
            return Err(forum.fault("topics", "config-no-topics", ""));
        }
        _ => {}
    }
    for ids in [&mut config.topics, &mut config.sections] {
        ids.sort_unstable();
        ids.dedup();
    }
    let fastest = if is_loopback(&config.forum.url) { FASTEST_LOCAL_POLL } else { FASTEST_POLL };
    let poll = |text: &str| typed::period(text).filter(|poll| (fastest..=Duration::from_hours(1)).contains(poll));
    config.poll = forum.parsed("poll", "config-poll", poll)?.unwrap_or(config.poll);
    config.forum.zone = forum.parsed("timezone", "config-zone", zone)?.unwrap_or(TimeZone::UTC);
    config.calendar.zone = config.forum.zone.clone();
    config.forum.allow_http = forum.flag("allow_http")?.unwrap_or(false);
    config.forum.selectors =
        forum.map("selectors", |selectors, name| Ok(selectors.text(name)?.unwrap_or_default().to_owned()))?;
    Ok(config)
}

fn web_address(text: &str) -> Option<Url> {
    let url = Url::parse(&if text.contains("://") { text.to_owned() } else { format!("https://{text}") }).ok()?;
    (matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none()).then_some(url)
}

/// The forum's root, and the place within it if the address of a topic or a section was pasted.
fn root(text: &str) -> Option<(Url, Option<Place>)> {
    let mut url = web_address(text)?;
    if let Some(address) = Address::parse(&url) {
        return Some((address.root, Some(address.place)));
    }
    url.set_path(&format!("{}/", url.path().trim_end_matches("index.php").trim_end_matches('/')));
    url.set_query(None);
    url.set_fragment(None);
    Some((url, None))
}

/// A number, or the address of a place of this `kind`.
fn id(text: &str, kind: fn(u64) -> Place) -> Option<u64> {
    let place = text.parse().ok().map(kind).or_else(|| Some(Address::parse(&web_address(text)?)?.place))?;
    match place {
        Place::Topic(id) | Place::Section(id) => (id > 0 && place == kind(id)).then_some(id),
        Place::Post => None,
    }
}

/// A name such as `Europe/Moscow`, or an offset such as `UTC+3`.
fn zone(text: &str) -> Option<TimeZone> {
    let upper = text.to_uppercase().replace(' ', "");
    let offset = upper.trim_start_matches("UTC").trim_start_matches("GMT");
    if !offset.starts_with(['+', '-']) {
        return TimeZone::get(if upper == "MSK" || upper == "МСК" { "Europe/Moscow" } else { text }).ok();
    }
    let (hours, minutes) = offset[1..].split_once(':').unwrap_or((&offset[1..], "0"));
    let (hours, minutes): (u8, u8) =
        (hours.parse().ok().filter(|&hours| hours <= 14)?, minutes.parse().ok().filter(|&minutes| minutes < 60)?);
    let seconds = i32::from(hours) * 3600 + i32::from(minutes) * 60;
    Offset::from_seconds(if offset.starts_with('-') { -seconds } else { seconds }).ok().map(TimeZone::fixed)
}

impl Config {
    /// The forum's settings with the secret, which only the commands that log in need.
    pub fn settings(&self) -> Result<Settings, Error> {
        let fault = |id: &str, name: String, cause: String| {
            let catalogue = Catalogue::new(self.language);
            let message = catalogue.phrase(id).text("name", name).text("cause", cause).string();
            Error(format!("{}: {message}", self.path.display()))
        };
        let secret = match &self.secret {
            None => return Ok(self.forum.clone()),
            Some(SecretSource::Variable(name)) => std::env::var(name)
                .ok()
                .filter(|secret| !secret.is_empty())
                .ok_or_else(|| fault("secret-unset", name.clone(), String::new()))?,
            Some(SecretSource::File(path)) => {
                let name = path.display().to_string();
                let text =
                    typed::read(path).map_err(|error| fault("secret-unreadable", name.clone(), error.to_string()))?;
                let line = text.lines().map(str::trim).find(|line| !line.is_empty());
                line.ok_or_else(|| fault("secret-empty", name, String::new()))?.to_owned()
            }
        };
        Ok(Settings { secret: secret.into(), ..self.forum.clone() })
    }
}
