//! Rule cases: transcripts with `# expect KEY: VALUE` lines.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{repository, run};

fn list(items: &Value, separator: &str, word: impl Fn(&Value) -> String) -> String {
    items.as_array().unwrap().iter().map(word).collect::<Vec<_>>().join(separator)
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

fn result(key: &str, replay: &Value) -> String {
    let cards = |player: &Value| {
        let lost = list(&player["lost"], " ", |card| format!("-{}", text(card)));
        format!("{} {lost}", list(&player["hand"], " ", text)).trim().to_owned()
    };
    match (key, &replay["waiting"]) {
        ("readings", _) => list(&replay["readings"], ", ", text),
        ("coins", _) => list(&replay["players"], " ", |player| player["coins"].to_string()),
        ("hands", _) => list(&replay["players"], " | ", cards),
        ("waiting", Value::Null) => "nothing".to_owned(),
        ("waiting", waiting) => format!("{} {}", text(&waiting["for"]), list(&waiting["from"], ", ", text)),
        ("winner", _) => replay["winner"].as_str().unwrap_or("nobody").to_owned(),
        _ => panic!("nothing is called {key}"),
    }
}

/// `ignored` stands for a post that changes nothing, whether or not it is answered.
fn agrees(found: &str, expected: &str) -> bool {
    let (found, expected): (Vec<_>, Vec<_>) = (found.split(", ").collect(), expected.split(", ").collect());
    let is_same = |(found, expected)| matches!((found, expected), ("talk" | "ask", "ignored")) || found == expected;
    found.len() == expected.len() && found.into_iter().zip(expected).all(is_same)
}

fn check_folder(folder: &Path) {
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<PathBuf> = files.filter(|path| path.extension().is_some_and(|ending| ending == "game")).collect();
    let output = run(folder, &[&["replay".into(), "--json".into()], &cases[..]].concat()).unwrap();
    assert_eq!(output.lines().count(), cases.len());
    let mut faults = Vec::new();
    for (case, line) in cases.iter().zip(output.lines()) {
        let (source, replay) = (std::fs::read_to_string(case).unwrap(), serde_json::from_str(line).unwrap());
        assert!(source.contains("\n# expect "), "{} expects nothing", case.display());
        for (key, expected) in source.lines().filter_map(|line| line.strip_prefix("# expect ")?.split_once(": ")) {
            let found = result(key, &replay);
            if !agrees(&found, expected) {
                faults.push(format!("{}: {key} is {found}, not {expected}", case.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_rule_case_ends_as_expected() {
    check_folder(&repository().join("tests/games"));
}

#[test]
#[ignore = "reads the rule cases in ../shared"]
fn every_shared_rule_case_ends_as_expected() {
    check_folder(&repository().join("../shared/games"));
}
