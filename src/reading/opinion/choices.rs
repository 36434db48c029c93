//! The readings among which the networks choose. A target or a card is always one that the post names.

use smallvec::{SmallVec, smallvec};

use super::Exhibit;
use super::verdict::{VERDICTS, Verdict};
use crate::reading::terms::Term;
use crate::reading::{Doubt, Intent, Reading};
use crate::rules::{Action, ActionKind, Move, Role, Wait, without};

/// The outputs after those of the verdicts: for the frames' reading, and for a held card that an exchange does not name.
pub const AS_FRAMED: usize = VERDICTS;
const SILENTLY_KEPT: usize = VERDICTS + 1;
const SILENTLY_RETURNED: usize = VERDICTS + 2;
pub const OUTPUTS: usize = VERDICTS + 3;

/// What a name or a card does in a move.
#[derive(Clone, Copy)]
pub enum Part {
    Target,
    Blocker,
    Lost,
    Spared,
    Returned,
    Kept,
    KeptTwice,
}

pub const PARTS: usize = Part::KeptTwice as usize + 1;

/// Its score is the sum of its outputs and its pointers.
#[derive(Clone)]
pub struct Choice {
    pub verdict: Verdict,
    /// None for talk, or for an attempt that needs a question.
    pub moves: SmallVec<[Move; 1]>,
    pub outputs: SmallVec<[usize; 2]>,
    /// Terms by their place in the post.
    pub pointers: Vec<(usize, Part)>,
}

impl Choice {
    pub fn lacking(verdict: Verdict) -> Choice {
        Choice { verdict, moves: SmallVec::new(), outputs: smallvec![verdict as usize], pointers: Vec::new() }
    }

    fn of(play: Move) -> Choice {
        let lacking = Choice::lacking(Verdict::of_move(&play));
        Choice { moves: smallvec![play], ..lacking }
    }

    pub fn is_question(&self) -> bool {
        self.moves.is_empty() && self.verdict != Verdict::Talk
    }

    /// Whether the host would do the same for both.
    pub fn is_like(&self, other: &Choice) -> bool {
        self.moves == other.moves && self.is_question() == other.is_question()
    }
}

