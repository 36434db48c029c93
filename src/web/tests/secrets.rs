//! What the page must never show.

use fastrand::Rng;

use super::club::{Club, NOON, texts};
use crate::rules::{Move, Seat};
use crate::table::{Input, Table};
use crate::web::Page;

/// A move for each club that leaves both with the same public view.
fn twin_moves(clubs: &[Club; 2], rng: &mut Rng) -> Option<(Seat, [Move; 2])> {
    let tables = clubs.each_ref().map(|club| club.table(1));
    let games = [tables[0].live()?, tables[1].live()?];
    let seat = games[0].view().awaited()[0];
    let [mut moves, others] = games.map(|game| game.game.legal_moves(seat));
    rng.shuffle(&mut moves);
    if matches!(moves[0], Move::Keep(_)) {
        return Some((seat, [moves[0].clone(), rng.choice(others)?]));
    }
    let after = |table: &Table, play: &Move| {
        let mut table = table.clone();
        table.step(&clubs[0].host, Input::Move { seat, play: play.clone() }, NOON);
        table.play().unwrap().view().clone()
    };
    let play =
        moves.into_iter().find(|play| others.contains(play) && after(&tables[0], play) == after(&tables[1], play))?;
    Some((seat, [play.clone(), play]))
}

#[test]
fn games_that_differ_only_in_hidden_cards_have_the_same_pages() {
    let (mut compared, mut exchanges) = (0, 0);
    for seed in 0..12 {
        let mut clubs = [seed * 1000, seed * 1000 + 500].map(|attempt| Club::dealt_in_order(attempt, true));
        let hands = |club: &Club| [0, 1, 2].map(|seat| club.table(1).play().unwrap().game.hand(Seat(seat)).to_vec());
        assert_ne!(hands(&clubs[0]), hands(&clubs[1]));
        let mut rng = Rng::with_seed(seed);
        while clubs[0].table(1).live().is_some() {
            assert_eq!(clubs[0].every_page(), clubs[1].every_page());
            compared += 1;
            let Some((seat, moves)) = twin_moves(&clubs, &mut rng) else { break };
            exchanges += usize::from(matches!(moves[0], Move::Keep(_)));
            clubs.iter().zip(moves).for_each(|(club, play)| club.step(1, Input::Move { seat, play }));
        }
    }
    assert!(compared > 60 && exchanges > 0, "{compared} states, {exchanges} exchanges");
}

#[test]
fn a_private_order_changes_no_page() {
    let mut club = Club::dealt_in_order(0, true);
    let before = club.every_page();
    club.say(1, "Вера", "если обвинят, показываю", true);
    assert!(!club.site.refresh(&club.store).unwrap().is_empty(), "the order was not taken");
    assert_eq!(club.every_page(), before);
}

#[test]
fn a_finished_game_shows_every_hand_unless_the_reveal_is_off() {
    for reveal in [true, false] {
        let mut club = Club::dealt_in_order(0, reveal);
        let table = club.table(1);
        let dealt = [0, 1, 2].map(|seat| table.play().unwrap().game.hand(Seat(seat)).to_vec()).concat();
        let dealt: Vec<String> = dealt.into_iter().map(|role| club.site.voice.role(role)).collect();
        club.finish(1);
        let page = club.page(Page::Game(1));
        if reveal {
            assert_eq!(texts(&page, "#turn-1 .chip"), dealt);
            assert_eq!(texts(&page, ".hands").len(), texts(&page, ".turns > li").len());
            assert_eq!(texts(&page, ".bluff").len(), club.table(1).recap().unwrap().bluffs.len());
            assert!(texts(&page, ".back").is_empty());
        } else {
            assert!(texts(&page, ".chip, .bluff, .card:not(.back):not(.lost)").is_empty());
            assert!(!texts(&page, ".back").is_empty() && !page.contains("Кто блефовал"));
        }
    }
}

#[test]
fn hostile_names_stay_text() {
    let names = ["<script>alert(1)</script>", "\"><img src=x onerror=alert(1)>", "</text></svg><iframe>&amp;{ $name }"];
    let mut club = Club::new();
    club.deal(1, &names);
    club.finish(1);
    names.iter().for_each(|name| _ = club.post(2, name, if *name == names[0] { "новая игра" } else { "играю" }));
    for page in club.every_page() {
        assert!(texts(&page, "script, img, iframe, [onerror]").is_empty());
        assert!(names.iter().all(|name| texts(&page, "bdi").iter().any(|shown| shown == name)));
    }
}
