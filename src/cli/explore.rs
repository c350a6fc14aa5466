//! The default command: the explorer.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;

use super::UsageError;
use super::decoding::DecodingArguments;
use super::input::InputArguments;
use crate::draw::Theme;
use crate::explore::{Exploration, Files, SAMPLES, Setup, Source};
use crate::tui::{self, App, Keymap};

#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// A treebank to explore, or - for standard input [default: the English sample]
    gold: Option<PathBuf>,

    /// Other parsers' output for the same text
    #[arg(value_name = "SYSTEM")]
    systems: Vec<PathBuf>,

    #[command(flatten)]
    decoding: DecodingArguments,

    #[command(flatten)]
    input: InputArguments,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let options = arguments.input.options();
    let files = match &arguments.gold {
        Some(gold) => Files::open(gold, &arguments.systems, options)?,
        None => SAMPLES[0].files(),
    };
    let setup = setup(files, &arguments.decoding)?;
    if !io::stdout().is_terminal() {
        let advice = "the explorer needs a terminal; `arcscope show FILE --sentence 1` prints a drawing anywhere";
        return Err(UsageError(advice.to_owned()).into());
    }
    let mut exploration = Exploration::new(setup, options);
    if arguments.gold.is_none() {
        exploration.select_wrong_attachment("telescope");
    }
    tui::run(App::new(exploration, Theme::from_environment(), Keymap::default())).context("cannot use the terminal")
}

/// What the arguments ask to compare. A decoder or model that the user names is always shown.
pub(super) fn setup(files: Files, decoding: &DecodingArguments) -> anyhow::Result<Setup> {
    let mut setup = Setup::new(files, Arc::new(decoding.model()?))?;
    if decoding.decoder.is_some() || decoding.model.is_some() {
        setup.right = Some(Source::Decoder(decoding.parser(setup.model())?.decoder().name));
    }
    setup.tags = decoding.tags.unwrap_or(setup.tags);
    Ok(setup)
}
