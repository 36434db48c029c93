//! Lobby talk, commands, orders and powers in free words, from the files in `tests/requests`.
//!
//! A line is `setting <TAB> post <TAB> reading`, with `a|b` where either will do. Where the reader falls short, a
//! fourth field gives what it makes of the post: `missed` stands for silence or a question.

use include_dir::{Dir, include_dir};

use super::*;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tests/requests");

#[test]
fn requests_are_read_as_labelled() {
    let mut wrong = Vec::new();
    for file in FILES.files() {
        let table_for = if file.path().to_string_lossy().starts_with("ru") { ru } else { en };
        for line in file.contents_utf8().unwrap().lines().filter(|line| !line.starts_with('#')) {
            let fields: Vec<&str> = line.split('\t').collect();
            let reading = table_for(fields[0]).reading(&fields[1].replace("\\n", "\n"));
            let is_known = fields.get(3).is_some_and(|&known| {
                known == reading || (known == "missed" && (reading == "talk" || reading.starts_with("ask")))
            });
            if !fields[2].split('|').any(|label| label == reading) && !is_known {
                wrong.push(format!("{} {line} => {reading}", file.path().display()));
            }
        }
    }
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.join("\n"));
}
