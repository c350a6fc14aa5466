//! Runs of a greedy transition parser, which makes one transition at a time in a configuration.

mod boxes;
mod description;
mod given_labels;
mod losses;
pub(crate) mod practice;
mod scores;
mod swaps;
mod table;
mod verdicts;

pub(super) use self::boxes::{configuration, history_entry};
pub(crate) use self::description::{active_words, describe};
pub(crate) use self::given_labels::apply_given_labels;
pub(super) use self::losses::{is_mistake, losing_steps};
pub(crate) use self::scores::{all_weights, candidates, model_and_oracle, reasons};
pub(super) use self::swaps::swapped_order;
pub(crate) use self::table::left_over_note;
pub(super) use self::table::table;
pub(super) use self::verdicts::{Verdicts, postponed_root_arc};
