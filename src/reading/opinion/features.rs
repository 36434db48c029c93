//! A post as the networks see it: hashed features. Any change here needs new weights.
//!
//! Players and, outside a turn, cards are seen only by their part in the game, so what is learnt at one table holds at any.

use enumset::enum_set;

use super::Exhibit;
use super::verdict::Verdict;
use crate::reading::hashing::{add_letters, graded, key, keys, pair, valued};
use crate::reading::meaning::Meaning::{self, *};
use crate::reading::meaning::{FORMS, Meanings, ROLES};
use crate::reading::terms::Term;
use crate::reading::text::{is_dialogue, is_letter_or_digit};
use crate::rules::{Role, Wait};

#[derive(Clone)]
pub struct Sight {
    pub terms: Vec<Vec<u32>>,
    /// The last of these is what the frames read.
    pub post: Vec<u32>,
    /// How many terms each clause has.
    pub clauses: Vec<usize>,
}

/// What can be seen of a card's name without telling which card it is. In the lessons, the author always holds the same two.
const OF_ANY_CARD: Meanings =
    enum_set!(Nominative | Oblique | Instrumental | Plural | Proper | Staged | Everyday | Name | OwnName);

/// The punctuation that tells a tone.
const MARKS: [&str; 9] = ["!", "..", "…", ")", "(", "\n", "-", "—", ":"];

impl Exhibit<'_> {
    pub fn sight(&self, framed: Verdict) -> Sight {
        let table = self.table();
        let mut terms = Vec::new();
        for clause in self.clauses {
            let tone = [pair(key("mood"), key(clause.mood.name())), valued("negated", clause.is_negated().into())];
            for (at, term) in clause.terms.iter().enumerate() {
                let mut features = Vec::with_capacity(32);
                features.extend(table.into_iter().chain(tone).chain((at == 0).then_some(const { key("opens") })));
                self.add_senses(&mut features, term);
                self.add_writing(&mut features, term);
                terms.push(features);
            }
        }
        let table = table.map(|feature| pair(key("post"), feature));
        let opening = valued("dash", is_dialogue(self.text).into());
        let post = [&table[..], &self.shape(), &[opening, valued("framed", framed as usize)]].concat();
        Sight { terms, post, clauses: self.clauses.iter().map(|clause| clause.terms.len()).collect() }
    }

    fn table(&self) -> [u32; 2] {
        let view = self.view;
        let wait = match view.wait {
            Wait::Action | Wait::Over { .. } => "turn",
            Wait::Reaction { .. } => "reaction",
            Wait::Proof { .. } => "proof",
            Wait::Discard { .. } => "discard",
            Wait::Exchange => "exchange",
        };
        let part = match view.blocks_open_to(self.author) {
            _ if wait != "reaction" => wait,
            [] if view.block.is_some() => "blocked",
            [] => "onlooker",
            [Role::Duke] => "aid",
            [Role::Contessa] => "attacked",
            _ => "robbed",
        };
        [valued(wait, 0), valued(part, 1)]
    }

    fn shape(&self) -> [u32; 4] {
        let strays = self.terms().filter(|term| term.is_stray()).count();
        let jargon = self.terms().filter(|term| term.is(Jargon)).count();
        [
            valued("strays", graded(strays, &[1, 2, 3, 5, 8, 12, 20, 35])),
            valued("jargon", jargon.min(3)),
            valued("strays and jargon", 3 * graded(strays, &[1, 3, 6, 12, 20]) + jargon.min(2)),
            valued("terms", graded(self.terms().count(), &[2, 3, 5, 8, 13, 20, 35])),
        ]
    }

    /// The card that a term names, where only its part in the game matters.
    fn masked_card(&self, term: &Term) -> Option<Role> {
        term.role().filter(|_| self.view.wait != Wait::Action)
    }

    /// What a term means at this table.
    fn add_senses(&self, features: &mut Vec<u32>, term: &Term) {
        let (view, card) = (self.view, self.masked_card(term));
        let is_contested = matches!(view.wait, Wait::Reaction { .. } | Wait::Proof { .. });
        let is_claimed = |card| view.latest_claim().is_some_and(|claim| claim.role == card);
        let is_open_action = view.action.is_some_and(|action| term.is(Meaning::of_action(action.kind)));
        // An exchange is private, so there the hand can help without showing.
        let is_held = |card| view.wait == Wait::Exchange && self.hand.contains(&card);
        let signs = [
            (is_contested && card.is_some_and(is_claimed), const { key("claimed card") }),
            (card.is_some_and(|card| view.blocks_open_to(self.author).contains(&card)), const { key("blocking card") }),
            (card.is_some_and(is_held), const { key("held card") }),
            (term.is(ROLES), const { key("any card") }),
            (is_contested && is_open_action, const { key("open action") }),
            (is_contested && term.seats.contains(&view.declarer()), const { key("declarer") }),
            (term.seats.len() > 1, const { key("namesakes") }),
            (term.meanings.is_subset(FORMS), const { key("unknown") }),
            (term.is_stray(), const { key("stray") }),
        ];
        features.extend(signs.into_iter().filter_map(|(holds, sign)| holds.then_some(sign)));
        features.extend(keys(if card.is_some() { term.meanings & OF_ANY_CARD } else { term.meanings }));
    }

    fn add_writing(&self, features: &mut Vec<u32>, term: &Term) {
        let mut words = self.words_of(term).peekable();
        let signs = [
            (term.bold, const { key("bold") }),
            (term.quoted, const { key("quoted") }),
            (term.guessed, const { key("misspelt") }),
            (term.english, const { key("english") }),
            (words.peek().is_some_and(|word| word.capitalised), const { key("capital") }),
        ];
        features.extend(signs.into_iter().filter_map(|(holds, sign)| holds.then_some(sign)));
        features.push(valued("gap", term.gap as usize));
        let after = self.text.get(term.span.end..).unwrap_or_default();
        let after = &after[..after.find(is_letter_or_digit).unwrap_or(after.len())];
        if after != " " {
            features
                .extend(MARKS.into_iter().filter(|mark| after.contains(mark)).map(|mark| pair(key("mark"), key(mark))));
        }
        if term.seats.is_empty() && self.masked_card(term).is_none() {
            words.for_each(|word| add_letters(features, &word.text));
        }
    }
}
