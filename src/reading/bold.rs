//! Bold words, which outrank the text around them.

use super::clauses::Clause;
use super::meaning::{ACTIONS, Meaning, ROLES};
use super::mood::Mood;
use super::terms::Term;
use super::text::Gap;
use super::{Command, Doubt, Intent, Question, Reading, Situation};
use crate::rules::Move;

/// The bold words as a post of their own, without those that are only stressed in a denial, a question or a story.
pub fn terms(clauses: &[Clause]) -> Vec<Term> {
    let mut bold: Vec<Term> = Vec::new();
    let is_clean = clauses.iter().all(Clause::is_clean);
    // What is taken back after the bold words, or only quoted in them, is not meant.
    let is_meant = |clause: &&Clause| is_clean || !clause.terms.iter().any(|term| term.quoted);
    let last_bold = clauses.iter().rposition(|clause| clause.terms.iter().any(|term| term.bold));
    let is_joke =
        last_bold.is_none_or(|last| clauses[last + 1..].iter().take(2).any(|clause| clause.has(Meaning::Retract)));
    let clauses = clauses.iter().filter(|_| !is_joke).filter(is_meant);
    for clause in clauses {
        let is_all_bold = clause.terms.iter().all(|term| term.bold);
        let is_denied = clause.terms.iter().any(|term| !term.bold && term.is(Meaning::Not));
        let is_earnest = matches!(clause.mood, Mood::Plain | Mood::BeforeQuestion | Mood::Subordinate | Mood::Hedged);
        let is_apt = clause.is_clean()
            || clause.terms.iter().any(|term| term.bold && term.is(Meaning::Jargon | Meaning::Frequent | ACTIONS));
        for term in &clause.terms {
            if term.bold && (is_all_bold && clause.mood != Mood::Reported || is_earnest && !is_denied && is_apt) {
                bold.push(term.clone());
            } else if let Some(last) = bold.last_mut().filter(|_| term.gap > Gap::Space) {
                last.gap = last.gap.max(Gap::Comma);
            }
        }
    }
    bold
}

/// Whether the whole post says what its bold words do, and supplies what they leave out.
pub fn is_completed_by(bold: &Reading, words: &[Clause], steps: &[Intent]) -> bool {
    // In «Меняю **Герцога** на **Посла**» the other words say what becomes of the cards.
    let is_about_cards = matches!(steps.last(), Some(Intent::Move(Move::Keep(_) | Move::Lose(_))));
    if is_about_cards && words.iter().all(|clause| clause.is_only(ROLES)) {
        return true;
    }
    match bold {
        Reading::Unclear(question) => {
            steps.first().is_some_and(|step| question.options.contains(step) || question.options.is_empty())
        }
        Reading::Clear(stressed) => {
            let is_help = stressed == &[Intent::Command(Command::Help)];
            is_help
                || stressed.iter().all(|step| steps.contains(step))
                || steps.iter().all(|step| matches!(step, Intent::Order(_)))
        }
        Reading::Talk => false,
    }
}

/// Where bold is required, a move without it is asked about.
pub fn reminder(reading: Reading, situation: &Situation<'_>) -> Reading {
    match reading {
        Reading::Clear(mut steps) if matches!(steps[0], Intent::Move(_)) => {
            if situation.question.is_some_and(|question| question.options.contains(&steps[0])) {
                return Reading::Clear(steps);
            }
            // The options are public, and these moves may have been completed from the hand.
            steps.truncate(usize::from(!matches!(steps[0], Intent::Move(Move::Keep(_) | Move::Lose(_)))));
            Reading::Unclear(Question { doubt: Doubt::NeedsBold, options: steps })
        }
        other => other,
    }
}
