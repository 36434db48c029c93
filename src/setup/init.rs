//! Writing a config from the address of a topic and a few answers.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use jiff::tz::TimeZone;
use url::Url;

use super::template::{Draft, Secret};
use crate::config::Config;
use crate::forum::detect::{Address, Detected, Place, detect};
use crate::forum::http::{is_loopback, shown};
use crate::forum::{Engine, Transport};
use crate::language::Language;
use crate::voice::{Catalogue, Phrase, Voice};

const USUAL_VARIABLE: &str = "PEREVOROT_PASSWORD";

/// What the command line has already answered.
#[derive(clap::Args, Clone, Default)]
pub struct Answers {
    /// The address of the topic to play in, or of a section where any topic can host a game
    pub url: Option<String>,
    /// The host's account on the forum; with this and the address, nothing is asked
    #[arg(long, value_name = "NAME")]
    pub username: Option<String>,
    /// The environment variable that will hold the password or API key [default: PEREVOROT_PASSWORD]
    #[arg(long, value_name = "VARIABLE", conflicts_with = "password_file")]
    pub password_env: Option<String>,
    /// The file that holds the password or API key, relative to the config
    #[arg(long, value_name = "FILE")]
    pub password_file: Option<String>,
    /// A member who may pause games and replace players, and is told of faults; may be repeated
    #[arg(long = "moderator", value_name = "NAME")]
    pub moderators: Vec<String>,
    /// The language of the game and of these questions [default: ru]
    #[arg(long, value_enum)]
    pub language: Option<Language>,
    /// The zone in which deadlines are shown, such as Europe/Moscow or UTC+3 [default: UTC]
    #[arg(long, value_name = "ZONE")]
    pub timezone: Option<String>,
    /// The forum's engine, if it is not detected
    #[arg(long, value_enum, ignore_case = true)]
    pub engine: Option<Engine>,
    /// Let the password travel over plain HTTP
    #[arg(long)]
    pub allow_http: bool,
    /// Only read the forum, and have a moderator paste the host's posts
    #[arg(long)]
    pub relay: bool,
    /// Replace an existing config
    #[arg(long)]
    pub force: bool,
}

/// The person at the keyboard. An answer is `None` if nobody is there.
pub trait Dialogue {
    fn tell(&mut self, text: &str) -> io::Result<()>;
    fn ask(&mut self, question: &str) -> io::Result<Option<String>>;
    fn ask_in_secret(&mut self, question: &str) -> io::Result<Option<String>>;
}

struct Interview<'a> {
    dialogue: &'a mut dyn Dialogue,
    voice: &'a Voice,
    asks: bool,
}

/// Writes nothing until every answer is in and the config is known to load.
pub fn init(path: &Path, answers: &Answers, dialogue: &mut dyn Dialogue, wire: &mut dyn Transport) -> Result<()> {
    let asks = answers.url.is_none() || answers.username.is_none();
    let is_taken = path.symlink_metadata().is_ok();
    let is_barred = is_taken && !answers.force;
    let language = match answers.language {
        None if asks && !is_barred => ask_for_language(dialogue)?,
        given => given.unwrap_or_default(),
    };
    let voice = Voice::new(Catalogue::new(language), TimeZone::UTC);
    let say = |id: &str, path: &Path| voice.say(format!("init-{id}")).text("file", path.display().to_string());
    if is_barred {
        bail!(say("exists", path).string());
    }
    let mut interview = Interview { dialogue, voice: &voice, asks };
    let mut draft = interview.draft(answers, language, wire)?;
    let mut password = None;
    if asks && answers.password_env.is_none() && answers.password_file.is_none() && draft.secret.is_some() {
        let question = interview.say("ask-secret").choice("engine", draft.engine.name()).string();
        password = interview.dialogue.ask_in_secret(&question)?.filter(|typed| !typed.trim().is_empty());
    }
    if draft.moderators.is_empty() {
        let names = interview.ask(interview.say("ask-moderators"))?.unwrap_or_default();
        draft.moderators = names.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect();
    }
    let password_path = unused_name(&path.with_extension("password"));
    if password.is_some() {
        draft.secret = password_path.file_name().map(|name| Secret::File(name.to_string_lossy().into_owned()));
    }
    let text = draft.written(&voice);
    Config::parse(&text, path).map_err(|error| anyhow!(say("invalid", path).text("cause", error.0).string()))?;

    let save = |path: &Path, text: &str, is_secret| {
        create(path, text, is_secret)
            .map_err(|error| anyhow!(say("unwritable", path).text("cause", error.to_string()).string()))
    };
    if is_taken {
        let copy = unused_name(&path.with_added_extension("old"));
        std::fs::rename(path, &copy)
            .map_err(|error| anyhow!(say("unwritable", &copy).text("cause", error.to_string()).string()))?;
        dialogue.tell(&say("kept", &copy).string())?;
    }
    save(path, &text, false)?;
    dialogue.tell(&say("written", path).string())?;
    match (&password, &draft.secret) {
        (Some(password), _) => {
            save(&password_path, &format!("{}\n", password.trim()), true)?;
            dialogue.tell(&say("secret-saved", &password_path).string())?;
        }
        (_, Some(Secret::Variable(name))) => dialogue.tell(&say("set-variable", path).text("name", name).string())?,
        _ => {}
    }
    let flag =
        if path == Path::new("perevorot.toml") { String::new() } else { format!(" --config {}", path.display()) };
    Ok(dialogue.tell(&say("next", path).text("flag", flag).string())?)
}

