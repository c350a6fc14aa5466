//! Options for the colours and characters of text and screens.

use std::io::{self, BufWriter, IsTerminal, StdoutLock};

use super::config::ConfigArguments;
use crate::draw::Theme;
use crate::draw::ascii::TextWriter;
use crate::tui::Config;

/// How text and screens look.
#[derive(Debug, clap::Args)]
pub(crate) struct AppearanceArguments {
    /// Draw lines and symbols with ASCII characters only
    #[arg(long)]
    ascii: bool,

    #[command(flatten)]
    pub(crate) file: ConfigArguments,
}

/// Whether standard output is a terminal that understands escape sequences.
pub(crate) fn has_screen() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

impl AppearanceArguments {
    /// Reads the config file, and applies `--ascii` to it.
    pub(crate) fn config(&self) -> anyhow::Result<Config> {
        let mut config = self.file.load()?;
        config.theme.ascii |= self.ascii;
        Ok(config)
    }

    /// The theme for standard output, or `None` if standard output cannot show colours.
    pub(crate) fn theme(&self) -> anyhow::Result<Option<Theme>> {
        if has_screen() { Ok(Some(self.config()?.theme)) } else { Ok(None) }
    }

    /// Standard output. The ASCII setting applies only to text for people, so data and pictures stay exact.
    pub(crate) fn stdout(&self, is_for_people: bool) -> anyhow::Result<TextWriter<BufWriter<StdoutLock<'static>>>> {
        let ascii = self.is_ascii(io::stdout().is_terminal())? && is_for_people;
        Ok(TextWriter { out: BufWriter::new(io::stdout().lock()), ascii })
    }

    /// A writer that gives a file what [`Self::stdout`] would give a pipe.
    pub(crate) fn file_writer<W>(&self, out: W, is_for_people: bool) -> anyhow::Result<TextWriter<W>> {
        Ok(TextWriter { out, ascii: self.is_ascii(false)? && is_for_people })
    }

    fn is_ascii(&self, is_for_terminal: bool) -> anyhow::Result<bool> {
        // A script's output depends only on its arguments, so it uses a config file only if `--config` names one.
        let uses_config = is_for_terminal || self.file.config.is_some();
        Ok(if uses_config { self.config()?.theme.ascii } else { self.ascii })
    }
}
