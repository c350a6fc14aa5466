//! Runs the collectors of breakdowns over a corpus, and makes tables of what they counted.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::bins::Bins;
use super::definition::{Breakdown, Collector};
use super::layout::Layout;
use super::scored::{ScoredDependencies, ScoredPhrases};
use crate::eval::coverage::Coverage;
use crate::eval::prediction::{Prediction, Predictions};
use crate::eval::sentence_trees::SentenceTrees;
use crate::eval::table::Table;
use crate::syntax::{Corpus, Sentence};

/// A thread takes at least this many sentences at a time.
const MIN_SENTENCES_PER_TASK: usize = 256;

/// One pass over a corpus, which counts any number of breakdowns.
#[derive(Clone, Copy, Debug)]
pub(in crate::eval) struct Pass<'a> {
    pub(crate) gold: &'a Corpus,
    /// Whether the cells of the tables list their examples.
    pub(crate) keeps_examples: bool,
    pub(crate) cancel: Option<&'a AtomicBool>,
}

impl<'a> Pass<'a> {
    /// Counts each breakdown over the trees that `trees_of` gives. Returns `None` if `cancel` is set meanwhile.
    pub(crate) fn count(
        self,
        breakdowns: &[&'static Breakdown],
        trees_of: impl Fn(Sentence<'a>) -> SentenceTrees<'a> + Sync,
    ) -> Option<Vec<Tabulation>> {
        let start = || -> Vec<Tabulation> {
            breakdowns.iter().map(|breakdown| Tabulation::new(breakdown, self.keeps_examples)).collect()
        };
        if breakdowns.is_empty() {
            return Some(Vec::new());
        }
        let add_sentence = |mut tabulations: Vec<Tabulation>, index: usize| {
            if self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
                return None;
            }
            let trees = trees_of(self.gold.get(index)?);
            let dependencies = ScoredDependencies::of(&trees, 0);
            let phrases = ScoredPhrases::of(&trees, 0);
            for tabulation in &mut tabulations {
                tabulation.add(&trees, dependencies.as_ref(), phrases.as_ref());
            }
            Some(tabulations)
        };
        let join = |mut tabulations: Vec<Tabulation>, later: Vec<Tabulation>| {
            for (tabulation, later) in tabulations.iter_mut().zip(later) {
                tabulation.append(later);
            }
            Some(tabulations)
        };
        let sentences = (0..self.gold.len()).into_par_iter().with_min_len(MIN_SENTENCES_PER_TASK);
        sentences.try_fold(start, add_sentence).try_reduce(start, join)
    }
}

impl Breakdown {
    /// The table for a whole corpus. Returns `None` if `cancel` is set meanwhile.
    pub fn table(&'static self, gold: &Corpus, systems: &[&Predictions], cancel: Option<&AtomicBool>) -> Option<Table> {
        let pass = Pass { gold, keeps_examples: true, cancel };
        let tabulations = pass.count(&[self], |sentence| SentenceTrees::of(sentence, systems))?;
        Some(self.side_by_side(Vec::new(), &[tabulations.iter().collect()]))
    }

    /// One table for several systems with these `names`. Each has a tabulation for each of its runs.
    pub(in crate::eval) fn side_by_side(&self, names: Vec<String>, systems: &[Vec<&Tabulation>]) -> Table {
        let mut table = Table::new(self.name, self.title, [self.heading]);
        table.systems = names;
        let bins: Vec<Vec<&Bins>> = systems.iter().map(|runs| runs.iter().map(|run| &run.bins).collect()).collect();
        self.layout.fill(&mut table, &bins);

        table.notes.extend(self.note.map(str::to_owned));
        let coverage: Vec<Vec<String>> =
            systems.iter().map(|runs| runs.first().map(|run| run.coverage_notes()).unwrap_or_default()).collect();
        if let [first, later @ ..] = coverage.as_slice()
            && later.iter().all(|notes| notes == first)
        {
            table.notes.extend_from_slice(first);
        } else {
            for (name, notes) in table.systems.iter().zip(&coverage) {
                table.notes.extend(notes.iter().map(|note| format!("{name}: {note}")));
            }
        }
        table
    }
}

/// The counts of a breakdown over the sentences that have been added so far.
#[derive(Clone, Debug)]
pub(in crate::eval) struct Tabulation {
    breakdown: &'static Breakdown,
    bins: Bins,
    sentences: Coverage,
    /// The number of sentences for which some system has no dependency tree.
    missing_trees: usize,
}

impl Tabulation {
    fn new(breakdown: &'static Breakdown, keeps_examples: bool) -> Self {
        // Only the examples tell which items are in several rows.
        let bins = Bins::new(keeps_examples || matches!(breakdown.layout, Layout::Overlapping(_)));
        Self { breakdown, bins, sentences: Coverage::default(), missing_trees: 0 }
    }

    /// Whether these are the counts of a breakdown.
    pub(crate) fn is_of(&self, breakdown: &Breakdown) -> bool {
        std::ptr::eq(self.breakdown, breakdown)
    }

    /// Counts the next sentence. A sentence that is not scored for some system is left out, and the table says so.
    fn add(
        &mut self,
        trees: &SentenceTrees<'_>,
        dependencies: Option<&ScoredDependencies<'_, '_>>,
        phrases: Option<&ScoredPhrases<'_>>,
    ) {
        let systems = self.breakdown.systems_needed();
        self.sentences.total += 1;
        let is_scored = (0..systems).all(|system| trees.prediction(system).is_some_and(Prediction::is_scored));
        if trees.gold.is_empty() || !is_scored {
            return;
        }

        self.sentences.scored += 1;
        if trees.dependency_predictions().take(systems).any(|prediction| prediction.comparison.counts.missing > 0) {
            self.missing_trees += 1;
        }
        match self.breakdown.collector {
            Collector::Gold(collect) | Collector::TwoSystems(collect) => collect(trees, &mut self.bins),
            Collector::Dependencies(collect) => {
                if let Some(scored) = dependencies {
                    collect(scored, &mut self.bins);
                }
            }
            Collector::Phrases(collect) => {
                if let Some(scored) = phrases {
                    collect(scored, &mut self.bins);
                }
            }
        }
    }

    fn append(&mut self, later: Self) {
        self.bins.append(later.bins);
        self.sentences += later.sentences;
        self.missing_trees += later.missing_trees;
    }

    /// Says which sentences were left out, and which had no tree.
    fn coverage_notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.sentences.is_whole() {
            notes.push(self.sentences.describe("sentence") + ".");
        }
        if self.missing_trees > 0 {
            let Self { missing_trees, sentences, .. } = self;
            notes.push(format!(
                "No tree for {missing_trees} of {} sentences: their words count as wrong.",
                sentences.total
            ));
        }
        notes
    }
}
