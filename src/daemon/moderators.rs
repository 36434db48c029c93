//! Who is a moderator, and whom the host ignores.

use super::Daemon;
use crate::post::Member;
use crate::store::Result;

impl Daemon {
    pub(super) fn is_ignored(&self, member: &Member) -> bool {
        self.config.ignored.iter().any(|name| name.to_lowercase() == member.name.to_lowercase())
    }

    /// A configured name is tied to the first account seen under it, so that nobody gains a
    /// moderator's powers by a rename.
    pub(super) fn is_moderator(&self, member: &Member) -> Result<bool> {
        for name in self.config.moderators.iter().filter(|_| !member.is_guest()) {
            let account = self.moderator_account(name)?;
            if account.is_none() && *name == member.name {
                self.store.set_note(&format!("moderator {name}"), &member.account)?;
                return Ok(true);
            }
            if account.as_ref() == Some(&member.account) {
                return Ok(true);
            }
            // Some forums let two accounts differ only in letter case, so it cannot be folded.
            if account.is_none() && name.to_lowercase() == member.name.to_lowercase() {
                let phrase = self.voice.say("log-moderator-case").text("name", &member.name).text("listed", name);
                tracing::warn!("{}", phrase.string());
            }
        }
        Ok(false)
    }

    /// The account of one who has not been seen yet is empty.
    pub(super) fn moderators(&self) -> Result<Vec<Member>> {
        let member = |name: &String| {
            let account = self.moderator_account(name)?.unwrap_or_default();
            Ok(Member { name: self.store.latest_name(&account)?.unwrap_or_else(|| name.clone()), account })
        };
        self.config.moderators.iter().map(member).collect()
    }

    fn moderator_account(&self, name: &str) -> Result<Option<String>> {
        match name.strip_prefix("id:") {
            Some(account) => Ok(Some(account.trim().to_owned())),
            None => self.store.note(&format!("moderator {name}")),
        }
    }
}
