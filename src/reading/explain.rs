//! The steps of a reading, for a moderator to look at.

use serde_json::{Value, json};

use super::clauses::Clause;
use super::evidence::Post;
use super::meaning::{FORMS, name_of};
use super::opinion::Opinion;
use super::terms::Term;
use super::{Intent, Question, Reading};
use crate::rules::Seat;

#[derive(Default)]
pub struct Explanation {
    /// What is left of the post, in the alphabet that it was meant to be in.
    pub text: String,
    pub clauses: Vec<ClauseNote>,
    /// The bold words as a post of their own.
    pub bold: Vec<ClauseNote>,
    pub opinion: Option<OpinionNote>,
    pub reading: String,
}

pub struct OpinionNote {
    /// The reading by the frames alone.
    pub framed: String,
    pub verdict: String,
    pub percent: i32,
}

pub struct ClauseNote {
    pub words: Vec<WordNote>,
    pub mood: &'static str,
    pub negated: bool,
    pub cues: Vec<CueNote>,
}

pub struct WordNote {
    pub written: String,
    /// Sections of the vocabulary, and names of players. None for an unknown word.
    pub meanings: Vec<String>,
    pub misspelt: bool,
}

pub struct CueNote {
    pub cue: String,
    pub points: i32,
    /// The line of `frames.txt` that fits, without its exceptions.
    pub frame: &'static str,
}

pub fn notes(text: &str, clauses: &[Clause], names: &[String]) -> Vec<ClauseNote> {
    let post = Post::new(clauses);
    let word = |term: &Term| {
        let players = term.seats.iter().map(|&seat| name(names, seat).to_owned());
        let meanings = (term.meanings - FORMS).iter().map(name_of).chain(players).collect();
        WordNote { written: text[term.span.clone()].to_owned(), meanings, misspelt: term.guessed }
    };
    let note = |(at, clause): (usize, &Clause)| {
        let cues = post.evidence.iter().filter(|evidence| evidence.at == at).map(|evidence| CueNote {
            cue: name_of(evidence.cue),
            points: evidence.points,
            frame: evidence.frame.split(" unless ").next().unwrap_or_default(),
        });
        let words = clause.terms.iter().map(word).collect();
        ClauseNote { words, mood: clause.mood.name(), negated: clause.is_negated(), cues: cues.collect() }
    };
    clauses.iter().enumerate().map(note).collect()
}

pub fn opinion(opinion: &Opinion, framed: &Reading, names: &[String]) -> OpinionNote {
    let percent = (100.0 * opinion.chance) as i32;
    OpinionNote { framed: verdict(framed, names), verdict: name_of(opinion.verdict), percent }
}

fn name(names: &[String], seat: Seat) -> &str {
    names.get(seat.0).map_or("?", String::as_str)
}

pub fn verdict(reading: &Reading, names: &[String]) -> String {
    let list = |intents: &[Intent], separator| {
        let label = |intent: &Intent| match intent {
            Intent::Move(play) => play.label(|seat| name(names, seat)),
            Intent::Order(order) => format!("order {}", spelt_out(&json!(order))),
            Intent::Command(command) => spelt_out(&json!(command)),
            Intent::Power(power) => spelt_out(&json!(power)),
        };
        intents.iter().map(label).collect::<Vec<_>>().join(separator)
    };
    match reading {
        Reading::Talk => "talk".to_owned(),
        Reading::Clear(steps) => list(steps, "; "),
        Reading::Unclear(Question { doubt, options }) if options.is_empty() => format!("ask {}", name_of(doubt)),
        Reading::Unclear(Question { doubt, options }) => format!("ask {}: {}", name_of(doubt), list(options, " or ")),
    }
}

/// A variant's name and then its values: seats by number from 0, times in seconds.
fn spelt_out(variant: &Value) -> String {
    let words: Vec<String> = match variant {
        Value::Null => Vec::new(),
        Value::String(word) => vec![word.clone()],
        Value::Object(time) if time.contains_key("secs") => vec![time["secs"].to_string()],
        Value::Object(tagged)
            if tagged.len() == 1 && !tagged.contains_key("kind") && !tagged.contains_key("action") =>
        {
            tagged.iter().flat_map(|(name, inner)| [name.clone(), spelt_out(inner)]).collect()
        }
        Value::Object(fields) => fields.values().map(spelt_out).collect(),
        other => vec![other.to_string()],
    };
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
