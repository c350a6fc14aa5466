//! Where the drawing goes, and in which format.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::cli::UsageError;
use crate::cli::args::appearance::AppearanceArguments;
use crate::cli::output::write_output;
use crate::draw::Theme;
use crate::formats::{self, file_extension};

/// Endings of pictures and pages that `show` cannot make.
const UNSUPPORTED_EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "pdf", "eps", "html"];

#[derive(Debug, clap::Args)]
pub(super) struct DestinationArguments {
    /// What to write [default: svg for an output named .svg, tikz for .tex, and otherwise text]
    #[arg(long, short)]
    format: Option<Format>,

    /// Write to this file instead of standard output; after an error, the file is left as it was
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// Box-drawing characters, coloured on a terminal
    Text,
    /// A standalone picture
    Svg,
    /// A LaTeX document that uses tikz-dependency, or forest for phrase trees
    #[value(alias = "latex")]
    Tikz,
}

impl DestinationArguments {
    /// The file to write, unless the drawing goes to standard output.
    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// The format that the user named, or else the one that the file's name stands for.
    pub(super) fn format(&self) -> Format {
        let by_extension = match self.file().and_then(file_extension).as_deref() {
            Some("svg") => Format::Svg,
            Some("tex" | "tikz") => Format::Tikz,
            _ => Format::Text,
        };
        self.format.unwrap_or(by_extension)
    }

    /// Fails if the file's name promises a treebank, or a kind of picture that cannot be made.
    pub(super) fn check_name(&self) -> Result<(), UsageError> {
        let Some(extension) = self.file().and_then(file_extension) else { return Ok(()) };
        let is_treebank = formats::Format::for_treebank_extension(&extension).is_some();
        if is_treebank || UNSUPPORTED_EXTENSIONS.contains(&extension.as_str()) {
            let advice = "end the name in .txt, .svg or .tex";
            return Err(UsageError(format!("a drawing is not written as .{extension}; {advice}")));
        }
        Ok(())
    }

    /// The theme for text, or `None` if the destination cannot show colours.
    pub(super) fn theme(&self, appearance: &AppearanceArguments) -> anyhow::Result<Option<Theme>> {
        if self.file().is_some() { Ok(None) } else { appearance.theme() }
    }

    /// Writes a finished drawing. The file must not be one of the `inputs`.
    pub(super) fn write(
        &self,
        drawing: &[u8],
        inputs: &[&Path],
        appearance: &AppearanceArguments,
    ) -> anyhow::Result<()> {
        let is_text = self.format() == Format::Text;
        if self.file().is_some() {
            return write_output(self.file(), inputs, |out| {
                Ok(appearance.file_writer(out, is_text)?.write_all(drawing)?)
            });
        }
        let mut out = appearance.stdout(is_text)?;
        out.write_all(drawing)?;
        Ok(out.flush()?)
    }
}
