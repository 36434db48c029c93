//! Hosts the bluffing card game Coup in forum threads.

#![allow(dead_code, unused_imports)]

mod clock;
mod forum;
mod language;
mod markup;
mod post;
mod reading;
mod rules;
