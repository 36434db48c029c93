//! Words grouped into terms: known phrases, players' names, numbers, and words that stay unknown.

use std::ops::Range;

use enumset::enum_set;

use super::corrections::{Correction, Lookup};
use super::lexicon::{BUILT_IN, Lexicon, Sense};
use super::meaning::Meaning::{self, *};
use super::meaning::{ACTIONS, FORMS, MOVE_WORDS, Meanings, NEUTRAL, ROLES, VERBS};
use super::names::{CUSTOM, Fit, Match, Roster};
use super::spelling::is_noise;
use super::text::{Gap, Word};
use crate::rules::{Role, Seat};

#[derive(Clone, Debug)]
pub struct Term {
    pub meanings: Meanings,
    pub value: u32,
    /// The players whom it may name.
    pub seats: Vec<Seat>,
    pub span: Range<usize>,
    /// How many words it is made of.
    pub words: usize,
    pub gap: Gap,
    pub bold: bool,
    pub quoted: bool,
    /// Its spelling had to be corrected.
    pub guessed: bool,
    /// It is several words.
    pub is_phrase: bool,
    /// In English, the order of words says who acts.
    pub english: bool,
}

impl Term {
    pub fn is(&self, meanings: impl Into<Meanings>) -> bool {
        !self.meanings.is_disjoint(meanings.into())
    }

    pub fn is_unknown(&self) -> bool {
        self.meanings.is_subset(FORMS)
    }

    /// Whether no move can account for it.
    pub fn is_stray(&self) -> bool {
        !self.is(MOVE_WORDS)
    }

    /// Whether it says nothing of the game, and nothing of who means what and when.
    pub fn is_idle(&self) -> bool {
        let colouring = Not | If | Or | Instead | Would | Said | Past | Earlier | Later | Hedge | Asks | Aside | Cancel;
        !self.is(ROLES | ACTIONS | VERBS | Name | Stranger | You | Number | Coin | Elsewhere | Idiom | colouring)
    }

    pub fn role(&self) -> Option<Role> {
        Role::ALL.into_iter().find(|&role| self.is(Meaning::of_role(role)))
    }
}

pub struct Tagger<'a> {
    pub slang: &'a Lexicon,
    /// Whether a word in Latin letters may be Russian.
    pub transliterates: bool,
    /// To a player in a game, «к вам» is not a phrase for signing up.
    pub is_seated: bool,
}

