//! A game told move by move, and what a finished one says about its bluffs.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Cause, Deed, Play, Player, Table};
use crate::post::PostId;
use crate::rules::{ActionKind, Claim, Move, Outcome, Role, Seat, View};

/// One move as spectators may see it.
#[derive(Clone, Debug, PartialEq)]
pub struct Chapter {
    /// Counted from 1.
    pub turn: usize,
    pub at: Timestamp,
    pub seat: Seat,
    pub player: Player,
    pub deed: Deed,
    pub cause: Cause,
    pub post: Option<PostId>,
    /// The claim that the move answered.
    pub claim: Option<Claim>,
    pub outcomes: Vec<Outcome>,
    pub after: View,
    /// Everyone's cards before the move. None until the game is over, and where reveals are off.
    pub hands: Option<Vec<Vec<Role>>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recap {
    pub bluffs: Vec<Story>,
    /// Of the bluffs that got through, the one with most at stake.
    pub boldest: Option<Story>,
    /// Of the accusations that met the card, the costliest. Its `seat` is the accuser's.
    pub worst_accusation: Option<(Story, Seat)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Story {
    pub turn: usize,
    pub seat: Seat,
    pub role: Role,
    pub post: Option<PostId>,
    pub caught: bool,
    weight: usize,
}

/// How one seat fared. It is stored with the game, for the standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub player: Player,
    /// 1 for the winner.
    pub place: usize,
    /// Challenges by this player that ended in a concession.
    pub caught: usize,
    /// This player's bluffs that nobody challenged; 0 where reveals are off.
    pub got_away: usize,
}

impl Table {
    pub fn chapters(&self) -> Vec<Chapter> {
        self.play().map(|play| chapters(play, play.is_over() && self.terms.reveal)).unwrap_or_default()
    }

    /// What everyone saw when the cards had been dealt.
    pub fn opening_view(&self) -> Option<&View> {
        self.play().map(|play| play.opening.view())
    }

    /// The hands that the game ended with. None until then, and where reveals are off.
    pub fn revealed_hands(&self) -> Option<Vec<Vec<Role>>> {
        let play = self.play().filter(|play| play.is_over() && self.terms.reveal)?;
        Some(play.view().seats().map(|seat| play.game.hand(seat).to_vec()).collect())
    }

    /// None until the game has a winner, and where reveals are off.
    pub fn recap(&self) -> Option<Recap> {
        self.play()?.view().winner().filter(|_| self.terms.reveal)?;
        let chapters = self.chapters();
        let bluffs: Vec<Story> = (0..chapters.len()).filter_map(|index| bluff(&chapters[index..])).collect();
        let boldest = bluffs.iter().filter(|story| !story.caught).max_by_key(|story| story.weight).copied();
        let worst_accusation = chapters.windows(2).filter_map(wrong_accusation).max_by_key(|(story, _)| story.weight);
        Some(Recap { bluffs, boldest, worst_accusation })
    }

    /// In seat order; empty until the game has a winner.
    pub fn tallies(&self) -> Vec<Tally> {
        let Some(play) = self.play().filter(|play| play.view().winner().is_some()) else { return Vec::new() };
        let outcomes = play.history.iter().flat_map(|record| &record.outcomes);
        let fallen: Vec<Seat> = outcomes
            .filter_map(|outcome| if let Outcome::Out { seat } = outcome { Some(*seat) } else { None })
            .collect();
        let bluffs = self.recap().map(|recap| recap.bluffs).unwrap_or_default();
        let tally = |seat: Seat| Tally {
            player: play.player(seat).clone(),
            place: fallen.iter().rev().position(|&out| out == seat).map_or(1, |index| index + 2),
            caught: play
                .history
                .windows(2)
                .filter(|pair| pair[0].seat == seat && pair[1].deed == Deed::Move(Move::Concede))
                .count(),
            got_away: bluffs.iter().filter(|story| story.seat == seat && !story.caught).count(),
        };
        play.view().seats().map(tally).collect()
    }
}

fn chapters(play: &Play, reveal: bool) -> Vec<Chapter> {
    let (mut game, mut dice, mut turn) = (play.opening.clone(), play.fresh_dice(), 1);
    let mut chapters = Vec::new();
    for record in &play.history {
        let hands = reveal.then(|| game.view().seats().map(|seat| game.hand(seat).to_vec()).collect());
        let outcomes = record.redo(&mut game, &mut dice).unwrap_or_default();
        let ends_turn = outcomes.iter().any(|outcome| matches!(outcome, Outcome::TurnBegan { .. }));
        chapters.push(Chapter {
            turn,
            at: record.at,
            seat: record.seat,
            player: record.player.clone(),
            deed: record.deed.public(),
            cause: record.cause,
            post: record.post,
            claim: record.claim,
            outcomes,
            after: game.view().clone(),
            hands,
        });
        turn += usize::from(ends_turn);
    }
    chapters
}

/// The bluff that the first of `rest` makes, if it is one.
fn bluff(rest: &[Chapter]) -> Option<Story> {
    let chapter = rest.first()?;
    let (seat, role, hands) = (chapter.seat, chapter.deed.claims()?, chapter.hands.as_ref()?);
    if hands[seat.0].contains(&role) {
        return None;
    }
    let mut this_turn = rest.iter().take_while(|later| later.turn == chapter.turn);
    let caught = this_turn.any(|later| later.deed == Deed::Move(Move::Concede) && later.seat == seat);
    let lost = chapter.after.players.iter().flat_map(|player| &player.lost);
    let known_elsewhere = lost.filter(|&&card| card == role).count();
    let is_about_a_life = chapter.after.action.is_some_and(|action| action.kind == ActionKind::Assassinate);
    let weight = 2 * known_elsewhere + 3 * usize::from(hands[seat.0].len() == 1) + 2 * usize::from(is_about_a_life);
    Some(Story { turn: chapter.turn, seat, role, post: chapter.post, caught, weight })
}

fn wrong_accusation(pair: &[Chapter]) -> Option<(Story, Seat)> {
    let [challenge, answer] = pair else { return None };
    let claim = answer
        .claim
        .filter(|_| challenge.deed == Deed::Move(Move::Challenge) && answer.deed == Deed::Move(Move::Show))?;
    let seat = challenge.seat;
    let (before, after) = (challenge.after.player(seat), answer.after.player(seat));
    let weight = 20 * (before.cards - after.cards) + before.coins as usize;
    Some((
        Story { turn: challenge.turn, seat, role: claim.role, post: challenge.post, caught: false, weight },
        claim.seat,
    ))
}
