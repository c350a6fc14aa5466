//! The score of the tree that a search has found, in the scores that the search started from.

use crate::parsers::{ArcScores, Link, Step, scores_of};

/// A longer sum is given without its terms.
const MAX_TERMS: usize = 12;

/// The arcs that a search over arc scores has found, and their scores.
#[derive(Debug)]
pub(crate) struct Total<'a> {
    scores: &'a ArcScores,
    /// The arcs, in the order of their dependents.
    pub(crate) arcs: Vec<Link>,
}

impl<'a> Total<'a> {
    /// The arcs that some steps have added to the tree. Lowering and repair come after the search, and are left out.
    ///
    /// `None` if the run has no arc scores, or if it also scores siblings.
    pub(crate) fn after(steps: &'a [Step]) -> Option<Self> {
        let scores = scores_of(steps)?;
        if scores.scores_siblings() {
            return None;
        }
        let mut arc_into = vec![None; scores.arcs.words() + 1];
        let search = steps.iter().filter(|step| !matches!(step, Step::Lower { .. } | Step::Repair { .. }));
        for arc in search.filter_map(Step::arc) {
            arc_into[arc.dependent] = Some(arc);
        }
        Some(Self { scores, arcs: arc_into.into_iter().flatten().collect() })
    }

    fn terms(&self) -> impl Iterator<Item = f32> {
        self.arcs.iter().map(|&arc| self.scores.arcs.of(Some(arc)))
    }

    /// The sum of the arcs' scores.
    pub(crate) fn score(&self) -> f32 {
        self.terms().sum()
    }

    /// The terms of the sum, such as `10 + 14 + 9`. It is empty if there is only one term, or if there are many.
    fn sum_text(&self) -> String {
        if (2..=MAX_TERMS).contains(&self.arcs.len()) { self.scores.sum_text(self.terms()) } else { String::new() }
    }

    /// The terms of the sum for a table, followed by `≈` if their rounded values do not add up to the rounded total.
    pub(crate) fn table_cell(&self) -> String {
        let sum = self.sum_text();
        let is_exact = self.scores.equals(self.terms(), self.score()) == "=";
        if is_exact || sum.is_empty() { sum } else { format!("{sum} ≈") }
    }

    /// The sum with its result, such as `10 + 14 + 9 = 33`.
    pub(crate) fn equation(&self) -> String {
        let sum = self.sum_text();
        let score = self.scores.text(self.score());
        if sum.is_empty() { score } else { format!("{sum} {} {score}", self.scores.equals(self.terms(), self.score())) }
    }
}
