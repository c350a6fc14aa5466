//! What one step on the score matrix does.

use crate::explain::common::attachment::describe_scored_arc;
use crate::explain::common::words::ends_of;
use crate::explain::graph::{Context, Total};
use crate::parsers::graph::Contraction;
use crate::parsers::{ArcScores, Link, ScoredArc, SpanningTreeStep, Step};
use crate::syntax::ROOT;

/// A step that is explained on the score matrix.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpanningTree<'a> {
    /// The step's place in its run.
    pub(crate) context: Context<'a>,
    /// The scores that are being searched.
    pub(crate) scores: &'a ArcScores,
    /// What the step does.
    pub(crate) event: Event<'a>,
}

/// The things that happen on a score matrix.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Event<'a> {
    /// Every arc gets its score. All searches over scores begin with this.
    Scoring,
    /// A step of Chu-Liu-Edmonds.
    Search(&'a SpanningTreeStep),
    /// An arc of the finished tree is read off.
    Result {
        /// The arc.
        arc: Link,
        /// The arc's own score.
        score: f32,
    },
    /// The run is over. All searches over scores end with this.
    Finished,
}

impl SpanningTree<'_> {
    /// The picks and the contracted cycles after the step. Once the tree is found, the original scores are back.
    pub(super) fn contraction(&self) -> Contraction {
        let words = self.context.words.count();
        if !self.has_tree() {
            return Contraction::after(words, self.context.steps_so_far());
        }
        let mut expanded = Contraction::after(words, &[]);
        expanded.picks = Total::after(self.context.steps).map(|total| total.arcs).unwrap_or_default();
        expanded
    }

    /// Whether the search has found its tree.
    pub(crate) fn has_tree(&self) -> bool {
        matches!(self.event, Event::Result { .. } | Event::Finished)
    }

    /// Whether any step of the run contracts a cycle.
    pub(crate) fn run_has_contraction(&self) -> bool {
        self.context.steps.iter().any(is_contraction)
    }

    /// The arc that the step picks, lets into a cycle, or reads off.
    pub(crate) fn arc(&self) -> Option<Link> {
        match self.event {
            Event::Scoring | Event::Finished => None,
            Event::Result { arc, .. } => Some(arc),
            Event::Search(step) => match step {
                SpanningTreeStep::Pick { arc, .. } | SpanningTreeStep::Expand { entry: arc, .. } => Some(*arc),
                SpanningTreeStep::Cycle { .. }
                | SpanningTreeStep::Rescore { .. }
                | SpanningTreeStep::Contract { .. }
                | SpanningTreeStep::Restart { .. } => None,
            },
        }
    }

    /// The arc of a cycle that gives way at this step.
    pub(crate) fn broken_arc(&self) -> Option<Link> {
        if let Event::Search(SpanningTreeStep::Expand { broken, .. }) = self.event { Some(*broken) } else { None }
    }

    /// The arcs that the step is about.
    pub(crate) fn highlighted_arcs(&self) -> Vec<Link> {
        if let Event::Search(SpanningTreeStep::Cycle { arcs }) = self.event {
            return arcs.iter().map(|scored| scored.arc).collect();
        }
        if let Event::Search(SpanningTreeStep::Restart { roots }) = self.event {
            return roots.iter().map(|&dependent| Link { head: ROOT, dependent }).collect();
        }
        Vec::from_iter(self.arc())
    }

    /// The picked arcs, newest first. Drawn in this order, a cycle stays whole until it is expanded.
    pub(crate) fn standing_arcs(&self) -> Vec<Link> {
        self.contraction().picks.into_iter().rev().collect()
    }

    /// The words that the step is about, leaving out the root.
    pub(crate) fn active_words(&self) -> Vec<usize> {
        if let Event::Search(SpanningTreeStep::Contract { words, .. }) = self.event {
            return words.clone();
        }
        match self.arc() {
            Some(arc) => ends_of(arc),
            None => self.highlighted_arcs().iter().map(|arc| arc.dependent).collect(),
        }
    }

    /// Whether the step rescores or contracts, which bears on whole columns of the matrix.
    pub(crate) fn is_about_many_arcs(&self) -> bool {
        matches!(self.event, Event::Search(SpanningTreeStep::Rescore { .. } | SpanningTreeStep::Contract { .. }))
    }

    pub(crate) fn phase(&self) -> &'static str {
        match self.event {
            Event::Scoring => "scores",
            Event::Search(SpanningTreeStep::Pick { .. }) => "best incoming arcs",
            Event::Search(SpanningTreeStep::Cycle { .. }) => "a cycle",
            Event::Search(SpanningTreeStep::Rescore { .. }) => "rescoring",
            Event::Search(SpanningTreeStep::Contract { .. }) => "the contracted graph",
            Event::Search(SpanningTreeStep::Restart { .. }) => "too many roots",
            Event::Search(SpanningTreeStep::Expand { .. }) => "expansion",
            Event::Result { .. } | Event::Finished => "the tree",
        }
    }

    pub(crate) fn describe(&self) -> String {
        match self.event {
            Event::Scoring => self.describe_scores(),
            Event::Search(step) => self.describe_search(step),
            Event::Result { arc, score } => self.describe_result(arc, score),
            Event::Finished => String::new(),
        }
    }

    fn describe_result(&self, arc: Link, score: f32) -> String {
        let taken = describe_scored_arc(self.context.words, arc, &self.scores.text(score));
        match Total::after(self.context.steps_so_far()) {
            Some(total) if total.arcs.len() == self.context.words.count() => {
                format!("{taken} In the original scores, the tree's total is {}.", total.equation())
            }
            Some(total) if total.arcs.len() > 1 => format!("{taken} The total so far is {}.", total.equation()),
            Some(_) | None => taken,
        }
    }

    fn describe_scores(&self) -> String {
        if self.scores.is_votes() {
            return "Each arc scores the weight of the votes that were cast for it.".to_owned();
        }
        if self.scores.is_neural() {
            return "Each arc scores the log of the network's probability for that head, so 0 is certain. The search \
                    looks for the highest sum."
                .to_owned();
        }
        let source = if self.scores.is_given() { "The file" } else { "The model" };
        format!("{source} gives each arc a score, and the search looks for the tree with the highest sum.")
    }

    fn describe_search(&self, step: &SpanningTreeStep) -> String {
        let words = self.context.words;
        match step {
            SpanningTreeStep::Pick { arc, score } => self.describe_pick(*arc, *score),
            SpanningTreeStep::Cycle { .. } => {
                format!(
                    "The arcs into {} form a cycle, so one of them must go.",
                    words.quoted_list(&self.active_words())
                )
            }
            SpanningTreeStep::Rescore { picks } => self.describe_rescoring(picks),
            SpanningTreeStep::Contract { .. } => format!(
                "The cycle is contracted into one node, {}. The arcs inside it are dropped, and all others keep their scores.",
                Contraction::name(self.contraction().cycles())
            ),
            SpanningTreeStep::Restart { roots } => format!(
                "{} each depend on the root, so picking starts again, with the root held back until one node is left.",
                words.quoted_list(roots)
            ),
            SpanningTreeStep::Expand { entry, broken, .. } => format!(
                "The node {} is expanded: {} enters it, so {} is deleted from the cycle.",
                Contraction::name(self.contraction().cycles() + 1),
                words.arrow(*entry),
                words.arrow(*broken)
            ),
        }
    }

    fn describe_rescoring(&self, picks: &[ScoredArc]) -> String {
        match picks {
            [pick] => format!(
                "The picked arc's score, {}, is subtracted from every arc into {}. The other picked arcs already score 0.",
                self.scores.text(pick.score),
                Contraction::name(self.contraction().cycles())
            ),
            _ => {
                "In each column, the picked arc's score is subtracted from every arc. Every tree loses the same amount."
                    .to_owned()
            }
        }
    }

    fn describe_pick(&self, arc: Link, score: f32) -> String {
        let steps = self.context.steps_so_far();
        let is_root_withheld =
            steps.iter().any(|step| matches!(step, Step::SpanningTree(SpanningTreeStep::Restart { .. })));
        let restriction = if is_root_withheld && arc.head != ROOT { " from another word" } else { "" };
        let arrow = self.context.words.arrow(arc);
        let score = self.scores.text(score);
        if self.scores.is_given() && !self.scores.is_candidate(arc) {
            return format!("The table has no arc{restriction} to pick here, so the missing arc {arrow} stands in.");
        }

        let is_for_new_node = steps.iter().nth_back(1).is_some_and(is_contraction);
        if is_for_new_node {
            let node = Contraction::name(self.contraction().cycles());
            format!("The best arc into the node {node}{restriction} is {arrow}, which scores {score}.")
        } else {
            let word = self.context.words.quoted(arc.dependent);
            format!("{word} picks its best incoming arc{restriction}: {arrow}, which scores {score}.")
        }
    }
}

fn is_contraction(step: &Step) -> bool {
    matches!(step, Step::SpanningTree(SpanningTreeStep::Contract { .. }))
}

/// Whether a jump stops at `step`: at each cycle, each restart and each expansion.
pub(crate) fn is_jump_target(step: &SpanningTreeStep) -> bool {
    match step {
        SpanningTreeStep::Cycle { .. } | SpanningTreeStep::Restart { .. } | SpanningTreeStep::Expand { .. } => true,
        SpanningTreeStep::Pick { .. } | SpanningTreeStep::Rescore { .. } | SpanningTreeStep::Contract { .. } => false,
    }
}
