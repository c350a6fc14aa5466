//! arcscope: a terminal explorer for treebanks and statistical parsers.
//!
//! Each module imports only from those above it in `docs/architecture.md`.

pub mod cli;
pub mod draw;
pub mod eval;
pub mod explore;
pub mod formats;
pub mod learn;
pub mod model;
pub mod parsers;
pub mod query;
pub mod syntax;
pub mod tui;
