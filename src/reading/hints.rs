//! The last resort, for a post that nothing else has read: the key word of a request, wherever it stands.
//!
//! That is too little to act on. A request that changes anything is put back as a question, and only where the post is
//! likely to be meant for the host.

use super::clauses::Clause;
use super::commands;
use super::meaning::Meaning::{self, *};
use super::meaning::{ACTIONS, Meanings, NEGATION, ROLES};
use super::terms::Term;
use super::text::Gap;
use super::time::duration;
use super::{Command, Doubt, Intent, Power, Question, Reading, Situation, Stage, Successor};
use crate::rules::{Seat, Wait};

/// In terms. A longer post is about something else.
const LONGEST: usize = 30;

struct Hints<'a> {
    clauses: &'a [Clause],
    situation: &'a Situation<'a>,
}

pub fn read(clauses: &[Clause], situation: &Situation<'_>) -> Reading {
    let length: usize = clauses.iter().map(|clause| clause.terms.len()).sum();
    let is_exchanging = matches!(situation.stage, Stage::Playing(view) if view.wait == Wait::Exchange && situation.author == Some(view.actor));
    let hints = Hints { clauses, situation };
    let ask = |doubt, options| Reading::Unclear(Question { doubt, options });
    if is_exchanging {
        // A number in words, all by itself, may or may not be an option.
        let number = clauses.first().and_then(|clause| clause.find(Number | Ordinal)).filter(|_| length == 1);
        let choice = |number: &Term| ask(Doubt::Confirm, vec![Intent::Command(Command::Choose(number.value as usize))]);
        return number.map_or(Reading::Talk, choice);
    }
    if length > LONGEST && !situation.private {
        return Reading::Talk;
    }
    if let Some(intent) = hints.power().map(Intent::Power).or_else(|| hints.request().map(Intent::Command)) {
        return ask(Doubt::Confirm, vec![intent]);
    }
    match hints.information() {
        Some(command) => Reading::Clear(vec![Intent::Command(command)]),
        // Whoever writes to the host in private must not be left to think that it has obeyed.
        None if situation.private && hints.may_instruct() => ask(Doubt::WhichOrder, Vec::new()),
        None => Reading::Talk,
    }
}

impl Hints<'_> {
    fn has(&self, meanings: impl Into<Meanings> + Copy) -> bool {
        self.clauses.iter().any(|clause| clause.has(meanings))
    }

    fn is_for_host(&self) -> bool {
        self.situation.private || self.clauses.iter().any(|clause| clause.has(Host) && clause.is_only(Meanings::new()))
    }

    fn may_instruct(&self) -> bool {
        let is_musing = self.has(Would | Hedge | Undecided | Think | Earlier);
        let is_question = self.clauses.iter().any(|clause| clause.gap() == Gap::Question);
        let is_of_game =
            self.has(ROLES | ACTIONS | Pass | Skip | Challenge | Claim | Orders | Behalf | Tell | Imperative);
        is_question || (is_of_game && !is_musing)
    }

    /// The clause that has the word and means it.
    fn meant(&self, key: impl Into<Meanings> + Copy) -> Option<&Clause> {
        let is_meant = |clause: &&Clause| {
            clause.has(key) && clause.mood.can_move() && !clause.has(NEGATION | Leaves | Others | Elsewhere | Idiom)
        };
        self.clauses
            .iter()
            .find(is_meant)
            .filter(|_| !self.has(Retract | Undecided) && (!self.has(Aside) || self.has(Cause)))
    }

    fn only_player(&self) -> Option<Seat> {
        let mut named = self.clauses.iter().flat_map(|clause| &clause.terms).flat_map(|term| &term.seats).copied();
        named.next().filter(|&first| named.all(|other| other == first))
    }

    fn power(&self) -> Option<Power> {
        let is_said =
            |key: Meaning| self.meant(key).is_some_and(|clause| clause.find(key).is_some_and(|term| !term.guessed));
        let player = self.only_player();
        if !self.situation.moderator || !matches!(self.situation.stage, Stage::Playing(_)) {
            return None;
        }
        Some(match () {
            () if is_said(Remove) && player.is_some() => Power::Remove(player?),
            () if is_said(Bot) && player.is_some() => Power::Replace { seat: player?, with: Successor::StandIn },
            () if is_said(Replace) && player.is_some() => Power::Replace { seat: player?, with: Successor::Anyone },
            () if is_said(Undo) => Power::Undo,
            () if is_said(Extend) || is_said(Extension) => Power::Extend(duration(self.clauses)),
            () if is_said(Resume) && self.has(Game | Pause | Deadline) => Power::Resume,
            () if is_said(Pause) => Power::Pause,
            () => return None,
        })
    }

    fn request(&self) -> Option<Command> {
        let situation = self.situation;
        let is_own = |clause: &Clause| !clause.has(Name) && (clause.has(Me | Game) || self.has(Please | Host));
        let says = |key: Meanings| self.meant(key).is_some_and(is_own);
        let is_seated = situation.author.is_some();
        Some(match situation.stage {
            Stage::Empty | Stage::Finished if self.meant(NewGame).is_some() => commands::new_game(self.clauses),
            Stage::Finished if self.meant(Again).is_some_and(|clause| !clause.has(Please)) => Command::Again,
            Stage::Lobby if !is_seated && says(Join | Add) => Command::Join,
            Stage::Lobby if is_seated && self.meant(Leave).is_some_and(|clause| !clause.has(Name)) => Command::Leave,
            Stage::Lobby if is_seated && self.meant(Bot).is_some() && self.has(Add | Number) => {
                commands::stand_ins(self.clauses)
            }
            Stage::Playing(_) if !is_seated && situation.vacancy && says(Substitute | Join | Vacant) => {
                Command::Substitute(None)
            }
            Stage::Playing(_)
                if is_seated && self.is_for_host() && self.meant(Cancel).is_some() && self.has(Orders) =>
            {
                let number = self.clauses.iter().find_map(|clause| clause.find(Number | Ordinal));
                Command::CancelOrders(number.map(|number| number.value as usize))
            }
            Stage::Playing(_) if is_seated && self.is_for_host() && self.meant(Away).is_some() => {
                Command::Absent(duration(self.clauses)?)
            }
            _ => return None,
        })
    }

    /// Telling costs nothing, so it needs no question.
    fn information(&self) -> Option<Command> {
        let is_question = self.clauses.iter().any(|clause| clause.gap() == Gap::Question);
        let is_in_lobby = matches!(self.situation.stage, Stage::Lobby | Stage::Finished);
        if !(is_question || self.has(Tell)) || !(self.is_for_host() || (is_in_lobby && is_question)) {
            return None;
        }
        let requests = [
            (Manual.into(), Command::Help),
            (Standings.into(), Command::Standings),
            (Options.into(), Command::Options),
            (MyCards.into(), Command::MyCards),
            (Status | Deadline, Command::Status),
            (Rules.into(), Command::Rules),
            (Orders.into(), Command::ListOrders),
        ];
        let is_asked = |(key, command): &(Meanings, Command)| {
            self.has(*key) && (is_question || matches!(command, Command::Help | Command::Rules | Command::MyCards))
        };
        requests.into_iter().find(is_asked).map(|(_, command)| command)
    }
}
