//! The `key: value` lines above a transcript's `---`.

use std::collections::BTreeMap;

use super::parse::{find_name, take_name};
use super::{Malformed, Transcript};
use crate::language::Language;
use crate::post::Member;
use crate::rules::{BadStart, Game, Preset, Role, Rules, Seat, Start};
use crate::table::{Deadlines, Deal, Player, Seed, SignUp, Terms};
use crate::typed;

const KEYS: [&str; 14] = [
    "players",
    "hands",
    "rules",
    "language",
    "coins",
    "first",
    "draws",
    "moderators",
    "deadline",
    "missed_turns",
    "reveal",
    "seed",
    "commitment",
    "post",
];
/// Far above what a game can reach, and far below an overflow.
const MOST_COINS: u32 = 1000;

#[derive(Default)]
pub struct Header<'a> {
    values: BTreeMap<String, (usize, &'a str)>,
    posts: Vec<SignUp>,
}

impl<'a> Header<'a> {
    pub fn add(&mut self, line: usize, text: &'a str) -> Result<(), String> {
        let (key, value) = text.split_once(':').ok_or("expected `key: value`, or `---` before the posts")?;
        let (key, value) = (key.trim().to_lowercase(), value.trim());
        let known = || KEYS.into_iter().chain(Rules::default().flags().map(|(name, _)| name));
        if !known().any(|name| name == key) {
            return Err(match typed::nearest(&key, known()) {
                Some(meant) => format!("unknown header key {key:?}; did you mean `{meant}`?"),
                None => format!("unknown header key {key:?}; if this is a post, put a `---` line above it"),
            });
        }
        if key == "post" {
            let (post, name, words): (_, String, _) =
                serde_json::from_str(value).map_err(|_| r#"expected `post: [12, "name", "words"]`"#)?;
            self.posts.push(SignUp { player: person(&name), post, words });
        } else if self.values.insert(key.clone(), (line, value)).is_some() {
            return Err(format!("`{key}` is given twice"));
        }
        Ok(())
    }

    fn line(&self, key: &str) -> usize {
        self.values.get(key).map_or(1, |(line, _)| *line)
    }

    fn get<T>(&self, key: &str, read: impl FnOnce(&str) -> Result<T, String>) -> Result<Option<T>, Malformed> {
        let value = self.values.get(key).map(|&(line, text)| read(text).map_err(|cause| Malformed { line, cause }));
        value.transpose()
    }

    pub fn finish(self) -> Result<Transcript, Malformed> {
        let missing = || Malformed { line: 1, cause: "the header has no `players` line".to_owned() };
        let names = self.get("players", names)?.ok_or_else(missing)?;
        let terms = self.terms()?;
        let seat = |name: &str| {
            find_name(&take_name(name, &[]).0, &names).map(Seat).ok_or(format!("{name:?} is not one of the players"))
        };
        let first = self.get("first", seat)?.unwrap_or(Seat(0));
        let seed = self.get("seed", |text| Ok(Seed::try_from(text.to_owned())?))?;
        let dealt = || seed.clone().unwrap_or_default().mixed_with(&self.posts).deal(terms.rules, names.len());
        let mut starts = self.get("hands", |text| per_player(hands(text)?, &names, "hands"))?.unwrap_or_else(dealt);
        let coins = self.get("coins", |text| per_player(coins(text)?, &names, "numbers"))?;
        for (index, start) in starts.iter_mut().enumerate() {
            let usual =
                if start.hand.is_empty() { 0 } else { terms.rules.starting_coins(names.len(), index == first.0) };
            start.coins = coins.as_ref().map_or(usual, |coins| coins[index]);
        }
        // Without a `first` line, the first seat that is still in the game moves.
        let alive = starts.iter().position(|start| !start.hand.is_empty()).map(Seat);
        let first = alive.filter(|_| !self.values.contains_key("first")).unwrap_or(first);
        Game::new(terms.rules, &starts, first).map_err(|bad| {
            let (key, cause) = match bad {
                BadStart::Players(_) => ("players", BadStart::Players(names.len()).to_string()),
                BadStart::FirstIsOut if self.values.contains_key("first") => ("first", bad.to_string()),
                _ => ("hands", bad.to_string()),
            };
            Malformed { line: self.line(key), cause }
        })?;
        let language = |code: &str| Language::named(code).ok_or(format!("unknown language {code:?}; use `ru` or `en`"));
        let draws = self.get("draws", |text| items(text).map(role).collect())?.unwrap_or_default();
        Ok(Transcript {
            language: self.get("language", language)?.unwrap_or_default(),
            moderators: self.get("moderators", self::names)?.unwrap_or_default(),
            commitment: self.get("commitment", |text| Ok(text.to_lowercase()))?,
            draws_line: self.line("draws"),
            deal: Deal {
                mixed: self.posts,
                players: names.iter().map(|name| person(name)).collect(),
                starts,
                first,
                draws,
            },
            terms,
            seed,
            lines: Vec::new(),
        })
    }

    fn terms(&self) -> Result<Terms, Malformed> {
        let preset =
            |name: &str| Preset::named(name).ok_or(format!("unknown rules {name:?}; use `forum` or `official`"));
        let mut terms = Terms { rules: self.get("rules", preset)?.unwrap_or_default().rules(), ..Terms::default() };
        for (name, flag) in terms.rules.flags().into_iter().chain([("reveal", &mut terms.reveal)]) {
            *flag = self.get(name, boolean)?.unwrap_or(*flag);
        }
        // A rule case that runs on deadlines alone must not meet a stand-in unasked.
        let count = |text: &str| text.parse().map_err(|_| format!("{text:?} is not a number of turns"));
        terms.missed_turns = self.get("missed_turns", count)?.unwrap_or(0);
        if let Some(time) = self.get("deadline", period)? {
            terms.deadlines.set_all(time);
        }
        Ok(terms)
    }
}

/// In a transcript a name is its own account.
pub fn person(name: &str) -> Player {
    Player::person(Member::new(name, name))
}

pub fn period(text: &str) -> Result<std::time::Duration, String> {
    Deadlines::period(text).ok_or(format!("{text:?} is not a period of up to 90 days, such as `12h`"))
}

fn boolean(text: &str) -> Result<bool, String> {
    text.to_lowercase().parse().map_err(|_| format!("{text:?} is neither `true` nor `false`"))
}

fn names(mut text: &str) -> Result<Vec<String>, String> {
    let mut names = Vec::new();
    while !text.is_empty() {
        let (name, rest) = take_name(text, &[',']);
        if name.is_empty() || names.contains(&name) {
            return Err(if name.is_empty() {
                "a name is empty".to_owned()
            } else {
                format!("{name:?} is listed twice")
            });
        }
        names.push(name);
        text =
            if rest.is_empty() { rest } else { rest.strip_prefix(',').ok_or("expected a comma between names")?.trim() };
    }
    Ok(names)
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',']).filter(|item| !item.is_empty())
}

