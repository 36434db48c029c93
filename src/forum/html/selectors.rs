//! An engine's CSS selectors by name, so that a moderator can follow a changed theme.

use std::collections::BTreeMap;
use std::ops::Index;

use scraper::{ElementRef, Selector};

use crate::forum::http::Page;
use crate::forum::{Error, Result, remark_on};

/// Indexing by a name that the engine never listed is a bug, and panics.
pub struct Selectors(BTreeMap<&'static str, Selector>);

impl Selectors {
    /// A later entry of `stock` replaces an earlier one, so that a family can share a list.
    pub fn new(stock: &[(&'static str, &str)], overrides: &BTreeMap<String, String>) -> Result<Self> {
        let mut all: BTreeMap<_, _> = stock.iter().map(|&(name, text)| (name, css(text))).collect();
        let names = all.keys().copied().collect::<Vec<_>>().join(", ");
        for (name, text) in overrides {
            let selector = all.get_mut(name.as_str()).ok_or_else(|| {
                Error::Settings(format!("[forum.selectors] {name}: {}", remark_on("unknown-selector", &names)))
            })?;
            *selector = Selector::parse(text).map_err(|_| {
                Error::Settings(format!("[forum.selectors] {name}: {}", remark_on("bad-selector", text)))
            })?;
        }
        Ok(Selectors(all))
    }

    pub fn all<'a>(&self, name: &str, within: ElementRef<'a>) -> impl Iterator<Item = ElementRef<'a>> {
        within.select(&self[name])
    }

    pub fn first<'a>(&self, name: &str, within: ElementRef<'a>) -> Option<ElementRef<'a>> {
        self.all(name, within).next()
    }

    /// The first match, without which the page cannot be understood.
    pub fn require<'a>(&self, name: &str, within: ElementRef<'a>, page: &Page) -> Result<ElementRef<'a>> {
        self.first(name, within).ok_or_else(|| page.lacks(name))
    }

    pub fn text(&self, name: &str, within: ElementRef<'_>) -> Option<String> {
        self.first(name, within).map(text_of)
    }

    pub fn attr<'a>(&self, name: &str, within: ElementRef<'a>, attribute: &str) -> Option<&'a str> {
        self.first(name, within)?.attr(attribute)
    }
}

impl Index<&str> for Selectors {
    type Output = Selector;

    fn index(&self, name: &str) -> &Selector {
        &self.0[name]
    }
}

/// A selector that is written in the source.
pub fn css(text: &str) -> Selector {
    Selector::parse(text).expect("built-in selectors are valid")
}

/// All of an element's text, with each run of spaces made one.
pub fn text_of(element: ElementRef<'_>) -> String {
    element.text().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}
