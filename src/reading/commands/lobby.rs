//! Opening a game, signing up and starting.

use super::{Place, Reach};
use crate::reading::meaning::Meaning::*;
use crate::reading::meaning::NEGATION;
use crate::reading::mood::Mood;
use crate::reading::text::Gap;
use crate::reading::time::TIME;
use crate::reading::{Command, Stage};

impl Place<'_> {
    pub(super) fn lobby(&self) -> Option<Command> {
        let clause = self.clause;
        let settings =
            TIME | Deadline | Turn | Official | ForumRules | Rules | Play | Start | Coup | Game | Take | Join | Show;
        let is_proposal = clause.mood == Mood::Question && !clause.has(Asks | Aside) && self.post.clauses == 1;
        let stage = self.situation.stage;
        let is_playing = matches!(stage, Stage::Playing(_));
        let opens = self.states(NewGame, settings, if is_playing { Reach::Post } else { Reach::Clause })
            || (is_proposal && !is_playing && self.says(NewGame, settings, Reach::Post));
        // «Запускай игру» opens a lobby, or starts the one that is open.
        if opens && !(matches!(stage, Stage::Lobby) && clause.find(NewGame).is_some_and(|term| term.is(Start))) {
            return Some(Command::NewGame { preset: None, deadline: None });
        }
        if matches!(stage, Stage::Finished)
            && self.says(Again, Game | Play | Join | Start | May | One, Reach::Clause)
            && !(clause.has(Please) && clause.has(Filler))
        {
            return Some(Command::Again);
        }
        let joining = Game | Keen | Plus | One | You | Play | Coup | Take | Another | Add | Wish;
        if !matches!(stage, Stage::Lobby) {
            let is_outside = !is_playing || self.situation.author.is_none();
            let asks_for_seat = self.states(Join, joining, if clause.has(Game) { Reach::Clause } else { Reach::Post })
                || (clause.has(NextGame)
                    && clause.is_nearly(joining | NextGame | Join | Again | May, 1)
                    && clause.has(Join | Keen | May)
                    && !matches!(clause.mood, Mood::Conditional | Mood::Past | Mood::Reported));
            if asks_for_seat && is_outside && self.situation.vacancy && !clause.has(NextGame) {
                return Some(Command::Substitute(None));
            }
            return (is_outside && asks_for_seat && !matches!(stage, Stage::Empty)).then_some(Command::Join);
        }
        let is_seated = self.situation.author.is_some();
        let declines = clause.has(NEGATION) && self.states(Join, joining | NEGATION, Reach::Clause);
        if declines
            || self.states(Leave | Resign | Pass, Game | Play | Retract | Join | One | Tell, Reach::Clause)
            || self.states(Minus, One, Reach::Post)
        {
            return is_seated.then_some(Command::Leave);
        }
        if self.states(Bot, Add | Number | Plus | Take | Another | Game | Play | Join | HandOver, Reach::Clause)
            && clause.has(Add | Plus | Take | Intend | Please | Number | HandOver)
        {
            return Some(super::stand_ins(std::slice::from_ref(clause)));
        }
        let said = self.sentence.meanings;
        let is_deferred = (said.contains(Aside) && !said.contains(Cause)) || said.contains(Later);
        let is_offered = is_proposal && self.says(Start, Game | That, Reach::Post);
        if !is_deferred && (is_offered || self.states(Start, Game | Card | Play, Reach::Clause)) {
            return Some(Command::Start);
        }
        let is_short = clause.terms.len() <= 3 && !clause.has(Think | Is);
        let is_keen = self.states(Plus, joining, Reach::Clause)
            || (is_short && !is_seated && self.states(Keen, joining, Reach::Post));
        let asks_in = clause.gap() == Gap::Question
            && clause.has(Me)
            && !clause.has(Asks)
            && self.says(Join, joining | May, Reach::Clause);
        // «Если есть место, я бы сыграла» is politeness, not a condition.
        let is_polite = clause.mood == Mood::Conditional
            && clause.has(Join)
            && clause.is_only(joining | Join | Would)
            && self.sentence.meanings.contains(Vacant);
        let is_sure = self.sentence.meanings.is_disjoint(Hedge | Undecided);
        (is_sure && (self.states(Join, joining, Reach::Clause) || is_keen || asks_in || is_polite))
            .then_some(Command::Join)
    }
}
