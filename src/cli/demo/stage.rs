//! What a demo runs on: the practice forum on loopback, the real daemon, and the computer players.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::anyhow;

use crate::clock::Clock;
use crate::config::Config;
use crate::daemon::Daemon;
use crate::forum;
use crate::language::Language;
use crate::practice::{Board, Company, MemberId};
use crate::serve::Server;
use crate::store::Store;
use crate::table::{Seed, Summary, Table};
use crate::voice::Voice;

pub struct Stage {
    pub board: Board,
    pub server: Server,
    pub config: Config,
    pub voice: Voice,
    pub host: MemberId,
    pub company: Company,
    clock: Arc<dyn Clock>,
}

impl Stage {
    /// Port 0 takes a free one. Nothing is written to disk.
    pub fn set(language: Language, seed: u64, port: u16, clock: Arc<dyn Clock>) -> anyhow::Result<(Stage, Daemon)> {
        let zone = jiff::tz::TimeZone::UTC;
        let speak = || Voice::new(crate::voice::Catalogue::new(language), zone.clone());
        let (board, voice) = (Board::new(clock.clone(), language), speak());
        let server = board.serve(port).map_err(|error| {
            anyhow!(voice.say("demo-port").text("port", port.to_string()).text("cause", error.to_string()).string())
        })?;
        let host = board.add_member(&voice.say("host-name").string(), &Board::password());
        let company = Company::gather(&board, speak(), host, seed)?;
        let config = Config {
            language,
            topics: vec![company.topic],
            ..Config::new(board.settings(server.url(), host), PathBuf::new())
        };
        let store = Store::in_memory()?;
        store.set_note("secret", &Seed::default().derive(seed.to_string()))?;
        let forum = forum::connect(&config.forum, forum::network(), clock.clone())?;
        let daemon = Daemon::new(config.clone(), forum, store, clock.clone())?;
        Ok((Stage { board, server, config, voice, host, company, clock }, daemon))
    }

    /// Lets the host read and answer, and returns the table as that leaves it.
    pub fn poll(&self, daemon: &mut Daemon) -> anyhow::Result<(Table, Summary)> {
        daemon.round()?;
        let table = daemon.store().table(self.company.topic)?;
        let summary = table.summary(&self.config.calendar, self.clock.now());
        Ok((table, summary))
    }
}
