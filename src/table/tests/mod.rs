//! Tests that read as threads.

mod clock;
mod lobby;
mod orders;
mod powers;
mod queue;
mod recap;
mod seats;
mod secrets;
mod speech;
mod thread;

use thread::{HOUR, Thread, says};
