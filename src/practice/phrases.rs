//! The ways in which a computer player can say each thing, from `locales/*/demo.ftl`.

use crate::rules::{Move, Seat, Wait};
use crate::table::Play;
use crate::voice::{Phrase, Voice};

/// The catalogue's entries for the players' names.
pub const PLAYERS: [&str; 3] = ["demo-player-1", "demo-player-2", "demo-player-3"];

/// Each line of a message is one way to say it.
pub fn variants(phrase: Phrase<'_>) -> Vec<String> {
    phrase.string().lines().map(str::to_owned).collect()
}

/// The ways for `seat` to make `play` in the thread. There are none for an exchange's answer, which is private.
pub fn ways_to_make(voice: &Voice, game: &Play, seat: Seat, play: &Move) -> Vec<String> {
    let claim = match game.view().wait {
        Wait::Proof { claim, .. } => Some(claim),
        _ => game.view().open_claim(),
    };
    variants(match (play, claim) {
        (Move::Act(action), _) => {
            let target = action.target.map_or("", |seat| game.name(seat));
            voice
                .say(format!("demo-{}", action.kind.name()))
                .text("target-gen", declined(voice, target, "gen"))
                .text("target-acc", declined(voice, target, "acc"))
        }
        // From someone who could block, «верю» is only half an answer.
        (Move::Pass, _) if game.view().blocks_open_to(seat).is_empty() => voice.say("demo-pass"),
        (Move::Pass, _) => voice.say("demo-allow"),
        (Move::Challenge, Some(claim)) => voice.about("demo-challenge", claim.role),
        (Move::Show, Some(claim)) => voice.about("demo-show", claim.role),
        (Move::Block(role), _) => voice.about("demo-block", *role),
        (Move::Lose(role), _) => voice.about("demo-lose", *role),
        (Move::Concede, _) => voice.say("demo-concede"),
        (Move::Keep(_) | Move::Challenge | Move::Show, _) => return Vec::new(),
    })
}

/// The players know how to decline each other's names, and mention anyone else with an @.
fn declined(voice: &Voice, name: &str, case: &str) -> String {
    match PLAYERS.iter().find(|id| voice.say(**id).string() == name) {
        Some(id) => voice.say(format!("{id}.{case}")).string(),
        None => format!("@{name}"),
    }
}
