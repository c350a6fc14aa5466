//! The most probable phrase tree under a PCFG, by the CKY algorithm.
//!
//! Read the files in this order:
//!
//! 1. `grammar.rs` and `binarisation.rs`: a grammar of unary and binary rules, and how a treebank's rules become one.
//! 2. `item.rs` and `chart.rs`: the algorithm itself, for any such grammar.
//! 3. `backtrace.rs` and `k_best.rs`: from a filled chart to trees.
//! 4. `inside.rs`: the same chart with sums in place of maxima.
//! 5. `coarse_to_fine.rs`: the parser for a treebank grammar, which prunes with `span_filter.rs`.
//! 6. `coarse_grammar.rs`, `merged_grammar.rs` and `posteriors.rs`: the coarse pass, which decides what is pruned.

mod backtrace;
mod binarisation;
mod chart;
mod coarse_grammar;
mod coarse_to_fine;
mod derivations;
mod grammar;
mod inside;
mod item;
mod k_best;
mod label_set;
mod merged_grammar;
mod open_cell;
mod posteriors;
mod pruning;
mod span_filter;
mod spans;
mod sparse_matrix;
mod steps;
#[cfg(test)]
mod tests;
mod vectors;

pub(crate) use self::backtrace::best_trees;
pub(crate) use self::chart::Chart;
pub(crate) use self::coarse_grammar::CoarseGrammar;
pub use self::coarse_to_fine::Cky;
pub(crate) use self::grammar::{Grammar, Kind, Nonterminal, Rule};
pub(crate) use self::label_set::LabelSet;
pub use self::posteriors::Posteriors;
pub(crate) use self::pruning::Pruning;
pub(crate) use self::spans::{cell_number, span_count, spans};
pub(crate) use self::steps::Recording;
