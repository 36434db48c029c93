//! `perevorot status`: each game's public state. It never shows a hand, since the moderator may be playing.

use std::io::Write;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{ConfigArg, Office, store_fault};
use crate::markup::one_line;
use crate::post::TopicId;
use crate::rules::Seat;
use crate::store::{self, Store};
use crate::table::{Phase, Summary};
use crate::voice::Voice;

/// Show the games, who is awaited and until when, and what has not been delivered
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  perevorot status\n  perevorot status --json | jq .winner")]
pub struct Args {
    #[command(flatten)]
    config: ConfigArg,
    /// Print one JSON object for each game that has been dealt, oldest first
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (config, voice) = args.config.load()?;
    let mut out = std::io::stdout().lock();
    let store = match Store::open(&config.database) {
        Ok(store) => store,
        Err(store::Error::Absent(_)) if args.json => return Ok(()),
        Err(error @ store::Error::Absent(_)) => return Ok(writeln!(out, "{}", store_fault(&config, &voice, &error))?),
        Err(error) => return Err(store_fault(&config, &voice, &error)),
    };
    let office = Office { config, voice, store };
    let (calendar, now) = (&office.config.calendar, Timestamp::now());
    let mut rows = Vec::new();
    for game in office.store.games()? {
        let table = office.store.table_of(&game)?;
        // Until its ruling is visible, a wait has no deadline.
        let summary = Summary { due: table.due(), ..table.summary(calendar, now) };
        if args.json {
            writeln!(out, "{}", game_json(game.number, game.topic, &summary))?;
        } else {
            rows.push(row(&office.voice, game.number.to_string(), game.topic, &summary));
        }
    }
    if args.json {
        return Ok(());
    }
    for (topic, _) in office.store.topics()? {
        if office.store.current_game(topic)?.is_none() {
            let summary = office.store.table(topic)?.summary(calendar, now);
            rows.extend((summary.phase == Phase::Lobby).then(|| row(&office.voice, "—".to_owned(), topic, &summary)));
        }
    }
    Ok(out.write_all(report(&office, rows)?.as_bytes())?)
}

pub(crate) fn game_json(game: u64, topic: TopicId, summary: &Summary) -> Value {
    let players = summary.view.iter().flat_map(|view| view.players.iter().zip(&summary.players));
    let players = players.map(|(seat, player)| json!({"name": player.member.name, "coins": seat.coins, "cards": seat.cards, "lost": seat.lost}));
    json!({
        "game": game,
        "topic": topic,
        "players": players.collect::<Vec<_>>(),
        "waiting": summary.waiting_json(),
        "winner": summary.winner_name(),
        "deadline": summary.due,
        "paused": summary.paused,
        "cancelled": summary.phase == Phase::Cancelled,
    })
}

fn row(voice: &Voice, game: String, topic: TopicId, summary: &Summary) -> [String; 5] {
    let scene = voice.at(summary);
    let player = |seat: Seat| match &summary.view {
        Some(view) => format!("{} {}/{}", scene.name(seat), view.player(seat).coins, view.player(seat).cards),
        None => scene.name(seat),
    };
    let players: Vec<String> = (0..summary.players.len()).map(Seat).map(player).collect();
    let until = if summary.paused {
        voice.say("status-paused").string()
    } else {
        summary.due.map(|due| voice.time(due)).unwrap_or_default()
    };
    [game, topic.to_string(), scene.state(), until, players.join(", ")]
}

fn report(Office { config, voice, store }: &Office, mut rows: Vec<[String; 5]>) -> store::Result<String> {
    let last_poll = store.last_poll()?.map_or_else(|| voice.say("status-never").string(), |time| voice.time(time));
    let id = if Store::is_in_use(&config.database) { "status-running" } else { "status-stopped" };
    let mut lines = vec![voice.say(id).text("time", last_poll).string()];
    let (mut posts, mut letters) = (0, 0);
    for topic in store.topics_with_mail()? {
        for outgoing in store.undelivered(topic)? {
            *if outgoing.message.to.is_some() { &mut letters } else { &mut posts } += 1;
        }
    }
    lines.extend([
        voice.say("status-undelivered").number("posts", posts).number("letters", letters).string(),
        String::new(),
    ]);
    if rows.is_empty() {
        lines.push(voice.say("status-no-games").string());
    } else {
        rows.insert(
            0,
            ["game", "topic", "state", "until", "players"].map(|column| voice.say(format!("status-{column}")).string()),
        );
        let widths: [usize; 5] =
            std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
        let aligned = |row: &[String; 5]| {
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect::<String>()
        };
        lines.extend(rows.iter().map(|row| aligned(row).trim_end().to_owned()));
    }
    let alerts = store.alerts()?;
    if !alerts.is_empty() {
        lines.extend([String::new(), voice.say("status-alerts").string()]);
        lines.extend(alerts.iter().map(|alert| format!("- {}: {}", voice.time(alert.at), one_line(&alert.text))));
    }
    Ok(lines.join("\n") + "\n")
}
