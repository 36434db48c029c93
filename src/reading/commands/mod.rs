//! Commands, and the talk of a lobby.

mod information;
mod lobby;
mod seated;

use super::clauses::{Clause, sentences};
use super::meaning::Meaning::*;
use super::meaning::Meanings;
use super::mood::Mood;
use super::time::{TIME, duration};
use super::{Command, Situation, Stage};
use crate::rules::{MAX_PLAYERS, Preset, View, Wait};

/// How much of a post must say nothing else for its words to be a command.
#[derive(Clone, Copy)]
enum Reach {
    Clause,
    Sentence,
    Post,
}

/// A clause with its surroundings.
struct Place<'a> {
    clause: &'a Clause,
    sentence: Said,
    post: Said,
    situation: &'a Situation<'a>,
}

/// What several clauses hold besides neutral words.
#[derive(Clone, Copy)]
struct Said {
    meanings: Meanings,
    /// How many of them say anything.
    clauses: usize,
    numbers: usize,
    strays: usize,
}

impl Said {
    fn is_bare_number(&self) -> bool {
        self.strays == 0 && self.meanings.is_disjoint(Filler | But | Not | Is | Yes)
    }

    fn of(clauses: &[Clause]) -> Said {
        let says = |clause: &&Clause| !clause.is_only(Tell | May);
        Said {
            meanings: clauses.iter().map(|clause| clause.meanings).collect(),
            clauses: clauses.iter().filter(says).count(),
            numbers: clauses.iter().flat_map(|clause| &clause.terms).filter(|term| term.is(Number | Ordinal)).count(),
            strays: clauses
                .iter()
                .flat_map(|clause| &clause.terms)
                .filter(|term| term.is_unknown() || term.guessed)
                .count(),
        }
    }
}

/// Whether the command stands when the same post makes a move, whose words might be mistaken for the others.
pub fn goes_with_move(command: &Command) -> bool {
    use Command::{Absent, CancelOrders, ListOrders, MyCards};
    matches!(command, Absent(_) | CancelOrders(_) | ListOrders | MyCards)
}

pub fn is_inquiry(command: &Command) -> bool {
    use Command::{Help, Options, Rules, Standings, Status};
    matches!(command, Help | Options | Rules | Standings | Status)
}

pub fn read(clauses: &[Clause], situation: &Situation<'_>) -> Vec<Command> {
    let post = Said::of(clauses);
    let mut commands = Vec::new();
    for sentence in sentences(clauses) {
        let said = Said::of(sentence);
        for clause in sentence {
            let place = Place { clause, sentence: said, post, situation };
            let is_excuse =
                clause.terms[0].is(But) && clause.has(Not | Lack) && sentence.iter().any(|other| other.has(Wish));
            if (clause.has(Retract) || is_excuse) && situation.author.is_none() {
                commands.retain(|command| *command != Command::Join);
            }
            let found = place.information().or_else(|| place.lobby()).or_else(|| place.in_game(sentence));
            let Some(command) = found.filter(|command| !commands.contains(command)) else { continue };
            commands.retain(|earlier| {
                !matches!((earlier, &command), (Command::Join, Command::Leave) | (Command::Leave, Command::Join))
            });
            commands.push(command);
        }
    }
    if let Some(at) = commands.iter().position(|command| matches!(command, Command::NewGame { .. })) {
        commands[at] = new_game(clauses);
        commands.retain(|command| !matches!(command, Command::Rules | Command::Join | Command::Again));
    }
    // Several requests for bots keep the counts of their own clauses.
    let mut for_bots = commands.iter_mut().filter(|command| matches!(command, Command::AddStandIns(_)));
    if let (Some(only), None) = (for_bots.next(), for_bots.next()) {
        *only = stand_ins(clauses);
    }
    // Somebody who has a seat and says more than «я в игре» is not asking for one.
    if matches!(situation.stage, Stage::Lobby) && situation.author.is_some() && post.clauses > 1 {
        commands.retain(|command| *command != Command::Join);
    }
    // «Погнали, я с вами» from a newcomer is no order to deal.
    if commands.contains(&Command::Join) && !situation.moderator {
        commands.retain(|command| *command != Command::Start);
    }
    commands.truncate(4);
    commands
}

