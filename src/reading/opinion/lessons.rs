//! What a labelled post teaches the networks.

use super::Exhibit;
use super::choices::{AS_FRAMED, Choice};
use super::features::Sight;
use super::verdict::Verdict;
use crate::reading::meaning::Meaning::{Hedge, If, Jargon, Later, Name, Rather, Retract, Said, Undecided};
use crate::reading::meaning::{TELLING, VERBS, name_of};
use crate::reading::terms::Term;
use crate::reading::{Reader, Situation};
use crate::rules::{Move, Wait};

#[derive(Clone)]
pub struct Lesson {
    pub sight: Sight,
    pub choices: Vec<Choice>,
    /// For each choice. Any one of them will do.
    pub right: Vec<bool>,
    /// It has a word of the game, so it would say the same among chatter.
    pub is_anchored: bool,
    /// It is chatter that would change no post that it stood in.
    pub is_inert: bool,
    /// It has words that no move needs, and none that any move is made of.
    pub is_remark: bool,
    /// The frames find its move.
    pub is_framed_right: bool,
}

impl Lesson {
    /// `labels` are as in a phrase file, such as `steal Борис|ask`. `is_legal` knows the cards.
    pub fn of(
        reader: &Reader,
        post: &str,
        situation: &Situation<'_>,
        labels: &str,
        is_legal: impl Fn(&[Move]) -> bool,
    ) -> Option<Lesson> {
        let parsed = reader.parse(post, situation);
        let exhibit = Exhibit::new(&parsed, situation)?;
        let framed = exhibit.choice_of(&parsed.framed(situation))?;
        let choices = exhibit.choices(&framed);
        // Whether the author holds a card is for the rules to say: the words are a move at a table where they do.
        let is_about_hand = matches!(exhibit.view.wait, Wait::Discard { .. } | Wait::Proof { .. })
            && labels.split('|').any(|label| label == "ask")
            && exhibit.terms().filter_map(Term::role).any(|card| !situation.hand.contains(&card));
        let is_unheld_loss =
            is_about_hand && matches!(framed.moves.last(), Some(Move::Lose(_))) && !is_legal(&framed.moves);
        if is_about_hand && !is_unheld_loss && matches!(exhibit.view.wait, Wait::Discard { .. }) {
            return None;
        }
        let label = |choice: &Choice| match &choice.moves[..] {
            moves if choice.is_question() || !is_legal(moves) => name_of(Verdict::Ask),
            [] => name_of(Verdict::Talk),
            moves => {
                moves.iter().map(|play| play.label(|seat| &situation.names[seat.0])).collect::<Vec<_>>().join("; ")
            }
        };
        let those = |is_right: &dyn Fn(&Choice) -> bool| {
            Some(choices.iter().map(is_right).collect::<Vec<_>>()).filter(|right| right.contains(&true))
        };
        let lacks_part = |choice: &Choice| choice.is_question() && choice.verdict != Verdict::Ask;
        let kind = labels.split([' ', ';', '|']).next()?;
        // A move that only lacks its target or its card is still that move: at another table it may need neither.
        let is_incomplete = |choice: &Choice| kind == "ask" && lacks_part(choice) && choice.verdict == framed.verdict;
        let right = those(&|choice| is_unheld_loss && choice.is_like(&framed))
            .or_else(|| those(&is_incomplete))
            .or_else(|| those(&|choice| labels.split('|').any(|right| right == label(choice))))
            .or_else(|| those(&|choice| lacks_part(choice) && name_of(choice.verdict) == kind))
            .or_else(|| those(&|choice| choice.verdict == Verdict::Ask))?;
        let colouring = TELLING | Jargon | Name | Retract | Rather | Undecided | Later | Hedge | If | Said;
        let is_inert =
            framed.verdict == Verdict::Talk && exhibit.strays > 1 && !exhibit.terms().any(|term| term.is(colouring));
        let is_remark = framed.verdict == Verdict::Talk
            && exhibit.strays > 0
            && !exhibit.terms().any(|term| term.is(TELLING | VERBS | Jargon));
        Some(Lesson {
            is_remark,
            is_framed_right: !framed.moves.is_empty() && labels.split('|').any(|right| right == label(&framed)),
            sight: exhibit.sight(framed.verdict),
            choices,
            right,
            is_anchored: exhibit.anchors > 0,
            is_inert,
        })
    }

    pub fn hide_frames(&mut self) {
        self.sight.post.pop();
        self.choices.iter_mut().for_each(|choice| choice.outputs.retain(|output| *output != AS_FRAMED));
    }
}
