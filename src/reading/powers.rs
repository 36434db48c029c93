//! What a moderator tells the host to do.

use super::clauses::{Clause, sentences};
use super::meaning::Meaning::{self, *};
use super::meaning::{Meanings, NEUTRAL, PLAYERS};
use super::mood::Mood;
use super::terms::Term;
use super::text::Gap;
use super::time::{TIME, duration};
use super::{Doubt, Intent, Power, Question, Reading, Successor};
use crate::rules::Seat;

const POWERS: Meanings = enumset::enum_set!(Pause | Resume | Extend | Replace | Remove | Undo | Cancel);

/// A moderator also chats, so a power takes a sentence that opens with it and has at most a reason after.
pub fn read(text: &str, clauses: &[Clause]) -> Option<Reading> {
    let mut powers = Vec::new();
    for sentence in sentences(clauses) {
        // A reason may come first, in the past tense: «форум лежал, продлеваю срок».
        let is_reason = |clause: &Clause| clause.mood == Mood::Past && !clause.has(POWERS);
        let opening = sentence.iter().find(|clause| !clause.is_only(Meanings::new()) && !is_reason(clause));
        let Some(clause) = opening else { continue };
        let is_asked = sentence.last().is_some_and(|last| last.gap() == Gap::Question);
        // An unknown word of the reason may look like a past tense.
        let is_earnest =
            clause.mood.can_move() || (clause.mood == Mood::Past && clause.has(For) && !clause.has(Past | Earlier));
        let found = move_for(text, clause).or_else(|| (is_earnest && !is_asked).then(|| power(text, clause))?);
        match found {
            Some(Ok(power @ Power::MoveFor { .. })) => {
                powers.push(Intent::Power(power));
                break;
            }
            Some(Ok(power)) => powers.push(Intent::Power(power)),
            Some(Err(question)) => return Some(Reading::Unclear(question)),
            None => {}
        }
    }
    powers.dedup();
    (!powers.is_empty()).then_some(Reading::Clear(powers))
}

/// The power over the one player that `name` fits, or a question.
fn over(name: &Term, power: impl Fn(Seat) -> Power) -> Result<Power, Question> {
    match name.seats[..] {
        [seat] => Ok(power(seat)),
        _ => Err(Question {
            doubt: Doubt::WhichTarget,
            options: name.seats.iter().map(|&seat| Intent::Power(power(seat))).collect(),
        }),
    }
}

fn move_for(text: &str, clause: &Clause) -> Option<Result<Power, Question>> {
    let at = clause.terms.iter().position(|term| !term.is(NEUTRAL) || term.is(MoveFor | For))?;
    let [verb, name, ..] = &clause.terms[at..] else { return None };
    let words = text[name.span.end..].trim_start_matches([':', ',', '—', '–', '-', ' ', '\n']).trim_end();
    let is_labelled = verb.is(For | Turn) && name.gap == Gap::Colon;
    let is_given =
        (verb.is(MoveFor) || is_labelled) && name.is(PLAYERS) && !words.is_empty() && name.gap < Gap::Question;
    is_given.then(|| over(name, |seat| Power::MoveFor { seat, words: words.to_owned() }))
}

fn power(text: &str, clause: &Clause) -> Option<Result<Power, Question>> {
    let says = |key, extra: Meanings| clause.has(key) && clause.is_only(extra | key | Game | Play);
    let name = clause.find(PLAYERS);
    // A reason or an end may follow: «пауза до понедельника», «исключаю за неактивность».
    let says_first = |key: Meaning, extra: Meanings| {
        let head = clause.terms.iter().take_while(|term| !term.is(For | Until));
        head.clone().any(|term| term.is(key)) && head.clone().all(|term| term.is(NEUTRAL | extra | key | Game | Play))
    };
    let has_time = duration([clause]).is_some();
    Some(match () {
        () if says(Resume, Pause.into()) => Ok(Power::Resume),
        () if says_first(Pause, Take.into()) => Ok(Power::Pause),
        () if (clause.has(Extend)
            && clause.is_nearly(
                Extend | Game | TIME | Deadline | Turn | Extension | Another | Tell | PLAYERS,
                if has_time { 2 } else { 0 },
            ))
            || (has_time && says(Add, TIME | Deadline | Turn | Others | PLAYERS)) =>
        {
            Ok(Power::Extend(duration([clause])))
        }
        () if says(Undo, Turn | Earlier | Position) || (says(Cancel, Turn | Position) && clause.has(Turn)) => {
            Ok(Power::Undo)
        }
        () if says(Cancel, Meanings::new()) && clause.has(Game) => Ok(Power::Cancel),
        () if says_first(Remove, PLAYERS) => over(name?, Power::Remove),
        () if clause.has(Replace | Instead) => return replace(text, clause),
        () => return None,
    })
}

fn replace<'a>(text: &str, clause: &'a Clause) -> Option<Result<Power, Question>> {
    let at = clause.terms.iter().position(|term| term.is(Name | OwnName))?;
    let (before, after) = (&clause.terms[..at], &clause.terms[at + 1..]);
    let is_plain = |term: &&Term| term.is(NEUTRAL | Replace | Instead | Play | Join | Tell) && !term.is(PLAYERS);
    // The newcomer is named on one side of the player, or on neither.
    let newcomer = |terms: &'a [Term]| {
        let start = terms.iter().position(|term| !is_plain(&term)).unwrap_or(terms.len());
        let end = terms.iter().rposition(|term| !is_plain(&term)).map_or(start, |last| last + 1);
        (&terms[..start], &terms[start..end])
    };
    let (lead, named) = match (newcomer(before), newcomer(after)) {
        ((_, []), after) => after,
        (first, (_, [])) if before.iter().any(|term| term.is(Instead | ThirdPerson | Narrated | Stranger)) => first,
        _ => return None,
    };
    let is_introduced = lead.iter().any(|term| term.is(At | For | Filler | Play | Join));
    let with = match named {
        [] if clause.has(Instead) => return None,
        [] => Successor::Anyone,
        [only] if only.is(Bot) => Successor::StandIn,
        [only] if only.is(Anyone) => Successor::Anyone,
        name @ [first, ..] if name.len() <= 4 && (is_introduced || first.is(PLAYERS | Instrumental)) => {
            Successor::Named(text[first.span.start..name[name.len() - 1].span.end].to_owned())
        }
        _ => return None,
    };
    Some(over(&clause.terms[at], |seat| Power::Replace { seat, with: with.clone() }))
}
