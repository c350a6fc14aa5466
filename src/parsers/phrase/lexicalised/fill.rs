//! Fills the chart, from short spans to long ones.
//!
//! Each operation adds the items that it builds to the agenda. The beam then decides which of them enter the chart.
//! It compares *figures of merit*: an item's figure of merit is the log of its inside probability times its prior.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use super::agenda::Agenda;
use super::chart::{Chart, Hyperedge, ItemId, PerStage, ScoredEdge, Stage};
use super::head_model::{HeadModel, Item, Side};
use super::pruning::{AllowedLabels, KeptEdges, Thresholds};
use crate::parsers::api::ParseError;
use crate::parsers::api::algorithm::check_cancelled;
use crate::parsers::phrase::cky::LabelSet;
use crate::parsers::phrase::cky::spans;

/// The largest number of unary rules that may be applied on top of each other.
const MAX_UNARY_CHAIN: usize = 4;

/// The limit on memory. With more items than this, the attempt fails. With this many other hyperedges, no further ones
/// are kept.
const MAX_CHART_SIZE: usize = 6_000_000;

/// One attempt to fill the chart of a sentence.
pub(crate) struct ChartFiller<'a, M: HeadModel> {
    model: &'a M,
    words: usize,
    allowed_labels: &'a AllowedLabels,
    thresholds: Thresholds,
    kept_edges: KeptEdges,
    chart: Chart<M::State>,
    agenda: Agenda<'a, M>,
    /// The best figure of merit of each stage, in the span that is being filled.
    best_merits: PerStage<f64>,
}

impl<'a, M: HeadModel> ChartFiller<'a, M> {
    /// Prepares an empty chart.
    pub(crate) fn new(
        model: &'a M,
        words: usize,
        allowed_labels: &'a AllowedLabels,
        thresholds: Thresholds,
        kept_edges: KeptEdges,
    ) -> Self {
        Self {
            model,
            words,
            allowed_labels,
            thresholds,
            kept_edges,
            chart: Chart::new(words),
            agenda: Agenda::new(model, kept_edges != KeptEdges::Best),
            best_merits: PerStage::default(),
        }
    }

    /// Builds every item that survives pruning. Returns `None` if no tree survives or the chart grows too large.
    pub(crate) fn fill(mut self, cancel: Option<&AtomicBool>) -> Result<Option<Chart<M::State>>, ParseError> {
        for (start, end) in spans(self.words) {
            check_cancelled(cancel)?;
            if self.chart.items.len() > MAX_CHART_SIZE {
                return Ok(None);
            }
            if self.chart.other_edges.len() >= MAX_CHART_SIZE {
                self.agenda.keeps_other_edges = false;
            }
            self.fill_span(start, end);
        }
        if self.words > 0 {
            self.add_goal_edges();
        }
        let has_tree = !self.chart.goal_edges.is_empty();
        Ok(has_tree.then_some(self.chart))
    }

    fn add_goal_edges(&mut self) {
        for id in self.chart.cell(0, self.words, Stage::Complete) {
            let item = &self.chart.items[id];
            let score = item.score + self.model.top_score(item);
            if score.is_finite() {
                self.chart.goal_edges.push(ScoredEdge { edge: Hyperedge::Copy(id), score });
            }
        }
    }

    /// Builds the items of a span. Round 0 builds words and joins shorter items. Each later round projects the complete
    /// items of the round before, and so applies one more unary rule.
    fn fill_span(&mut self, start: usize, end: usize) {
        self.agenda.span = start..end;
        // Every label that may be complete or open on the left may also be open on the right.
        if end > start + 1 && self.allowed(Stage::RightOpen).is_empty() {
            return;
        }
        self.best_merits = PerStage([f64::NEG_INFINITY; 3]);
        let mut built: PerStage<Vec<ItemId>> = PerStage::default();

        self.attach(Side::Right);
        for round in 0..=MAX_UNARY_CHAIN {
            let right_open = self.prune_and_insert_traces(Side::Right);
            built[Stage::RightOpen].extend(right_open.clone());

            self.stop(Side::Right, right_open);
            if round == 0 {
                self.attach(Side::Left);
            }
            let left_open = self.prune_and_insert_traces(Side::Left);
            built[Stage::LeftOpen].extend(left_open.clone());

            self.stop(Side::Left, left_open);
            if round == 0 && end == start + 1 {
                self.model.word_states(start, |state, score| self.agenda.add(state, start, score, Hyperedge::Word));
            }
            let complete = self.prune(Stage::Complete);
            built[Stage::Complete].extend(complete.clone());

            if complete.is_empty() || round == MAX_UNARY_CHAIN {
                break;
            }
            self.project(complete);
        }

        for stage in Stage::ALL {
            let merged = self.merge_rounds(stage, &built[stage]);
            self.chart.set_cell(start, end, stage, merged);
        }
    }

