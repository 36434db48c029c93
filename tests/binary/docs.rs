//! The examples in the docs: commands, configs, transcripts, words to post, and links.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use super::{repository, run};

const FORUM: &str = "[forum]\nengine = \"punbb\"\nurl = \"https://forum.example.org\"\nusername = \"Host\"\n\
    password_file = \"password.txt\"\ntopics = [12]\n";

fn pages() -> Vec<(PathBuf, String)> {
    let files = [repository().to_owned(), repository().join("docs")].into_iter().flat_map(fs::read_dir).flatten();
    let pages = files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn blocks(kind: &str) -> Vec<String> {
    let of_page = |(_, text): (_, String)| -> Vec<String> {
        text.split(&format!("```{kind}\n")).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
    };
    let blocks: Vec<String> = pages().into_iter().flat_map(of_page).collect();
    assert!(!blocks.is_empty(), "no page has a block of {kind}");
    blocks
}

/// The words of a shell line, up to a comment or a redirection.
fn arguments(line: &str) -> Vec<&str> {
    let parts = line.split(" #").next().unwrap().split(" > ").next().unwrap().split(['"', '\'']);
    let words =
        |(index, part): (usize, _)| if index % 2 == 1 { vec![part] } else { str::split_whitespace(part).collect() };
    parts.enumerate().flat_map(words).collect()
}

#[test]
fn every_command_is_one_that_the_program_takes() {
    let folder = TempDir::new().unwrap();
    let blocks = blocks("sh");
    let commands: Vec<&str> = blocks
        .iter()
        .flat_map(|block| block.lines())
        .filter_map(|line| line.trim().strip_prefix("perevorot "))
        .collect();
    assert!(commands.len() > 20);
    for command in commands {
        // An unknown flag is reported before `--help` is acted on.
        let help = run(folder.path(), &[arguments(command), vec!["--help"]].concat());
        assert!(help.is_ok_and(|help| help.contains("Usage:")), "{command}");
    }
}

/// `status` reads the config and the wording, and only then misses the database.
fn check_config(folder: &Path, config: &str) {
    fs::write(folder.join("perevorot.toml"), config).unwrap();
    assert!(run(folder, &["status"]).is_ok_and(|status| status.contains(".db")), "{config}");
}

#[test]
fn every_config_and_wording_is_accepted() {
    let folder = TempDir::new().unwrap();
    for block in blocks("toml") {
        check_config(folder.path(), &if block.contains("engine = ") { block } else { format!("{FORUM}{block}") });
    }
    for block in blocks("ftl") {
        fs::write(folder.path().join("wording.ftl"), block).unwrap();
        check_config(folder.path(), &format!("wording = \"wording.ftl\"\n{FORUM}"));
    }
}

/// The `readings` of each transcript.
fn replay(transcripts: &[String]) -> Vec<Vec<String>> {
    let (folder, mut args) = (TempDir::new().unwrap(), vec!["replay".to_owned(), "--json".to_owned()]);
    for (index, transcript) in transcripts.iter().enumerate() {
        fs::write(folder.path().join(index.to_string()), transcript).unwrap();
        args.push(index.to_string());
    }
    let readings = |line| serde_json::from_value(serde_json::from_str::<Value>(line).unwrap()["readings"].take());
    run(folder.path(), &args).unwrap().lines().map(|line| readings(line).unwrap()).collect()
}

fn is_taken(reading: &String) -> bool {
    reading != "talk" && reading != "ask"
}

#[test]
fn every_post_of_every_transcript_is_taken() {
    for readings in replay(&blocks("transcript")) {
        assert!(readings.iter().all(is_taken), "{readings:?}");
    }
}

/// What leads up to each moment at which a guide's words may be posted. `A` posts them, unless another author follows.
const MOMENTS: [&str; 15] = [
    "[move A: income]\n[move B: income]\n[move Eve: tax]\nA: income\nA",
    "A",
    "[move A: income]\n[move B: tax]\nA",
    "[move A: income]\n[move B: assassinate #1]\nA",
    "[move A: income]\n[move B: coup #1]\nA",
    "[move A: tax]\n[move B: challenge]\nA",
    "[move A: exchange]\n[deadline]\nA [pm]",
    "M: replace B\nGleb",
    "[move A: income]\nGleb: +\nГлеб: +\nM",
    "[move A: income]\nM: pause\nM",
    "M: cancel the game\nA",
    "M: cancel the game\nB: new game\nA",
    "M: cancel the game\nA: new game\nB: in\nA",
    "A: pass until my turn\nA",
    "M: replace A\nA",
];

#[test]
fn all_the_words_that_the_guides_suggest_are_understood() {
    for (page, language, [open, close], rival) in [
        ("players.md", "en", ['“', '”'], "Bob"),
        ("moderators.md", "en", ['“', '”'], "Bob"),
        ("players.ru.md", "ru", ['«', '»'], "Борис"),
        ("moderators.ru.md", "ru", ['«', '»'], "Борис"),
    ] {
        let text = fs::read_to_string(repository().join("docs").join(page)).unwrap();
        let quoted = text.split(open).skip(1).filter_map(|rest| rest.split(close).next());
        // Titles start with a capital, and words to post do not, except for the pronoun.
        let phrases: Vec<&str> =
            quoted.filter(|words| words.starts_with(char::is_lowercase) || words.starts_with("I ")).collect();
        assert!(phrases.len() >= 8, "{page}");
        let header = format!(
            "language: {language}\nmoderators: M\nplayers: Ann, {rival}, Eve\ncoins: 7 7 2\n\
            hands: duke captain | assassin contessa | ambassador duke\n---\n"
        );
        let transcript =
            |moment: &str, words| format!("{header}{}: {words}", moment.replace('A', "Ann").replace('B', rival));
        let transcripts: Vec<String> =
            phrases.iter().flat_map(|words| MOMENTS.map(|moment| transcript(moment, words))).collect();
        for (words, readings) in phrases.iter().zip(replay(&transcripts).chunks(MOMENTS.len())) {
            assert!(readings.iter().any(|readings| readings.last().is_some_and(is_taken)), "{page}: {words}");
        }
    }
}

#[test]
fn the_readmes_quote_a_real_demo() {
    for (page, language) in [("README.md", "en"), ("README.ru.md", "ru")] {
        let text = fs::read_to_string(repository().join(page)).unwrap();
        let excerpt = text.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
        let thread = run(repository(), &["demo", "--seed", "3", "--language", language]).unwrap();
        assert!(thread.contains(excerpt), "{page}");
    }
}

#[test]
fn every_test_that_the_guarantees_name_exists() {
    fn sources(folder: &Path) -> String {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        paths
            .map(|path| if path.is_dir() { sources(&path) } else { fs::read_to_string(path).unwrap_or_default() })
            .collect()
    }
    let code = sources(&repository().join("src")) + &sources(&repository().join("tests"));
    let guarantees = fs::read_to_string(repository().join("docs/guarantees.md")).unwrap();
    let names: Vec<&str> = guarantees.lines().filter_map(|row| row.strip_suffix("` |")?.rsplit('`').next()).collect();
    assert!(names.len() > 30);
    for name in names {
        assert!(code.contains(&format!("fn {name}(")), "{name}");
    }
}

#[test]
fn every_link_within_the_repository_leads_somewhere() {
    for (path, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(path.with_file_name(target).exists(), "{}: {target}", path.display());
        }
    }
}
