//! A whole experiment: gold, and named systems that each have one run or more. `eval` and the dashboard both show one.
//!
//! An [`Evaluation`] gives tables with the systems side by side, and [`Scores`]. The scores of several treebanks make
//! a [`MacroAverage`].

mod comparison;
mod macro_average;
mod names;
mod scores;
mod totals;

use std::sync::atomic::AtomicBool;

pub(crate) use self::comparison::PairedComparison;
pub(crate) use self::macro_average::MacroAverage;
pub(crate) use self::names::short_names;
pub(crate) use self::scores::{Score, Scores, SystemScores};
pub(crate) use self::totals::{Scoring, Totals};
use super::breakdown::{Breakdown, Grouping, HeadlineErrors, Pass, Tabulation, headline_errors};
use super::prediction::Predictions;
use super::sentence_trees::SentenceTrees;
use super::significance::DEFAULT_SEED;
use super::table::Table;
use crate::syntax::Corpus;

const EVERY_RUN_NOTE: &str = "Only what holds in every run is counted.";

/// A named system, with the trees of each of its runs.
#[derive(Clone, Debug)]
pub(crate) struct SystemRuns<'a> {
    pub(crate) name: String,
    /// There is at least one run. Examples come from the first.
    pub(crate) runs: Vec<&'a Predictions>,
}

/// Gold and some systems. Each later system is compared with the first.
#[derive(Clone, Debug)]
pub(crate) struct Evaluation<'a> {
    pub(crate) gold: &'a Corpus,
    pub(crate) scoring: Scoring,
    /// The systems. To score a [`Slice`](crate::eval::Slice), restrict their predictions first.
    pub(crate) systems: Vec<SystemRuns<'a>>,
    /// Whether a system's output chose the slice, as the query `wrong-head` does. No test is then made.
    pub(crate) is_slice_from_output: bool,
    /// The seed of the significance tests.
    pub(crate) seed: u64,
    /// Whether an item counts as fixed or broken only if it is so in every run. Otherwise the counts are means.
    pub(crate) needs_every_run: bool,
    /// Whether the cells of tables list their examples.
    pub(crate) keeps_examples: bool,
    /// Once this is set, the methods return `None`.
    pub(crate) cancel: Option<&'a AtomicBool>,
}

impl<'a> Evaluation<'a> {
    /// An evaluation with the default seed, whose tables have examples.
    pub(crate) fn new(gold: &'a Corpus, scoring: Scoring, systems: Vec<SystemRuns<'a>>) -> Self {
        Self {
            gold,
            scoring,
            systems,
            is_slice_from_output: false,
            seed: DEFAULT_SEED,
            needs_every_run: false,
            keeps_examples: true,
            cancel: None,
        }
    }

    /// The name of each system in the headings of tables.
    pub(crate) fn short_names(&self) -> Vec<String> {
        short_names(self.systems.iter().map(|system| system.name.as_str()))
    }

    /// Every system's scores, and its comparison with the first.
    pub(crate) fn scores(&self) -> Scores {
        let totals = |run: &&Predictions| Totals::of(self.gold, run, self.scoring);
        let systems = self.systems.iter().enumerate().map(|(index, system)| SystemScores {
            name: system.name.clone(),
            runs: system.runs.iter().map(totals).collect(),
            comparison: if index == 0 || self.is_slice_from_output { None } else { PairedComparison::new(self, index) },
        });
        Scores { systems: systems.collect(), is_slice_from_output: self.is_slice_from_output }
    }

    /// The errors that lower the headline scores of each system's first run.
    pub(crate) fn headline_errors(&self) -> Vec<HeadlineErrors> {
        let errors = |run: &&Predictions| headline_errors(self.gold, self.scoring.tree_kind(), run);
        self.systems.iter().map(|system| system.runs.first().map(errors).unwrap_or_default()).collect()
    }

    /// The scores for each value of a field.
    pub(crate) fn table_by(&self, grouping: &Grouping) -> Table {
        let runs: Vec<&[&Predictions]> = self.systems.iter().map(|system| system.runs.as_slice()).collect();
        grouping.table(self.gold, self.scoring.tree_kind(), self.short_names(), &runs, self.keeps_examples)
    }

