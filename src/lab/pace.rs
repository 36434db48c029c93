//! The `pace` benchmark.

pub fn report() {}
