//! `perevorot explain`: how a text is read in a given situation, and why.

use std::io::Write;
use std::path::PathBuf;

use anyhow::anyhow;

use super::replay::{malformed, read};
use crate::config::Config;
use crate::language::Language;
use crate::markup::one_line;
use crate::post::{Member, Post};
use crate::table::{Host, Input, Said, Seed, Table};
use crate::transcript::{self, Replay};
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
    situation: Scenario,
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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Scenario {
    /// It is the author's turn, with 7 coins
    Turn,
    /// The second player has claimed the Duke for tax
    Tax,
    /// The second player has asked for foreign aid
    Aid,
    /// The second player is stealing from the author
    Robbed,
    /// The second player is assassinating the author
    Attacked,
    /// The author's foreign aid is blocked
    Blocked,
    /// The author's tax is challenged
    Accused,
    /// The author must lose a card
    Losing,
    /// The author chooses cards, in a private message
    Exchanging,
    /// It is somebody else's turn
    Idle,
    /// The second player has opened a lobby
    Lobby,
    /// The topic has no game
    Empty,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let path = args.config.clone().or_else(|| Some(PathBuf::from("perevorot.toml")).filter(|path| path.exists()));
    let mut config = path.map(|path| Config::load(&path)).transpose()?;
    let language = args.language.or(config.as_ref().map(|config| config.language)).unwrap_or_default();
    let transcript = match &args.transcript {
        Some(path) => read(path)?,
        None => transcript::parse(&args.scenario(language)).map_err(|error| anyhow!("--players: {}", error.cause))?,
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
        if matches!(args.situation, Scenario::Lobby | Scenario::Empty) { Table::new(0) } else { replay.table.clone() };
    if args.situation == Scenario::Lobby {
        let opening = post(1, &names[1], Catalogue::new(transcript.language).phrase("words-new-game").string());
        table.step(&host, Input::Said(Said::new(&opening)), replay.now);
    }
    let post = post(u64::MAX, args.author.as_ref().unwrap_or(&names[0]), args.text.join(" ").replace("\\n", "\n"));
    let said = Said {
        private: args.private || args.situation == Scenario::Exchanging,
        moderator: args.moderator,
        ..Said::new(&post)
    };
    let mut lines = table.with_situation(&said, |situation| host.reader.explain(&post.words, situation));
    let effects = table.step(&host, Input::Said(said), replay.now);
    lines.extend([String::new(), format!("=> {}", effects.verdict.label())]);
    let summary = table.summary(&host.calendar, replay.now);
    let scene = voice.at(&summary);
    let letter = scene
        .envelopes(&effects.letters)
        .into_iter()
        .find(|envelope| envelope.to == post.author && effects.notices.is_empty());
    let answer = scene.ruling(&effects.notices).map(|ruling| ruling.body).or(letter.map(|envelope| envelope.body));
    lines.extend(answer.unwrap_or_default().plain_text().lines().map(|line| format!("   {line}")));
    Ok(lines.iter().try_for_each(|line| writeln!(std::io::stdout(), "{}", one_line(line)))?)
}

impl Args {
    fn scenario(&self, language: Language) -> String {
        const HANDS: [&str; 6] = [
            "duke captain",
            "assassin contessa",
            "ambassador duke",
            "captain contessa",
            "assassin ambassador",
            "duke captain",
        ];
        let usual = match language {
            Language::Ru => ["Аня", "Борис", "Вера", "Глеб"],
            Language::En => ["Alice", "Robert", "Carol", "Dave"],
        };
        let given: Vec<&str> = self.players.iter().map(|name| name.trim()).collect();
        let names: Vec<String> = if given.is_empty() { &usual[..] } else { &given }
            .iter()
            .map(|name| serde_json::json!(name).to_string())
            .collect();
        let moves: Vec<(usize, &str)> = match self.situation {
            Scenario::Turn | Scenario::Idle | Scenario::Lobby | Scenario::Empty => vec![],
            Scenario::Tax => vec![(1, "tax")],
            Scenario::Aid => vec![(1, "aid")],
            Scenario::Robbed => vec![(1, "steal #1")],
            Scenario::Attacked => vec![(1, "assassinate #1")],
            Scenario::Losing => vec![(1, "coup #1")],
            Scenario::Blocked => vec![(0, "aid"), (1, "block duke")],
            Scenario::Accused => vec![(0, "tax"), (1, "challenge")],
            Scenario::Exchanging => {
                (0..names.len()).map(|seat| (seat, if seat == 0 { "exchange" } else { "pass" })).collect()
            }
        };
        let name = |seat: usize| names.get(seat).unwrap_or(&names[0]);
        let first = moves.first().map_or(usize::from(self.situation == Scenario::Idle), |(seat, _)| *seat);
        let hands: Vec<&str> = HANDS.into_iter().cycle().take(names.len()).collect();
        let lines: String = moves.iter().map(|(seat, label)| format!("[move {}: {label}]\n", name(*seat))).collect();
        let (players, hands, coins) = (names.join(", "), hands.join(" | "), "7 ".repeat(names.len()));
        format!(
            "language: {}\nplayers: {players}\nhands: {hands}\ncoins: {coins}\nfirst: {}\n---\n{lines}",
            language.code(),
            name(first)
        )
    }
}
