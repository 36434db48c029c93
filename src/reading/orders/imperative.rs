//! «Блокируй Графиней», said to the host, means «блокирую Графиней».

use std::borrow::Cow;

use crate::reading::clauses::Clause;
use crate::reading::lexicon::BUILT_IN;
use crate::reading::meaning::Meaning::{Answer, Cancel, Demand, Me, Play, Show, Skip};
use crate::reading::meaning::{ACTIONS, Meanings, ROLES, VERBS};

/// The endings of the imperative, each with that of the first person.
const ENDINGS: [(&str, &str); 10] = [
    ("вай", "ю"),
    ("ей", "ью"),
    ("й", "ю"),
    ("сь", "шу"),
    ("сти", "щу"),
    ("и", "у"),
    ("и", "лю"),
    ("ь", "ю"),
    ("ь", "лю"),
    ("ь", "у"),
];

/// The sentence with its imperatives as the author's own verbs.
pub fn as_own<'a>(text: &str, sentence: &'a [Clause], is_for_host: bool) -> Cow<'a, [Clause]> {
    // Among players, an imperative is advice, unless its condition is about the author.
    if !is_for_host && !sentence.iter().any(|clause| clause.has(Me)) {
        return Cow::Borrowed(sentence);
    }
    let mut own = sentence.to_vec();
    for clause in &mut own {
        for term in &mut clause.terms {
            let word = text[term.span.clone()].to_lowercase().replace('ё', "е");
            if let Some(meanings) =
                first_person(&word).filter(|_| term.seats.is_empty() && !term.is(ROLES | ACTIONS | Cancel))
            {
                term.meanings = meanings;
            } else if term.is(Demand) {
                term.meanings |= Show;
            }
        }
        clause.refresh();
    }
    Cow::Owned(own)
}

fn first_person(word: &str) -> Option<Meanings> {
    let word = word.strip_suffix("те").unwrap_or(word);
    let forms = ENDINGS.iter().filter_map(|(imperative, own)| Some(format!("{}{own}", word.strip_suffix(imperative)?)));
    let senses = forms.filter_map(|form| BUILT_IN.get(&form));
    senses.map(|sense| sense.meanings).find(|meanings| !meanings.is_disjoint(VERBS | Play | Skip | Answer))
}
