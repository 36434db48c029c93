//! What `names.txt` knows: names that stand for each other, and the suffixes of fond forms.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::reading::spelling::{fold, is_cyrillic, without_ending};
use crate::reading::vocabulary::{self, NOUN_ENDINGS};

#[derive(Default)]
pub struct Custom {
    kin: FxHashMap<String, Vec<String>>,
    /// First names in every case.
    declined: FxHashSet<String>,
    suffixes: FxHashSet<&'static str>,
}

pub static CUSTOM: LazyLock<Custom> = LazyLock::new(|| {
    let mut custom = Custom::default();
    for (section, line) in vocabulary::lines(&["names.txt"]) {
        if section == "suffixes" {
            custom.suffixes.extend(vocabulary::entries(line));
            continue;
        }
        let names: Vec<String> = vocabulary::entries(line).map(fold).collect();
        for name in &names {
            custom.kin.entry(key(name)).or_default().extend(names.iter().cloned());
            if section == "names" {
                let stem = name.trim_end_matches(['а', 'я', 'й', 'ь']);
                let endings = if name.starts_with(is_cyrillic) { &NOUN_ENDINGS[1..] } else { &[] };
                custom.declined.extend(endings.iter().map(|ending| format!("{stem}{ending}")).chain([name.clone()]));
            }
        }
    }
    custom
});

impl Custom {
    /// The names that may stand for `name`.
    pub fn kin_of(&self, name: &str) -> &[String] {
        self.kin.get(&key(name)).map_or(&[], Vec::as_slice)
    }

    /// The same, where `name` is a fond form that the file does not list: «Леночка», «Любаша».
    pub fn kin_of_fond(&self, name: &str) -> &[String] {
        let cuts = name.char_indices().filter(|&(at, _)| at > 2 && self.is_fond(&name[at..]));
        let roots = cuts.rev().map(|(at, _)| &name[..at]);
        let plain = roots.flat_map(|root| ["а", "я", ""].map(|ending| format!("{root}{ending}")));
        let mut known = plain.filter(|plain| self.is_first_name(plain)).map(|plain| self.kin_of(&plain));
        known.find(|kin| !kin.is_empty()).filter(|_| self.kin_of(name).is_empty()).unwrap_or_default()
    }

    /// Whether `tail` is the suffix and the ending of a fond form.
    pub fn is_fond(&self, tail: &str) -> bool {
        NOUN_ENDINGS
            .iter()
            .filter_map(|ending| without_ending(tail, ending))
            .any(|suffix| self.suffixes.contains(suffix))
    }

    /// Whether `word` is somebody's first name, at this table or not.
    pub fn is_first_name(&self, word: &str) -> bool {
        self.declined.contains(word)
    }
}

/// A name without what Latin letters lose of it: «Olga» and «Dmitry» have to find Ольга and Дмитрий.
fn key(name: &str) -> String {
    name.replace("ья", "иа").replace(['ь', 'ъ'], "").replace(['й', 'ы'], "и").replace("ии", "и").replace("ия", "иа")
}
