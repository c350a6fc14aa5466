//! The explorer's screens.
//!
//! The keymap turns a key into an [`Action`], `update` applies it to the [`App`], `arrangement`
//! works out where everything goes, and `views` only read. Only `terminal` touches a real terminal.

mod action;
mod app;
mod arrangement;
mod browse;
mod canvas;
mod dialog;
mod display;
mod input;
mod keymap;
mod pickers;
mod prose;
mod terminal;
mod update;
mod views;

pub use action::{Action, Motion};
pub use app::{App, Wish};
pub use display::Display;
pub use keymap::{Binding, Keymap, Scope, key_name};
pub use terminal::{FIRST_PATIENCE, PATIENCE, run};
