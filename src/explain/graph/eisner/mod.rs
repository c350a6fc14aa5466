//! Steps in Eisner's chart. The chart is filled from narrow spans to wide ones, and then the
//! backtrace takes the best tree apart again.

mod chart;
mod derivation;
mod step;
mod table;

pub(in crate::explain) use self::chart::ChartAtStep;
pub(crate) use self::derivation::{Derivation, NamedDerivation};
pub(crate) use self::step::Eisner;
pub(in crate::explain) use self::step::{is_jump_target, width};
pub(in crate::explain) use self::table::symbol;
pub(super) use self::table::{backtrace_row, chart_row, empty_backtrace_table, empty_chart_table};
