//! `perevorot moderate`: a moderator's powers from the command line.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, bail};

use super::{ConfigArg, Office};
use crate::markup::Document;
use crate::post::TopicId;
use crate::reading::{Power, Successor};
use crate::rules::Seat;
use crate::store::{Request, State, Store};
use crate::table::{Deadlines, Input, Notice, Seed, Verdict};

const EXAMPLES: &str = "Examples:
  perevorot moderate pause
  perevorot moderate --game 3 extend 12h
  perevorot moderate --topic 12 replace Борис --with Глеб
  perevorot moderate move Борис \"беру доход\"";

/// Pause, extend, replace, remove, move for a player, undo or cancel; each use is announced in the thread
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    config: ConfigArg,
    /// The game's number; not needed while only one table is active
    #[arg(long, global = true, conflicts_with = "topic")]
    game: Option<u64>,
    /// The topic's number, which also reaches a lobby
    #[arg(long, global = true)]
    topic: Option<TopicId>,
    #[command(subcommand)]
    act: Act,
}

#[derive(clap::Subcommand)]
enum Act {
    /// Stop the clock and refuse moves
    Pause,
    /// Go on after a pause
    Resume,
    /// Add time to the current deadline
    Extend {
        /// Such as 12h or 2d [default: as much as the wait had]
        #[arg(value_parser = |text: &str| Deadlines::period(text).ok_or("expected a period of up to 90 days, such as 12h"))]
        period: Option<Duration>,
    },
    /// Offer a player's seat to substitutes, or give it to a member or a bot
    Replace {
        player: String,
        /// A member who has posted in the topic
        #[arg(long, value_name = "MEMBER", conflicts_with = "bot")]
        with: Option<String>,
        /// Seat a computer stand-in
        #[arg(long)]
        bot: bool,
    },
    /// Take a player out of the game or the lobby
    Remove { player: String },
    /// Make a move for a player, in the words that they would use
    Move {
        player: String,
        #[arg(required = true)]
        words: Vec<String>,
    },
    /// Take back the last move, unless it showed something hidden
    Undo,
    /// End the game without a winner, or close the lobby
    Cancel,
    /// Post again a ruling that waits for an approval which will not come
    Resend,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let office = args.config.office()?;
    let Office { config, voice, store } = &office;
    let topic = args.find_topic(&office)?;
    let (host, mut table, now) = (config.host(Seed::default())?, store.table(topic)?, jiff::Timestamp::now());
    let (game, members) = (store.current_game(topic)?.map(|game| game.number), store.authors(topic)?);
    // Earlier requests that the daemon has yet to take come first.
    for (_, request) in store.requests()?.into_iter().filter(|(other, _)| *other == topic) {
        if let Request::Power { power, .. } = request {
            table.step(&host, Input::Power { power, members: &|| members.clone() }, now);
        }
    }
    let summary = table.summary(&config.calendar, now);
    let names: Vec<String> = summary.players.iter().map(|player| player.member.name.clone()).collect();
    let seat = |written: &String| match (
        names.iter().position(|name| name == written),
        &host.reader.match_name(written, &names)[..],
    ) {
        (Some(index), _) | (None, &[index]) => Ok(Seat(index)),
        _ => bail!(voice.say("moderate-no-player").text("name", written).text("names", names.join(", ")).string()),
    };
    let power = match &args.act {
        Act::Pause => Power::Pause,
        Act::Resume => Power::Resume,
        Act::Extend { period } => Power::Extend(*period),
        Act::Replace { player, with, bot } => {
            let with = with.clone().map_or(if *bot { Successor::StandIn } else { Successor::Anyone }, Successor::Named);
            Power::Replace { seat: seat(player)?, with }
        }
        Act::Remove { player } => Power::Remove(seat(player)?),
        Act::Move { player, words } => Power::MoveFor { seat: seat(player)?, words: words.join(" ") },
        Act::Undo => Power::Undo,
        Act::Cancel => Power::Cancel,
        Act::Resend if store.undelivered(topic)?.iter().any(|outgoing| outgoing.state == State::Held) => {
            return submit(&office, topic, &Request::Resend);
        }
        Act::Resend => bail!(voice.say("moderate-nothing-held").string()),
    };
    // A trial on a copy gives a refusal at once. Nothing else of it is shown.
    let trial = table.step(&host, Input::Power { power: power.clone(), members: &|| members.clone() }, now);
    if let (Verdict::Refused, Some(Notice::Reply { reply, .. })) = (&trial.verdict, trial.notices.first()) {
        bail!(Document(voice.at(&summary).reply(reply)).plain_text());
    }
    submit(&office, topic, &Request::Power { game, power })
}

