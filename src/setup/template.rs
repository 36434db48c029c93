//! The text of a new config, with comments in the moderator's language.

use toml::Value;

use crate::forum::Engine;
use crate::forum::detect::{Address, Place};
use crate::language::Language;
use crate::voice::Voice;

pub enum Secret {
    Variable(String),
    File(String),
}

pub struct Draft {
    pub language: Language,
    pub engine: Engine,
    pub address: Address,
    pub username: String,
    pub secret: Option<Secret>,
    pub moderators: Vec<String>,
    pub timezone: Option<String>,
    pub allow_http: bool,
    pub relay: bool,
}

impl Draft {
    pub fn written(&self, voice: &Voice) -> String {
        let explained = |name: &str, lines: String| {
            let comment = voice.say(format!("template-{name}")).choice("engine", self.engine.name()).string();
            comment.lines().map(|line| format!("# {line}\n")).collect::<String>() + &lines
        };
        let set = |key: &str, value: Value| format!("{key} = {value}\n");
        let example = |key: &str, value: Value| format!("#{}", set(key, value));
        let or_example = |is_set: bool, key: &str, value| if is_set { set(key, value) } else { example(key, value) };
        let secret = match &self.secret {
            Some(Secret::Variable(name)) => set("password_env", name.as_str().into()),
            Some(Secret::File(name)) => set("password_file", name.as_str().into()),
            None => example("password_file", "perevorot.password".into()),
        };
        let (topics, sections) = match self.address.place {
            Place::Topic(id) => (id.to_string(), String::new()),
            Place::Section(id) => (String::new(), id.to_string()),
            Place::Post => Default::default(),
        };
        let zone = self.timezone.as_deref().unwrap_or("Europe/Moscow");
        let forum = set("engine", self.engine.name().into()) + &set("url", self.address.root.as_str().into());
        let mut parts = vec![
            explained("top", String::new()),
            explained("database", set("database", "perevorot.db".into())),
            explained("language", set("language", self.language.code().into())),
            format!("[forum]\n{forum}"),
            explained("account", set("username", self.username.as_str().into()) + &secret),
            explained("places", format!("topics = [{topics}]\nsections = [{sections}]\n")),
            explained("moderators", set("moderators", self.moderators.clone().into())),
            explained("poll", set("poll", "1m".into())),
            explained("timezone", or_example(self.timezone.is_some(), "timezone", zone.into())),
            explained("relay", or_example(self.relay, "relay", true.into())),
        ];
        parts.extend(self.allow_http.then(|| explained("http", set("allow_http", true.into()))));
        parts.extend([
            format!("[game]\n{}", explained("rules", set("rules", "forum".into()))),
            explained("deadline", example("deadline", "24h".into())),
            explained("quiet", example("quiet_hours", "23:00-08:00".into())),
            format!("[web]\n{}", explained("listen", example("listen", "127.0.0.1:8080".into()))),
        ]);
        parts.join("\n")
    }
}
