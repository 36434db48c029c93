//! What a word can mean. Each meaning is a `[section]` of the vocabulary, where its words show its use.

use enumset::{EnumSet, EnumSetType, enum_set, enum_set_difference};
use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};

use crate::rules::{ActionKind, Role};

pub type Meanings = EnumSet<Meaning>;

#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(repr = "array")]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Meaning {
    // Cards and actions by name.
    Ambassador, Assassin, Captain, Contessa, Duke,
    Income, Aid, Tax, Coup, Assassinate, Steal, Exchange, Help,
    // Taking an action.
    Overthrow, Kill, Rob, Swap, Attack, Take, Play, Send, Pay, Goes, HandOver, Target, Skip,
    // Answering one.
    Challenge, Check, Demand, Liar, Bluff, Doubt, Believe, Pass, Accept, Object, Permit, Let, Agree,
    Block, Defend, Thwart, Rebuff,
    // Cards shown, lost and kept.
    Show, Behold, Gloat, Concede, Caught, Lose, Give, Leaves, Keep, Unchanged, Instead, Another, Any,
    // Things at the table, and amounts.
    Coin, Bank, Card, Deck, Turn, Claim, Number, Ordinal, One, Two, Three, Seven, Plus, Minus,
    // People. The last three come from the names of the players, not from the vocabulary.
    Me, My, Have, You, YouHave, Him, Others, Host, Name, OwnName, Stranger,
    // Words that join and colour clauses.
    Filler, Please, Answer, Intend, Think, Is, At, From, For, And, Or, But, So, Then, That, Aside,
    Not, Lack, No, Yes, Rather, Retract, If, Would, Earlier, Past, Later, Said, Asks, May, Hedge, Undecided, Idiom,
    Abbreviation, Whose, Your, Otherwise, Cause, Moved, Link, Tag, Provoke, Position, Weapon,
    // Forms of a word, mostly told by its ending.
    Noun, Infinitive, FirstPerson, SecondPerson, Imperative, ThirdPerson, Instrumental, Plural, Oblique, Nominative, Describes, LooksPast,
    // How a word is written: with a capital inside a sentence, or between asterisks.
    Proper, Staged,
    // A verb in the third person that may be about the author.
    Narrated,
    // Where a word belongs: to the game, to life outside it, or merely to the language, so that it is no typo.
    Jargon, Elsewhere, Ordinary,
    // Not of the game alone, but so common in moves that it gets mistyped.
    Frequent,
    // So common in ordinary talk that it counts only in a post that is about the game.
    Everyday,
    // A card's name that stories use far more than players do.
    Title,
    // Standing orders.
    Until, UntilTurn, Always, OnTurn, NextTurn, Anyone, Claims, Accused, Suffer, First, Allow, Orders, Cancel,
    Behalf,
    // The lobby and commands.
    NewGame, Official, ForumRules, Again, NextGame, Join, Keen, Leave, Start, Add, Bot, Status, Manual, Rules, Options,
    Standings, MyCards, Tell, Extension, Away, Back, Resign, Substitute, Choice, Game, Deadline, Half, Minute, Hour, Day, Week,
    Wish, Vacant, Online,
    // A moderator's powers.
    Pause, Resume, Extend, Replace, Remove, MoveFor, Undo,
}

use Meaning::*;

pub const ROLES: Meanings = enum_set!(Ambassador | Assassin | Captain | Contessa | Duke);
pub const ACTIONS: Meanings = enum_set!(Income | Aid | Tax | Coup | Assassinate | Steal | Exchange);
pub const PLAYERS: Meanings = enum_set!(Name | OwnName | Stranger);
pub const NEGATION: Meanings = enum_set!(Not | Lack);

/// These say how a word is inflected or written, and alone do not make it known.
#[rustfmt::skip]
pub const FORMS: Meanings = enum_set!(
    Noun | Infinitive | FirstPerson | SecondPerson | Imperative | ThirdPerson | Instrumental | Plural | Oblique | Nominative | Describes
    | LooksPast | Proper | Staged | Narrated | Jargon | Ordinary | Frequent | Everyday | Title
);

/// Words that may stand beside anything without changing it.
#[rustfmt::skip]
pub const NEUTRAL: Meanings = enum_set!(
    Filler | Cause | Please | Answer | Host | Me | My | Intend | Think | Is | At | From | For | And | But | So | Then | Yes
    | Agree
);

/// A clause has one of these at most, so a second one begins a new clause even without a comma.
#[rustfmt::skip]
pub const VERBS: Meanings = enum_set!(
    Overthrow | Kill | Rob | Swap | Attack | Take | Send | Pay | HandOver | Challenge | Check | Demand | Liar
    | Doubt | Believe | Pass | Accept | Permit | Block | Defend | Show | Concede | Caught | Lose | Give | Keep
    | Lack | Retract | Undecided | Skip
);

const RARE_VERBS: Meanings = enum_set_difference!(VERBS, Take, HandOver, Permit, Accept, Give);
/// Words that prose seldom has.
pub const TELLING: Meanings = enum_set!(ROLES | ACTIONS | Coin | Card | RARE_VERBS);

/// The words that are looked for behind a typo. With more, real words would be mistaken for them.
pub const CORE: Meanings = enum_set!(ROLES | Jargon | Frequent);

/// Every word that a move can account for.
#[rustfmt::skip]
pub const MOVE_WORDS: Meanings = enum_set!(
    NEUTRAL | ROLES | ACTIONS | VERBS | PLAYERS | Help | Play | Goes | Target | Skip | Bluff | Object | Let | Thwart
    | Rebuff | Behold | Gloat | Leaves | Unchanged | Instead | Another | Any | Coin | Bank | Card | Deck | Turn
    | Claim | Number | Plus | Minus | Have | You | YouHave | Him | Or | That | Not | No | Rather | Tag | Moved | May | Position | Weapon | First
);

impl Meaning {
    pub fn of_role(role: Role) -> Meaning {
        match role {
            Role::Ambassador => Ambassador,
            Role::Assassin => Assassin,
            Role::Captain => Captain,
            Role::Contessa => Contessa,
            Role::Duke => Duke,
        }
    }

    /// The noun and the verb of an action.
    pub fn of_action(kind: ActionKind) -> Meanings {
        match kind {
            ActionKind::Income => Income.into(),
            ActionKind::Aid => Aid | Help,
            ActionKind::Coup => Coup | Overthrow,
            ActionKind::Tax => Tax.into(),
            ActionKind::Assassinate => Assassinate | Kill,
            ActionKind::Steal => Steal | Rob,
            ActionKind::Exchange => Exchange | Swap,
        }
    }
}

/// The variant that the vocabulary calls `name`.
pub fn named<T: DeserializeOwned>(name: &str) -> Option<T> {
    T::deserialize(StrDeserializer::<Error>::new(name)).ok()
}

/// What the vocabulary calls `variant`.
pub fn name_of(variant: impl Serialize) -> String {
    serde_json::to_value(variant).ok().and_then(|name| name.as_str().map(str::to_owned)).unwrap_or_default()
}
