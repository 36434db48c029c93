//! Requests about one's seat, orders and time, during a game.

use super::{Place, Reach};
use crate::reading::clauses::Clause;
use crate::reading::meaning::Meaning::*;
use crate::reading::meaning::{NEUTRAL, PLAYERS};
use crate::reading::mood::Mood;
use crate::reading::time::{SHORTEST_ABSENCE, TIME, duration};
use crate::reading::{Command, Stage};

impl Place<'_> {
    pub(super) fn in_game(&self, sentence: &[Clause]) -> Option<Command> {
        let (clause, situation) = (self.clause, self.situation);
        let Stage::Playing(view) = situation.stage else { return None };
        let number = clause.find(Number | Ordinal).map(|number| number.value as usize);
        if situation.away
            && clause.has(Back)
            && clause.is_nearly(Back | Game | Join | Earlier, 1)
            && !clause.has(Later)
            && !matches!(clause.mood, Mood::Conditional | Mood::Subordinate | Mood::Question)
        {
            return Some(Command::Back);
        }
        if situation.author.is_none_or(|seat| !view.is_alive(seat)) {
            let offers = self.says(Substitute, PLAYERS | May | Game | Instead | Play | Join | Him, Reach::Clause)
                || (situation.vacancy
                    && clause.has(Vacant)
                    && clause.has(Take | Join)
                    && clause.is_only(Vacant | Take | Join))
                || (situation.vacancy && self.says(Join, Name, Reach::Post) && clause.has(Name))
                || self.says(Instead, PLAYERS | May | Play | Join, Reach::Clause)
                    && clause.has(Name)
                    && clause.has(Play | Join | May);
            let is_keen = situation.vacancy && self.states(Plus | Keen | Exchange, One | Join | Accept, Reach::Post);
            let seat = clause.find(Name).filter(|name| name.seats.len() == 1).map(|name| name.seats[0]);
            let is_meant = situation.vacancy || seat.is_some() || self.post.clauses == 1;
            return (is_keen || offers && is_meant && !clause.has(Asks)).then_some(Command::Substitute(seat));
        }
        let choice = Choice | Number | Ordinal | Take | Play | Keep;
        let is_chosen = self.post.numbers == 1
            && (self.states(Choice, choice, Reach::Sentence)
                || self.post.is_bare_number()
                    && (clause.has(Take | Play | Keep) || clause.find(Number).is_some_and(|number| number.english))
                    && self.states(Number | Ordinal, choice, Reach::Post));
        let is_only_command =
            self.post.clauses == 1 && clause.terms.iter().all(|term| term.is(NEUTRAL | Resign | Game));
        let takes_back = Retract | Cancel | Turn | Answer | No | Rather;
        match () {
            () if situation.queued
                && clause.has(Retract | Cancel)
                && sentence.iter().all(|clause| clause.is_only(takes_back)) =>
            {
                Some(Command::Withdraw)
            }
            () if self.is_exchanging() && is_chosen => number.map(Command::Choose),
            () if self.states(
                Cancel | Undo,
                Orders | Number | Ordinal | Always | Choice | Any | Others | Pass | Retract,
                Reach::Clause,
            ) && clause.has(Orders | Always) =>
            {
                Some(Command::CancelOrders(number))
            }
            () if self.says(Orders, Tell | Demand | Asks | Have | May, Reach::Post)
                && (clause.has(My | Have | Tell | Demand)
                    || (clause.is_only(Orders)
                        && !clause.has(Is)
                        && clause
                            .terms
                            .iter()
                            .any(|term| term.is(Frequent) && !term.is(Oblique) || term.is_phrase))) =>
            {
                Some(Command::ListOrders)
            }
            () if self.says(
                Extension | Extend,
                TIME | Take | May | Turn | Tell | HandOver | Another,
                Reach::Clause,
            ) && !clause.has(Asks)
                && self.post.strays <= 8 =>
            {
                Some(Command::Extension)
            }
            () if self.states(Resign, Game, Reach::Clause)
                && (is_only_command
                    || clause.has(Game)
                    || (self.post.meanings.contains(Join) && !self.post.meanings.contains(Jargon))
                    || self.is_for_host()
                    || (clause.is_only(Resign)
                        && self.post.meanings.contains(Game)
                        && view.awaited().iter().all(|&seat| Some(seat) != situation.author))
                    || self.sentence.clauses == 1 && !clause.has(Concede)) =>
            {
                Some(Command::Resign)
            }
            () => self.absence(sentence),
        }
    }

    /// «Меня неделю не будет».
    fn is_absence_in_parts(&self) -> bool {
        self.clause.is_only(TIME | Not | Online) && [Me, Not, Is].into_iter().all(|meaning| self.clause.has(meaning))
    }

    fn absence(&self, sentence: &[Clause]) -> Option<Command> {
        let clause = self.clause;
        // "My boss is away".
        let is_of_somebody = !clause.has(Me)
            && clause.terms[1..].iter().any(|term| term.is(Is) && term.english)
            && (clause.has(My) || clause.terms[0].is_unknown());
        let is_announced = (clause.has(Away) || self.is_absence_in_parts())
            && matches!(clause.mood, Mood::Plain | Mood::Future)
            && !clause.has(Others | Name | You)
            && !is_of_somebody
            && (!clause.has(Not) || self.is_absence_in_parts());
        let strays = clause.terms.iter().filter(|term| !term.is(NEUTRAL | Away | Later | Not | Online | TIME)).count();
        if !is_announced
            || strays > 2
            || sentence.len() > 6
            || (self.post.strays > 4 && self.post.meanings.is_disjoint(Jargon | Host | Game) && !self.situation.private)
        {
            return None;
        }
        let timed = sentence.iter().filter(|other| other.has(Away) || other.is_only(TIME | Not | Online));
        duration(timed).filter(|&length| length >= SHORTEST_ABSENCE).map(Command::Absent)
    }
}
