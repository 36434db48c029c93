//! The cards, and the one table of what each action costs, claims and is blocked by.

use serde::{Deserialize, Serialize};

/// In alphabetical order, which sorted hands and the audited deck rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Ambassador,
    Assassin,
    Captain,
    Contessa,
    Duke,
}

impl Role {
    pub const ALL: [Role; 5] = [Role::Ambassador, Role::Assassin, Role::Captain, Role::Contessa, Role::Duke];
    pub const COPIES: usize = 3;

    pub fn name(self) -> &'static str {
        match self {
            Role::Ambassador => "ambassador",
            Role::Assassin => "assassin",
            Role::Captain => "captain",
            Role::Contessa => "contessa",
            Role::Duke => "duke",
        }
    }

    pub fn named(name: &str) -> Option<Role> {
        Role::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(name))
    }

    /// Every card of the game, in alphabetical order.
    pub fn full_deck() -> Vec<Role> {
        Role::ALL.into_iter().flat_map(|role| [role; Role::COPIES]).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionKind {
    Income,
    Aid,
    Coup,
    Tax,
    Assassinate,
    Steal,
    Exchange,
}

pub struct ActionRule {
    pub name: &'static str,
    pub claims: Option<Role>,
    pub cost: u32,
    /// Coins from the bank or, for a steal, from the target.
    pub gain: u32,
    pub targeted: bool,
    /// Only the target may block a targeted action; anyone may block another.
    pub blocked_by: &'static [Role],
}

impl ActionKind {
    pub const ALL: [ActionKind; 7] =
        [Self::Income, Self::Aid, Self::Coup, Self::Tax, Self::Assassinate, Self::Steal, Self::Exchange];

    pub const fn rule(self) -> ActionRule {
        use Role::{Ambassador, Assassin, Captain, Contessa, Duke};
        let (name, claims, cost, gain, targeted, blocked_by): (_, _, _, _, _, &[Role]) = match self {
            Self::Income => ("income", None, 0, 1, false, &[]),
            Self::Aid => ("aid", None, 0, 2, false, &[Duke]),
            Self::Coup => ("coup", None, 7, 0, true, &[]),
            Self::Tax => ("tax", Some(Duke), 0, 3, false, &[]),
            Self::Assassinate => ("assassinate", Some(Assassin), 3, 0, true, &[Contessa]),
            Self::Steal => ("steal", Some(Captain), 0, 2, true, &[Captain, Ambassador]),
            Self::Exchange => ("exchange", Some(Ambassador), 0, 0, false, &[]),
        };
        ActionRule { name, claims, cost, gain, targeted, blocked_by }
    }

    pub fn name(self) -> &'static str {
        self.rule().name
    }
}

/// Takes `cards` out of `pile`, or returns the first one that is not there.
pub fn without(pile: &[Role], cards: &[Role]) -> Result<Vec<Role>, Role> {
    let mut rest = pile.to_vec();
    for card in cards {
        let index = rest.iter().position(|role| role == card).ok_or(*card)?;
        rest.remove(index);
    }
    Ok(rest)
}
