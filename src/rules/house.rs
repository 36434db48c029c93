//! The two presets, and each difference between them as a rule of its own.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    #[default]
    Forum,
    Official,
}

/// Each flag is off in the `forum` preset and on in the `official` one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    pub blocked_assassin_pays: bool,
    pub exchange_draws_two: bool,
    pub block_after_challenge: bool,
    pub duel_handicap: bool,
}

impl Preset {
    pub fn named(name: &str) -> Option<Preset> {
        [Preset::Forum, Preset::Official].into_iter().find(|preset| preset.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Preset::Forum => "forum",
            Preset::Official => "official",
        }
    }

    pub fn rules(self) -> Rules {
        let on = self == Preset::Official;
        Rules { blocked_assassin_pays: on, exchange_draws_two: on, block_after_challenge: on, duel_handicap: on }
    }
}

impl Rules {
    /// The flags under their names in configs and transcripts.
    pub fn flags(&mut self) -> [(&'static str, &mut bool); 4] {
        [
            ("blocked_assassin_pays", &mut self.blocked_assassin_pays),
            ("exchange_draws_two", &mut self.exchange_draws_two),
            ("block_after_challenge", &mut self.block_after_challenge),
            ("duel_handicap", &mut self.duel_handicap),
        ]
    }

    /// The preset that these rules equal, if any.
    pub fn preset(self) -> Option<Preset> {
        [Preset::Forum, Preset::Official].into_iter().find(|preset| preset.rules() == self)
    }

    pub fn starting_coins(self, players: usize, moves_first: bool) -> u32 {
        if self.duel_handicap && players == 2 && moves_first { 1 } else { 2 }
    }
}
