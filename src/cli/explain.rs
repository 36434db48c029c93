//! `perevorot explain`: how a text is read in a given situation, and why.

use std::io::Write;
use std::path::PathBuf;

use anyhow::anyhow;

use super::replay::{malformed, read};
use crate::config::Config;
use crate::language::Language;
use crate::markup::one_line;
use crate::post::{Member, Post};
use crate::reading::{ClauseNote, Explanation, SURE, WordNote};
use crate::table::{Host, Input, Said, Seed, Table};
use crate::transcript::{self, Moment, Replay};
use crate::voice::{Catalogue, Voice};

const EXAMPLES: &str = "Examples:
  perevorot explain \"беру две монеты у Бори\"
  perevorot explain --situation robbed \"верю\"
  perevorot explain --players \"Аня,Капитан Немо\" \"граблю Немо\"
  perevorot explain --transcript game.txt --author Борис \"не верю\"";

/// Show how a text is read in a given situation, and why
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The post's own words; \n is a line break and **text** is bold
    #[arg(required = true)]
    text: Vec<String>,
    /// What has just happened to the author, who is the first player and holds a Duke and a Captain
    #[arg(long, value_enum, default_value = "turn")]
    situation: Moment,
    /// The players, author first
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    players: Vec<String>,
    /// Read the text after this transcript instead
    #[arg(long, value_name = "FILE", requires = "author", conflicts_with_all = ["situation", "players"])]
    transcript: Option<PathBuf>,
    /// Who writes it [default: the first player]
    #[arg(long)]
    author: Option<String>,
    /// Read it as a private message
    #[arg(long)]
    private: bool,
    /// The author is a moderator
    #[arg(long)]
    moderator: bool,
    /// [default: the config's, or ru]
    #[arg(long, value_enum)]
    language: Option<Language>,
    /// A config with local slang and nicknames [default: perevorot.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let path = args.config.clone().or_else(|| Some(PathBuf::from("perevorot.toml")).filter(|path| path.exists()));
    let mut config = path.map(|path| Config::load(&path)).transpose()?;
    let language = args.language.or(config.as_ref().map(|config| config.language)).unwrap_or_default();
    let transcript = match &args.transcript {
        Some(path) => read(path)?,
        None => transcript::parse(&args.transcript(language)).map_err(|error| anyhow!("--players: {}", error.cause))?,
    };
    config.iter_mut().for_each(|config| config.language = transcript.language);
    let (host, voice) = match &config {
        Some(config) => (config.host(Seed::default())?, config.voice()?),
        None => {
            (Host::plain(transcript.language), Voice::new(Catalogue::new(transcript.language), jiff::tz::TimeZone::UTC))
        }
    };
    let replay = Replay::run(&transcript, &host, None)
        .map_err(|error| malformed(&args.transcript.clone().unwrap_or_default(), &error))?;
    let names = replay.play().names();
    let post = |id, name: &str, words: String| Post {
        id,
        author: Member::new(name, name),
        time: replay.now,
        words,
        quotes: Vec::new(),
    };
    let mut table =
        if matches!(args.situation, Moment::Lobby | Moment::Empty) { Table::new(0) } else { replay.table.clone() };
    if args.situation == Moment::Lobby {
        let opening = post(1, &names[1], Catalogue::new(transcript.language).phrase("words-new-game").string());
        table.step(&host, Input::Said(Said::new(&opening)), replay.now);
    }
    let post = post(u64::MAX, args.author.as_ref().unwrap_or(&names[0]), args.text.join(" ").replace("\\n", "\n"));
    let said = Said {
        private: args.private || args.situation == Moment::Exchanging,
        moderator: args.moderator,
        ..Said::new(&post)
    };
    let mut lines =
        worded(&table.with_situation(&said, |situation| host.reader.explain(&post.words, situation)), &voice);
    let effects = table.step(&host, Input::Said(said), replay.now);
    let summary = table.summary(&host.calendar, replay.now);
    let scene = voice.at(&summary);
    let letter = scene
        .envelopes(&effects.letters)
        .into_iter()
        .find(|envelope| envelope.to == post.author && effects.notices.is_empty());
    let answer = scene.ruling(&effects.notices).map(|ruling| ruling.body).or(letter.map(|envelope| envelope.body));
    lines.push(voice.say(if answer.is_some() { "explain-answer" } else { "explain-silence" }).string());
    lines.extend(answer.unwrap_or_default().plain_text().lines().map(|line| format!("   {line}")));
    Ok(lines.iter().try_for_each(|line| writeln!(std::io::stdout(), "{}", one_line(line)))?)
}

impl Args {
    fn transcript(&self, language: Language) -> String {
        let usual = match language {
            Language::Ru => ["Аня", "Борис", "Вера", "Глеб"],
            Language::En => ["Alice", "Robert", "Carol", "Dave"],
        };
        let given: Vec<&str> = self.players.iter().map(|name| name.trim()).collect();
        self.situation.transcript(language, if given.is_empty() { &usual } else { &given })
    }
}

fn worded(explanation: &Explanation, voice: &Voice) -> Vec<String> {
    let mut lines = vec![voice.say("explain-text").text("text", &explanation.text).string(), String::new()];
    lines.extend(clause_lines(&explanation.clauses, voice));
    if !explanation.bold.is_empty() {
        lines.extend([String::new(), voice.say("explain-bold").string()]);
        lines.extend(clause_lines(&explanation.bold, voice));
    }
    lines.push(String::new());
    lines.extend(explanation.opinion.as_ref().map(|opinion| {
        let said = voice.say("explain-opinion").text("framed", &opinion.framed).text("verdict", &opinion.verdict);
        said.number("percent", opinion.percent).string()
    }));
    lines.push(voice.say("explain-reading").text("reading", &explanation.reading).string());
    let words = explanation.clauses.iter().flat_map(|clause| &clause.words);
    let is_unknown = |word: &&WordNote| word.meanings.iter().all(|meaning| meaning == "stranger");
    let unknown: Vec<&str> = words.filter(is_unknown).map(|word| word.written.as_str()).take(10).collect();
    if !unknown.is_empty() && ["talk", "ask"].iter().any(|unread| explanation.reading.starts_with(unread)) {
        lines.push(voice.say("explain-unknown").text("words", unknown.join(", ")).string());
    }
    lines
}

fn clause_lines(clauses: &[ClauseNote], voice: &Voice) -> Vec<String> {
    let tagged = |word: &WordNote| {
        let misspelt = word.misspelt.then(|| voice.say("explain-misspelt").string());
        let tags: Vec<&str> = word.meanings.iter().chain(&misspelt).map(String::as_str).collect();
        format!("{}[{}]", word.written, if tags.is_empty() { "?".to_owned() } else { tags.join(", ") })
    };
    let mut lines = Vec::new();
    for (index, clause) in clauses.iter().enumerate() {
        lines.push(format!("{}. {}", index + 1, clause.words.iter().map(tagged).collect::<Vec<_>>().join(" ")));
        let mood = (clause.mood != "plain").then(|| voice.say("explain-mood").choice("mood", clause.mood));
        let cues = clause.cues.iter().map(|cue| {
            let said = voice.say("explain-cue").text("cue", &cue.cue).text("frame", cue.frame);
            said.number("points", cue.points).number("needed", SURE)
        });
        let remarks = mood.into_iter().chain(clause.negated.then(|| voice.say("explain-negated"))).chain(cues);
        lines.extend(remarks.map(|remark| format!("   {}", remark.string())));
    }
    lines
}
