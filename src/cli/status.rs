//! `perevorot status`: each game's public state. It never shows a hand, since the moderator may be playing.

use std::io::Write;

use dialoguer::console::{Alignment, measure_text_width, pad_str};
use serde_json::{Value, json};

use super::{ConfigArg, Office, store_fault};
use crate::markup::one_line;
use crate::overview::{Listed, Overview};
use crate::post::TopicId;
use crate::rules::Seat;
use crate::store::{self, Store};
use crate::table::{Phase, Summary};
use crate::voice::Voice;

const FINISHED_SHOWN: usize = 10;

/// Show the games, who is awaited and until when, and what has not been delivered
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  perevorot status\n  perevorot status --json | jq .winner")]
pub struct Args {
    #[command(flatten)]
    config: ConfigArg,
    /// Print one JSON object for each game that has been dealt, oldest first
    #[arg(long)]
    json: bool,
    /// List every finished game, not only the last ten
    #[arg(long)]
    all: bool,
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
    let mut overview = Overview::default();
    overview.refresh(&store).map_err(|error| store_fault(&config, &voice, &error))?;
    if args.json {
        return Ok(overview.games.values().try_for_each(|game| writeln!(out, "{}", game_json(game)))?);
    }
    let office = Office { config, voice, store };
    let lines = report(&office, games(&office.voice, &overview, args.all))
        .map_err(|error| store_fault(&office.config, &office.voice, &error))?;
    Ok(writeln!(out, "{}", lines.join("\n"))?)
}

fn game_json(Listed { row, summary }: &Listed) -> Value {
    let players = summary.view.iter().flat_map(|view| view.players.iter().zip(&summary.players));
    let players = players.map(|(seat, player)| json!({"name": player.member.name, "coins": seat.coins, "cards": seat.cards, "lost": seat.lost}));
    json!({
        "game": row.number,
        "topic": row.topic,
        "players": players.collect::<Vec<_>>(),
        "waiting": summary.waiting_json(),
        "winner": summary.winner_name(),
        "deadline": summary.due,
        "paused": summary.paused,
        "cancelled": summary.phase == Phase::Cancelled,
    })
}

/// The finished games, then those that go on, then the lobbies: what matters most ends up nearest the prompt.
fn games(voice: &Voice, overview: &Overview, all: bool) -> Vec<String> {
    let (live, finished): (Vec<&Listed>, Vec<&Listed>) = overview.games.values().partition(|game| game.is_live());
    let hidden = if all { 0 } else { finished.len().saturating_sub(FINISHED_SHOWN) };
    let games = finished[hidden..].iter().chain(&live);
    let mut rows: Vec<[String; 5]> =
        games.map(|game| row(voice, game.row.number.to_string(), game.row.topic, &game.summary)).collect();
    rows.extend(overview.lobbies.iter().map(|(&topic, summary)| row(voice, "—".to_owned(), topic, summary)));
    if rows.is_empty() {
        return vec![voice.say("status-no-games").string()];
    }
    rows.insert(
        0,
        ["game", "topic", "state", "until", "players"].map(|column| voice.say(format!("status-{column}")).string()),
    );
    let widths: [usize; 5] =
        std::array::from_fn(|column| rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0));
    let aligned = |row: &[String; 5]| {
        let cells: Vec<_> =
            row.iter().zip(widths).map(|(cell, width)| pad_str(cell, width, Alignment::Left, None)).collect();
        cells.join("  ").trim_end().to_owned()
    };
    let earlier = (hidden > 0).then(|| voice.count("status-earlier", hidden));
    rows.iter().map(aligned).chain(earlier).collect()
}

fn row(voice: &Voice, game: String, topic: TopicId, summary: &Summary) -> [String; 5] {
    let scene = voice.at(summary);
    let player = |seat: Seat| match summary.live_view().map(|view| view.player(seat)) {
        Some(player) if player.cards == 0 => None,
        Some(player) => Some(format!("{} {}/{}", scene.name(seat), player.coins, player.cards)),
        None => Some(scene.name(seat)),
    };
    let players: Vec<String> = (0..summary.players.len()).map(Seat).filter_map(player).collect();
    let until = if summary.paused && matches!(summary.phase, Phase::Playing | Phase::Lobby) {
        voice.say("status-paused").string()
    } else {
        summary.due.map(|due| voice.time(due)).unwrap_or_default()
    };
    [game, topic.to_string(), scene.state(), until, players.join(", ")]
}

fn report(Office { config, voice, store }: &Office, games: Vec<String>) -> store::Result<Vec<String>> {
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
    lines.extend(games);
    let alerts = store.alerts()?;
    if !alerts.is_empty() {
        lines.extend([String::new(), voice.say("status-alerts").string()]);
        lines.extend(alerts.iter().map(|alert| format!("- {}: {}", voice.time(alert.at), one_line(&alert.text))));
    }
    Ok(lines)
}