impl Exhibit<'_> {
    /// The frames' reading as a choice. None for an order, a command or a power, of which the networks know nothing.
    pub fn choice_of(&self, framed: &Reading) -> Option<Choice> {
        let (intents, doubt) = match framed {
            Reading::Talk => return Some(Choice::lacking(Verdict::Talk)),
            Reading::Clear(steps) => (steps, None),
            Reading::Unclear(question) => (&question.options, Some(question.doubt)),
        };
        let as_move = |intent: &Intent| if let Intent::Move(play) = intent { Some(play.clone()) } else { None };
        let moves: SmallVec<_> = intents.iter().map(as_move).collect::<Option<_>>()?;
        Some(match (doubt, &moves[..]) {
            (Some(Doubt::WhichOrder), _) => return None,
            (Some(Doubt::WhichTarget | Doubt::WhichBlocker), [play, ..]) => Choice::lacking(Verdict::of_move(play)),
            (None, [play, ..]) if self.view.check(self.author, play).is_err() => Choice::lacking(Verdict::Ask),
            (None, [Move::Concede, Move::Lose(_)]) => Choice { moves, ..Choice::lacking(Verdict::Concede) },
            (None, [play, ..]) => Choice::of(play.clone()),
            _ => Choice::lacking(Verdict::Ask),
        })
    }

    pub fn choices(&self, framed: &Choice) -> Vec<Choice> {
        let mut choices = Vec::with_capacity(16);
        choices.extend([Verdict::Talk, Verdict::Ask].map(Choice::lacking));
        match self.view.wait {
            Wait::Action => ActionKind::ALL.into_iter().for_each(|kind| self.add_actions(&mut choices, kind)),
            Wait::Reaction { .. } => choices.extend(self.reactions()),
            Wait::Proof { .. } => choices.extend(self.proofs()),
            Wait::Discard { .. } => choices.extend(self.discards()),
            Wait::Exchange => choices.extend(self.hands()),
            Wait::Over { .. } => {}
        }
        // The frames can also find a target behind a pronoun or a quote.
        if !choices.iter().any(|choice| choice.is_like(framed)) {
            choices.retain(|choice| !(choice.is_question() && choice.verdict == framed.verdict));
            choices.push(framed.clone());
        }
        choices.iter_mut().filter(|choice| choice.is_like(framed)).for_each(|choice| choice.outputs.push(AS_FRAMED));
        choices
    }

    fn pointers(&self, part: Part, is_meant: impl Fn(&Term) -> bool) -> Vec<(usize, Part)> {
        self.terms().enumerate().filter(|(_, term)| is_meant(term)).map(|(at, _)| (at, part)).collect()
    }

    /// The choice, if the post names the card.
    fn about(&self, card: Role, part: Part, choice: Choice) -> Option<Choice> {
        let pointers = self.pointers(part, |term| term.role() == Some(card));
        (!pointers.is_empty()).then_some(Choice { pointers, ..choice })
    }

    fn add_actions(&self, choices: &mut Vec<Choice>, kind: ActionKind) {
        if !kind.rule().targeted {
            return choices.push(Choice::of(Move::Act(Action::new(kind))));
        }
        let aimed = |seat| Choice::of(Move::Act(Action::at(kind, seat)));
        let named = self.view.opponents(self.author).filter_map(|seat| {
            let pointers = self.pointers(Part::Target, |term| term.seats == [seat]);
            (!pointers.is_empty()).then(|| Choice { pointers, ..aimed(seat) })
        });
        // Any unclear attempt may get this verdict, so only the frames may aim it at a sole opponent.
        choices.extend(named.chain([Choice::lacking(Verdict::of_action(kind))]));
    }

    fn reactions(&self) -> Vec<Choice> {
        let mut choices = vec![Choice::of(Move::Challenge), Choice::of(Move::Pass)];
        match self.view.blocks_open_to(self.author) {
            [] => {}
            &[only] if self.names_only_other_cards(only) => choices.push(Choice::lacking(Verdict::Block)),
            &[only] => choices.push(Choice::of(Move::Block(only))),
            cards => {
                let named = |&card: &Role| self.about(card, Part::Blocker, Choice::of(Move::Block(card)));
                choices.extend(cards.iter().filter_map(named).chain([Choice::lacking(Verdict::Block)]));
            }
        }
        choices
    }

    /// «Блокирую Послом» is no block with the Duke.
    fn names_only_other_cards(&self, blocker: Role) -> bool {
        let claimed = self.view.latest_claim().map(|claim| claim.role);
        let cards = || self.terms().filter(|term| term.seats.is_empty()).filter_map(Term::role);
        cards().all(|card| card != blocker) && cards().any(|card| Some(card) != claimed)
    }

    fn proofs(&self) -> Vec<Choice> {
        let with_loss = |card| {
            let choice = Choice { moves: smallvec![Move::Concede, Move::Lose(card)], ..Choice::of(Move::Concede) };
            self.about(card, Part::Lost, choice)
        };
        [Move::Show, Move::Concede]
            .map(Choice::of)
            .into_iter()
            .chain(Role::ALL.into_iter().filter_map(with_loss))
            .collect()
    }

    fn discards(&self) -> Vec<Choice> {
        let lost = |card| self.about(card, Part::Lost, Choice::of(Move::Lose(card)));
        let spared = |card| match without(self.hand, &[card]).as_deref() {
            Ok(&[other]) => self.about(card, Part::Spared, Choice::of(Move::Lose(other))),
            _ => self.about(card, Part::Spared, Choice::lacking(Verdict::Lose)),
        };
        Role::ALL.into_iter().flat_map(|card| [lost(card), spared(card)]).flatten().collect()
    }

    fn hands(&self) -> Vec<Choice> {
        let is_named = |card: Role| self.terms().any(|term| term.role() == Some(card));
        let mut cards: Vec<Role> =
            Role::ALL.into_iter().filter(|&card| is_named(card) || self.hand.contains(&card)).collect();
        cards.sort();
        let pairs = (0..cards.len()).flat_map(|at| cards[at..].iter().map(move |&other| (at, other)));
        let hands: Vec<Vec<Role>> = match self.view.player(self.author).cards {
            1 => cards.iter().map(|&card| vec![card]).collect(),
            _ => pairs.map(|(at, other)| vec![cards[at], other]).collect(),
        };
        let choice = |hand: Vec<Role>| {
            let mut choice = Choice::of(Move::Keep(hand.clone()));
            for &card in &cards {
                let count = |cards: &[Role]| cards.iter().filter(|&&one| one == card).count();
                let part = [Part::Returned, Part::Kept, Part::KeptTwice][count(&hand)];
                match count(&hand) {
                    _ if is_named(card) => {
                        choice.pointers.extend(self.pointers(part, |term| term.role() == Some(card)))
                    }
                    0 => choice.outputs.push(SILENTLY_RETURNED),
                    kept if kept <= count(self.hand) => choice.outputs.push(SILENTLY_KEPT),
                    _ => return None,
                }
            }
            Some(choice)
        };
        hands.into_iter().filter_map(choice).collect()
    }
}
