//! Lengths of time: «12 часов», «на неделю», «полтора часа».

use std::time::Duration;

use enumset::enum_set;

use super::clauses::Clause;
use super::meaning::Meaning::*;
use super::meaning::Meanings;
use super::terms::Term;

pub const TIME: Meanings = enum_set!(Number | Half | Minute | Hour | Day | Week);

/// A few hours away from the screen are not an absence.
pub const SHORTEST_ABSENCE: Duration = Duration::from_secs(12 * 3600);

/// The time named by the first of the clauses that names any.
pub fn duration<'a>(clauses: impl IntoIterator<Item = &'a Clause>) -> Option<Duration> {
    let mut lengths = clauses.into_iter().filter(|clause| !is_denied(clause)).map(|clause| seconds(&clause.terms));
    lengths.find(|&seconds| seconds > 0).map(Duration::from_secs)
}

/// «Не на два дня, а на три».
fn is_denied(clause: &Clause) -> bool {
    let mut from_denial = clause.terms.iter().skip_while(|term| !term.is(Not) || term.is_phrase).skip(1);
    from_denial.find(|term| !term.is(At)).is_some_and(|term| term.is(TIME) && !term.english)
}

fn seconds(terms: &[Term]) -> u64 {
    let units = [(Minute, 60), (Hour, 3600), (Day, 86_400), (Week, 604_800)];
    // Counted in halves. «Двадцать четыре» adds up, and a unit by itself is one.
    let (mut total, mut halves, mut last_unit) = (0, 0, u64::MAX);
    for (at, term) in terms.iter().enumerate() {
        let unit = units.iter().find(|unit| term.is(unit.0));
        // "An hour and a half".
        if term.is(Half) && unit.is_none() && at > 0 && terms[at - 1].is(TIME - Number - Half) {
            total += last_unit / 2;
        } else if term.is(Number | Half) && (unit.is_none() || halves == 0) {
            halves += 2 * u64::from(term.value) + u64::from(term.is(Half));
        } else if unit.is_none() {
            halves = 0;
        }
        if let Some(&(_, length)) = unit {
            // Parts of one length go from large to small, unlike «с этого дня на неделю».
            if length >= last_unit {
                total = 0;
            }
            last_unit = length;
            total += length * if halves == 0 { 2 * number_after(&terms[at + 1..]) } else { halves } / 2;
            halves = 0;
        }
    }
    total
}

/// Russian says "about five days" by putting the number last: «дней на пять», «часа три».
fn number_after(rest: &[Term]) -> u64 {
    let mut rest = rest.iter().skip_while(|term| term.is(At | Filler));
    let number = rest.next().filter(|term| term.is(Number) && !term.is(Ordinal) && !term.english);
    number.filter(|_| rest.next().is_none_or(|next| !next.is(TIME | Coin | Bot))).map_or(1, |term| term.value.into())
}
