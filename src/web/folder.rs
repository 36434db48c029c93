//! The page as static files, for any web server to show.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::layout::GENERATOR;
use super::{Page, Site};
use crate::config;
use crate::store::Store;

pub struct Folder {
    site: Site,
    path: PathBuf,
    unwritten: BTreeSet<Page>,
    /// A lasting fault is logged once.
    is_failing: bool,
}

impl Folder {
    /// Creates the folder. One with somebody else's front page is refused.
    pub fn open(site: Site, path: &Path) -> Result<Folder, config::Error> {
        let fault = |id: &str, cause: String| {
            config::Error(site.voice.say(id).text("folder", path.display().to_string()).text("cause", cause).string())
        };
        let index = fs::read(path.join(Page::Index.file()));
        if index.is_ok_and(|index| !String::from_utf8_lossy(&index).contains(GENERATOR)) {
            return Err(fault("web-folder-taken", String::new()));
        }
        fs::create_dir_all(path).map_err(|error| fault("web-folder-failed", error.to_string()))?;
        Ok(Folder { site, path: path.to_owned(), unwritten: [Page::Index, Page::Standings].into(), is_failing: false })
    }

    /// Writes the pages that have changed, until `is_time_up`; the rest wait for the next call. A
    /// fault is only logged, since games matter more than their page.
    pub fn update(&mut self, store: &Store, is_time_up: impl Fn() -> bool) {
        let result = self.write_changes(store, is_time_up);
        if let Some(error) = result.as_ref().err().filter(|_| !self.is_failing) {
            let phrase = self.site.voice.say("web-folder-failed").text("folder", self.path.display().to_string());
            tracing::error!("{}", phrase.text("cause", error.to_string()).string());
        }
        self.is_failing = result.is_err();
    }

    fn write_changes(&mut self, store: &Store, is_time_up: impl Fn() -> bool) -> anyhow::Result<()> {
        self.unwritten.extend(self.site.refresh(store)?);
        while let Some(&page) = self.unwritten.last().filter(|_| !is_time_up()) {
            let file = self.path.join(page.file());
            // A file's date must not tell that someone has given a private order.
            let is_new = |html: &String| !fs::read(&file).is_ok_and(|old| old == html.as_bytes());
            if let Some(html) = self.site.render(store, page)?.filter(is_new) {
                let draft = self.path.join(".perevorot-draft");
                fs::create_dir_all(&self.path)?;
                fs::write(&draft, html)?;
                fs::rename(draft, file)?;
            }
            self.unwritten.remove(&page);
        }
        Ok(())
    }
}