fn role(name: &str) -> Result<Role, String> {
    Role::named(name).ok_or(format!("unknown card {name:?}; the cards are {}", Role::ALL.map(Role::name).join(", ")))
}

fn hands(text: &str) -> Result<Vec<Start>, String> {
    let hand = |cards: &str| {
        let mut start = Start { hand: Vec::new(), lost: Vec::new(), coins: 0 };
        for card in items(cards) {
            match card.strip_prefix(['-', '−', '–']) {
                Some(lost) => start.lost.push(role(lost)?),
                None => start.hand.push(role(card)?),
            }
        }
        Ok(start)
    };
    text.split('|').map(hand).collect()
}

fn coins(text: &str) -> Result<Vec<u32>, String> {
    let count = |item: &str| {
        item.parse()
            .ok()
            .filter(|&coins| coins <= MOST_COINS)
            .ok_or(format!("{item:?} is not a number of coins from 0 to {MOST_COINS}"))
    };
    items(text).filter(|item| *item != "|").map(count).collect()
}

fn per_player<T>(values: Vec<T>, names: &[String], what: &str) -> Result<Vec<T>, String> {
    if values.len() == names.len() {
        Ok(values)
    } else {
        Err(format!("{} {what} for {} players", values.len(), names.len()))
    }
}
