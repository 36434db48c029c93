//! Hosts the bluffing card game Coup in forum threads.

mod cli;
mod clock;
mod config;
mod daemon;
mod forum;
#[cfg(any(test, feature = "lab"))]
pub mod lab;
mod language;
mod markup;
mod overview;
mod post;
mod practice;
mod reading;
mod rules;
mod serve;
mod setup;
mod standings;
mod store;
mod table;
mod transcript;
mod typed;
mod voice;
mod web;

pub use cli::main;
