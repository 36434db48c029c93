//! Hosts the bluffing card game Coup in forum threads.

#![allow(dead_code, unused_imports)]

mod clock;
mod forum;
#[cfg(any(test, feature = "lab"))]
pub mod lab;
mod language;
mod markup;
mod post;
mod practice;
mod reading;
mod rules;
mod serve;
mod standings;
mod table;
mod transcript;
mod typed;
mod voice;
