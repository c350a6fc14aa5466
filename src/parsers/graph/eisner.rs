//! Eisner's algorithm: the best projective tree, by dynamic programming over spans.
//!
//! A head collects its left and its right dependents separately, so every item has its head at one
//! end and needs only two indices. An *incomplete* item is an arc with everything between its ends;
//! a *complete* item is a head with all its descendants on one side. O(n³) time, O(n²) memory.
//! The recurrence itself is in `chart.rs`.
//!
//! Eisner (1996), "Three New Probabilistic Models for Dependency Parsing: An Exploration", in the
//! split-head form of Eisner and Satta (1999).

use std::sync::atomic::AtomicBool;

use super::chart::{Chart, Hyperedge, hyperedges, root_hyperedges, spans};
use super::{SiblingScores, TreeSearch, k_best};
use crate::parsers::api::algorithm::check_cancelled;
use crate::parsers::api::{ChartItem, EisnerStep, Item, ParseError, ScoreMatrix, Shape, Step, Trace};
use crate::syntax::Tree;

/// Eisner's algorithm, with the chart that it reuses.
#[derive(Debug, Default)]
pub(crate) struct Eisner(Chart<f32>);

impl TreeSearch for Eisner {
    const PROJECTIVE: bool = true;

    fn search<T: Trace>(
        &mut self,
        arcs: &ScoreMatrix,
        _: &mut impl SiblingScores,
        cancel: Option<&AtomicBool>,
        trace: &mut T,
    ) -> Result<Tree, ParseError> {
        self.0.reset(arcs.words(), 0.0);
        for span in spans(arcs.words()) {
            check_cancelled(cancel)?;
            self.0.fill_span(
                span,
                |head, dependent| arcs[(head, dependent)],
                |chart, item| {
                    record_item(chart, item, || best_hyperedge(chart, item), trace);
                },
            );
        }
        Ok(backtrace(&self.0, arcs, |item| best_hyperedge(&self.0, item), trace))
    }

    fn best_trees(&self, arcs: &ScoreMatrix, k: usize, _: Option<&AtomicBool>) -> Vec<Tree> {
        k_best::best_trees(&self.0, arcs, k)
    }
}

/// The best hyperedge into an item. Finding it again is cheaper than storing a back-pointer for every item.
pub(super) fn best_hyperedge(chart: &Chart<f32>, item: Item) -> Option<Hyperedge> {
    let best = chart.join(item);
    hyperedges(item).find(|edge| chart.tails_score(edge) >= best).or_else(|| hyperedges(item).next())
}

/// Records an item with its best hyperedge. `edge` is called only if the trace is on.
#[inline]
pub(super) fn record_item<T: Trace>(
    chart: &Chart<f32>,
    item: Item,
    edge: impl FnOnce() -> Option<Hyperedge>,
    trace: &mut T,
) {
    if T::ON
        && let Some(Hyperedge { split, tails, .. }) = edge()
    {
        let Item { shape, head, end } = item;
        let score = score_of(chart, item);
        trace.record(|| Step::Eisner(EisnerStep::Item(ChartItem { shape, head, end, split, parts: tails, score })));
    }
}

fn score_of(chart: &Chart<f32>, item: Item) -> f32 {
    if item.shape == Shape::Siblings { chart.join(item) } else { chart.get(item) }
}

/// Builds the best tree: picks the best root, and follows the best hyperedges down from it.
pub(super) fn backtrace<T: Trace>(
    chart: &Chart<f32>,
    arcs: &ScoreMatrix,
    hyperedge_of: impl Fn(Item) -> Option<Hyperedge>,
    trace: &mut T,
) -> Tree {
    let total = |edge: &Hyperedge| chart.tails_score(edge) + arcs.of(edge.arc);
    let top = root_hyperedges(arcs.words()).reduce(|best, edge| if total(&edge) > total(&best) { edge } else { best });
    let mut tree = Tree::unattached(arcs.words());
    // Each entry is an item with its best hyperedge. The whole tree is not an item, so it has `None`.
    let mut agenda: Vec<(Option<Item>, Hyperedge)> = top.into_iter().map(|edge| (None, edge)).collect();
    while let Some((item, edge)) = agenda.pop() {
        if let Some(arc) = edge.arc {
            tree.attach(arc.head, arc.dependent);
        }
        trace.record(|| {
            let score = item.map_or_else(|| total(&edge), |item| score_of(chart, item));
            Step::Eisner(EisnerStep::Backtrace { item, parts: edge.tails, arc: edge.arc, score })
        });
        for tail in edge.tails.into_iter().rev() {
            if let Some(best) = hyperedge_of(tail) {
                agenda.push((Some(tail), best));
            }
        }
    }
    tree
}
