//! Simulations and measurements shared by tests and benchmarks. Not a stable interface.

pub(crate) mod club;
pub mod faults;
pub mod fuzz;
#[cfg(feature = "lab")]
pub mod gist;
#[cfg(feature = "lab")]
pub mod opinion;
pub mod pace;
pub(crate) mod phrases;
pub(crate) mod players;
pub mod reading;
#[cfg(any(test, feature = "lab"))]
pub(crate) mod requests;
pub mod scale;
pub(crate) mod scene;
pub mod stand_in;
#[cfg(feature = "lab")]
mod tally;
