//! Reading transcripts, and the round trip through `export` and `verify`.

use fastrand::Rng;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::verify::Unfair;
use super::*;
use crate::lab::players::random_move;
use crate::post::{Member, Post};
use crate::reading::{Power, Successor};
use crate::rules::Role::{Captain, Duke};
use crate::table::{Host, Input, Said, Table};
use crate::voice::{Catalogue, Voice};

const HEADER: &str = "players: Аня, Борис\nhands: duke captain | assassin contessa\n";

fn fault(text: &str) -> String {
    let replayed =
        parse(text).and_then(|transcript| Replay::run(&transcript, &Host::plain(Language::Ru), None).map(drop));
    replayed.expect_err(text).to_string()
}

#[test]
fn a_malformed_file_is_refused_with_its_line_and_cause() {
    for (text, expected) in [
        ("", "line 1: the header has no `players` line"),
        ("players: Аня", "line 1: a game takes 2 to 6 players, not 1"),
        ("players: Аня, Аня", "line 1: \"Аня\" is listed twice"),
        ("# note\nplayres: Аня, Борис", "line 2: unknown header key \"playres\"; did you mean `players`?"),
        ("players: А, Б\nhands: duke duke | duke duke", "line 2: the game has only three of the duke"),
        ("players: А, Б\nhands: duke king | duke duke", "line 2: unknown card \"king\""),
        ("players: А, Б\ncoins: 2", "line 2: 1 numbers for 2 players"),
        ("players: А, Б\ncoins: 2 -1", "line 2: \"-1\" is not a number of coins"),
        ("players: А, Б\nfirst: В", "line 2: \"В\" is not one of the players"),
        ("players: А, Б\n---\nналог", "line 3: expected `NAME: text`"),
        ("players: А, Б\n---\n[dedline]", "line 3: unknown line \"[dedline]\""),
        ("players: А, Б\n---\n[move Б: tax]", "line 3: \"tax\" is not a move open to \"Б\" here"),
    ] {
        assert!(fault(text).starts_with(expected), "{}", fault(text));
    }
    let impossible = "players: А, Б\nhands: duke captain | captain captain\ndraws: captain\n---\n";
    let lines = "А: налог\nБ: не верю\nА: показываю\nБ: сбрасываю Капитана";
    assert_eq!(fault(&format!("{impossible}{lines}")), "line 3: the captain is not there to be drawn at line 8");
}

#[test]
fn case_and_stray_spaces_change_nothing() {
    let clean = parse(&format!("{HEADER}---\nАня [pm]: мои карты\n[deadline]")).unwrap();
    let typed =
        " Players :Аня ,Борис \nHANDS: Duke\tCaptain|assassin  contessa\n ——— \n аня[PM] :  мои карты \n[ Deadline ]";
    let typed = parse(typed).unwrap();
    assert_eq!((typed.lines, typed.deal.starts), (clean.lines, clean.deal.starts));
}

#[test]
fn a_quote_is_not_the_authors_own_words() {
    let lines = parse(&format!("{HEADER}---\nБорис: [quote=Аня]налог[/quote]не верю")).unwrap().lines;
    let quotes = vec![Quote { author: Some("Аня".into()), post: None, words: "налог".into() }];
    assert_eq!(lines[0].1, Line::Post { name: "Борис".into(), private: false, words: "не верю".into(), quotes });
}

/// A game from lobby to winner, with deadlines, resignations and replacements on the way.
fn random_game(host: &Host, names: &[&str], seed: u64) -> Table {
    let (mut table, mut rng, mut now) = (Table::new(seed), Rng::with_seed(seed), Timestamp::UNIX_EPOCH);
    let opening = ["новая игра", "новая игра, официальные правила"][seed as usize % 2];
    let sign_ups =
        names.iter().enumerate().map(|(index, name)| (index, name, if index == 0 { opening } else { "играю" }));
    for (id, (account, name, words)) in sign_ups.chain([(0, &names[0], "начинаем")]).enumerate() {
        let author = Member::new(account, *name);
        let post = Post { id: id as u64, author, time: now, words: words.into(), quotes: Vec::new() };
        table.step(host, Input::Said(Said::new(&post)), now);
    }
    while let Some(game) = table.live() {
        let seat = rng.choice(game.view().awaited()).unwrap();
        let members = || vec![Member::new("guest", "Запасной")];
        let replace = |with| Input::Power { power: Power::Replace { seat, with }, members: &members };
        let input = match rng.u8(..60) {
            0 => Input::Power { power: Power::Remove(seat), members: &members },
            1 => replace(Successor::StandIn),
            2 => replace(Successor::Named("Запасной".into())),
            3 => Input::Power { power: Power::Undo, members: &members },
            4 => Input::Resignation(seat),
            5..10 => {
                now = table.due().unwrap_or(now);
                Input::Tick
            }
            _ => Input::Move { seat, play: random_move(game, seat, &mut rng).unwrap() },
        };
        table.step(host, input, now);
        table.step(host, Input::Visible, now);
    }
    table
}

