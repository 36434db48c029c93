//! Lobby talk, commands, orders and powers in free wordings. In the files, `@ setting` names the table.

use super::*;

fn check(file: &'static str) {
    for section in file.split("\n@ ").map(|section| section.trim_start_matches("@ ")) {
        let (setting, cases) = section.split_once('\n').unwrap();
        let table = if setting.ends_with(" en") { en(setting) } else { ru(setting) };
        table.reads(cases);
    }
}

#[test]
fn lobby_talk() {
    check(include_str!("cases/lobby.txt"));
}

#[test]
fn commands() {
    check(include_str!("cases/commands.txt"));
}

#[test]
fn orders() {
    check(include_str!("cases/orders.txt"));
}

#[test]
fn powers() {
    check(include_str!("cases/powers.txt"));
}
