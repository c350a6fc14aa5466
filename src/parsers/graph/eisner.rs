//! Eisner's algorithm: the best projective tree, by dynamic programming over spans.
//!
//! A head collects its left and its right dependents separately, so every item has its head at one
//! end and needs only two indices. An *incomplete* item is an arc with everything between its ends;
//! a *complete* item is a head with all its descendants on one side. O(n³) time, O(n²) memory.
//! The recurrence itself is in `chart.rs`.
//!
//! Eisner (1996), "Three New Probabilistic Models for Dependency Parsing: An Exploration", in the
//! split-head form of Eisner and Satta (1999).

use super::chart::{Chart, Item, Way, ways_to_finish};
use super::search::GraphParser;
use super::{LIFTED_ARCS, ScoreMatrix, SiblingScores, TreeSearch, k_best};
use crate::parsers::{Abilities, ChartItem, Decoder, Family, Step, Trace};
use crate::syntax::Tree;

/// The registry entry.
pub static EISNER: Decoder = Decoder {
    abilities: Abilities { k_best: true, fixed_heads: true, ..Abilities::NONE },
    parts: &[LIFTED_ARCS],
    ..Decoder::new(
        "eisner",
        Family::Graph,
        "the best projective tree, by a chart of spans",
        GraphParser::<Eisner>::load,
    )
};

/// The search.
#[derive(Debug, Default)]
pub struct Eisner(Chart<f32>);

impl TreeSearch for Eisner {
    fn best_tree<T: Trace>(&mut self, arcs: &ScoreMatrix, _: &mut impl SiblingScores, trace: &mut T) -> Tree {
        self.0.fill(
            arcs.words(),
            |head, dependent| arcs[(head, dependent)],
            |chart, item| trace.record(|| item_step(chart, item)),
        );
        read_off(&self.0, arcs, |item| best_way(&self.0, item), trace)
    }

    fn best_trees(&self, arcs: &ScoreMatrix, k: usize) -> Vec<Tree> {
        k_best::best_trees(&self.0, arcs, k)
    }
}

/// Finds again how an item was best built, which is cheaper than noting it for every item.
pub(super) fn best_way(chart: &Chart<f32>, item: Item) -> Option<Way> {
    item.ways().reduce(|best, way| if chart.halves(&way) > chart.halves(&best) { way } else { best })
}

pub(super) fn item_step(chart: &Chart<f32>, item @ Item { shape, head, end }: Item) -> Step {
    Step::Item(ChartItem {
        shape,
        head,
        end,
        split: best_way(chart, item).map_or(head, |way| way.split),
        score: chart.get(item),
    })
}

/// Picks the best root, and follows `way_of` down from it.
pub(super) fn read_off<T: Trace>(
    chart: &Chart<f32>,
    arcs: &ScoreMatrix,
    way_of: impl Fn(Item) -> Option<Way>,
    trace: &mut T,
) -> Tree {
    let total = |way: &Way| chart.halves(way) + arcs.of(way.arc);
    let top = ways_to_finish(arcs.words()).reduce(|best, way| if total(&way) > total(&best) { way } else { best });
    let (mut tree, mut agenda) = (Tree::unattached(arcs.words()), Vec::from_iter(top));
    while let Some(Way { halves, arc, .. }) = agenda.pop() {
        if let Some(arc) = arc {
            tree.attach(arc.head, arc.dependent);
            trace.record(|| Step::Arc { arc, score: arcs.of(Some(arc)) });
        }
        agenda.extend(halves.into_iter().rev().filter_map(&way_of));
    }
    tree
}
