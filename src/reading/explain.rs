//! The steps of a reading, put into words for a moderator.

use serde_json::{Value, json};

use super::clauses::Clause;
use super::evidence::Post;
use super::frames::SURE;
use super::meaning::{FORMS, name_of};
use super::terms::Term;
use super::{Intent, Question, Reading};
use crate::rules::Seat;

pub fn clauses(text: &str, clauses: &[Clause], names: &[String]) -> Vec<String> {
    let post = Post::new(clauses);
    let mut lines = Vec::new();
    for (at, clause) in clauses.iter().enumerate() {
        let words: Vec<String> = clause.terms.iter().map(|term| tagged(text, term, names)).collect();
        let mood = format!("{:?}", clause.mood).to_lowercase();
        let negated = if clause.is_negated() { ", negated" } else { "" };
        lines.push(format!("clause {} ({mood}{negated}): {}", at + 1, words.join(" ")));
        for evidence in post.evidence.iter().filter(|evidence| evidence.at == at) {
            let (cue, frame) = (name_of(evidence.cue), evidence.frame);
            lines.push(format!("  {cue}: {} points, {SURE} needed, by the frame `{frame}`", evidence.points));
        }
    }
    lines
}

fn tagged(text: &str, term: &Term, names: &[String]) -> String {
    let mut tags: Vec<String> = (term.meanings - FORMS).iter().map(name_of).collect();
    tags.extend(term.seats.iter().map(|&seat| name(names, seat).to_owned()));
    if tags.is_empty() {
        tags.push("unknown".to_owned());
    }
    if term.guessed {
        tags.push("misspelt".to_owned());
    }
    format!("{}[{}]", &text[term.span.clone()], tags.join(", "))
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
