//! Simulations and measurements shared by tests and benchmarks. Not a stable interface.

pub(crate) mod scene;
