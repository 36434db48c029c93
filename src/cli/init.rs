//! `perevorot init`: a config from the address of a topic.

use std::io::{self, IsTerminal, Write};

use super::ConfigArg;
use crate::setup::{self, Answers, Dialogue};
use crate::{forum, typed};

const EXAMPLES: &str = "Examples:
  perevorot init
  perevorot init 'https://forum.example.org/viewtopic.php?id=12'
  perevorot init https://forum.example.org/t/coup/12 --username Host --language en";

/// Write a config for a forum, from the address of a topic and a few questions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    answers: Answers,
    #[command(flatten)]
    config: ConfigArg,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    setup::init(&args.config.config, &args.answers, &mut Console, forum::network().as_mut())
}

/// A terminal, or a pipe with an answer on each line.
struct Console;

impl Dialogue for Console {
    fn tell(&mut self, text: &str) -> io::Result<()> {
        writeln!(io::stdout(), "{text}")
    }

    fn ask(&mut self, question: &str) -> io::Result<Option<String>> {
        write!(io::stderr(), "{question}: ")?;
        let mut line = Vec::new();
        io::BufRead::read_until(&mut io::stdin().lock(), b'\n', &mut line)?;
        if line.is_empty() || !io::stdin().is_terminal() {
            writeln!(io::stderr())?;
        }
        Ok((!line.is_empty()).then(|| typed::decode(&line)))
    }

    fn ask_in_secret(&mut self, question: &str) -> io::Result<Option<String>> {
        if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
            return self.ask(question);
        }
        Ok(Some(dialoguer::Password::new().with_prompt(question).allow_empty_password(true).interact()?))
    }
}