fn ask_for_language(dialogue: &mut dyn Dialogue) -> io::Result<Language> {
    let question = Catalogue::new(Language::default()).phrase("init-ask-language").string();
    loop {
        let answer = dialogue.ask(&question)?.unwrap_or_default().trim().to_lowercase();
        match answer.chars().next() {
            None | Some('r' | 'р') => return Ok(Language::Ru),
            Some('e' | 'а') => return Ok(Language::En),
            _ => {}
        }
    }
}

impl<'a> Interview<'a> {
    fn say(&self, id: &str) -> Phrase<'a> {
        self.voice.say(format!("init-{id}"))
    }

    fn ask(&mut self, question: Phrase<'_>) -> io::Result<Option<String>> {
        let answer = if self.asks { self.dialogue.ask(&question.string())? } else { None };
        Ok(answer.map(|answer| answer.trim().to_owned()))
    }

    /// Asks until `read` takes an answer. `init-need-NAME` says what is wanted, and by which flag.
    fn insist<T>(&mut self, name: &str, given: Option<&str>, read: impl Fn(&str) -> Option<T>) -> Result<T> {
        let engines = Engine::ALL.map(Engine::name).join(", ");
        let need = self.say(&format!("need-{name}")).text("engines", &engines).string();
        if let Some(given) = given {
            return read(given.trim()).ok_or_else(|| anyhow!(need));
        }
        loop {
            let answer = self.ask(self.say(&format!("ask-{name}")).text("engines", &engines))?;
            match read(&answer.ok_or_else(|| anyhow!(need.clone()))?) {
                Some(value) => return Ok(value),
                None => self.dialogue.tell(&need)?,
            }
        }
    }

    fn draft(&mut self, answers: &Answers, language: Language, wire: &mut dyn Transport) -> Result<Draft> {
        let (url, address) = self.insist("url", answers.url.as_deref(), address_in)?;
        let Detected { address, engine } = self.look_at(&url, address, answers.engine, wire)?;
        let engine = match engine {
            Some(engine) => engine,
            None => self.insist("engine", None, |name| clap::ValueEnum::from_str(name, true).ok())?,
        };
        if address.place == Place::Post {
            bail!(self.say("only-a-post").string());
        }
        self.dialogue.tell(&self.say("found").text("url", &address.root).text("engine", engine.name()).string())?;
        let secret = match (&answers.password_env, &answers.password_file) {
            (_, Some(file)) => Some(Secret::File(file.clone())),
            (None, _) if answers.relay && engine != Engine::XenForo => None,
            (name, _) => Some(Secret::Variable(name.as_deref().unwrap_or(USUAL_VARIABLE).to_owned())),
        };
        let is_exposed = secret.is_some() && address.root.scheme() == "http" && !is_loopback(&address.root);
        if is_exposed && !answers.allow_http {
            let answer = self.ask(self.say("ask-http"))?.unwrap_or_default().to_lowercase();
            if !answer.starts_with(['y', 'д']) {
                bail!(self.say("need-http").text("url", &address.root).string());
            }
        }
        let named = |name: &str| (!name.is_empty()).then(|| name.to_owned());
        let username = self.insist("username", answers.username.as_deref(), named)?;
        let moderators = answers.moderators.clone();
        let (timezone, allow_http, relay) = (answers.timezone.clone(), is_exposed, answers.relay);
        Ok(Draft { language, engine, address, username, secret, moderators, timezone, allow_http, relay })
    }

    /// A forum that does not answer is no obstacle if its engine is known without it.
    fn look_at(
        &mut self,
        url: &Url,
        address: Address,
        engine: Option<Engine>,
        wire: &mut dyn Transport,
    ) -> Result<Detected> {
        let (found, error) = match detect(url, address.clone(), wire) {
            Ok(found) => (found, None),
            Err(error) => (Detected::offline(address), Some(error)),
        };
        let found = Detected { engine: engine.or(found.engine), ..found };
        if let Some(error) = error {
            let say = |id| self.say(id).text("url", shown(url)).text("cause", self.voice.fault(&error)).string();
            if found.engine.is_none() {
                bail!(say("unreachable"));
            }
            self.dialogue.tell(&say("unseen"))?;
        }
        Ok(found)
    }
}

/// An address as people paste it: perhaps in quotes, or without its scheme.
fn address_in(text: &str) -> Option<(Url, Address)> {
    let text = text.trim_matches(['"', '\'', '<', '>', '«', '»']);
    let url = Url::parse(&if text.contains("://") { text.to_owned() } else { format!("https://{text}") }).ok()?;
    let address = Address::parse(&url).filter(|_| matches!(url.scheme(), "http" | "https"))?;
    Some((url, address))
}

/// The path, or the first of `PATH.2`, `PATH.3` and so on that names no file.
fn unused_name(path: &Path) -> PathBuf {
    let numbered = (2..).map(|number: u32| path.with_added_extension(number.to_string()));
    let mut names = std::iter::once(path.to_owned()).chain(numbered);
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}

fn create(path: &Path, text: &str, is_secret: bool) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_secret { 0o600 } else { 0o666 });
    #[cfg(not(unix))]
    let _ = is_secret;
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    options.write(true).create_new(true).open(path)?.write_all(text.as_bytes())
}