impl Tagger<'_> {
    pub fn sense(&self, phrase: &str) -> Option<Sense> {
        let (local, common) = (self.slang.get(phrase), BUILT_IN.get(phrase));
        let Some(mut local) = local else { return common };
        let common = common.unwrap_or_default();
        local.continues |= common.continues;
        Some(if local.meanings.is_empty() { Sense { continues: local.continues, ..common } } else { local })
    }

    pub fn knows(&self, word: &str) -> bool {
        self.sense(word).is_some()
    }

    pub fn terms(&self, words: &[Word], roster: &Roster, author: Option<Seat>) -> Vec<Term> {
        let lookups = self.look_up(words);
        let (mut terms, mut at) = (Vec::with_capacity(words.len()), 0);
        while at < words.len() {
            let (mut length, mut term) = self.phrase(&words[at..], &lookups[at..]);
            let word = &words[at];
            match roster.find(&words[at..]).filter(|found| is_name(found, word, &term, length, terms.last())) {
                Some(found) => {
                    let found = self.without_amount(found, roster, &words[at..]);
                    if found.length > 1
                        || word.mention
                        || term.guessed
                        || !term.is(if word.proper { ROLES | Bot } else { ROLES | VERBS | Bot | Coin })
                    {
                        term.meanings &= Instrumental | Oblique | Staged;
                    }
                    (length, term.guessed) = (found.length, false);
                    term.seats = found.players.into_iter().map(Seat).collect();
                    let is_victim = terms.last().is_some_and(|before: &Term| before.is(Kill | Rob | Coup | Overthrow));
                    if found.fit > Fit::Loose && (word.capitalised || word.mention || is_victim) || found.length > 1 {
                        term.meanings |= Jargon;
                    }
                    term.meanings |= if author.is_some_and(|author| term.seats == [author]) { OwnName } else { Name };
                }
                None if (term.is_unknown() || term.guessed)
                    && (word.capitalised || !term.is(Ordinary))
                    && is_stranger(word, terms.last(), term.guessed) =>
                {
                    term.meanings = Stranger.into();
                }
                None => {}
            }
            if is_surname(&words[..=at]) && term.seats.is_empty() {
                (term.meanings, term.guessed) = (Stranger.into(), false);
            }
            if term.is(ROLES) && term.is(Name | OwnName) && !is_place_for_name(terms.last(), &words[at]) {
                (term.meanings, term.seats) = (term.meanings - Name - OwnName, Vec::new());
            }
            let last = &words[at + length - 1];
            (term.span.end, term.gap) = (last.span.end, last.gap);
            if term.english && term.is_unknown() && is_place_for_verb(terms.last(), &words[at]) {
                term.meanings |= FirstPerson;
            } else if term.english && term.is_unknown() && words[at].text.ends_with('s') {
                let follows_card =
                    terms.last().is_some_and(|before: &Term| before.is(ROLES) && before.gap == Gap::Space);
                term.meanings.extend(follows_card.then_some(ThirdPerson));
            }
            // «Графиня Ростова».
            if let Some(before) =
                terms.last_mut().filter(|before| term.is(Stranger) && before.is(ROLES) && before.gap == Gap::Space)
            {
                before.meanings |= Title;
            }
            terms.push(term);
            at += length;
        }
        terms
    }

    /// In «у Бота 2 монеты» the number counts coins.
    fn without_amount(&self, found: Match, roster: &Roster, words: &[Word]) -> Match {
        let last = &words[found.length - 1];
        let next = words.get(found.length).and_then(|word| self.sense(&word.text));
        let counts =
            last.text == "2" && last.gap == Gap::Space && next.is_some_and(|next| next.meanings.contains(Coin));
        if counts { roster.find(&words[..found.length - 1]).unwrap_or(found) } else { found }
    }

    /// The longest phrase that `words` begin with, and its length.
    fn phrase(&self, words: &[Word], lookups: &[Lookup]) -> (usize, Term) {
        let spelt = |at: usize| lookups[at].correction.as_ref().map_or(words[at].text.as_str(), Correction::word);
        let first = &words[0];
        let mut best = (1, lookups[0].sense);
        if best.1.continues {
            let mut phrase = String::with_capacity(64) + spelt(0);
            // The vocabulary cannot write the comma of «не знаю, что выбрать».
            let is_linked = |at: usize| match words[at - 1].gap {
                Gap::Space => true,
                Gap::Stop => lookups[at - 1].sense.meanings.contains(Abbreviation),
                Gap::Comma => !lookups[at].sense.meanings.is_disjoint(That | Asks | Link),
                Gap::Colon | Gap::Question => false,
            };
            // «Ой, не» takes words back, but the «не» of «ой не верю» belongs to its verb.
            let denies_next = |at: usize| {
                let answers = Believe | Challenge | Check | Block | Object | Intend;
                lookups[at].sense.meanings.contains(Not)
                    && !words[at].text.is_ascii()
                    && words[at].gap == Gap::Space
                    && lookups.get(at + 1).is_some_and(|next| !next.sense.meanings.is_disjoint(answers))
            };
            for at in (1..words.len()).take_while(|&at| is_linked(at)) {
                phrase.extend([" ", spelt(at)]);
                let Some(sense) = self.sense(&phrase) else { break };
                // A phrase that is only marked, as «не верю» is for jargon, leaves its words their meanings.
                if sense.meanings.is_subset(FORMS) {
                    best.1.meanings |= sense.meanings;
                } else if sense.meanings.contains(Retract) && denies_next(at) {
                    break;
                } else if !(self.is_seated
                    && (sense.meanings - FORMS).is_subset(Join | Leave | Start | Again | Deadline))
                {
                    best = (at + 1, sense);
                }
            }
        }
        let (length, Sense { mut meanings, mut value, .. }) = best;
        if let Ok(number) = first.text.parse::<u32>()
            && length == 1
        {
            (meanings, value) = (Number.into(), number);
        }
        if meanings.contains(Number) {
            meanings.extend([(1, One), (2, Two), (3, Three), (7, Seven)].iter().filter(|n| n.0 == value).map(|n| n.1));
        }
        if length == 1 {
            let forms = BUILT_IN.forms_of(if meanings.is_empty() { &first.text } else { spelt(0) });
            let guesses = LooksPast | Describes | FirstPerson | SecondPerson | Imperative;
            meanings |= if meanings.is_subset(FORMS) { forms } else { forms - guesses };
        }
        if matches!(lookups[0].correction, Some(Correction::ThirdPerson(_))) {
            meanings = (meanings - FirstPerson - Oblique - ACTIONS - Undecided - Intend - Filler) | ThirdPerson;
        }
        if meanings.is_subset(FORMS) && is_noise(&first.text) {
            meanings = Filler.into();
        }
        let opens_with_me = length > 1 && lookups[0].sense.meanings.contains(Me);
        if !meanings.is_disjoint(VERBS) && first.text.is_ascii() && opens_with_me {
            meanings |= Me;
        }
        if !meanings.is_disjoint(Let | Number | Filler | Have | Aside) {
            // «Пусть» and «опять» only end like verbs.
            meanings.remove(Infinitive);
        }
        if meanings.is_disjoint(ROLES | ACTIONS) {
            meanings.remove(Plural);
        }
        let is_role = !meanings.is_disjoint(ROLES);
        let marks = [
            (is_role && !meanings.contains(Everyday), Jargon),
            (is_role && first.proper, Proper),
            (first.staged, Staged),
        ];
        meanings.extend(marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark)));
        let term = Term {
            meanings,
            value,
            seats: Vec::new(),
            span: first.span.clone(),
            words: length,
            gap: first.gap,
            bold: first.bold,
            quoted: first.quoted,
            guessed: lookups[..length].iter().any(|one| matches!(one.correction, Some(Correction::Misspelt(_)))),
            is_phrase: length > 1,
            english: spelt(0).is_ascii(),
        };
        (length, term)
    }
}

