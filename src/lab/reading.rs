//! The `reading` benchmark.

pub fn report() {}
