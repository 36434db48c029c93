//! The printed game.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;

fn demo(folder: &Path, args: &[&str]) -> String {
    let mut command = cargo_bin_cmd!();
    // A proxy that nothing may use: the demo needs no network.
    command.arg("demo").args(args).current_dir(folder).env("TMPDIR", folder).env("ALL_PROXY", "http://127.0.0.1:1");
    let output = command.assert().success().stderr("").get_output().stdout.clone();
    String::from_utf8(output).unwrap()
}

/// Without the line that names the port.
fn thread(output: &str) -> &str {
    output.split_once('\n').unwrap().1
}

#[test]
fn games_end_with_a_winner_in_both_languages_and_leave_no_files() {
    let folder = tempfile::tempdir().unwrap();
    for (language, words) in
        [("ru", ["Побеждает", "Кто блефовал", "не верит"]), ("en", ["wins", "bluff", "challenges"])]
    {
        let games = ["1", "2", "3"].map(|seed| demo(folder.path(), &["--language", language, "--seed", seed]));
        assert!(games.iter().all(|game| game.contains(words[0])), "{games:#?}");
        assert!(words.iter().all(|word| games.concat().contains(word)), "{games:#?}");
        assert!(!games.concat().contains('\u{1b}'), "colours are for terminals only");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_seed_that_a_run_prints_repeats_its_game() {
    let folder = tempfile::tempdir().unwrap();
    let first = demo(folder.path(), &[]);
    let seed = first.split_once("--seed ").unwrap().1.lines().next().unwrap();
    assert_eq!(thread(&first), thread(&demo(folder.path(), &["--seed", seed])));
    assert_ne!(thread(&first), thread(&demo(folder.path(), &["--seed", "0"])));
}

#[test]
fn a_port_that_is_taken_is_named() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let output = cargo_bin_cmd!().args(["demo", "--port", &port]).assert().failure().get_output().clone();
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("порт {port}")));
}
