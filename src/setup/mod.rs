//! Setting a forum up: the work behind `init` and `check`.
