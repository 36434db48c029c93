//! The languages that the host speaks.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    #[default]
    Ru,
    En,
}

impl Language {
    pub fn code(self) -> &'static str {
        match self {
            Language::Ru => "ru",
            Language::En => "en",
        }
    }

    /// For messages that come before any config has been read.
    pub fn of_user() -> Language {
        let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
        if locale.is_some_and(|locale| locale.starts_with("ru")) { Language::Ru } else { Language::En }
    }

    pub fn named(code: &str) -> Option<Language> {
        [Language::Ru, Language::En].into_iter().find(|language| language.code().eq_ignore_ascii_case(code))
    }
}