fn is_aimed_at(before: Option<&Term>) -> bool {
    before.is_some_and(|before| before.gap <= Gap::Colon && before.is(AIMS | From | At))
}

/// Whether an unknown word names somebody who is not at the table.
fn is_stranger(word: &Word, before: Option<&Term>, is_guessed: bool) -> bool {
    let is_first_name = (word.capitalised || is_aimed_at(before)) && CUSTOM.is_first_name(&word.text);
    // "The Senate" is nobody's name.
    let has_article = before.is_some_and(|before| before.english && before.is(Filler));
    word.mention || is_first_name || (word.proper && !is_guessed && !has_article)
}

/// Whether the last of `words` follows an initial, as in «А. Блок».
fn is_surname(words: &[Word]) -> bool {
    let [before @ .., initial, word] = words else { return false };
    // In «Саша Б. Блок!» the initial ends a name.
    let stands_apart = before.last().is_none_or(|before| before.gap > Gap::Space);
    let is_joined = word.span.start == initial.span.end + 1;
    initial.is_initial && (stands_apart || is_joined) && word.capitalised
}

/// English has no ending for the first person: the verb follows "I", or opens a clause with -ing.
fn is_place_for_verb(before: Option<&Term>, word: &Word) -> bool {
    match before.filter(|before| before.gap == Gap::Space) {
        Some(before) => before.is(Me) && !word.text.ends_with("ed"),
        None => word.text.ends_with("ing"),
    }
}

/// Words that a target may follow.
const AIMS: Meanings = enum_set!(Target | Kill | Rob | Overthrow | Coup | Assassinate | Attack);

/// Where a card's name may be that of a player: called by itself, or as the object of a move.
fn is_place_for_name(before: Option<&Term>, word: &Word) -> bool {
    match before.filter(|before| before.gap <= Gap::Colon) {
        Some(before) => before.is(AIMS | At | From | Believe | Replace | Remove),
        None => word.gap > Gap::Space,
    }
}

/// A word of the vocabulary is taken for a name only on good evidence.
fn is_name(found: &Match, word: &Word, term: &Term, phrase_length: usize, before: Option<&Term>) -> bool {
    let is_verb = term.is(VERBS) && found.fit == Fit::Loose;
    if word.mention || (found.length > 1 && found.length >= phrase_length && !is_verb) {
        return true;
    }
    if term.is_unknown() || (term.guessed && (found.fit > Fit::Loose || word.proper || !term.is(VERBS | ROLES))) {
        return true;
    }
    // Members call themselves «Шеф» and «Солнышко».
    let is_mere_noun = (term.meanings - FORMS).is_subset(Elsewhere | Filler | Keen) && word.text.chars().count() >= 4;
    if phrase_length == 1 && is_mere_noun && found.fit > Fit::Loose && is_aimed_at(before) {
        return true;
    }
    let is_call = word.capitalised && word.gap == Gap::Comma && before.is_none_or(|before| before.gap > Gap::Space);
    if phrase_length == 1
        && is_call
        && (term.meanings - FORMS) == Filler
        && word.text.chars().count() >= 3
        && (found.fit > Fit::Loose || word.text.ends_with('й'))
    {
        return true;
    }
    let is_marked =
        word.proper || term.is(ROLES | Bot) || (found.fit == Fit::Exact && (found.whole || !term.is(NEUTRAL)));
    phrase_length == 1
        && (found.fit >= Fit::Declined || (word.proper && found.fit == Fit::Kin && !term.is(ROLES | You)))
        && is_marked
}
