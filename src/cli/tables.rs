//! Options shared by the commands that print breakdowns.

use clap::builder::{PossibleValue, PossibleValuesParser};

use crate::eval::{Breakdown, TableFormat};

/// The name that stands for every table.
const ALL: &str = "all";

/// Reads the name of one of `breakdowns`, or `all`.
pub fn table_names(breakdowns: impl IntoIterator<Item = &'static Breakdown>) -> PossibleValuesParser {
    let names = breakdowns.into_iter().map(|breakdown| PossibleValue::new(breakdown.name).help(breakdown.title));
    PossibleValuesParser::new(names.chain([PossibleValue::new(ALL).help("Every table that the files allow")]))
}

/// The breakdowns that `name` stands for.
pub fn named<'a>(
    name: &str,
    breakdowns: impl IntoIterator<Item = &'a Breakdown>,
) -> impl Iterator<Item = &'a Breakdown> {
    breakdowns.into_iter().filter(move |breakdown| name == ALL || name == breakdown.name)
}

/// How results are printed.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct FormatArguments {
    /// What to write
    #[arg(long, short, value_enum, default_value_t)]
    format: TableFormat,

    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl FormatArguments {
    /// The chosen format.
    pub fn format(self) -> TableFormat {
        if self.json { TableFormat::Json } else { self.format }
    }
}
