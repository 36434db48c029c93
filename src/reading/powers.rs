//! What a moderator tells the host to do.

use super::clauses::{Clause, sentences};
use super::commands::{duration, time_words};
use super::meaning::Meaning::*;
use super::meaning::{Meanings, NEUTRAL, PLAYERS};
use super::terms::Term;
use super::text::Gap;
use super::{Doubt, Intent, Power, Question, Reading, Successor};
use crate::rules::Seat;

/// A moderator also chats, so a power takes a sentence that opens with it and has at most a reason after.
pub fn read(text: &str, clauses: &[Clause]) -> Option<Reading> {
    let mut powers = Vec::new();
    for sentence in sentences(clauses) {
        let Some(clause) = sentence.iter().find(|clause| !clause.is_only(Meanings::new())) else { continue };
        let is_asked = sentence.last().is_some_and(|last| last.gap() == Gap::Question);
        let found =
            move_for(text, clause).or_else(|| (clause.mood.can_move() && !is_asked).then(|| power(text, clause))?);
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
    let at = clause.terms.iter().position(|term| !term.is(NEUTRAL) || term.is(MoveFor))?;
    let [verb, name, ..] = &clause.terms[at..] else { return None };
    let words = text[name.span.end..].trim_start_matches([':', ',', '—', '–', '-', ' ', '\n']).trim_end();
    let is_given = verb.is(MoveFor) && name.is(PLAYERS) && !words.is_empty() && name.gap < Gap::Question;
    is_given.then(|| over(name, |seat| Power::MoveFor { seat, words: words.to_owned() }))
}

fn power(text: &str, clause: &Clause) -> Option<Result<Power, Question>> {
    let says = |key, extra: Meanings| clause.has(key) && clause.is_only(extra | key | Game | Play);
    let name = clause.find(PLAYERS);
    Some(match () {
        () if says(Resume, Pause.into()) => Ok(Power::Resume),
        () if says(Pause, Take.into()) => Ok(Power::Pause),
        () if says(Extend, time_words() | Turn | Extension | Another) => {
            Ok(Power::Extend(duration(std::slice::from_ref(clause))))
        }
        () if says(Undo, Turn | Earlier) || (says(Cancel, Turn.into()) && clause.has(Turn)) => Ok(Power::Undo),
        () if says(Cancel, Meanings::new()) && clause.has(Game) => Ok(Power::Cancel),
        () if says(Remove, PLAYERS) => over(name?, Power::Remove),
        () if clause.has(Replace) => return replace(text, clause),
        () => return None,
    })
}

fn replace(text: &str, clause: &Clause) -> Option<Result<Power, Question>> {
    let at = clause.terms.iter().position(|term| term.is(Name | OwnName))?;
    let (before, after) = (&clause.terms[..at], &clause.terms[at + 1..]);
    if !before.iter().all(|term| term.is(NEUTRAL | Replace)) {
        return None;
    }
    let start = after.iter().position(|term| !term.is(NEUTRAL | Replace) || term.is(PLAYERS)).unwrap_or(after.len());
    let end = after.iter().rposition(|term| !term.is(Please)).map_or(0, |last| last + 1).max(start);
    let is_introduced = after[..start].iter().any(|term| term.is(At | For | Filler));
    let with = match &after[start..end] {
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
