//! Chance that anyone can audit. docs/fairness.md gives the derivation, which must never change.

use std::collections::VecDeque;

use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::SignUp;
use crate::rules::{Chance, Role, Rules, Start};

/// It has no `Debug` or `Display`, so that no log can print it.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Seed([u8; 32]);

impl Seed {
    pub fn random() -> Result<Seed, getrandom::Error> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes)?;
        Ok(Seed(bytes))
    }

    pub fn derive(&self, message: impl AsRef<[u8]>) -> Seed {
        let mut mac = Hmac::<Sha256>::new_from_slice(&self.0).expect("HMAC takes a key of any length");
        mac.update(message.as_ref());
        Seed(mac.finalize().into_bytes().into())
    }

    /// The key of a game: its seed mixed with the posts that players wrote after the commitment.
    pub fn mixed_with<'a>(&self, posts: impl IntoIterator<Item = &'a SignUp>) -> Seed {
        let digest = |sign_up: &SignUp| Sha256::digest(format!("{}\n{}", sign_up.post, sign_up.words));
        self.derive(posts.into_iter().flat_map(digest).collect::<Vec<u8>>())
    }

    pub fn number(&self) -> u64 {
        self.0[..8].iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    pub fn commitment(&self) -> String {
        hex::encode(Sha256::digest(self.reveal()))
    }

    pub fn reveal(&self) -> String {
        hex::encode(self.0)
    }

    fn pick(&self, stream: &str, index: usize, among: usize) -> usize {
        (self.derive(format!("{stream}:{index}")).number() % among as u64) as usize
    }

    /// Draws the items one by one.
    pub fn shuffle<T>(&self, stream: &str, mut items: Vec<T>) -> Vec<T> {
        (0..items.len()).map(|index| items.remove(self.pick(stream, index, items.len()))).collect()
    }

    /// Two cards for each seat in turn.
    pub fn deal(&self, rules: Rules, players: usize) -> Vec<Start> {
        let deck = self.shuffle("deal", Role::full_deck());
        let start = |(seat, cards): (usize, &[Role])| {
            let mut hand = cards.to_vec();
            hand.sort();
            Start { hand, lost: Vec::new(), coins: rules.starting_coins(players, seat == 0) }
        };
        deck.chunks(2).take(players).enumerate().map(start).collect()
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> String {
        seed.reveal()
    }
}

impl TryFrom<String> for Seed {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Seed, Self::Error> {
        let mut bytes = [0; 32];
        hex::decode_to_slice(text, &mut bytes).map_err(|_| "a seed is 64 hexadecimal digits")?;
        Ok(Seed(bytes))
    }
}

/// The draws after the deal.
#[derive(Clone)]
pub struct Dice {
    key: Seed,
    /// A transcript's own draws, which come first.
    script: VecDeque<Role>,
    pub drawn: Vec<Role>,
    /// The first scripted card that was not there to draw.
    pub impossible: Option<Role>,
}

impl Dice {
    pub fn new(key: Seed, script: &[Role]) -> Self {
        Dice { key, script: script.iter().copied().collect(), drawn: Vec::new(), impossible: None }
    }
}

impl Chance for Dice {
    fn pick(&mut self, pile: &[Role]) -> usize {
        let scripted = self.script.pop_front();
        let found = scripted.and_then(|card| pile.iter().position(|&role| role == card));
        if found.is_none() {
            self.impossible = self.impossible.or(scripted);
        }
        let index = found.unwrap_or_else(|| self.key.pick("draw", self.drawn.len(), pile.len()));
        self.drawn.push(pile[index]);
        index
    }
}
