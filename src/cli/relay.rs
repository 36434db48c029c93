//! `perevorot relay`: what a moderator must paste, on a forum that the daemon can only read.

use std::io::Write;

use anyhow::{bail, ensure};

use super::{ConfigArg, Office};
use crate::clock::SystemClock;
use crate::forum;
use crate::store::{Request, State};

/// In relay mode, print the rulings and private messages that wait to be pasted
#[derive(clap::Args)]
#[command(
    after_help = "It shows players' cards, so whoever relays must not play.\n\nExamples:\n  perevorot relay\n  perevorot relay --sent 4 5 6"
)]
pub struct Args {
    #[command(flatten)]
    config: ConfigArg,
    /// Say that these private messages have been sent; a ruling needs none, as the daemon sees it appear
    #[arg(long, value_name = "NUMBER", num_args = 1..)]
    sent: Vec<i64>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    print(args, &mut std::io::stdout().lock())
}

fn print(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let Office { config, voice, store } = args.config.office()?;
    ensure!(config.relay, voice.say("relay-off").string());
    let mut held = Vec::new();
    for topic in store.topics_with_mail()? {
        held.extend(store.undelivered(topic)?.into_iter().filter(|outgoing| outgoing.state == State::Held));
    }
    let mut topics = Vec::new();
    for &number in &args.sent {
        let Some(letter) = held.iter().find(|outgoing| outgoing.id == number && outgoing.message.to.is_some()) else {
            bail!(voice.say("relay-no-letter").number("number", number).string());
        };
        topics.push(letter.topic);
    }
    for (topic, &number) in topics.into_iter().zip(&args.sent) {
        store.add_request(topic, &Request::Relayed(number))?;
    }
    if !args.sent.is_empty() {
        return Ok(writeln!(out, "{}", voice.say("relay-noted").string())?);
    }
    for (_, request) in store.requests()? {
        held.retain(|outgoing| !matches!(request, Request::Relayed(id) if id == outgoing.id));
    }
    if held.is_empty() {
        writeln!(out, "{}", voice.say("relay-nothing").string())?;
    }
    let forum = forum::connect(&config.forum, forum::network(), SystemClock::shared())?;
    for outgoing in held {
        let (title, text) = match (&outgoing.message.to, outgoing.sealed) {
            (Some(to), _) => {
                (voice.say("relay-letter").text("name", &to.name).number("number", outgoing.id), outgoing.message.body)
            }
            (None, Some(post)) => (voice.say("relay-ruling").text("url", forum.topic_url(outgoing.topic)), post),
            (None, None) => continue,
        };
        writeln!(out, "===== {}\n{}\n", title.string(), forum.markup(&text))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use clap::Parser;

    use crate::cli::Cli;
    use crate::forum::Settings;
    use crate::lab::club::room::{Room, TOPIC, assert_has};

    /// The daemon reads as a guest, and must write nothing.
    fn relayed_room() -> Room {
        let mut room = Room::new();
        room.config.forum = Settings { secret: "".into(), ..room.config.forum.clone() };
        (room.config.relay, room.voice.inbox) = (true, false);
        room.set_wire(|request, board| {
            assert_eq!(request.method, "GET");
            Ok(board.respond(request))
        });
        room.dealt()
    }

    fn relay(room: &Room, words: &[&str]) -> anyhow::Result<String> {
        let config = room.config_file("relay = true");
        let Cli::Relay(args) = Cli::parse_from([&["perevorot", "relay", "--config", &config], words].concat()) else {
            unreachable!()
        };
        let mut out = Vec::new();
        super::print(&args, &mut out).map(|()| String::from_utf8(out).unwrap())
    }

    /// Each heading with the text under it.
    fn waiting(room: &Room) -> Vec<(String, String)> {
        let printed = relay(room, &[]).unwrap();
        let parts = printed.split("===== ").skip(1).filter_map(|part| part.split_once('\n'));
        parts.map(|(heading, text)| (heading.to_owned(), text.to_owned())).collect()
    }

    fn send_letters(room: &Room) {
        for (heading, _) in waiting(room) {
            if let Some((_, number)) = heading.split_once("--sent ") {
                relay(room, &["--sent", number.trim_matches(|c: char| !c.is_ascii_digit())]).unwrap();
            }
        }
    }

    fn paste_rulings(room: &Room, author: u64) {
        for (_, text) in waiting(room).into_iter().filter(|(heading, _)| !heading.contains("--sent")) {
            room.board.post(TOPIC, author, &text).unwrap();
        }
    }

    #[test]
    fn a_whole_game_is_relayed_by_hand() {
        let mut room = relayed_room();
        for seed in 0..500 {
            send_letters(&room);
            paste_rulings(&room, room.moderator);
            room.round();
            if room.game().is_over() {
                break;
            }
            assert!(room.table(TOPIC).due().is_some());
            room.play(seed, 1);
        }
        assert!(room.game().is_over() && waiting(&room).is_empty() && room.alerts().is_empty());
    }

    #[test]
    fn relay_mode_takes_over_what_the_forum_refused_and_can_be_switched_off_again() {
        let room = Room::new();
        room.board.set_takes_mail(room.members[1], false);
        let mut room = room.dealt();
        room.stop();
        room.config.relay = true;
        room.round();
        assert_has(&waiting(&room)[0].0, "Борис");
        send_letters(&room);
        room.round();
        paste_rulings(&room, room.moderator);
        room.round();
        assert!(room.table(TOPIC).due().is_some());
        room.stop();
        room.config.relay = false;
        assert_eq!(room.answer(), "");
        assert_has(&room.say(room.awaited(), "доход"), "берёт доход");
    }

    #[test]
    fn the_clock_starts_when_the_hands_are_sent_and_a_moderator_has_pasted_the_ruling() {
        let mut room = relayed_room();
        assert_has(&relay(&room, &[]).unwrap(), "Ваши карты: [b]");
        send_letters(&room);
        paste_rulings(&room, room.members[4]);
        room.wait(Duration::from_mins(90));
        assert!(room.table(TOPIC).due().is_none() && room.game().history.is_empty());
        paste_rulings(&room, room.moderator);
        room.round();
        assert_eq!(room.minutes_left(), 59);
        assert!(relay(&room, &["--sent", "999"]).is_err());
    }
}
