//! `perevorot check`: the config, tried against its forum.

use std::io::Write;

use anyhow::{anyhow, ensure};

use super::ConfigArg;
use crate::clock::SystemClock;
use crate::post::TopicId;
use crate::{forum, setup};

const EXAMPLES: &str = "Examples:
  perevorot check             posts nothing
  perevorot check --post 12   also writes in topic 12";

/// Try the config against the forum, step by step, and say what to change
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    config: ConfigArg,
    /// Also make up to two test posts in a topic (by default the config's first), edit one, and write to a moderator
    #[arg(long, value_name = "TOPIC")]
    post: Option<Option<TopicId>>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (config, voice) = args.config.load()?;
    let unnamed = || anyhow!(voice.say("check-which-topic").string());
    let trial = args.post.map(|topic| topic.or(config.topics.first().copied()).ok_or_else(unnamed)).transpose()?;
    let mut out = std::io::stdout();
    let failures = setup::check((&config, &voice), trial, &forum::network, SystemClock::shared(), &mut out)?;
    let not_ready = voice.say("check-not-ready").number("count", failures);
    ensure!(failures == 0, not_ready.text("file", config.path.display().to_string()).string());
    Ok(writeln!(out, "{}", voice.say("check-ready").string())?)
}
