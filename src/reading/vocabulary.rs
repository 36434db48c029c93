//! The files of `vocabulary/`, and the notation of their entries.

use include_dir::{Dir, include_dir};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/vocabulary");

/// What `~` stands for: the endings of Russian nouns and adjectives.
pub const ENDINGS: [&str; 37] = [
    "", "а", "я", "у", "ю", "е", "о", "ы", "и", "ь", "ом", "ем", "ой", "ей", "ью", "ов", "ев", "ам", "ами", "ах", "ый",
    "ий", "ая", "ое", "ые", "ие", "ую", "ого", "его", "ому", "ему", "ым", "им", "ых", "их", "ыми", "ими",
];

/// Those that a first name takes.
pub const NOUN_ENDINGS: &[&str] = ENDINGS.split_at(14).0;

/// The lines of every file called one of `names`, each with the `[section]` that it stands in.
pub fn lines(names: &[&str]) -> Vec<(&'static str, &'static str)> {
    let files = FILES.files().chain(FILES.dirs().flat_map(Dir::files));
    let wanted = files.filter(|file| names.iter().any(|name| file.path().ends_with(name)));
    let mut found = Vec::new();
    for text in wanted.filter_map(|file| file.contents_utf8()) {
        let mut section = "";
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
                Some(heading) => section = heading,
                None => found.push((section, line)),
            }
        }
    }
    found
}

pub fn entries(line: &str) -> impl Iterator<Item = &str> {
    line.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

const MOST_FORMS: usize = 5000;

/// Every form of an entry such as `(о|)граб(лю|ить)` or `налог~`, or what is wrong with it.
pub fn forms(entry: &str) -> Result<Vec<String>, &'static str> {
    let (mut forms, mut rest) = (vec![String::new()], entry);
    while !rest.is_empty() {
        let (choices, after) = if let Some(after) = rest.strip_prefix('~') {
            (ENDINGS.to_vec(), after)
        } else if let Some(inside) = rest.strip_prefix('(') {
            let (choices, after) = inside.split_once(')').ok_or("a bracket is not closed")?;
            (choices.split('|').collect(), after)
        } else {
            let (plain, after) = rest.split_at(rest.find(['(', '~']).unwrap_or(rest.len()));
            (vec![plain], after)
        };
        if choices.iter().any(|choice| choice.contains(['(', ')', '|', '~'])) {
            return Err("brackets hold plain alternatives, as in (a|b)");
        }
        if forms.len() * choices.len() > MOST_FORMS {
            return Err("it has too many forms");
        }
        forms = forms.iter().flat_map(|start| choices.iter().map(move |choice| format!("{start}{choice}"))).collect();
        rest = after;
    }
    Ok(forms)
}
