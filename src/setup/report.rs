//! The lines that `check` prints, one for each step, as soon as the step is done.

use std::io::{self, Write};

use crate::forum::Error;
use crate::voice::{Phrase, Voice};

pub struct Report<'a> {
    pub voice: &'a Voice,
    pub out: &'a mut dyn Write,
    pub failures: usize,
}

impl<'a> Report<'a> {
    pub fn say(&self, id: &str) -> Phrase<'a> {
        self.voice.say(format!("check-{id}"))
    }

    pub fn pass(&mut self, step: &str, finding: Phrase<'_>) -> io::Result<()> {
        self.line('✓', step, &finding.string())
    }

    /// Something that could not be tried, or that is worth knowing and stops no game.
    pub fn note(&mut self, step: &str, finding: Phrase<'_>) -> io::Result<()> {
        self.line('·', step, &finding.string())
    }

    /// The finding says what to change.
    pub fn fail(&mut self, step: &str, finding: Phrase<'_>) -> io::Result<()> {
        self.failures += 1;
        self.line('✗', step, &finding.string())
    }

    /// `fix` is for a refusal of this step. Faults that any step can meet have their own.
    pub fn fail_at(&mut self, step: &str, url: &str, error: &Error, fix: Phrase<'_>) -> io::Result<()> {
        let fix = match error {
            Error::Unreachable(_) => self.say("fix-unreachable").string(),
            Error::Unavailable(_) | Error::RateLimited(_) | Error::Flood(_) => self.say("fix-later").string(),
            Error::Captcha(_) | Error::Unreadable { .. } | Error::Settings(_) => String::new(),
            _ => fix.string(),
        };
        let cause = self.voice.fault(error);
        self.fail(step, self.say("failed").text("url", url).text("cause", cause.trim_end_matches('.')))?;
        if fix.is_empty() { Ok(()) } else { writeln!(self.out, "  → {fix}") }
    }

    fn line(&mut self, mark: char, step: &str, finding: &str) -> io::Result<()> {
        let step = self.say(&format!("step-{step}")).string();
        writeln!(self.out, "{mark} {step}: {}", finding.replace('\n', "\n  → "))
    }
}
