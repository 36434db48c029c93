//! A post as the network sees it: bags of hashed features. Any change here needs new weights.
//!
//! Players and, outside a turn, cards are seen only by their part in the game, so what is learnt at one table holds at any.

use std::sync::LazyLock;

use super::Exhibit;
use crate::reading::clauses::Clause;
use crate::reading::meaning::Meaning::{self, Jargon, Rather, Retract};
use crate::reading::meaning::{FORMS, Meanings, ROLES, name_of};
use crate::reading::terms::Term;
use crate::rules::{Role, Seat, Wait};

/// A player or a card that a move may be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Player(Seat),
    Card(Role),
}

/// FNV-1a, which unlike the standard hashers is the same on every machine and in every release.
const fn key(text: &str) -> u32 {
    let (mut hash, mut at) = (0x811c_9dc5_u32, 0);
    while at < text.len() {
        hash = (hash ^ text.as_bytes()[at] as u32).wrapping_mul(0x0100_0193);
        at += 1;
    }
    hash
}

fn pair(one: u32, other: u32) -> u32 {
    (one.rotate_left(13) ^ other).wrapping_mul(0x9e37_79b1).rotate_left(15)
}

fn valued(name: &str, value: usize) -> u32 {
    pair(key(name), value as u32)
}

/// A count, by how many of `steps` it reaches.
fn graded(count: usize, steps: &[usize]) -> usize {
    steps.partition_point(|&step| step <= count)
}

/// By name, so that a new meaning leaves the weights of the others valid.
static MEANINGS: LazyLock<Vec<u32>> = LazyLock::new(|| Meanings::all().iter().map(|one| key(&name_of(one))).collect());

fn keys(meanings: Meanings) -> impl Iterator<Item = u32> {
    meanings.into_iter().map(|meaning| MEANINGS[meaning as usize])
}

const EDGE: u32 = key("edge");

/// What a term means at this table.
struct Signs {
    /// Never empty, the most telling first.
    senses: Vec<u32>,
    /// Its senses, its forms and its letters.
    all: Vec<u32>,
}

