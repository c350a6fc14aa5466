//! Drawings, the `show` command and the explorer.
#![allow(clippy::unwrap_used, clippy::panic, reason = "helpers of tests may panic")]

#[path = "../common/mod.rs"]
mod common;

mod analysis;
mod annotation;
mod comparing;
mod config;
mod dashboard;
mod drawing;
mod driver;
mod editing;
mod exports_and_notes;
mod grammars;
mod handouts;
mod help;
mod hints;
mod honest_scores;
mod languages;
#[cfg(unix)]
mod large_inputs;
mod learning;
mod manual;
mod match_tables;
mod navigation;
mod phrase_tables;
mod phrases;
mod private_files;
mod random_events;
mod reloading;
mod right_to_left;
mod scorers;
mod screens;
mod search_renewal;
#[path = "../common/server.rs"]
mod server;
mod show;
mod stepper;
mod teaching;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod tmux;
mod typing;
mod warnings;
mod what_if;
mod word_details;
