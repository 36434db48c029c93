//! Commands, and the talk of a lobby.

use super::clauses::{Clause, sentences};
use super::meaning::Meaning::*;
use super::meaning::{Meanings, NEGATION, NEUTRAL, PLAYERS};
use super::mood::Mood;
use super::text::Gap;
use super::time::{TIME, duration};
use super::{Command, Situation, Stage};
use crate::rules::{MAX_PLAYERS, Preset, Wait};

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

pub fn read(clauses: &[Clause], situation: &Situation<'_>) -> Vec<Command> {
    let post = Said::of(clauses);
    let mut commands = Vec::new();
    for sentence in sentences(clauses) {
        let said = Said::of(sentence);
        for clause in sentence {
            let place = Place { clause, sentence: said, post, situation };
            if clause.has(Retract) && situation.author.is_none() {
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
        let presets = [(Official, Preset::Official), (ForumRules, Preset::Forum)];
        let named = |clause: &Clause| {
            presets.iter().find(|preset| clause.has(preset.0) && !clause.has(Not)).map(|preset| preset.1)
        };
        let is_deadline = |clause: &&Clause| {
            clause.has(Turn | Deadline)
                || (clause.has(Number | NewGame) && clause.is_only(TIME | NewGame | Official | ForumRules | Rules))
        };
        commands[at] = Command::NewGame {
            preset: clauses.iter().find_map(named),
            deadline: duration(clauses.iter().filter(is_deadline)),
        };
        commands.retain(|command| !matches!(command, Command::Rules | Command::Join | Command::Again));
    }
    // «Погнали, я с вами» from a newcomer is no order to deal.
    if commands.contains(&Command::Join) && !situation.moderator {
        commands.retain(|command| *command != Command::Start);
    }
    commands.truncate(4);
    commands
}

impl Place<'_> {
    /// Whether the clause has one of `key`, and nothing but neutral words and `extra` besides.
    fn says(&self, key: impl Into<Meanings>, extra: impl Into<Meanings>, reach: Reach) -> bool {
        let key = key.into();
        let is_for_host = (self.situation.private && self.post.strays <= 1) || self.sentence.meanings.contains(Host);
        let is_alone = match reach {
            Reach::Clause => true,
            Reach::Sentence => self.sentence.clauses <= 1 || is_for_host,
            Reach::Post => self.post.clauses <= 1 || (is_for_host && self.sentence.clauses <= 1),
        };
        let is_earnest = !matches!(self.clause.mood, Mood::Conditional | Mood::Reported | Mood::Past | Mood::Future);
        self.clause.has(key) && self.clause.is_only(key | extra.into()) && is_alone && is_earnest
    }

    /// The same, where a question would not do.
    fn states(&self, key: impl Into<Meanings>, extra: impl Into<Meanings>, reach: Reach) -> bool {
        let is_request = self.clause.has(May | Please);
        self.says(key, extra.into() | May, reach) && (self.clause.mood.can_move() || is_request)
    }

    fn information(&self) -> Option<Command> {
        let asking = Tell | May | Demand | Game | Asks | That | HandOver | Play | Aside;
        let asking = if self.clause.has(Asks | That) { asking | Have } else { asking };
        let short = if self.post.strays <= 3 && !self.clause.has(Everyday) { Reach::Clause } else { Reach::Post };
        let requests = [
            (MyCards.into(), short, Command::MyCards),
            (Options.into(), short, Command::Options),
            (Status.into(), if self.clause.gap() == Gap::Question { short } else { Reach::Post }, Command::Status),
            (Help | Manual, Reach::Post, Command::Help),
            (Rules.into(), Reach::Post, Command::Rules),
            (Standings.into(), Reach::Post, Command::Standings),
        ];
        let is_named = |key: Meanings| {
            let fillers = self.clause.terms.iter().filter(|term| term.is(Filler | Agree | For)).count();
            (fillers == 0
                || fillers <= 2
                    && self.clause.terms.len() <= 6
                    && self.clause.has(
                        Tell | Demand
                            | May
                            | Please
                            | Host
                            | HandOver
                            | Intend
                            | Asks
                            | That
                            | Aside
                            | Options
                            | MyCards,
                    ))
                && self
                    .clause
                    .find(key)
                    .is_some_and(|term| !term.is(Instrumental) && !term.guessed || self.clause.terms.len() == 1)
        };
        requests
            .into_iter()
            .find(|(key, reach, _)| self.says(*key, asking, *reach) && is_named(*key))
            .map(|request| request.2)
    }

    fn lobby(&self) -> Option<Command> {
        let clause = self.clause;
        let settings =
            TIME | Deadline | Turn | Official | ForumRules | Rules | Play | Start | Coup | Game | Take | Join;
        let is_proposal = clause.mood == Mood::Question && !clause.has(Asks | Aside) && self.post.clauses == 1;
        let stage = self.situation.stage;
        let is_playing = matches!(stage, Stage::Playing(_));
        if self.states(NewGame, settings, if is_playing { Reach::Post } else { Reach::Clause })
            || (is_proposal && !is_playing && self.says(NewGame, settings, Reach::Post))
        {
            return Some(Command::NewGame { preset: None, deadline: None });
        }
        if matches!(stage, Stage::Finished)
            && self.says(Again, Game | Play | Join | Start | May, Reach::Clause)
            && !(clause.has(Please) && clause.has(Filler))
        {
            return Some(Command::Again);
        }
        let joining = Game | Keen | Plus | One | You | Play | Coup | Take | Another | Add;
        if !matches!(stage, Stage::Lobby) {
            let is_outside = !is_playing || self.situation.author.is_none();
            let asks_for_seat = self.states(Join, joining, if clause.has(Game) { Reach::Clause } else { Reach::Post })
                || (self.states(NextGame, joining | Join | Again, Reach::Clause) && clause.has(Join | Keen | May));
            if asks_for_seat && is_outside && self.situation.vacancy && !clause.has(NextGame) {
                return Some(Command::Substitute(None));
            }
            return (is_outside && asks_for_seat && !matches!(stage, Stage::Empty)).then_some(Command::Join);
        }
        let is_seated = self.situation.author.is_some();
        let declines = clause.has(NEGATION) && self.states(Join, joining | NEGATION, Reach::Clause);
        if declines
            || self.states(Leave | Resign | Pass, Game | Retract | Join | One, Reach::Clause)
            || self.states(Minus, One, Reach::Post)
        {
            return is_seated.then_some(Command::Leave);
        }
        if self.states(Bot, Add | Number | Plus | Take | Another | Game | Play | Join | HandOver, Reach::Clause)
            && clause.has(Add | Plus | Take | Intend | Please | Number | HandOver)
        {
            let count = clause.find(Number).map_or(1, |number| number.value as usize);
            return Some(Command::AddStandIns(count.clamp(1, MAX_PLAYERS)));
        }
        let is_deferred = self.sentence.meanings.contains(Aside) && !self.sentence.meanings.contains(Cause);
        let is_offered = is_proposal && self.says(Start, Game | That, Reach::Post);
        if !is_deferred && (is_offered || self.states(Start, Game | Card | Play, Reach::Clause)) {
            return Some(Command::Start);
        }
        let is_short = clause.terms.len() <= 3 && !clause.has(Think | Is);
        let is_keen =
            self.states(Plus, joining, Reach::Clause) || (is_short && self.states(Keen, joining, Reach::Post));
        let asks_in = clause.gap() == Gap::Question
            && clause.has(Me)
            && !clause.has(Asks)
            && self.says(Join, joining | May, Reach::Clause);
        (self.states(Join, joining, Reach::Clause) || is_keen || asks_in).then_some(Command::Join)
    }

    fn in_game(&self, sentence: &[Clause]) -> Option<Command> {
        let (clause, situation) = (self.clause, self.situation);
        let Stage::Playing(view) = situation.stage else { return None };
        let number = clause.find(Number | Ordinal).map(|number| number.value as usize);
        if situation.away && self.states(Back, Game | Join, Reach::Clause) {
            return Some(Command::Back);
        }
        if situation.author.is_none_or(|seat| !view.is_alive(seat)) {
            let offers = self.says(Substitute, PLAYERS | May | Game | Instead | Play | Join | Him, Reach::Clause)
                || (situation.vacancy && self.says(Join, Name, Reach::Post) && clause.has(Name))
                || self.says(Instead, PLAYERS | May | Play | Join, Reach::Clause)
                    && clause.has(Name)
                    && clause.has(Play | Join | May);
            let is_keen = situation.vacancy && self.states(Plus | Keen, One, Reach::Post);
            let seat = clause.find(Name).filter(|name| name.seats.len() == 1).map(|name| name.seats[0]);
            let is_meant = situation.vacancy || seat.is_some() || self.post.clauses == 1;
            return (is_keen || offers && is_meant && !clause.has(Asks)).then_some(Command::Substitute(seat));
        }
        let is_choosing = view.wait == Wait::Exchange && situation.author == Some(view.actor);
        let choice = Choice | Number | Ordinal | Take | Play | Keep;
        let is_chosen = self.post.numbers == 1
            && (self.states(Choice, choice, Reach::Sentence)
                || self.post.is_bare_number() && self.states(Number | Ordinal, choice, Reach::Post));
        let is_only_command =
            self.post.clauses == 1 && clause.terms.iter().all(|term| term.is(NEUTRAL | Resign | Game));
        match () {
            () if is_choosing && is_chosen => number.map(Command::Choose),
            () if self.states(
                Cancel,
                Orders | Number | Ordinal | Always | Choice | Any | Others | Pass,
                Reach::Clause,
            ) && clause.has(Orders | Always) =>
            {
                Some(Command::CancelOrders(number))
            }
            () if self.says(Orders, Tell | Demand | Asks | Have | May, Reach::Post)
                && clause.has(My | Have | Tell | Demand | Frequent) =>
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
                    || self.sentence.clauses == 1 && !clause.has(Concede)) =>
            {
                Some(Command::Resign)
            }
            () => self.absence(sentence),
        }
    }

    /// «Меня неделю не будет».
    fn is_absence_in_parts(&self) -> bool {
        self.clause.is_only(TIME | Not) && [Me, Not, Is].into_iter().all(|meaning| self.clause.has(meaning))
    }

    fn absence(&self, sentence: &[Clause]) -> Option<Command> {
        let clause = self.clause;
        let is_announced = (clause.has(Away) || self.is_absence_in_parts())
            && matches!(clause.mood, Mood::Plain | Mood::Future)
            && !clause.has(Others | Name | You)
            && (!clause.has(Not) || self.is_absence_in_parts());
        let strays = clause.terms.iter().filter(|term| !term.is(NEUTRAL | Away | Later | Not | TIME)).count();
        if !is_announced
            || strays > 2
            || sentence.len() > 6
            || (self.post.strays > 10 && !self.post.meanings.contains(Jargon))
        {
            return None;
        }
        let timed = sentence.iter().filter(|other| other.has(Away) || other.is_only(TIME | Not));
        // A few hours away from the screen are not an absence.
        duration(timed).filter(|length| length.as_secs() >= 12 * 3600).map(Command::Absent)
    }
}
