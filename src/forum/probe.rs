//! What an account may do, as far as a forum tells without anything being sent.

use super::{Error, Result, remark};
use crate::post::{PostId, TopicId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Reply(TopicId),
    /// One of the account's own posts.
    Edit(TopicId, PostId),
    /// Start a private conversation.
    Message,
}

/// A refusal is an error, the same one that the act itself would meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Permission {
    /// The forum serves the form, or its API says yes.
    Granted,
    /// Only trying would tell.
    Untold,
}

impl Permission {
    /// From an API's `can_…` flag, which older versions may lack.
    pub fn from_flag(flag: Option<bool>) -> Result<Self> {
        match flag {
            Some(true) => Ok(Permission::Granted),
            Some(false) => Err(Error::Refused(remark("no-right"))),
            None => Ok(Permission::Untold),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Under the restrictions that the forum puts on new accounts.
    Newcomer,
    Established,
    Untold,
}
