//! A game between the computer players, printed as it goes.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use anyhow::bail;
use dialoguer::console::{Style, Term};

use super::stage::Stage;
use crate::cli::stop::Stop;
use crate::clock::{Clock, SimulatedClock};
use crate::language::Language;
use crate::post::Marker;
use crate::practice::{MemberId, Posting};
use crate::table::Play;

/// On the forum's clock, which is simulated so that a seed gives the same deal at any time.
const BETWEEN_POLLS: Duration = Duration::from_mins(4);
/// Several times what the longest games take.
const MOST_POLLS: usize = 600;
const WIDEST_LINE: usize = 100;

pub fn run(language: Language, seed: u64, port: u16, stop: &Stop) -> anyhow::Result<()> {
    let clock = Arc::new(SimulatedClock::default());
    let (mut stage, mut daemon) = Stage::set(language, seed, port, clock.clone())?;
    let (mut out, mut printed) = (io::stdout().lock(), 0);
    writeln!(out, "{}\n", stage.voice.say("demo-watching").text("url", stage.server.url()).string())?;
    for _ in 0..MOST_POLLS {
        if stop.is_set() {
            return Ok(());
        }
        let (table, summary) = stage.poll(&mut daemon)?;
        clock.sleep(BETWEEN_POLLS / 2);
        stage.company.act(&summary, table.play())?;
        clock.sleep(BETWEEN_POLLS / 2);
        for post in stage.board.posts(stage.company.topic, printed) {
            print(&mut out, &post, stage.host)?;
            printed += 1;
        }
        if table.play().is_some_and(Play::is_over) {
            return Ok(writeln!(out, "\n{}", stage.voice.say("demo-again").text("seed", seed.to_string()).string())?);
        }
    }
    bail!(stage.voice.say("demo-stuck").text("seed", seed.to_string()).string())
}

/// Players speak as in a script, and the host's posts stand apart behind a bar. Colour and
/// wrapping are for terminals only.
fn print(out: &mut impl Write, post: &Posting, host: MemberId) -> io::Result<()> {
    let width = Term::stdout().size_checked().map_or(usize::MAX, |(_, columns)| WIDEST_LINE.min(columns.into()));
    let (bold, faint) = (Style::new().bold(), Style::new().dim());
    if post.author != host {
        let colours = [Style::green, Style::cyan, Style::magenta];
        let name = colours[post.author as usize % colours.len()](bold).apply_to(&post.author_name);
        let text = textwrap::fill(&post.text, width.saturating_sub(post.author_name.chars().count() + 2).max(20));
        return writeln!(out, "{name}: {}", text.replace('\n', "\n  "));
    }
    writeln!(out, "\n  {} {}", faint.apply_to("┌"), bold.yellow().apply_to(&post.author_name))?;
    let is_marker = |line: &&str| Marker::all_in(line).next().is_some();
    let (markers, mut body): (Vec<&str>, Vec<&str>) = post.text.lines().partition(is_marker);
    body.dedup_by(|line, above| line.is_empty() && above.is_empty());
    for line in textwrap::wrap(body.join("\n").trim_end(), width.saturating_sub(4).max(20)) {
        writeln!(out, "  {}{}{line}", faint.apply_to("│"), if line.is_empty() { "" } else { " " })?;
    }
    writeln!(out, "  {}\n", faint.apply_to(format!("└ {}", markers.last().unwrap_or(&""))))
}
