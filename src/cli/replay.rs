//! `perevorot replay`: transcripts through the reader, the table and the rules.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, anyhow};
use jiff::tz::TimeZone;

use crate::language::Language;
use crate::markup::one_line;
use crate::table::Host;
use crate::transcript::{self, Replay, Shown, Transcript};
use crate::voice::{Catalogue, Voice};

/// Replay transcripts and print each thread as players would see it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  perevorot replay game.txt\n  perevorot replay --json cases/*.game")]
pub struct Args {
    /// Print one JSON object a file instead
    #[arg(long)]
    json: bool,
    /// Show private messages too
    #[arg(long, conflicts_with = "json")]
    private: bool,
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut out = std::io::stdout().lock();
    for path in &args.files {
        let transcript = read(path)?;
        let (host, voice) = plain_host(transcript.language);
        let replay = Replay::run(&transcript, host, Some(voice)).map_err(|error| malformed(path, &error))?;
        if args.json {
            writeln!(out, "{}", replay.json())?;
            continue;
        }
        let host_name = voice.say("host-name").string();
        for shown in &replay.shown {
            let (author, text) = match shown {
                Shown::Post(post) => (post.author.name.clone(), post.words.clone()),
                Shown::Ruling(ruling) => (host_name.clone(), ruling.plain_text()),
                Shown::Private(post) if args.private => {
                    (format!("{} → {host_name}", post.author.name), post.words.clone())
                }
                Shown::Letter(to, letter) if args.private => {
                    (format!("{host_name} → {}", to.name), letter.plain_text())
                }
                Shown::Private(_) | Shown::Letter(..) => continue,
            };
            print_post(&mut out, &author, &text)?;
        }
    }
    Ok(())
}

pub fn read(path: &Path) -> anyhow::Result<Transcript> {
    let text = crate::typed::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    transcript::parse(&text).map_err(|error| malformed(path, &error))
}

pub fn malformed(path: &Path, error: &transcript::Malformed) -> anyhow::Error {
    anyhow!("{}:{}: {}", path.display(), error.line, error.cause)
}

/// Built once for each language, however many files there are.
pub fn plain_host(language: Language) -> &'static (Host, Voice) {
    static HOSTS: [OnceLock<(Host, Voice)>; 2] = [OnceLock::new(), OnceLock::new()];
    HOSTS[language as usize]
        .get_or_init(|| (Host::plain(language), Voice::new(Catalogue::new(language), TimeZone::UTC)))
}

/// Indents all but the first line, so that no text can pose as another author's post.
pub fn print_post(out: &mut impl Write, author: &str, text: &str) -> std::io::Result<()> {
    let lines: Vec<String> = text.lines().filter(|line| !line.is_empty()).map(one_line).collect();
    writeln!(out, "{}: {}\n", one_line(author), lines.join("\n    "))
}
