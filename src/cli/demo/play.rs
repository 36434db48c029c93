//! The practice forum kept open, with a seat for a person.

use std::io::Write;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::stage::Stage;
use crate::cli::stop::Stop;
use crate::clock::SystemClock;
use crate::daemon::Daemon;
use crate::language::Language;
use crate::practice::{Board, Hint, MemberId};
use crate::rules::{MIN_PLAYERS, Move};
use crate::serve::Server;
use crate::table::{Phase, Summary, Table};
use crate::web::Site;

const POLL: Duration = Duration::from_millis(250);
/// The computer players let the thread rest this long, so that a person can follow it.
const READING_TIME: Duration = Duration::from_millis(1500);

pub fn run(language: Language, port: u16, stop: &Stop) -> anyhow::Result<()> {
    let (mut stage, mut daemon) = Stage::set(language, fastrand::u64(..), port, SystemClock::shared())?;
    let (name, password, topic) = (stage.voice.say("demo-guest").string(), Board::password(), stage.company.topic);
    let guest = stage.board.add_member(&name, &password);
    stage.company.wait_for(guest, &name);
    // The lobby is open and the others are seated before the person looks.
    for _ in 0..2 {
        let (table, summary) = stage.poll(&mut daemon)?;
        stage.company.act(&summary, table.play())?;
    }
    let entry = stage.server.url().join(&stage.board.entry_link(guest, topic))?;
    let daemon = Arc::new(Mutex::new(daemon));
    let spectators = serve_spectators(&stage, daemon.clone())?;
    stage.board.set_spectators_link(spectators.url().as_str());
    let invitation = stage.voice.say("demo-invitation").text("entry", entry).text("page", spectators.url());
    writeln!(std::io::stdout(), "{}", invitation.text("name", name).text("password", password).string())?;

    let (mut posts, mut last_post) = (0, Instant::now());
    while !stop.is_set() {
        let (table, summary) = stage.poll(&mut daemon.lock().unwrap_or_else(PoisonError::into_inner))?;
        let fresh = stage.board.posts(topic, posts).len();
        if fresh > 0 {
            (posts, last_post) = (posts + fresh, Instant::now());
        } else {
            // Only now is it certain that the host has read everything.
            stage.board.set_hints(guest, hints(&stage, guest, &table, &summary));
            if last_post.elapsed() >= READING_TIME {
                stage.company.act(&summary, table.play())?;
            }
            stop.sleep(POLL);
        }
    }
    Ok(())
}

/// A database in memory has one connection, so the page borrows the daemon's.
fn serve_spectators(stage: &Stage, daemon: Arc<Mutex<Daemon>>) -> anyhow::Result<Server> {
    let site = Mutex::new(Site::new(&stage.config)?);
    Ok(Server::start((Ipv4Addr::LOCALHOST, 0).into(), move |request| {
        let daemon = daemon.lock().unwrap_or_else(PoisonError::into_inner);
        site.lock().unwrap_or_else(PoisonError::into_inner).respond(daemon.store(), request)
    })?)
}

/// What the person is most likely to write next.
fn hints(stage: &Stage, guest: MemberId, table: &Table, summary: &Summary) -> Vec<Hint> {
    let (voice, seat) = (&stage.voice, summary.seat_of(&guest.to_string()));
    let command = |name: &str| Hint { words: voice.say(format!("words-{name}")).string(), to: None };
    let make = |play: Move| Hint {
        words: voice.at(summary).words(&play),
        to: matches!(play, Move::Keep(_)).then_some(stage.host),
    };
    match (summary.phase, table.live().zip(seat)) {
        (_, Some((game, seat))) => game.game.legal_moves(seat).into_iter().map(make).collect(),
        (Phase::Lobby, _) if seat.is_none() => vec![command("join"), command("rules")],
        (Phase::Lobby, _) if seat == summary.opener && summary.players.len() >= MIN_PLAYERS => vec![command("start")],
        (Phase::Won(_) | Phase::Cancelled, _) => vec![command("again"), command("standings")],
        _ => Vec::new(),
    }
}
