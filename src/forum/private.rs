//! What adapters share about private messages.

use std::collections::{BTreeSet, VecDeque};

use crate::markup::one_line;
use crate::post::Marker;

/// A subject on one line that ends with the marker, cut to the engine's `longest` in characters.
pub fn marked_subject(subject: &str, marker: Marker, longest: usize) -> String {
    let marker = marker.to_string();
    let title = one_line(subject.strip_suffix(&marker).unwrap_or(subject));
    let title: String = title.chars().take(longest.saturating_sub(marker.chars().count() + 1)).collect();
    format!("{} {marker}", title.trim()).trim_start().to_owned()
}

/// The cursor of an inbox where a message can show after later ones: the ids in the box that have
/// been handed over.
pub fn cursor_of(ids: impl IntoIterator<Item = u64>) -> String {
    ids.into_iter().map(|id| id.to_string()).collect::<Vec<_>>().join(" ")
}

pub fn ids_in(cursor: &str) -> BTreeSet<u64> {
    cursor.split(' ').filter_map(|id| id.parse().ok()).collect()
}

/// The subjects of delivered messages that were lately deleted to make room, so that they are not
/// reported absent and sent again.
#[derive(Default)]
pub struct Purged(VecDeque<String>);

impl Purged {
    const REMEMBERED: usize = 2000;

    pub fn add(&mut self, subject: &str) {
        if self.0.len() == Self::REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back(subject.to_owned());
    }

    pub fn has(&self, marker: Marker) -> bool {
        let marker = marker.to_string();
        self.0.iter().any(|subject| subject.ends_with(&marker))
    }
}
