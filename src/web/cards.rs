//! Cards and coins, drawn with a few strokes of our own.

use maud::{Markup, html};

use super::Site;
use crate::rules::Role;

impl Site {
    pub(super) fn card_back(&self) -> Markup {
        html! { span.card.back role="img" aria-label=(self.text("web-card-hidden")) {} }
    }

    pub(super) fn card_face(&self, role: Role, is_lost: bool) -> Markup {
        html! {
            span.card.lost[is_lost].(role.name()) {
                svg viewBox="0 0 24 24" aria-hidden="true" { path d=(emblem(role)) {} }
                span { (self.voice.role(role)) }
                @if is_lost { small { (self.text("web-card-lost")) } }
            }
        }
    }

    pub(super) fn purse(&self, coins: u32) -> Markup {
        html! { p.purse { span.coins aria-hidden="true" { @for _ in 0..coins { i {} } } (self.voice.count("coins", coins)) } }
    }
}

/// A letter, a dagger, an anchor, a fan and a crown.
fn emblem(role: Role) -> &'static str {
    match role {
        Role::Ambassador => "M3 6h18v13H3zM3 6l9 8 9-8",
        Role::Assassin => "M12 23l-3-6V8h6v9zM6 8h12M12 8V2M10 2h4M12 11v6",
        Role::Captain => "M12 7v15M8 10h8M4 14a8 8 0 0 0 16 0M2 16l2-2 3 1.5M22 16l-2-2-3 1.5M12 7a2.5 2.5 0 1 1 .01 0",
        Role::Contessa => "M12 20L1.5 10a14 14 0 0 1 21 0zM12 20L6.5 6.5M12 20V5.5M12 20l5.5-13.5",
        Role::Duke => "M4 17L2.5 7 8 11l4-7 4 7 5.5-4L20 17zM4 20.5h16",
    }
}
