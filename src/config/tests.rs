//! Configs as moderators write them, right and wrong.

use jiff::civil::{Weekday, date, time};

use super::*;
use crate::forum::Engine;
use crate::rules::{Preset, Rules};

const LEAST: &str = r#"[forum]
engine = "punbb"
url = "https://forum.example.org/club"
username = "Ведущий"
password_env = "PEREVOROT_PASSWORD"
topics = [12]
"#;

fn parse(text: &str) -> Result<Config, String> {
    Config::parse(text, Path::new("home/perevorot.toml")).map_err(|error| error.0)
}

#[test]
fn a_few_lines_are_enough_and_paths_are_relative_to_the_file() {
    let config = parse(LEAST).unwrap();
    assert_eq!((config.forum.engine, config.forum.url.as_str()), (Engine::PunBb, "https://forum.example.org/club/"));
    assert_eq!((config.database, config.language), ("home/perevorot.db".into(), Language::Ru));
    assert_eq!((config.poll, config.terms), (Duration::from_mins(1), Terms::default()));
}

#[test]
fn case_spaces_and_pasted_addresses_change_nothing() {
    let clean = format!("{:?}", parse(LEAST).unwrap());
    let topic = "https://forum.example.org/club/viewtopic.php?id=12&p=3#p40";
    for text in [
        LEAST.replace("[forum]", "[ Forum ]").replace("engine = \"punbb\"", "ENGINE=\" PunBB \""),
        LEAST.replace("[12]", &format!("[\"{topic}\"]")),
        LEAST.replace("[12]", "12"),
        LEAST.replace("topics = [12]", "").replace("https://forum.example.org/club", topic),
        LEAST.replace("https://forum.example.org/club", "Forum.Example.org/club/index.php"),
    ] {
        assert_eq!(format!("{:?}", parse(&text).unwrap()), clean, "{text}");
    }
}

#[test]
fn each_house_rule_and_each_wait_can_be_set_by_itself() {
    let game = r#"[game]
        rules = "official"
        duel_handicap = false
        deadline = "12h"
        quiet_hours = "23:00-8:00"
        days_off = ["вс", 2027-01-01]
        [game.deadlines]
        reaction = "6 часов""#;
    let Config { terms, calendar, .. } = parse(&format!("{LEAST}{game}")).unwrap();
    assert_eq!(terms.rules, Rules { duel_handicap: false, ..Preset::Official.rules() });
    assert_eq!([terms.deadlines.action, terms.deadlines.reaction], [12, 6].map(Duration::from_hours));
    assert_eq!(calendar.quiet, Some((time(23, 0, 0, 0), time(8, 0, 0, 0))));
    assert_eq!((calendar.weekdays_off, calendar.dates_off), (vec![Weekday::Sunday], vec![date(2027, 1, 1)]));
}

#[test]
fn a_fault_names_the_file_the_line_and_the_fix() {
    for (added, expected) in [
        ("pol = \"1m\"", "8: unknown key `pol`; did you mean `poll`?"),
        ("poll = \"200ms\"", "8: `poll`"),
        ("timezone = \"Moscow\"", "\"Europe/Moscow\""),
        ("password_file = \"p.txt\"", "8: "),
        ("moderators = [Аня]", "8: "),
        ("[game]\nrules = \"house\"", "forum, official"),
        ("[game]\ndeadline = 24", "9: `deadline`"),
        ("[reading.slang]\ntaks = [\"оброк\"]", "`taks`"),
    ] {
        let fault = parse(&format!("language = \"en\"\n{LEAST}{added}")).unwrap_err();
        assert!(fault.starts_with("home/perevorot.toml:") && fault.contains(expected), "{fault}");
    }
    assert!(parse(&LEAST.replace("username = \"Ведущий\"", "")).unwrap_err().contains("username = \"Ведущий\""));
}

#[test]
fn a_password_typed_into_the_config_is_refused_and_not_repeated() {
    for line in ["password = \"hunter two\"", "password_env = \"hunter two\"", "password = hunter two"] {
        let fault = parse(&LEAST.replace("password_env = \"PEREVOROT_PASSWORD\"", line)).unwrap_err();
        assert!(fault.starts_with("home/perevorot.toml:5: ") && !fault.contains("hunter"), "{fault}");
    }
}

#[test]
fn the_secret_and_a_communitys_wording_come_from_files_beside_the_config() {
    use secrecy::ExposeSecret;
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let forum = LEAST.replace("password_env = \"PEREVOROT_PASSWORD\"", "password_file = \"password.txt\"");
    write("perevorot.toml", &format!("wording = \"own.ftl\"\n{forum}"));
    write("password.txt", "\u{FEFF}тайна\r\n");
    write("own.ftl", "outcome-out = Прощай, { $name }!");
    let config = Config::load(&folder.path().join("perevorot.toml")).unwrap();
    assert_eq!(config.settings().unwrap().secret.expose_secret(), "тайна");
    assert_eq!(config.voice().unwrap().say("outcome-out").text("name", "Аня").string(), "Прощай, Аня!");
    write("own.ftl", "\noutcome-out = { $nmae }");
    assert!(config.voice().err().unwrap().0.contains("own.ftl:2: "));
}
