//! The moderator's config file. docs/config.md describes every key.

mod forum;
mod game;
mod section;
#[cfg(test)]
mod tests;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use forum::SecretSource;
use section::{Fault, Parsed, Section};

use crate::forum::Settings;
use crate::language::Language;
use crate::post::{SectionId, TopicId};
use crate::reading::{Dialect, Reader};
use crate::table::{Calendar, Host, Seed, Terms};
use crate::typed;
use crate::voice::{Catalogue, Voice};

/// What is wrong and how to mend it, in the moderator's language.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

#[derive(Clone, Debug)]
pub struct Config {
    /// The file itself.
    pub path: PathBuf,
    pub database: PathBuf,
    pub language: Language,
    /// A community's own messages.
    pub wording: Option<PathBuf>,
    /// Its secret is empty: `settings` fills it in.
    pub forum: Settings,
    pub secret: Option<SecretSource>,
    /// Names, or accounts written as `id:7`.
    pub moderators: Vec<String>,
    pub ignored: Vec<String>,
    pub topics: Vec<TopicId>,
    pub sections: Vec<SectionId>,
    pub poll: Duration,
    /// A person pastes what the host would send.
    pub relay: bool,
    pub terms: Terms,
    pub calendar: Calendar,
    pub dialect: Dialect,
    pub web: Web,
}

#[derive(Clone, Debug, Default)]
pub struct Web {
    pub listen: Option<SocketAddr>,
    pub folder: Option<PathBuf>,
}

impl Config {
    /// Defaults for everything but the forum.
    pub fn new(forum: Settings, database: PathBuf) -> Self {
        Config {
            path: PathBuf::new(),
            database,
            language: Language::default(),
            wording: None,
            forum,
            secret: None,
            moderators: Vec::new(),
            ignored: Vec::new(),
            topics: Vec::new(),
            sections: Vec::new(),
            poll: Duration::from_mins(1),
            relay: false,
            terms: Terms::default(),
            calendar: Calendar::default(),
            dialect: Dialect::default(),
            web: Web::default(),
        }
    }

    pub fn load(path: &Path) -> Result<Config, Error> {
        let text = typed::read(path).map_err(|error| {
            let catalogue = Catalogue::new(Language::of_user());
            let phrase = catalogue.phrase("config-unreadable").text("file", path.display().to_string());
            Error(phrase.text("cause", error.to_string()).string())
        })?;
        Config::parse(&text, path)
    }

    /// `path` names the file in messages, and other paths are relative to it.
    pub fn parse(text: &str, path: &Path) -> Result<Config, Error> {
        // The language is needed to word a fault, even in a file that does not parse.
        let code = text
            .lines()
            .filter_map(|line| line.split_once('='))
            .find(|(key, _)| key.trim().eq_ignore_ascii_case("language"));
        let code = code.and_then(|(_, value)| value.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()));
        let language = code.map_or(Some(Language::default()), Language::named).unwrap_or(Language::En);
        Config::read(text, path).map_err(|fault| Error(fault.worded(text, path, language)))
    }

    fn read(text: &str, path: &Path) -> Parsed<Config> {
        let document = toml::de::DeTable::parse(text).map_err(|error| Fault::syntax(&error))?;
        let top =
            Section::top(document.get_ref(), &["database", "language", "wording", "forum", "game", "reading", "web"])?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let database = folder.join(top.text("database")?.unwrap_or("perevorot.db"));
        let mut config = forum::read(&top, folder, database)?;
        config.path = path.to_owned();
        config.language = top.one_of("language", &[("ru", Language::Ru), ("en", Language::En)])?.unwrap_or_default();
        config.wording = top.text("wording")?.map(|file| folder.join(file));
        game::read(&top, &mut config)?;

        let reading = top.section("reading", &["require_bold", "slang", "nicknames"])?;
        let (slang, nicknames) =
            (reading.map("slang", Section::list_of_text)?, reading.map("nicknames", Section::list_of_text)?);
        config.dialect = Dialect { slang, nicknames, require_bold: reading.flag("require_bold")?.unwrap_or(false) };
        if !config.dialect.slang.is_empty() || !config.dialect.nicknames.is_empty() {
            Reader::new(config.language, &config.dialect)
                .map_err(|bad| reading.fault("slang", "config-dialect", bad.to_string()))?;
        }

        let web = top.section("web", &["listen", "folder"])?;
        let address = |text: &str| {
            let port = text.strip_prefix("localhost:").unwrap_or(text).parse::<u16>();
            port.map(|port| SocketAddr::from(([127, 0, 0, 1], port))).or_else(|_| text.parse()).ok()
        };
        config.web = Web {
            listen: web.parsed("listen", "config-listen", address)?,
            folder: web.text("folder")?.map(|name| folder.join(name)),
        };
        Ok(config)
    }

    /// The voice in the configured language and zone, with the community's own wording.
    pub fn voice(&self) -> Result<Voice, Error> {
        let mut catalogue = Catalogue::new(self.language);
        if let Some(path) = &self.wording {
            let file = path.display().to_string();
            let unreadable = |error: std::io::Error| {
                catalogue.phrase("file-unreadable").text("file", &file).text("cause", error.to_string())
            };
            let source = typed::read(path).map_err(|error| Error(unreadable(error).string()))?;
            if let Err(bad) = catalogue.reword(&source) {
                return Err(Error(format!(
                    "{file}:{}: {}",
                    bad.line,
                    catalogue.phrase(bad.problem).text("name", bad.name).string()
                )));
            }
        }
        Ok(Voice::new(catalogue, self.calendar.zone.clone()))
    }

    pub fn host(&self, secret: Seed) -> Result<Host, Error> {
        let reader = Reader::new(self.language, &self.dialect).map_err(|bad| Error(bad.to_string()))?;
        Ok(Host { reader, language: self.language, terms: self.terms.clone(), calendar: self.calendar.clone(), secret })
    }
}
