//! Taking, following, listing and ending standing orders.

use super::{Desk, Granted, illegal};
use crate::reading::Order;
use crate::rules::{Outcome, Refusal, Seat, Wait};
use crate::table::{Cause, Deed, Event, Reply, Why, orders};

const MOST_ORDERS: usize = 20;

impl Desk<'_> {
    fn orders_of(&self, seat: Seat) -> Vec<(Order, bool)> {
        self.table.live().map(|play| play.chairs[seat.0].orders.clone()).unwrap_or_default()
    }

    pub(super) fn take_order(&mut self, order: Order) -> Granted {
        let (seat, private) = (self.living_seat()?, self.is_private());
        let play = self.live()?;
        if !orders::makes_sense(order, seat, play.view()) {
            return Err(Why::BadOrder.into());
        }
        match order {
            Order::OnTurn(action) if play.view().actor == seat && play.view().wait == Wait::Action => {
                play.view().check_action(seat, action).map_err(illegal(seat))?;
            }
            // In the thread it may be a bluff, and a refusal would expose it.
            Order::LoseFirst(role) if private && !play.game.hand(seat).contains(&role) => {
                return Err(illegal(seat)(Refusal::NotHeld { role }));
            }
            _ => {}
        }
        if self.orders_of(seat).iter().filter(|(old, _)| !orders::replaces(order, *old)).count() >= MOST_ORDERS {
            return Err(Why::TooManyOrders.into());
        }
        self.welcome_back(seat);
        self.record(Event::Ordered { seat, order, private });
        self.reply(Reply::OrderTaken(order));
        if let Order::LoseFirst(role) = order
            && !self.live()?.game.hand(seat).contains(&role)
        {
            self.tell(self.live()?.player(seat).member.clone(), None, true, Reply::OrderNamesOtherCard(role));
        }
        Ok(())
    }

    /// The list goes to the thread only if all of it is known there already.
    pub(super) fn list_orders(&mut self) -> Granted {
        let seat = self.living_seat()?;
        let given = self.orders_of(seat);
        let list = Reply::Orders(given.iter().map(|(order, _)| *order).collect());
        if self.is_private() || given.iter().all(|(_, private)| !private) {
            self.reply(list);
        } else {
            self.tell(self.live()?.player(seat).member.clone(), None, true, list);
            self.reply(Reply::SentInPrivate);
        }
        Ok(())
    }

    pub(super) fn cancel_orders(&mut self, number: Option<usize>) -> Granted {
        let seat = self.living_seat()?;
        let mut given = self.orders_of(seat);
        if let Some(number) = number {
            given = vec![*given.get(number.wrapping_sub(1)).ok_or(Why::NoSuchOrder)?];
        } else if self.live()?.queued.is_some_and(|queued| queued.seat == seat) {
            self.drop_queued();
        }
        for (order, _) in given {
            self.record(Event::OrderEnded { seat, order });
        }
        self.reply(Reply::OrdersCancelled);
        Ok(())
    }

    /// Answers the current wait for `seat`, if an order of theirs does.
    pub(super) fn follow_orders(&mut self, seat: Seat) -> bool {
        let Some(play) = self.table.live() else { return false };
        let given: Vec<Order> = self.orders_of(seat).into_iter().map(|(order, _)| order).collect();
        let Some((order, answer)) = orders::answer(&given, seat, play.view(), play.game.hand(seat)) else {
            return false;
        };
        if orders::is_single_use(order) {
            self.record(Event::OrderEnded { seat, order });
        }
        self.perform(seat, Deed::Move(answer), Cause::Order, None);
        true
    }

    /// An order for this turn must not fire a round later, after another move took its place.
    pub(super) fn forget_turn_order(&mut self, seat: Seat) {
        for (order, _) in self.orders_of(seat).into_iter().filter(|(order, _)| matches!(order, Order::OnTurn(_))) {
            self.record(Event::OrderEnded { seat, order });
        }
    }

    pub(super) fn end_orders(&mut self, outcomes: &[Outcome]) {
        let Some(play) = self.table.live() else { return };
        let mut ended = Vec::new();
        for (seat, chair) in play.view().seats().zip(&play.chairs) {
            for &(order, private) in &chair.orders {
                if outcomes.iter().any(|outcome| orders::expires(order, seat, outcome)) {
                    ended.push((seat, order, None));
                } else if outcomes.iter().any(|outcome| orders::lapses(order, seat, outcome, play.view())) {
                    ended.push((seat, order, Some((chair.player.member.clone(), private))));
                }
            }
        }
        for (seat, order, owner) in ended {
            self.record(Event::OrderEnded { seat, order });
            if let Some((member, private)) = owner {
                self.tell(member, None, private, Reply::OrderLapsed(order));
            }
        }
    }
}
