//! Own words, selectors and dates.
