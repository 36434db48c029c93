//! Backups, restores and databases of earlier versions.

use std::path::{Path, PathBuf};

use super::*;
use crate::post::PostId;
use crate::reading::Power;
use crate::store::{Request, Store};

/// As `perevorot backup` takes it: through a second connection, while the daemon runs.
fn back_up(room: &Room) -> PathBuf {
    let copy = room.config.database.with_file_name("copy.db");
    Store::open(&room.config.database).unwrap().back_up(&copy).unwrap();
    copy
}

fn restore(room: &mut Room, copy: &Path) {
    room.stop();
    std::fs::copy(copy, &room.config.database).unwrap();
}

/// Hidden cards and all.
fn position(room: &Room) -> String {
    let (game, view) = (room.game(), room.game().view());
    let player = |seat| {
        let cards = |roles: &[crate::rules::Role]| roles.iter().map(|role| role.name()).collect::<Vec<_>>().join(" ");
        let (hand, lost) = (cards(game.game.hand(seat)), cards(&view.player(seat).lost));
        format!("{}: {} coins, holds {hand}, lost {lost}\n", game.name(seat), view.player(seat).coins)
    };
    view.seats().map(player).collect::<String>() + &format!("after {} moves\n", game.history.len())
}

fn assert_catches_up_silently(room: &mut Room, copy: &Path) {
    let members = room.members;
    members.into_iter().for_each(|member| room.visit(member));
    let before = position(room);
    restore(room, copy);
    assert_eq!(room.answers_in(4), "");
    assert_eq!((position(room), room.alerts()), (before, Vec::new()));
    members.into_iter().for_each(|member| assert_eq!(room.letters(member), [""; 0]));
}

#[test]
fn a_restored_database_catches_up_without_posting_again() {
    for seed in 0..4 {
        let mut room = if seed % 2 == 0 { Room::new() } else { section_room() };
        room.round();
        let early = (seed < 2).then(|| back_up(&room));
        let mut room = room.dealt();
        room.play(seed, 4);
        let copy = early.unwrap_or_else(|| back_up(&room));
        room.play(seed + 10, 20);
        assert_catches_up_silently(&mut room, &copy);
        room.play(seed, 2);
    }
}

#[test]
fn a_restored_database_finds_the_deadlines_outages_and_powers_that_it_missed() {
    let mut room = Room::playing();
    let copy = back_up(&room);
    room.clock.sleep(5 * HOUR);
    assert_has(&room.wait(Duration::from_mins(65)), "Время вышло");
    for power in [Power::Pause, Power::Resume, Power::Undo] {
        room.store().add_request(TOPIC, &Request::Power { game: Some(1), power }).unwrap();
        room.round();
    }
    room.play(2, 3);
    assert_catches_up_silently(&mut room, &copy);
    assert!(room.minutes_left() > 50);
}

#[test]
fn a_backup_with_unsent_mail_does_not_send_it_again() {
    let mut room = Room::playing();
    room.board.set_flood_interval(10 * HOUR / 60);
    room.board.set_takes_mail(room.members[0], false);
    room.say(room.members[0], "мои карты");
    let copy = back_up(&room);
    room.board.set_takes_mail(room.members[0], true);
    room.wait(Duration::from_mins(20));
    assert_catches_up_silently(&mut room, &copy);
}

#[test]
fn a_restored_database_that_cannot_follow_the_thread_pauses_the_game_and_says_so() {
    let mut room = Room::playing();
    let copy = back_up(&room);
    let power = Power::MoveFor { seat: crate::rules::Seat(0), words: "доход".to_owned() };
    room.store().add_request(TOPIC, &Request::Power { game: Some(1), power }).unwrap();
    room.round();
    room.play(2, 5);
    restore(&mut room, &copy);
    let answers = room.answers_in(3);
    assert!(answers.contains("паузу") && answers.matches("perevorot · ").count() == 1, "{answers}");
    assert_has(&room.alerts()[0], "на паузе");
}

/// A database with a game in mid-turn, an order, a rename and a ruling that has not gone out.
fn freeze(database: &Path) {
    let mut room = Room::playing();
    room.board.rename(room.members[1], "Боря");
    room.play(4, 14);
    let member = room.awaited();
    room.write_to_host(member, "если обвинят, показываю");
    room.board.set_flood_interval(HOUR);
    room.play(5, 1);
    std::fs::copy(back_up(&room), database).unwrap();
    std::fs::write(database.with_extension("txt"), position(&room)).unwrap();
}

/// The files never change. One for a new schema is written by running this test, and committed.
#[test]
fn the_frozen_database_of_every_version_opens_and_its_game_is_played_out() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for version in 1..=std::fs::read_dir(root.join("migrations")).unwrap().count() {
        let frozen = root.join(format!("tests/databases/v{version}.db"));
        if !frozen.exists() {
            freeze(&frozen);
            panic!("{} was missing and has been written: commit it", frozen.display());
        }
        let mut room = Room::new();
        restore(&mut room, &frozen);
        room.start().unwrap();
        assert_eq!(position(&room), std::fs::read_to_string(frozen.with_extension("txt")).unwrap());
        for seen in room.store().posts_between(TOPIC, 2, PostId::MAX).unwrap() {
            room.clock.sleep(seen.post.time.duration_since(room.clock.now()).unsigned_abs());
            room.board.post(TOPIC, seen.post.author.account.parse().unwrap(), &seen.post.words).unwrap();
        }
        assert_eq!(room.answers_in(2).matches("perevorot · ").count(), 1);
        room.play(6, 500);
        room.audit_replay(&room.store().games().unwrap()[0]).unwrap();
    }
}
