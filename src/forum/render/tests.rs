//! Rendering and escaping.
