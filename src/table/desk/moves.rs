//! Making moves: a player's own, queued ones, and those that need nobody to post.

use super::{Desk, Granted, illegal};
use crate::post::PostId;
use crate::rules::{Action, Move, Outcome, Seat, Wait};
use crate::table::event::Queued;
use crate::table::{Cause, Deed, Event, Knowledge, Letter, Notice, Private, Verdict, Why, choose};

impl Desk<'_> {
    pub(super) fn make_move(&mut self, seat: Seat, play: &Move, cause: Cause) -> Granted {
        self.live()?.game.check(seat, play).map_err(illegal(seat))?;
        if self.table.paused && cause != Cause::Moderator && cause != Cause::Lot {
            return Err(Why::Paused.into());
        }
        if cause == Cause::Player {
            self.note_label(play);
            self.welcome_back(seat);
        }
        self.perform(seat, Deed::Move(play.clone()), cause, self.post());
        Ok(())
    }

    fn note_label(&mut self, play: &Move) {
        let Some(game) = self.table.play() else { return };
        let label = play.label(|seat| game.name(seat));
        match &mut self.effects.verdict {
            Verdict::Moves(labels) => labels.push(label),
            verdict => *verdict = Verdict::Moves(vec![label]),
        }
    }

    /// Whether `seat` moves next and a window is open.
    pub(super) fn may_queue(&self, seat: Seat) -> bool {
        self.table.live().map(|play| play.view()).is_some_and(|view| {
            matches!(view.wait, Wait::Reaction { .. }) && view.opponents(view.actor).next() == Some(seat)
        })
    }

    /// Takes the next player's action as their pass, and keeps it for their turn.
    pub(super) fn queue(&mut self, seat: Seat, action: Action) -> Granted {
        let play = self.live()?;
        let (view, post) = (play.view(), self.post());
        if self.table.paused {
            return Err(Why::Paused.into());
        }
        if view.is_aimed_at(seat) {
            return Err(Why::TargetMustAnswer.into());
        }
        if play.queued.is_some_and(|queued| queued.action == action) {
            return Err(Why::Repeated.into());
        }
        view.check_action(seat, action).map_err(illegal(seat))?;
        let must_pass = view.awaited().contains(&seat);
        self.note_label(&Move::Act(action));
        self.welcome_back(seat);
        self.record(Event::Queued(Some(Queued { seat, action, post })));
        if must_pass {
            self.perform(seat, Deed::Move(Move::Pass), Cause::Player, post);
        }
        if self.live()?.view().wait != Wait::Action {
            self.announce(Notice::Queued { seat, action, post });
        }
        Ok(())
    }

    /// Records a deed that is known to be legal, with all that follows from it.
    pub(super) fn perform(&mut self, seat: Seat, deed: Deed, cause: Cause, post: Option<PostId>) {
        self.record(match deed.clone() {
            Deed::Move(play) => Event::Moved { seat, play, cause, post },
            Deed::Resignation => Event::Resigned { seat, cause, post },
        });
        let Some(play) = self.table.play() else { return };
        let Some(record) = play.history.last() else { return };
        let (claim, mut outcomes) = (record.claim, record.outcomes.clone());
        if play.view().wait == Wait::Exchange && (deed != Deed::Resignation || self.table.wait.number != record.wait) {
            self.stale_hands.push(play.view().actor);
        }
        self.announce(match deed.public() {
            Deed::Move(play) => Notice::Moved { seat, play, claim, cause, post },
            Deed::Resignation => Notice::Resigned { seat, cause, post },
        });
        for outcome in &outcomes {
            if let Outcome::Lost { seat, .. } | Outcome::Replaced { seat, .. } | Outcome::Exchanged { seat } = outcome {
                self.stale_hands.push(*seat);
            }
            self.announce(Notice::Outcome(outcome.clone()));
        }
        if matches!(deed, Deed::Move(Move::Challenge | Move::Block(_)) | Deed::Resignation) {
            self.drop_queued();
        }
        // An exchange that was made for the player is known to have changed nothing.
        let is_forced = matches!(cause, Cause::Deadline | Cause::Moderator);
        outcomes.retain(|outcome| !(is_forced && matches!(outcome, Outcome::Exchanged { .. })));
        self.end_orders(&outcomes);
    }

    pub(super) fn drop_queued(&mut self) {
        if let Some(Queued { seat, action, .. }) = self.table.live().and_then(|play| play.queued) {
            self.record(Event::Queued(None));
            self.announce(Notice::QueueLapsed { seat, action });
        }
    }

    pub(super) fn play_automatic_moves(&mut self) {
        while !self.table.paused && (self.play_queued() || self.play_for_someone()) {}
    }

    fn play_queued(&mut self) -> bool {
        let Some(play) = self.table.live().filter(|play| play.view().wait == Wait::Action) else { return false };
        let Some(Queued { seat, action, post }) = play.queued else { return false };
        if play.view().check(seat, &Move::Act(action)).is_ok() {
            self.record(Event::Queued(None));
            self.forget_turn_order(seat);
            self.perform(seat, Deed::Move(Move::Act(action)), Cause::Queue, post);
        } else {
            self.drop_queued();
        }
        true
    }

    /// Makes one move by a standing order or a stand-in, asking round the table in the order of play.
    fn play_for_someone(&mut self) -> bool {
        let Some(play) = self.table.live() else { return false };
        let (view, mut awaited) = (play.view(), play.view().awaited());
        awaited.sort_by_key(|seat| (seat.0 + view.players.len() - view.actor.0) % view.players.len());
        for seat in awaited {
            let Some(play) = self.table.live() else { break };
            if !play.player(seat).is_person() {
                let luck = play.key.derive(format!("stand-in {}", play.history.len())).number();
                let chosen = choose(&Knowledge::of(play, seat), &mut fastrand::Rng::with_seed(luck));
                if let Some(chosen) = chosen {
                    self.perform(seat, Deed::Move(chosen), Cause::StandIn, None);
                    return true;
                }
            } else if self.follow_orders(seat) {
                return true;
            }
        }
        false
    }

    pub(super) fn send_hands(&mut self) {
        let mut seats = std::mem::take(&mut self.stale_hands);
        seats.sort();
        seats.dedup();
        let Some(play) = self.table.play() else { return };
        for seat in seats.into_iter().filter(|&seat| play.player(seat).is_person()) {
            let to = || play.player(seat).member.clone();
            self.effects.letters.push(Letter { to: to(), content: Private::Hand(play.game.hand(seat).to_vec()) });
            if !play.is_over() && play.view().wait == Wait::Exchange && play.view().actor == seat {
                let mut hands = std::collections::BTreeMap::<_, Vec<usize>>::new();
                for (index, hand) in play.numbered_options().into_iter().enumerate() {
                    hands.entry(hand).or_default().push(index + 1);
                }
                let mut options: Vec<_> = hands.into_iter().map(|(hand, numbers)| (numbers, hand)).collect();
                options.sort();
                let content = Private::Exchange { offer: play.game.offer().to_vec(), options };
                self.effects.letters.push(Letter { to: to(), content });
            }
        }
    }
}
