//! What the pages say.

use std::path::PathBuf;

use super::club::{Club, NAMES, site, texts};
use crate::config::Config;
use crate::forum::{Engine, Settings};
use crate::language::Language;
use crate::web::{GAMES_PER_PAGE, Page, Site};

#[test]
fn a_game_shows_its_table_deadline_chart_and_posts() {
    let mut club = Club::dealt_in_order(0, true);
    club.post(1, "Аня", "доход");
    let tax = club.post(1, "Борис", "налог");
    club.post(1, "Вера", "пас");
    let page = club.page(Page::Game(1));
    assert_eq!(texts(&page, ".seat .purse"), ["3 монеты", "2 монеты", "2 монеты"]);
    assert_eq!(texts(&page, ".seat .back").len(), 6);
    assert_eq!(texts(&page, ".seat.lit .name"), ["Аня"]);
    assert_eq!(texts(&page, ".state time[datetime='2026-01-06T12:00:00Z']"), ["Срок — 6 января, 12:00 (UTC)"]);
    assert_eq!(texts(&page, ".turns h3"), ["Ход 2", "Ход 1"]);
    let link = format!("#turn-2 a[href='https://forum.example.org/viewtopic.php?pid={tax}#p{tax}']");
    assert_eq!(texts(&page, &link).len(), 1);
    assert_eq!(texts(&page, ".chart .who"), NAMES);
    assert_eq!(texts(&page, "details td:nth-child(2)"), ["2 / 2", "3 / 2", "3 / 2"]);
}

#[test]
fn cancelled_games_and_games_with_bots_are_marked_and_not_rated() {
    let mut club = Club::new();
    club.deal(1, &NAMES);
    club.post(1, "Аня", "отменить игру");
    for words in ["новая игра", "добавить бота", "начинаем"] {
        club.post(1, "Аня", words);
    }
    assert!(texts(&club.page(Page::Standings), "table").is_empty());
    club.finish(1);
    for page in [Page::Index, Page::Standings, Page::Archive(1)] {
        assert_eq!(texts(&club.page(page), ".games .badge"), ["с ботами", "отменена"]);
    }
    assert_eq!(texts(&club.page(Page::Standings), "tbody :is(th, td)")[..3], ["Аня", "1000", "1"]);
}

#[test]
fn a_lobby_is_listed_until_it_becomes_a_game() {
    let mut club = Club::new();
    assert!(club.page(Page::Index).contains("Партий пока не было"));
    club.post(7, "Аня", "новая игра");
    club.post(7, "Борис", "играю");
    assert_eq!(texts(&club.page(Page::Index), "h2, .games .name"), ["Открыт набор", "Аня", "Борис"]);
    club.post(7, "Аня", "начинаем");
    assert_eq!(texts(&club.page(Page::Index), "h2, .games a"), ["Идут сейчас", "Партия 1"]);
}

#[test]
fn every_engine_gives_links_without_its_password() {
    for engine in Engine::ALL {
        let settings = Settings::new(engine, "https://forum.example.org/".parse().unwrap(), "Ведущий", "");
        let mut club = Club::dealt_in_order(0, true);
        club.site = Site::new(&Config::new(settings, PathBuf::new())).unwrap();
        club.post(1, "Аня", "доход");
        assert_eq!(texts(&club.page(Page::Game(1)), "a[href^='https://forum.example.org/']").len(), 2, "{engine:?}");
    }
}

#[test]
fn english_pages_have_no_russian_in_them() {
    let mut club = Club { site: site(Language::En), ..Club::new() };
    club.deal(1, &["Alice", "Boris"]);
    let mut pages = club.every_page().concat();
    club.finish(1);
    pages += &club.every_page().concat();
    assert!(pages.contains("lang=\"en\"") && !pages.contains(|c| ('а'..='я').contains(&c)));
}

#[test]
fn a_move_redraws_only_its_own_pages_however_many_tables_there_are() {
    let mut club = Club::new();
    let tables = GAMES_PER_PAGE + 5;
    (1..=tables).for_each(|topic| club.deal(topic, &NAMES[..2]));
    let index = club.page(Page::Index);
    assert!(texts(&index, ".games li").len() < tables as usize);
    assert_eq!(texts(&index, ".archive a"), ["Партии 1–100", "Партии 101–200"]);
    assert_eq!(texts(&club.page(Page::Archive(2)), ".games li").len(), 5);
    assert!(club.site.refresh(&club.store).unwrap().is_empty());

    let first = club.table(3).play().unwrap().names().remove(0);
    club.post(3, &first, "доход");
    assert_eq!(club.site.refresh(&club.store).unwrap(), [Page::Index, Page::Game(3), Page::Archive(1)].into());
}
