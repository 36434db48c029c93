//! The `faults` benchmark.

pub fn report() {}
