//! The choices in the order that the networks put them, and the question that this leads to.

use super::Exhibit;
use super::choices::Choice;
use super::network::chances;
use super::panel::Panel;
use super::verdict::Verdict;
use crate::reading::meaning::Meaning;
use crate::reading::{Doubt, Question};
use crate::rules::{ActionKind, Move, Wait};

/// Networks that are this sure of the frames' reading spare the rest of the panel the work.
const TO_STOP: f32 = 0.98;
const TO_STOP_AT_TALK: f32 = 0.95;
/// The chance at which a move is offered in a question.
const TO_OFFER: f32 = 0.1;

/// The likeliest first, each with its chance.
pub struct Ranking(Vec<(Choice, f32)>);

impl Ranking {
    /// That the host should do as `choice` has it.
    pub fn chance(&self, choice: &Choice) -> f32 {
        self.0.iter().filter(|(other, _)| other.is_like(choice)).map(|(_, chance)| chance).sum()
    }

    pub fn best(&self) -> Option<&Choice> {
        let leaders = self.0.iter().map(|(choice, _)| choice).take(3);
        leaders.min_by(|one, other| self.chance(other).total_cmp(&self.chance(one)))
    }
}

impl Exhibit<'_> {
    /// `own` is the frames' choice.
    pub fn rank(&self, panel: &Panel, own: &Choice) -> Ranking {
        let (sight, choices) = (self.sight(own.verdict), self.choices(own));
        let (mut totals, mut heard) = (vec![0.0; choices.len()], 0.0);
        let to_stop = if own.verdict == Verdict::Talk { TO_STOP_AT_TALK } else { TO_STOP };
        for scores in panel.scores(&sight, &choices) {
            totals.iter_mut().zip(chances(&scores)).for_each(|(total, chance)| *total += chance);
            heard += 1.0;
            let agreeing = choices.iter().zip(&totals).filter(|(choice, _)| choice.is_like(own));
            if agreeing.map(|(_, total)| total).sum::<f32>() / heard >= to_stop {
                break;
            }
        }
        let mut ranked: Vec<_> = choices.into_iter().zip(totals.into_iter().map(|total| total / heard)).collect();
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        Ranking(ranked)
    }

    /// A question about a target must not bring up an action that the post gives no cause for.
    fn hints_at(&self, kind: ActionKind) -> bool {
        let words = Meaning::of_action(kind) | Meaning::Attack;
        self.terms().any(|term| term.is(words) || term.role().is_some_and(|card| kind.rule().claims == Some(card)))
    }

    /// Offers the frames' move and the likely ones.
    pub fn question(&self, ranking: &Ranking, own: &Choice) -> Question {
        let ask = |doubt, moves: Vec<Move>| Question::among(doubt, moves, self.view, Some(self.author));
        let likely = ranking.0.iter().take_while(|(_, chance)| *chance >= TO_OFFER).map(|(choice, _)| choice);
        let mut moves = Vec::new();
        for play in [own].into_iter().chain(likely).filter_map(|choice| choice.moves.first()) {
            moves.extend(Some(play.clone()).filter(|play| !moves.contains(play)));
        }
        let lacking = ranking.0.first().map(|(choice, _)| choice).filter(|choice| choice.is_question());
        let lacking = lacking.filter(|choice| choice.verdict.action().is_none_or(|kind| self.hints_at(kind)));
        match (&self.view.wait, lacking.map(|choice| (choice.verdict, choice.verdict.action()))) {
            // A list of options would tell the thread what the author holds.
            (Wait::Discard { .. } | Wait::Exchange, _) => ask(Doubt::WhichCard, Vec::new()),
            (_, Some((_, Some(kind)))) => {
                Question::of_target(kind, self.view.opponents(self.author), self.view, self.author)
            }
            (_, Some((Verdict::Block, _))) if self.view.blocks_open_to(self.author).len() > 1 => ask(
                Doubt::WhichBlocker,
                self.view.blocks_open_to(self.author).iter().copied().map(Move::Block).collect(),
            ),
            _ => ask(Doubt::Confirm, moves),
        }
    }
}