    /// The tables of some breakdowns, in their order, with the indices of the systems that each is about.
    ///
    /// If `side_by_side` is set, the systems share each table that has room for them. A breakdown that compares two
    /// systems has a table for each later system.
    pub(crate) fn tables(&self, breakdowns: &[&'static Breakdown], side_by_side: bool) -> Option<Vec<SystemsTable>> {
        let needing = |systems: usize| -> Vec<&'static Breakdown> {
            breakdowns.iter().copied().filter(|breakdown| breakdown.systems_needed() == systems).collect()
        };
        let all_systems: Vec<usize> = (0..self.systems.len()).collect();
        let later_systems = all_systems.get(1..).unwrap_or_default();
        let of_gold = self.count(&needing(0), &[Vec::new()])?;
        let of_systems = all_systems.iter().map(|&system| self.count_system(&needing(1), system));
        let of_systems: Vec<Counted> = of_systems.collect::<Option<_>>()?;
        let of_pairs = later_systems.iter().map(|&system| self.count_pair(&needing(2), system));
        let of_pairs: Vec<Counted> = of_pairs.collect::<Option<_>>()?;

        let mut tables = Vec::new();
        for &breakdown in breakdowns {
            let table = |systems: &[usize], counted: &[Counted]| self.table(breakdown, systems, counted);
            match breakdown.systems_needed() {
                0 => tables.push(table(&[], std::slice::from_ref(&of_gold))),
                1 if side_by_side && !breakdown.is_matrix() => tables.push(table(&all_systems, &of_systems)),
                1 => tables.extend(all_systems.iter().map(|&system| table(&[system], &of_systems[system..=system]))),
                _ => tables.extend(later_systems.iter().map(|&later| table(&[0, later], &of_pairs[later - 1..later]))),
            }
        }
        Some(tables)
    }

    /// One table about some systems. It has a set of columns for each entry of `counted`.
    fn table(&self, breakdown: &'static Breakdown, systems: &[usize], counted: &[Counted]) -> SystemsTable {
        let all_names = self.short_names();
        let names: Vec<String> = systems.iter().map(|&system| all_names[system].clone()).collect();
        let tabulations: Vec<Vec<&Tabulation>> = counted.iter().map(|counted| counted.runs_of(breakdown)).collect();
        let is_pair = breakdown.systems_needed() == 2;
        let mut table = breakdown.side_by_side(if is_pair { Vec::new() } else { names.clone() }, &tabulations);
        table.systems = names;
        if is_pair && self.needs_every_run {
            table.notes.push(EVERY_RUN_NOTE.to_owned());
        }
        SystemsTable { table, systems: systems.to_vec() }
    }

    fn count_system(&self, breakdowns: &[&'static Breakdown], system: usize) -> Option<Counted> {
        let runs: Vec<Vec<&[&Predictions]>> = self.systems[system].runs.chunks(1).map(|run| vec![run]).collect();
        self.count(breakdowns, &runs)
    }

    fn count_pair(&self, breakdowns: &[&'static Breakdown], later: usize) -> Option<Counted> {
        let pairs: Vec<Vec<&[&Predictions]>> = self.run_pairs(later).iter().map(|pair| pair.to_vec()).collect();
        self.count(breakdowns, &pairs)
    }

    /// Makes one pass over the corpus for each entry of `passes`, which holds the runs of up to two systems.
    fn count(&self, breakdowns: &[&'static Breakdown], passes: &[Vec<&[&'a Predictions]>]) -> Option<Counted> {
        let pass = Pass { gold: self.gold, keeps_examples: self.keeps_examples, cancel: self.cancel };
        let mut runs = Vec::new();
        for systems in passes {
            let systems = [0, 1].map(|system| systems.get(system).copied().unwrap_or_default());
            runs.push(pass.count(breakdowns, |sentence| SentenceTrees::of_runs(sentence, systems))?);
        }
        Some(Counted { runs })
    }

    /// The runs of the first system and a later one, as they are compared to find what was fixed and broken.
    ///
    /// Runs are paired in order, and the shorter list starts again. If every run is needed, one pair holds them all.
    fn run_pairs(&self, later: usize) -> Vec<[&[&'a Predictions]; 2]> {
        let [first, second] = [0, later].map(|system| self.systems[system].runs.as_slice());
        if self.needs_every_run {
            return vec![[first, second]];
        }
        let pairs = first.chunks(1).cycle().zip(second.chunks(1).cycle());
        pairs.take(first.len().max(second.len())).map(Into::into).collect()
    }
}

/// A table, with the indices of the systems that it is about.
#[derive(Clone, Debug)]
pub(crate) struct SystemsTable {
    pub(crate) table: Table,
    pub(crate) systems: Vec<usize>,
}

/// For each run, or each pair of runs, the tabulations of some breakdowns.
struct Counted {
    runs: Vec<Vec<Tabulation>>,
}

impl Counted {
    fn runs_of(&self, breakdown: &'static Breakdown) -> Vec<&Tabulation> {
        self.runs.iter().filter_map(|run| run.iter().find(|tabulation| tabulation.is_of(breakdown))).collect()
    }
}
