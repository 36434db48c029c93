//! Private messages. This is the only place where hidden cards are put into words.

use super::Scene;
use crate::markup::{Block, Document, Line, Span};
use crate::post::Member;
use crate::rules::{ActionKind, Move, Role};
use crate::table::{Letter, Private, Reply};

/// All that one step has to tell one player. It has no `Debug`, so that no log can print it.
pub struct Envelope {
    pub to: Member,
    pub body: Document,
    /// The game cannot fairly go on until it arrives.
    pub has_cards: bool,
}

impl Scene<'_> {
    pub fn envelopes(&self, letters: &[Letter]) -> Vec<Envelope> {
        let mut envelopes: Vec<Envelope> = Vec::new();
        for letter in letters {
            let (blocks, has_cards) = (self.private(&letter.content), !matches!(letter.content, Private::Reply(_)));
            match envelopes.iter_mut().find(|envelope| envelope.to.account == letter.to.account) {
                Some(envelope) => {
                    envelope.body.0.extend(blocks);
                    envelope.has_cards |= has_cards;
                }
                None => envelopes.push(Envelope { to: letter.to.clone(), body: Document(blocks), has_cards }),
            }
        }
        for envelope in &mut envelopes {
            let own = letters.iter().filter(|letter| letter.to.account == envelope.to.account);
            let hand = own
                .filter_map(|letter| if let Private::Hand(hand) = &letter.content { Some(hand) } else { None })
                .next_back();
            envelope.body.0.extend(hand.and_then(|hand| self.suggested_orders(hand)));
            let link = (self.link)(None).map(|url| Span::Link { text: self.voice.say("link-topic").string(), url });
            envelope.body.0.extend(link.map(|link| Block::Lines(vec![vec![link]])));
        }
        envelopes
    }

    fn private(&self, content: &Private) -> Vec<Block> {
        let voice = self.voice;
        let lines = match content {
            Private::Hand(hand) => {
                voice.say("hand").number("count", hand.len()).text("cards", voice.roles(hand)).lines()
            }
            Private::Exchange { offer, options } => self.exchange(offer, options),
            Private::Reply(Reply::Status) => return self.board().0,
            Private::Reply(reply) => return self.reply(reply),
        };
        vec![Block::Lines(lines)]
    }

    fn exchange(&self, offer: &[Role], options: &[(Vec<usize>, Vec<Role>)]) -> Vec<Line> {
        let voice = self.voice;
        let whole_deck = !self.table.terms.rules.exchange_draws_two;
        let example =
            options.first().map(|(_, hand)| voice.typed(&self.words(&Move::Keep(hand.clone())))).unwrap_or_default();
        let phrase = voice
            .say("exchange")
            .flag("whole-deck", whole_deck)
            .text("cards", voice.roles(offer))
            .flag("inbox", voice.inbox);
        let option = |(numbers, hand): &(Vec<usize>, Vec<Role>)| {
            let numbers = voice.alternatives(numbers.iter().map(usize::to_string).collect());
            voice.say("exchange-option").text("numbers", numbers).text("cards", voice.roles(hand)).line()
        };
        phrase
            .text("example", example)
            .text("words", voice.command("option"))
            .lines()
            .into_iter()
            .chain(options.iter().map(option))
            .collect()
    }

    fn suggested_orders(&self, hand: &[Role]) -> Option<Block> {
        let voice = self.voice;
        self.table.live_view().filter(|_| !hand.is_empty())?;
        let mut words = vec![voice.command("order-pass"), voice.command("order-show"), voice.command("order-turn")];
        // Without private messages an order is given in the thread, where it would echo the hand.
        if voice.inbox {
            let block = |kind: ActionKind| {
                let role = kind.rule().blocked_by.iter().find(|role| hand.contains(role))?;
                Some(voice.typed(&voice.about("words-order-block", *role).choice("action", kind.name()).string()))
            };
            words.extend([ActionKind::Assassinate, ActionKind::Steal, ActionKind::Aid].into_iter().filter_map(block));
            words.extend(
                hand.first()
                    .filter(|_| hand.len() > 1)
                    .map(|&role| voice.typed(&voice.about("words-order-lose", role).string())),
            );
        }
        Some(Block::Lines(
            voice.say("suggest-orders").flag("inbox", voice.inbox).text("words", words.join(", ")).lines(),
        ))
    }
}
