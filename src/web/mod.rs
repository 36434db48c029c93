//! The spectators' page, served or written as files. It has no scripts and no outside assets.
//!
//! Only this file touches a `Table`. Pages are drawn from summaries and chapters, which hold no
//! hidden card until the game is over.

mod cards;
mod chart;
mod folder;
mod game;
mod health;
mod history;
mod layout;
mod lists;
mod routes;
mod style;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub use folder::Folder;
pub use health::Health;

use crate::clock::SystemClock;
use crate::config::{self, Config};
use crate::forum::{self, Forum};
use crate::overview::{Overview, as_it_stands};
use crate::standings::Standing;
use crate::store::{self, Store};
use crate::voice::Voice;
use game::Game;

/// Each page of the archive holds the same games for ever, so a new game rewrites only one.
const GAMES_PER_PAGE: u64 = 100;

pub struct Site {
    voice: Voice,
    /// It makes no request: it only knows the addresses of posts.
    forum: Box<dyn Forum>,
    overview: Overview,
    /// None until they are needed, and after a game has ended.
    standings: Option<Vec<Standing>>,
}

/// The last in this order is the most urgent to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Page {
    /// Counted from 1.
    Archive(u64),
    Game(u64),
    Standings,
    Index,
}

impl Page {
    fn file(self) -> String {
        match self {
            Page::Index => "index.html".to_owned(),
            Page::Standings => "standings.html".to_owned(),
            Page::Game(number) => format!("game-{number}.html"),
            Page::Archive(number) => format!("archive-{number}.html"),
        }
    }

    fn named(file: &str) -> Option<Page> {
        let number = file.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(0);
        [Page::Index, Page::Standings, Page::Game(number), Page::Archive(number)]
            .into_iter()
            .find(|page| page.file() == file)
    }

    fn archive_of(game: u64) -> Page {
        Page::Archive(game.div_ceil(GAMES_PER_PAGE))
    }
}

impl Site {
    pub fn new(config: &Config) -> Result<Site, config::Error> {
        let voice = config.voice()?;
        let forum = forum::connect(&config.forum, forum::network(), SystemClock::shared())
            .map_err(|error| config::Error(voice.fault(&error)))?;
        Ok(Site { voice, forum, overview: Overview::default(), standings: None })
    }

    /// Catches up with the store, and returns the pages that may have changed.
    fn refresh(&mut self, store: &Store) -> store::Result<BTreeSet<Page>> {
        let Some(games) = self.overview.refresh(store)? else { return Ok(BTreeSet::new()) };
        let mut pages = BTreeSet::from([Page::Index]);
        for number in games {
            pages.extend([Page::Game(number), Page::archive_of(number)]);
            if !self.overview.games[&number].is_live() {
                self.standings = None;
                pages.insert(Page::Standings);
            }
        }
        Ok(pages)
    }

    /// None if there is no such page.
    fn render(&mut self, store: &Store, page: Page) -> store::Result<Option<String>> {
        if page == Page::Standings && self.standings.is_none() {
            self.standings = Some(store.standings()?);
        }
        let markup = match page {
            Page::Index => Some(self.index()),
            Page::Standings => Some(self.standings(self.standings.as_deref().unwrap_or_default())),
            Page::Archive(number) => self.archive(number),
            Page::Game(number) => public_game(store, number)?.and_then(|game| self.game(&game)),
        };
        Ok(markup.map(maud::Markup::into_string))
    }
}

fn public_game(store: &Store, number: u64) -> store::Result<Option<Game>> {
    let Some(row) = store.game(number)? else { return Ok(None) };
    let table = store.table_of(&row)?;
    Ok(table.opening_view().map(|opening| Game {
        opening: opening.clone(),
        summary: as_it_stands(&table),
        chapters: table.chapters(),
        recap: table.recap(),
        last_hands: table.revealed_hands(),
        row,
    }))
}
