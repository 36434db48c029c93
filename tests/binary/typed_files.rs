//! Configs and transcripts as editors save them, and what the program says of broken ones.

use std::fs;

use tempfile::TempDir;

use super::run;

fn as_editors_save(text: &str) -> [Vec<u8>; 4] {
    let windows = text.replace('\n', "\r\n");
    [
        [b"\xEF\xBB\xBF", windows.as_bytes()].concat(),
        format!("\u{FEFF}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding_rs::WINDOWS_1251.encode(&windows).0.into_owned(),
        format!("\n  {}", text.replace('\n', " \t\n ")).into_bytes(),
    ]
}

#[test]
fn a_transcript_replays_the_same_however_it_was_saved() {
    let (folder, text) = (TempDir::new().unwrap(), include_str!("../games/wrong-challenge.game"));
    let replay = |bytes: &[u8]| {
        fs::write(folder.path().join("game.txt"), bytes).unwrap();
        run(folder.path(), &["replay", "game.txt"]).unwrap()
    };
    let clean = replay(text.as_bytes());
    for bytes in as_editors_save(text) {
        assert_eq!(replay(&bytes), clean);
    }
}

#[test]
fn a_wrong_config_is_refused_with_file_line_and_fix_however_it_was_saved() {
    let folder = TempDir::new().unwrap();
    let text = "[forum]\nengine = \"punbb\"\nurl = \"https://forum.example.org\"\nusername = \"Ведущий\"\n\
        password_env = \"PEREVOROT_PASSWORD\"\ntopics = [\"двенадцать\"]\n";
    for bytes in &as_editors_save(text)[..3] {
        fs::write(folder.path().join("perevorot.toml"), bytes).unwrap();
        let complaint = run(folder.path(), &["run"]).unwrap_err();
        let expected = "perevorot.toml:6: «двенадцать» в `topics` — не номер и не адрес темы. Напишите topics = [12]";
        assert!(complaint.contains(expected), "{complaint}");
    }
}

#[test]
fn a_malformed_or_missing_transcript_is_named() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.txt"), "players: Аня, Борис\n---\nналог").unwrap();
    assert!(run(folder.path(), &["replay", "game.txt"]).unwrap_err().contains("game.txt:3: expected `NAME: text`"));
    assert!(run(folder.path(), &["replay", "gone.txt"]).unwrap_err().contains("cannot read gone.txt"));
}