fn exported(table: &Table, host: &Host) -> String {
    export(table, host, &Voice::new(Catalogue::new(Language::Ru), TimeZone::UTC)).unwrap()
}

#[test]
fn an_export_replays_to_the_same_end_and_verifies_whatever_the_names() {
    let host = Host::plain(Language::Ru);
    let plain = ["Аня", "Тёмный Лорд", "Капитан Немо", "x_1", "Вера", "Ёж"];
    let hostile = ["# a, b: c", "[deadline]", "Аня [pm]", "\u{1b}[31m\n---", "\"", "аня [PM]"];
    for seed in 0..60 {
        let names = if seed % 3 == 0 { hostile } else { plain };
        let table = random_game(&host, &names[..2 + seed as usize % 5], seed);
        let text = exported(&table, &host);
        assert!(!text.contains('\u{1b}'));
        let transcript = parse(&crate::typed::decode(text.as_bytes())).unwrap();
        let (replay, game) = (Replay::run(&transcript, &host, None).unwrap(), table.play().unwrap());
        assert!(replay.play().game == game.game && replay.play().names() == game.names(), "{text}");
        assert_eq!(verify(transcript, &host), Ok(game.dice.drawn.len()), "{text}");
    }
}

#[test]
fn a_game_in_progress_is_not_exported() {
    let host = Host::plain(Language::Ru);
    let table = Replay::run(&parse(HEADER).unwrap(), &host, None).unwrap().table;
    assert!(export(&table, &host, &Voice::new(Catalogue::new(Language::Ru), TimeZone::UTC)).is_none());
}

#[test]
fn verify_finds_any_tampering() {
    let host = Host::plain(Language::Ru);
    let games = (0..).map(|seed| random_game(&host, &["Аня", "Борис", "Вера", "Глеб"], seed));
    let text = games
        .filter(|table| !table.play().unwrap().dice.drawn.is_empty())
        .map(|table| exported(&table, &host))
        .next()
        .unwrap();
    let tampered = |tamper: fn(&mut Transcript)| {
        let mut transcript = parse(&text).unwrap();
        tamper(&mut transcript);
        verify(transcript, &host).unwrap_err()
    };
    assert_eq!(tampered(|game| game.seed = Some(Seed::default())), Unfair::Seed);
    assert_eq!(tampered(|game| game.deal.players.swap(0, 1)), Unfair::Seats);
    assert_eq!(tampered(|game| game.deal.starts.rotate_left(1)), Unfair::Hands);
    assert_eq!(
        tampered(|game| game.deal.draws[0] = if game.deal.draws[0] == Duke { Captain } else { Duke }),
        Unfair::Draw(1)
    );
    assert!(matches!(tampered(|game| game.deal.mixed[1].words.push('!')), Unfair::Seats | Unfair::Hands));
    assert_eq!(tampered(|game| game.commitment = None), Unfair::NotAnExport);
}

/// The worked example of docs/fairness.md. Its values were computed apart from this program.
#[test]
fn the_derivation_never_changes() {
    let guide = include_str!("../../docs/fairness.md");
    let example = guide.split("```transcript\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let transcript = parse(example).unwrap();
    let key = transcript.seed.as_ref().unwrap().mixed_with(&transcript.deal.mixed);
    assert!(guide.contains(&key.reveal()));
    assert_eq!(verify(transcript, &Host::plain(Language::Ru)), Ok(1));
}
