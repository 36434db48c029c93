//! Whatever the computer players can write must be read as they mean it.

use std::collections::BTreeSet;

use fastrand::Rng;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::phrases::{PLAYERS, variants, ways_to_make};
use crate::lab::players::random_move;
use crate::language::Language;
use crate::post::{Member, Post};
use crate::reading::{Command, Intent, Reading};
use crate::rules::Move;
use crate::table::{Host, Input, Said, Seed, Table};
use crate::voice::{Catalogue, Voice};

const TALK: [&str; 5] = ["idle", "hurt", "caught", "out", "won"];

struct Rehearsal {
    host: Host,
    voice: Voice,
    table: Table,
    members: Vec<Member>,
    /// Each phrase with the kind of moment at which it was read.
    tried: BTreeSet<String>,
    misread: BTreeSet<String>,
}

impl Rehearsal {
    fn new(language: Language) -> Self {
        let voice = Voice::new(Catalogue::new(language), TimeZone::UTC);
        let names = PLAYERS.into_iter().chain(["demo-guest"]).map(|id| voice.say(id).string());
        let members = names.enumerate().map(|(index, name)| Member::new(index + 1, name)).collect();
        let (table, tried, misread) = Default::default();
        Rehearsal { host: Host::plain(language), voice, table, members, tried, misread }
    }

    fn expect(&mut self, author: &Member, phrases: Vec<String>, meant: &Reading) {
        let moment = self.table.live().map(|game| {
            let (view, seat) = (game.view(), game.seat_of(&author.account));
            let is_awaited = seat.is_some_and(|seat| view.awaited().contains(&seat));
            (view.wait_kind(), view.action.map(|action| action.kind), view.block.is_some(), is_awaited)
        });
        for words in phrases {
            if self.tried.insert(format!("{words} {moment:?}")) {
                let reading = self.table.read(&self.host, &Said::new(&post(author, &words)));
                if reading != *meant {
                    self.misread.insert(format!("{words:?} is read as {reading:?}"));
                }
            }
        }
    }

    fn command(&mut self, author: usize, id: &str, command: Command) {
        let (author, phrases) = (self.members[author].clone(), variants(self.voice.say(id)));
        self.expect(&author, phrases.clone(), &Reading::Clear(vec![Intent::Command(command)]));
        self.table.step(&self.host, Input::Said(Said::new(&post(&author, &phrases[0]))), Timestamp::UNIX_EPOCH);
    }

    fn play(&mut self, seed: u64) {
        (self.table, self.host.secret) = (Table::new(1), Seed::default().derive(seed.to_string()));
        let opener = self.members[0].clone();
        self.expect(&opener, vec![self.voice.say("demo-welcome").string()], &Reading::Talk);
        self.command(0, "demo-new-game", Command::NewGame { preset: None, deadline: None });
        let invitation = self.voice.say("demo-invite").text("name", &self.members[3].name).string();
        self.expect(&opener, vec![invitation], &Reading::Talk);
        (1..self.members.len()).for_each(|member| self.command(member, "demo-join", Command::Join));
        self.command(0, "demo-start", Command::Start);
        let mut rng = Rng::with_seed(seed);
        while let Some(game) = self.table.live().cloned() {
            let talk: Vec<String> =
                TALK.iter().flat_map(|subject| variants(self.voice.say(format!("demo-talk-{subject}")))).collect();
            for seat in game.view().seats() {
                let author = &game.player(seat).member;
                self.expect(author, talk.clone(), &Reading::Talk);
                for play in game.game.legal_moves(seat).into_iter().filter(|play| !matches!(play, Move::Keep(_))) {
                    let ways = ways_to_make(&self.voice, &game, seat, &play);
                    assert!(ways.len() > 1, "{play:?} needs some variety");
                    // Chatter brings in the reader's network, which was trained at other tables than these.
                    let chatter =
                        ["Дождь весь вечер, чай остыл.", "Rainy evening, cold tea."][self.host.language as usize];
                    // A pass is too everyday a word to count among chatter.
                    let chatty =
                        ways.iter().filter(|_| play != Move::Pass).map(|way| format!("{chatter} {way}")).collect();
                    self.expect(author, [ways, chatty].concat(), &Reading::Clear(vec![Intent::Move(play)]));
                }
            }
            let seat = rng.choice(game.view().awaited()).unwrap();
            let play = random_move(&game, seat, &mut rng).unwrap();
            self.table.step(&self.host, Input::Move { seat, play }, Timestamp::UNIX_EPOCH);
        }
        assert!(self.table.play().is_some(), "no game was dealt: {:#?}", self.misread);
    }
}

fn post(author: &Member, words: &str) -> Post {
    Post { id: 1, author: author.clone(), time: Timestamp::UNIX_EPOCH, words: words.to_owned(), quotes: Vec::new() }
}

#[test]
fn every_phrase_of_the_computer_players_is_read_as_meant() {
    let mut misread = BTreeSet::new();
    for language in [Language::Ru, Language::En] {
        let mut rehearsal = Rehearsal::new(language);
        (0..40).for_each(|seed| rehearsal.play(seed));
        assert!(rehearsal.tried.len() > 500, "only {} phrases were tried", rehearsal.tried.len());
        misread.extend(rehearsal.misread);
    }
    assert!(misread.is_empty(), "{misread:#?}");
}
