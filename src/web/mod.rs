//! The spectators' page.
