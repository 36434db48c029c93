//! A finished game as a transcript.

use std::fmt::Write;

use super::replay::SEAT_NUMBERS;
use super::{Replay, parse};
use crate::markup::one_line;
use crate::rules::{Move, Role, Seat};
use crate::table::{Cause, Deed, Host, Play, Record, Table};
use crate::voice::Voice;

/// None while the game is still going, since a transcript shows every card.
pub fn export(table: &Table, host: &Host, voice: &Voice) -> Option<String> {
    let (play, seed) = (table.play()?, table.revealed_seed()?);
    let mut text = format!("language: {}\n", host.language.code());
    let mut rules = table.terms().rules;
    let preset = rules.preset().unwrap_or_default();
    text += &format!("rules: {}\n", preset.name());
    for ((name, flag), (_, usual)) in rules.flags().into_iter().zip(preset.rules().flags()) {
        if flag != usual {
            text += &format!("{name}: {flag}\n");
        }
    }
    text += &deal(play);
    text += &format!("commitment: {}\nseed: {}\n", seed.commitment(), seed.reveal());
    for post in &play.deal.mixed {
        text += &format!("post: [{}, {}, {}]\n", post.post, quoted(&post.player.member.name), quoted(&post.words));
    }
    text += "---\n";
    let mut writer = Writer { replay: Replay::new(&parse(&text).ok()?, host, None), header: text.clone(), text, voice };
    for (index, record) in play.history.iter().enumerate() {
        // One deadline may have made several of the records.
        if writer.replay.play().history.len() == index {
            writer.seat(record.seat, &record.player.member.name);
            writer.record(record);
        }
    }
    for seat in play.view().seats() {
        writer.seat(seat, play.name(seat));
    }
    Some(writer.text + if play.cancelled { "# The game was cancelled here.\n" } else { "" })
}

fn deal(play: &Play) -> String {
    let cards = |roles: &[Role]| roles.iter().map(|role| role.name()).collect::<Vec<_>>().join(" ");
    let deal = &play.deal;
    let names: Vec<String> = deal.players.iter().map(|player| name(&player.member.name)).collect();
    let hands: Vec<String> = deal.starts.iter().map(|start| cards(&start.hand)).collect();
    let coins: Vec<String> = deal.starts.iter().map(|start| start.coins.to_string()).collect();
    let draws = format!("draws: {}", cards(&play.dice.drawn));
    format!(
        "players: {}\nhands: {}\ncoins: {}\n{}\n",
        names.join(", "),
        hands.join(" | "),
        coins.join(" "),
        draws.trim_end()
    )
}

/// A JSON string in which everything that a terminal or an editor might alter is escaped.
fn quoted(text: &str) -> String {
    let mut json = String::from('"');
    for c in text.chars() {
        let is_safe = (c.is_ascii_graphic() && c != '"' && c != '\\')
            || c == ' '
            || matches!(c, 'А'..='я' | 'ё' | 'Ё' | '«' | '»');
        if is_safe {
            json.push(c);
        } else {
            c.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(json, "\\u{unit:04x}"));
        }
    }
    json + "\""
}

fn name(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " _-.'".contains(c);
    let json = quoted(name);
    let needs_quotes = !name.chars().all(is_plain)
        || name.trim() != name
        || json.contains('\\')
        || !name.contains(char::is_alphanumeric);
    if needs_quotes { json } else { name.to_owned() }
}

/// Writes lines, following each one so that the next is written for the right position.
struct Writer<'a> {
    header: String,
    text: String,
    replay: Replay<'a>,
    voice: &'a Voice,
}

impl Writer<'_> {
    /// Adds the line if replaying it leaves `expected` as the next deed, or if nothing is expected.
    fn add(&mut self, line: &str, expected: Option<&Record>) -> bool {
        let Ok(parsed) = parse(&format!("{}{line}", self.header)) else { return false };
        let (mut trial, done) = (self.replay.clone(), self.replay.play().history.len());
        let is_followed = parsed.lines.iter().all(|(_, line)| trial.follow(line).is_ok());
        let is_same = |record: &Record| matches!(&trial.play().history[done..], [made] if made.seat == record.seat && made.deed == record.deed);
        let fits = is_followed && expected.is_none_or(is_same);
        if fits {
            (self.replay, self.text) = (trial, format!("{}{line}\n", self.text));
        }
        fits
    }

    fn seat(&mut self, seat: Seat, player: &str) {
        let seated = self.replay.play().name(seat);
        if seated != player {
            self.add(&format!("[replace {}: {}]", name(seated), name(player)), None);
        }
    }

    fn record(&mut self, record: &Record) {
        let who = name(&record.player.member.name);
        let line = match &record.deed {
            _ if matches!(record.cause, Cause::Deadline | Cause::Lot) => "[deadline]".to_owned(),
            Deed::Resignation if record.cause == Cause::Player => format!("[resign {who}]"),
            Deed::Resignation => format!("[remove {who}]"),
            Deed::Move(play) if self.add(&self.in_words(&who, play), Some(record)) => return,
            // Some names defeat the reader, and then the move is given by its label.
            Deed::Move(play) => format!("[move {who}: {}]", play.label(|seat| SEAT_NUMBERS[seat.0])),
        };
        self.add(&line, None);
    }

    fn in_words(&self, who: &str, play: &Move) -> String {
        let summary = self.replay.table.summary(&Default::default(), self.replay.now);
        let channel = if matches!(play, Move::Keep(_)) { " [pm]" } else { "" };
        format!("{who}{channel}: {}", one_line(&self.voice.at(&summary).words(play)))
    }
}