/// As many as the post asks for, beside the bots' name or apart from it: «добавь ботов, штуки три».
pub fn stand_ins(clauses: &[Clause]) -> Command {
    let number = |clause: &Clause| clause.find(Number).filter(|term| !term.is(Ordinal)).map(|term| term.value as usize);
    let counts_others = |clause: &Clause| clause.has(Me | Others | Have | Is | Minute | Hour | Day | Week);
    let beside = clauses.iter().filter(|clause| clause.has(Bot)).find_map(number);
    let sentence = clauses.iter().find(|clause| clause.has(Bot)).map(|clause| clause.sentence);
    let is_near = |clause: &&Clause| !counts_others(clause) && sentence.is_none_or(|bots| bots == clause.sentence);
    let count = beside.or_else(|| clauses.iter().filter(is_near).find_map(number));
    Command::AddStandIns(count.unwrap_or(1).clamp(1, MAX_PLAYERS))
}

/// A new game, on the terms that the post names.
pub fn new_game(clauses: &[Clause]) -> Command {
    let presets = [(Official, Preset::Official), (ForumRules, Preset::Forum)];
    let named =
        |clause: &Clause| presets.iter().find(|preset| clause.has(preset.0) && !clause.has(Not)).map(|preset| preset.1);
    let is_deadline = |clause: &&Clause| {
        clause.has(Turn | Deadline)
            || (clause.has(Number | NewGame) && clause.is_only(TIME | NewGame | Official | ForumRules | Rules))
    };
    // Unless it tells when to begin, or what somebody does, a length of time can hardly be anything else.
    let may_be_deadline = |clause: &&Clause| {
        clause.has(Number | Half) && !clause.has(Later | Earlier | Away | Have | Ordinal) && clause.mood != Mood::Past
    };
    let deadline =
        duration(clauses.iter().filter(is_deadline)).or_else(|| duration(clauses.iter().filter(may_be_deadline)));
    Command::NewGame { preset: clauses.iter().find_map(named), deadline }
}

impl Place<'_> {
    /// Whether the clause has one of `key`, and nothing but neutral words and `extra` besides.
    fn says(&self, key: impl Into<Meanings>, extra: impl Into<Meanings>, reach: Reach) -> bool {
        let key = key.into();
        let is_for_host = self.is_for_host();
        let is_alone = match reach {
            Reach::Clause => true,
            Reach::Sentence => self.sentence.clauses <= 1 || is_for_host,
            Reach::Post => self.post.clauses <= 1 || (is_for_host && self.sentence.clauses <= 1),
        };
        let is_earnest = !matches!(self.clause.mood, Mood::Conditional | Mood::Reported | Mood::Past | Mood::Future);
        self.clause.has(key)
            && self.clause.is_nearly(key | extra.into(), self.spare_words(key))
            && is_alone
            && is_earnest
    }

    fn is_for_host(&self) -> bool {
        (self.situation.private && self.post.strays <= 3 && !self.is_exchanging())
            || self.sentence.meanings.contains(Host)
    }

    fn is_exchanging(&self) -> bool {
        let is_own = |view: &View| view.wait == Wait::Exchange && self.situation.author == Some(view.actor);
        matches!(self.situation.stage, Stage::Playing(view) if is_own(view))
    }

    /// How many idle words the clause may have: some, if it is sure to be about the game.
    fn spare_words(&self, key: Meanings) -> usize {
        let is_spelt_out = self.clause.find(key).is_some_and(|term| term.is_phrase && !term.is(Everyday));
        let names_game = self.clause.terms.iter().any(|term| term.is(Game | Coup) && !term.is(key));
        let is_between_games = !matches!(self.situation.stage, Stage::Playing(_) | Stage::Empty);
        match () {
            () if self.is_for_host() => 2,
            () if self.post.strays > 8 => 0,
            () => usize::from(is_spelt_out || (names_game && is_between_games)),
        }
    }

    /// The same, where a question would not do.
    fn states(&self, key: impl Into<Meanings>, extra: impl Into<Meanings>, reach: Reach) -> bool {
        let is_request = self.clause.has(May | Please);
        self.says(key, extra.into() | May, reach) && (self.clause.mood.can_move() || is_request)
    }
}
