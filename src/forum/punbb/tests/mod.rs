//! The adapter on the practice forum and on a stand-in for FluxBB.

mod captured;
mod fluxbb;
mod practice;
mod stage;

pub use fluxbb::FluxStandIn;
pub use stage::Practice;

use crate::forum::conformance::{conformance, mutation};

mod on_fluxbb {
    super::conformance!(super::FluxStandIn::new());
}

mod on_punbb {
    super::conformance!(super::Practice::new());
}

#[test]
fn damaged_pages_cause_no_panic() {
    mutation::mutate(&mutation::pages_of(&mut Practice::new()), 25, super::fuzz::extract);
    mutation::mutate(&mutation::pages_of(&mut FluxStandIn::new()), 25, super::fuzz::extract);
}
