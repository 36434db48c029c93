//! `perevorot unread`: the posts that drew a question.

use std::io::Write;

use super::replay::print_post;
use super::{ConfigArg, Office};
use crate::clock::SystemClock;
use crate::forum;

/// List the posts that the host had to ask about, to see what slang or nicknames it lacks
#[derive(clap::Args)]
#[command(
    after_help = "Private messages are left out, since they may name cards.\n\nExample:\n  perevorot unread --last 10"
)]
pub struct Args {
    #[command(flatten)]
    config: ConfigArg,
    /// How many of the latest to list
    #[arg(long, value_name = "COUNT", default_value_t = 100)]
    last: u32,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let Office { config, voice, store } = args.config.office()?;
    let forum = forum::connect(&config.forum, forum::network(), SystemClock::shared())?;
    let (posts, mut out) = (store.questioned_posts(args.last)?, std::io::stdout().lock());
    let last_line = if posts.is_empty() { "unread-none" } else { "unread-hint" };
    for seen in posts {
        writeln!(out, "{}  {}", voice.time(seen.post.time), forum.post_url(seen.topic, seen.post.id))?;
        print_post(&mut out, &seen.post.author.name, seen.latest_words())?;
    }
    Ok(writeln!(out, "{}", voice.say(last_line).string())?)
}
