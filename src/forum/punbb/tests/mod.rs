//! The adapter on the practice forum and on a stand-in for FluxBB.

mod stage;

pub use stage::Practice;

use crate::forum::conformance::{conformance, mutation};

mod punbb {
    super::conformance!(super::Practice::new());
}

#[test]
fn damaged_pages_cause_no_panic() {
    mutation::mutate(&mutation::pages_of(&mut Practice::new()), 25, super::fuzz::extract);
}
