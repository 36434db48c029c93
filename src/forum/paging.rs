//! Lists that span pages.

use std::collections::HashSet;

use super::{Listing, Result};

/// Far past any section that hosts games, and a stop for a forum whose pages never end.
const MOST_PAGES: u64 = 500;

pub struct SectionPage {
    /// Each with whether it is pinned.
    pub topics: Vec<(Listing, bool)>,
    pub is_last: bool,
}

/// Does `Forum::read_section`, given a way to read the page of a number, counted from 1.
pub fn list_section(
    known: &dyn Fn(&Listing) -> bool,
    mut read: impl FnMut(u64) -> Result<SectionPage>,
) -> Result<Vec<Listing>> {
    let (mut listings, mut seen) = (Vec::new(), HashSet::new());
    for number in 1..=MOST_PAGES {
        let page = read(number)?;
        let oldest = page.topics.iter().rfind(|(_, pinned)| !pinned);
        let is_done = page.is_last || oldest.is_some_and(|(listing, _)| known(listing));
        // A reply between two requests pushes a topic onto the next page, where it shows again.
        listings.extend(page.topics.into_iter().map(|(listing, _)| listing).filter(|it| seen.insert(it.topic)));
        if is_done {
            break;
        }
    }
    Ok(listings)
}
