//! What a labelled post teaches the network.

use super::Exhibit;
use super::features::Focus;
use super::verdict::{Verdict, Verdicts};
use crate::reading::meaning::{name_of, named};
use crate::reading::terms::Term;
use crate::reading::{Reader, Reading, Situation};

pub struct Lesson {
    pub bags: Vec<Vec<u32>>,
    pub open: Verdicts,
    /// Any one of these is right.
    pub right: Verdicts,
}

/// `labels` are as in a phrase file, such as `steal Борис|ask`.
pub fn of(reader: &Reader, post: &str, situation: &Situation<'_>, labels: &str) -> Vec<Lesson> {
    let parsed = reader.parse(post, situation);
    let Some(exhibit) = Exhibit::new(&parsed.clauses, &parsed.words, situation) else { return Vec::new() };
    let open = Verdict::open_to(exhibit.view, exhibit.author);
    let verdict = |label: &str| named::<Verdict>(label.split([' ', ';']).next()?);
    let mut right = labels.split('|').filter_map(verdict).collect::<Verdicts>() & open;
    // A move that only lacks its target or its card is still that move: at another table it may need neither.
    let framed = parsed.framed(situation);
    if right == Verdict::Ask && matches!(framed, Reading::Unclear(_)) {
        let incomplete =
            Verdict::agreeing_with(&framed, exhibit.view, exhibit.author).unwrap_or_default() - Verdict::Ask;
        right = if incomplete.is_empty() { right } else { incomplete };
    }
    // Whether the author holds a card is for the rules to say; the words are a move at a table where they do.
    let names_unheld = exhibit.terms().filter_map(Term::role).any(|card| !situation.hand.contains(&card));
    let is_about_hand = right == Verdict::Ask && names_unheld && !open.is_disjoint(Verdict::Lose | Verdict::Concede);
    if right.is_empty() || is_about_hand {
        return Vec::new();
    }
    let mut lessons = vec![Lesson { bags: exhibit.bags(None), open, right }];
    let moves = right - Verdict::Talk - Verdict::Ask;
    for focus in moves.iter().next().map(|verdict| exhibit.candidates(verdict)).unwrap_or_default() {
        let name = match focus {
            Focus::Player(seat) => situation.names[seat.0].clone(),
            Focus::Card(card) => name_of(card),
        };
        let is_meant = labels.split('|').any(|label| match focus {
            Focus::Player(_) => label.split_once(' ').is_some_and(|(_, target)| target == name),
            Focus::Card(_) => label.contains(&name),
        });
        let right = if is_meant { Verdict::Meant } else { Verdict::NotMeant };
        lessons.push(Lesson {
            bags: exhibit.bags(Some(focus)),
            open: Verdict::Meant | Verdict::NotMeant,
            right: right.into(),
        });
    }
    lessons
}