    /// The labels that an item of a stage may have over the span that is being filled.
    fn allowed(&self, stage: Stage) -> LabelSet {
        self.allowed_labels.get(self.agenda.span.start, self.agenda.span.end, stage)
    }

    /// At each split point, joins the phrases that are open on `side` with the complete items next to them.
    fn attach(&mut self, side: Side) {
        let Range { start, end } = self.agenda.span;
        let stage = Stage::open_on(side);
        let allowed = self.allowed(stage);
        let chart = &self.chart;
        for split in start + 1..end {
            let (phrase_ids, modifier_ids) = match side {
                Side::Right => (chart.cell(start, split, stage), chart.cell(split, end, Stage::Complete)),
                Side::Left => (chart.cell(split, end, stage), chart.cell(start, split, Stage::Complete)),
            };
            if phrase_ids.is_empty() || modifier_ids.is_empty() {
                continue;
            }
            let modifiers = &chart.items[modifier_ids.clone()];
            let best_modifier = modifiers.iter().map(|modifier| modifier.score).fold(f64::NEG_INFINITY, f64::max);
            for id in phrase_ids {
                let phrase = &chart.items[id];
                if !allowed.contains(self.model.label(&phrase.state)) {
                    continue;
                }
                let min_score = self.min_modifier_score(id);
                if best_modifier < min_score {
                    continue;
                }
                self.model.attach(side, phrase, modifiers, min_score, |index, state, factor| {
                    let score = phrase.score + modifiers[index].score + factor;
                    let edge = Hyperedge::Attach { side, phrase: id, modifier: modifier_ids.start + index };
                    self.agenda.add(state, phrase.head, score, edge);
                });
            }
        }
    }

    /// The score that a modifier and its factor must add to a phrase, for the result to be within the beam.
    /// The agenda's best figure of merit can only rise, so what is outside the beam now will still be outside it later.
    fn min_modifier_score(&self, id: ItemId) -> f64 {
        if self.kept_edges == KeptEdges::All {
            return f64::NEG_INFINITY;
        }
        let phrase = &self.chart.items[id];
        let max_prior = self.chart.priors[id] + self.model.max_prior_gain(&phrase.state);
        self.agenda.best_merit() - self.thresholds.beam_width - (phrase.score + max_prior)
    }

    fn stop(&mut self, side: Side, phrases: Range<ItemId>) {
        let allowed = self.allowed(Stage::after_stop(side));
        for id in phrases {
            let phrase = &self.chart.items[id];
            if !allowed.contains(self.model.label(&phrase.state)) {
                continue;
            }
            self.model.stop(side, phrase, |state, factor| {
                self.agenda.add(state, phrase.head, phrase.score + factor, Hyperedge::Stop(side, id));
            });
        }
    }

    fn project(&mut self, head_children: Range<ItemId>) {
        let allowed = self.allowed(Stage::RightOpen);
        for id in head_children {
            let child = &self.chart.items[id];
            let emit = |state, factor| self.agenda.add(state, child.head, child.score + factor, Hyperedge::Project(id));
            self.model.project(child, |label| allowed.contains(label), emit);
        }
    }

    /// Prunes the agenda's phrases, which are open on `side`, and then tries a trace as the next modifier of each.
    /// Returns the new items of the chart, both with and without a trace.
    fn prune_and_insert_traces(&mut self, side: Side) -> Range<ItemId> {
        let stage = Stage::open_on(side);
        let without_trace = self.prune(stage);
        for id in without_trace.clone() {
            let phrase = &self.chart.items[id];
            self.model.insert_trace(side, phrase, |state, factor| {
                self.agenda.add(state, phrase.head, phrase.score + factor, Hyperedge::InsertTrace(side, id));
            });
        }
        let with_trace = self.prune(stage);
        without_trace.start..with_trace.end
    }

    /// Merges the equal items of different rounds, so that longer spans meet each item only once.
    fn merge_rounds(&mut self, stage: Stage, ids: &[ItemId]) -> Range<ItemId> {
        for &id in ids {
            let Item { state, head, score, .. } = self.chart.items[id];
            self.agenda.add(state, head, score, Hyperedge::Copy(id));
        }
        self.prune(stage)
    }

    /// Empties the agenda. The items that are within the beam enter the chart, and are returned.
    fn prune(&mut self, stage: Stage) -> Range<ItemId> {
        let first_id = self.chart.items.len();
        if self.agenda.is_empty() {
            return first_id..first_id;
        }
        self.best_merits[stage] = self.best_merits[stage].max(self.agenda.best_merit());
        let kept = self.thresholds.within_beam(&self.agenda.merits(), self.best_merits[stage]);
        self.agenda.move_to_chart(&kept, &mut self.chart);
        first_id..self.chart.items.len()
    }
}
