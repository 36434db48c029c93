//! `init` and `check` against the stand-in of every engine.

mod check;
mod init;