fn submit(office: &Office, topic: TopicId, request: &Request) -> anyhow::Result<()> {
    office.store.add_request(topic, request)?;
    let message = office.voice.say("moderate-queued").flag("running", Store::is_in_use(&office.config.database));
    Ok(writeln!(std::io::stdout(), "{}", message.string())?)
}

impl Args {
    fn find_topic(&self, Office { voice, store, .. }: &Office) -> anyhow::Result<TopicId> {
        if let Some(number) = self.game {
            let game =
                store.game(number)?.with_context(|| voice.say("no-such-game").number("number", number).string())?;
            if store.current_game(game.topic)?.is_none_or(|current| current.number != number) {
                bail!(voice.say("illegal-game-over").string());
            }
            return Ok(game.topic);
        }
        let mut active = Vec::from_iter(self.topic);
        for (topic, _) in store.topics()?.into_iter().filter(|_| self.topic.is_none()) {
            active.extend(store.table(topic)?.is_active().then_some(topic));
        }
        match active[..] {
            [topic] => Ok(topic),
            _ => bail!(voice.say("moderate-which").string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use crate::cli::Cli;
    use crate::lab::club::room::{Room, TOPIC, assert_has};

    fn moderate(room: &Room, words: &[&str]) -> anyhow::Result<()> {
        let config = room.config_file("");
        match Cli::parse_from([&["perevorot", "moderate", "--config", &config], words].concat()) {
            Cli::Moderate(args) => super::run(&args),
            _ => unreachable!(),
        }
    }

    #[test]
    fn every_power_works_while_the_daemon_runs_and_is_announced_once() {
        let mut room = Room::playing();
        room.say(room.members[3], "Всем привет!");
        let [first, second, third] = room.game().names().try_into().unwrap();
        let uses: [(&[&str], &str); 8] = [
            (&["pause"], "паузу"),
            (&["resume"], "возобновляет"),
            (&["extend", "12h"], "12 часов"),
            (&["move", &first, "беру", "доход"], "за игрока"),
            (&["--game", "1", "undo"], "откатывает"),
            (&["replace", &second, "--with", "Глеб"], "играет Глеб"),
            (&["--topic", "1", "remove", &third], "исключает"),
            (&["cancel"], "отменяет"),
        ];
        for (words, announcement) in uses {
            moderate(&room, words).unwrap();
            let answers = room.answers_in(2);
            assert_eq!(answers.matches(announcement).count(), 1, "{answers}");
        }
        assert!(room.game().cancelled);
        room.audit();
    }

    #[test]
    fn a_power_that_cannot_be_used_is_refused_at_once() {
        let mut room = Room::playing();
        assert_has(&moderate(&room, &["resume"]).unwrap_err().to_string(), "и так идёт");
        assert_has(&moderate(&room, &["remove", "Зина"]).unwrap_err().to_string(), "Зина");
        assert!(moderate(&room, &["resend"]).is_err() && moderate(&room, &["--game", "7", "pause"]).is_err());
        assert_eq!(room.answer(), "");
    }

    #[test]
    fn a_ruling_that_was_never_approved_can_be_sent_again() {
        let mut room = Room::playing();
        room.board.set_needs_approval(room.host, true);
        assert_eq!(room.say(room.awaited(), "доход"), "");
        room.board.set_needs_approval(room.host, false);
        moderate(&room, &["resend"]).unwrap();
        assert_has(&room.answer(), "берёт доход");
        assert!(room.table(TOPIC).due().is_some() && room.alerts().is_empty());
    }
}
