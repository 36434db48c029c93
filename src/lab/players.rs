//! Simulated members who play by writing the words that rulings suggest.

use fastrand::Rng;

use crate::post::Member;
use crate::rules::{Move, Preset, Seat};
use crate::table::{Calendar, Deal, Entry, Event, Play, Player, Seed, Table, Terms};
use crate::voice::Voice;

/// What one awaited member writes next.
pub struct Utterance {
    pub member: Member,
    pub seat: Seat,
    pub play: Move,
    pub words: String,
    /// An exchange is answered in a private message, where the forum has them.
    pub private: bool,
}

/// A legal move of `seat`, or None if nothing is asked of it. Kinds of move are equally likely,
/// however many targets or cards each has.
pub fn random_move(play: &Play, seat: Seat, rng: &mut Rng) -> Option<Move> {
    let kind = |play: &Move| match play {
        Move::Act(action) => action.kind.name().to_owned(),
        Move::Block(_) => "block".to_owned(),
        other => other.label(|_| ""),
    };
    let legal = play.game.legal_moves(seat);
    let mut kinds: Vec<String> = legal.iter().map(kind).collect();
    kinds.dedup();
    let chosen = rng.choice(kinds)?;
    rng.choice(legal.into_iter().filter(|play| kind(play) == chosen).collect::<Vec<_>>())
}

/// A random move by a random one of the awaited members.
pub fn next_utterance(table: &Table, voice: &Voice, rng: &mut Rng) -> Option<Utterance> {
    let game = table.live()?;
    let seat = rng.choice(game.view().awaited())?;
    let play = random_move(game, seat, rng)?;
    let summary = table.summary(&Calendar::default(), jiff::Timestamp::UNIX_EPOCH);
    let (words, private) = match &play {
        Move::Keep(_) if !voice.inbox => (voice.say("words-option").string(), false),
        _ => (voice.at(&summary).words(&play), matches!(play, Move::Keep(_))),
    };
    Some(Utterance { member: game.player(seat).member.clone(), seat, play, words, private })
}

/// A game that has just been dealt to `names`, in that order. Nobody's seat is ever offered to a substitute.
pub fn dealt_table(names: &[&str], preset: Preset, seed: u64, at: jiff::Timestamp) -> Table {
    let (seed, rules) = (Seed::default().derive(seed.to_string()), preset.rules());
    let players = names.iter().map(|name| Player::person(Member::new(name, *name))).collect();
    let starts = seed.deal(rules, names.len());
    let deal = Deal { mixed: Vec::new(), players, starts, first: Seat(0), draws: Vec::new() };
    let terms = Box::new(Terms { rules, missed_turns: 0, ..Terms::default() });
    let mut table = Table::new(0);
    for event in [Event::Opened { opener: String::new(), terms, seed }, Event::Dealt(Box::new(deal))] {
        table.apply(&Entry { at, event }).expect("two to six names make a game");
    }
    table
}
