//! The `scale` benchmark.

pub fn report() {}