impl Exhibit<'_> {
    pub fn bags(&self, focus: Option<Focus>) -> Vec<Vec<u32>> {
        let (table, shape) = (self.table(focus), self.shape());
        let signs: Vec<Vec<Signs>> = self
            .clauses
            .iter()
            .map(|clause| clause.terms.iter().map(|term| self.signs(term, focus)).collect())
            .collect();
        let senses = |at: usize, side: &'static str| {
            signs.get(at).into_iter().flatten().flat_map(|term| &term.senses).map(move |&sense| pair(key(side), sense))
        };
        let last_retraction = self.clauses.iter().rposition(|clause| clause.has(Retract | Rather));
        let mut bags = vec![[&table[..], &shape].concat()];
        for (at, (clause, terms)) in self.clauses.iter().zip(&signs).enumerate() {
            let tone = [pair(key("mood"), key(clause.mood.name())), valued("negated", clause.is_negated().into())];
            let own: Vec<u32> = terms.iter().flat_map(|term| &term.all).copied().chain(sequences(terms)).collect();
            let toned = terms.iter().flat_map(|term| &term.senses).map(|&sense| pair(pair(tone[0], tone[1]), sense));
            bags[0].extend(own.iter().copied().chain(toned));
            let mut bag = [&own[..], &table, &shape, &tone, &self.place(clause, at)].concat();
            bag.extend(senses(at.wrapping_sub(1), "clause before").chain(senses(at + 1, "clause after")));
            bag.extend(last_retraction.filter(|&last| last > at).map(|_| key("taken back")));
            bags.push(bag);
            for (index, term) in terms.iter().enumerate() {
                let mut bag = [&term.all[..], &table, &tone, &[key("term")]].concat();
                for (side, beside) in [(key("left"), index.wrapping_sub(1)), (key("right"), index + 1)] {
                    let senses = terms.get(beside).map_or(&[EDGE][..], |other| &other.senses);
                    bag.extend(senses.iter().map(|&sense| pair(side, sense)));
                }
                bags.push(bag);
            }
        }
        bags
    }

    fn table(&self, focus: Option<Focus>) -> [u32; 2] {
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
        [valued(wait, focus.is_some().into()), valued(part, 2 + usize::from(focus.is_some()))]
    }

    fn shape(&self) -> [u32; 5] {
        let strays = self.terms().filter(|term| term.is_stray()).count();
        let jargon = self.terms().filter(|term| term.is(Jargon)).count();
        [
            valued("strays", graded(strays, &[1, 2, 3, 5, 8, 12, 20, 35])),
            valued("jargon", jargon.min(3)),
            valued("strays and jargon", 3 * graded(strays, &[1, 3, 6, 12, 20]) + jargon.min(2)),
            valued("terms", graded(self.terms().count(), &[2, 3, 5, 8, 13, 20, 35])),
            valued("clauses", graded(self.clauses.len(), &[2, 3, 4, 6, 9])),
        ]
    }

    fn place(&self, clause: &Clause, at: usize) -> [u32; 7] {
        let edges = |at: usize, last: usize| 2 * usize::from(at == 0) + usize::from(at == last);
        let strays = clause.terms.iter().filter(|term| term.is_stray()).count();
        let marks = |has: fn(&Term) -> bool| usize::from(clause.terms.iter().any(has));
        [
            valued("gap", clause.gap() as usize),
            valued("clause strays", graded(strays, &[1, 2, 3, 5, 8])),
            valued("clause terms", graded(clause.terms.len(), &[2, 3, 5, 8])),
            valued("clause", edges(at, self.clauses.len() - 1)),
            valued("sentence", edges(clause.sentence, self.clauses.last().map_or(0, |last| last.sentence))),
            valued("marks", 2 * marks(|term| term.bold) + marks(|term| term.quoted)),
            valued("english", marks(|term| term.english)),
        ]
    }

    fn signs(&self, term: &Term, focus: Option<Focus>) -> Signs {
        let view = self.view;
        let card = term.role().filter(|_| view.wait != Wait::Action);
        let is_contested = matches!(view.wait, Wait::Reaction { .. } | Wait::Proof { .. });
        let claimed = view.latest_claim().map(|claim| claim.role);
        let is_focus = match focus {
            Some(Focus::Player(seat)) => (!term.seats.is_empty()).then(|| term.seats.contains(&seat)),
            Some(Focus::Card(role)) => term.role().map(|named| named == role),
            None => None,
        };
        let is_open_action = view.action.is_some_and(|action| term.is(Meaning::of_action(action.kind)));
        let parts = [
            (is_focus == Some(true), key("in focus")),
            (is_focus == Some(false), key("out of focus")),
            (is_contested && card.is_some() && card == claimed, key("claimed card")),
            (card.is_some_and(|card| view.blocks_open_to(self.author).contains(&card)), key("blocking card")),
            // An exchange is private, so here the hand can help without showing.
            (view.wait == Wait::Exchange && card.is_some_and(|card| self.hand.contains(&card)), key("held card")),
            (term.is(ROLES), key("any card")),
            (is_contested && is_open_action, key("open action")),
            (is_contested && term.seats.contains(&view.declarer()), key("declarer")),
            (term.seats.len() > 1, key("namesakes")),
        ];
        let hidden = if card.is_some() { ROLES } else { Meanings::new() };
        let mut senses: Vec<u32> = parts.into_iter().filter_map(|(holds, sign)| holds.then_some(sign)).collect();
        senses.extend(keys(term.meanings - FORMS - hidden));
        if senses.is_empty() {
            senses.push(key("unknown"));
        }
        let mut all = Vec::with_capacity(senses.len() + 12);
        all.extend(senses.iter().copied().chain(keys(term.meanings & FORMS)));
        all.extend(term.guessed.then_some(key("misspelt")));
        if term.seats.is_empty() && card.is_none() {
            let first = self.words.partition_point(|word| word.span.start < term.span.start);
            for word in self.words[first..].iter().take_while(|word| word.span.start < term.span.end) {
                add_letters(&mut all, &word.text);
            }
        }
        Signs { senses, all }
    }
}

/// A word, its stems and its endings.
fn add_letters(features: &mut Vec<u32>, word: &str) {
    let stem =
        |letters| word.char_indices().nth(letters).map(|(end, _)| pair(valued("stem", letters), key(&word[..end])));
    let ending = |letters: usize| {
        word.char_indices().nth_back(letters - 1).map(|(start, _)| pair(key("ending"), key(&word[start..])))
    };
    features.extend([Some(pair(key("word"), key(word))), stem(4), stem(5)].into_iter().flatten());
    if word.chars().nth(3).is_some() {
        features.extend([ending(2), ending(3)].into_iter().flatten());
    }
}

/// The senses of each two terms in a row.
fn sequences(terms: &[Signs]) -> impl Iterator<Item = u32> {
    let senses = |at: usize| terms.get(at).map_or(&[EDGE][..], |term| &term.senses[..term.senses.len().min(3)]);
    (0..=terms.len()).flat_map(move |at| {
        senses(at.wrapping_sub(1)).iter().flat_map(move |&one| senses(at).iter().map(move |&other| pair(one, other)))
    })
}
