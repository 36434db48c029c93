//! The audit of an exported game: were its seats, hands and draws those that the seed gives?

use super::{Replay, Transcript};
use crate::table::Host;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfair {
    #[error("it has no `seed`, `commitment` and `post` lines, so it is not an exported game")]
    NotAnExport,
    #[error("the seed does not match the commitment")]
    Seed,
    #[error("the seat order is not the one that the seed and the sign-up posts give")]
    Seats,
    #[error("the hands and coins are not those that the seed and the sign-up posts give")]
    Hands,
    #[error("draw {0} is not the one that the seed gives")]
    Draw(usize),
    #[error("with the seed's draws the game cannot be replayed: {0}")]
    Replay(String),
}

/// Returns the number of draws that were checked.
pub fn verify(mut transcript: Transcript, host: &Host) -> Result<usize, Unfair> {
    let deal = &transcript.deal;
    let (Some(seed), Some(commitment), Some((_start, sign_ups))) =
        (&transcript.seed, &transcript.commitment, deal.mixed.split_last())
    else {
        return Err(Unfair::NotAnExport);
    };
    if seed.commitment() != *commitment {
        return Err(Unfair::Seed);
    }
    let key = seed.mixed_with(&deal.mixed);
    if key.shuffle("seat", sign_ups.iter().map(|sign_up| sign_up.player.clone()).collect()) != deal.players
        || deal.first.0 != 0
    {
        return Err(Unfair::Seats);
    }
    let mut starts = deal.starts.clone();
    starts.iter_mut().for_each(|start| start.hand.sort());
    if key.deal(transcript.terms.rules, starts.len()) != starts {
        return Err(Unfair::Hands);
    }
    let stated = std::mem::take(&mut transcript.deal.draws);
    let replay = Replay::run(&transcript, host, None).map_err(|error| Unfair::Replay(error.to_string()))?;
    let drawn = &replay.play().dice.drawn;
    if let Some(index) = (0..stated.len().max(drawn.len())).find(|&index| stated.get(index) != drawn.get(index)) {
        return Err(Unfair::Draw(index + 1));
    }
    // An export holds nothing but moves, so a line that was not taken shows a card that was not there.
    match replay.readings.iter().position(|reading| reading == "ask" || reading == "talk") {
        Some(index) => Err(Unfair::Replay(format!("post {} is not a legal move", index + 1))),
        None => Ok(drawn.len()),
    }
}
