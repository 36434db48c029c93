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
    let Office { config, voice, store } = args.config.office()?;
    ensure!(config.relay, voice.say("relay-off").string());
    let (mut held, mut out) = (Vec::new(), std::io::stdout().lock());
    for topic in store.topics_with_mail()? {
        held.extend(store.undelivered(topic)?.into_iter().filter(|outgoing| outgoing.state == State::Held));
    }
    for &number in &args.sent {
        let Some(letter) = held.iter().find(|outgoing| outgoing.id == number && outgoing.message.to.is_some()) else {
            bail!(voice.say("relay-no-letter").number("number", number).string());
        };
        store.add_request(letter.topic, &Request::Relayed(number))?;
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
