//! Joins a search to the scorer that supplies its scores.

use std::marker::PhantomData;
use std::sync::Arc;

use super::{ArcScorer, TreeSearch};
use crate::parsers::api::{Algorithm, Decoded, ParseError, ScoreMatrix, Step, Task, Trace, Workspace};
use crate::syntax::Tree;

/// A parser that scores arcs with `M`, and finds a tree with the search `S`.
pub(crate) struct GraphParser<M, S> {
    scorer: Arc<M>,
    search: PhantomData<fn() -> S>,
}

impl<M, S> GraphParser<M, S> {
    /// A parser with a loaded scorer.
    pub(crate) fn new(scorer: Arc<M>) -> Self {
        Self { scorer, search: PhantomData }
    }
}

impl<M: ArcScorer, S: TreeSearch> Algorithm for GraphParser<M, S> {
    fn run<T: Trace>(&self, task: &Task<'_>, workspace: &mut Workspace, trace: &mut T) -> Result<Decoded, ParseError> {
        let (scratch, arcs, search) = workspace.scratch::<(M::Scratch, ScoreMatrix, S)>();
        let fixed_heads = task.constraints.fixed_heads;
        self.scorer.score_arcs(task, fixed_heads, scratch, arcs)?;
        for &arc in fixed_heads {
            arcs.require(arc);
        }
        trace.record(|| Step::Scores(Arc::new(self.scorer.explainable(task.words, scratch, arcs))));
        let best = search.search(arcs, &mut self.scorer.sibling_scores(task.words, scratch), task.cancel, trace)?;
        let next_best = if task.k > 1 { next_best(search, arcs, &best, task) } else { Vec::new() };
        task.check_cancelled()?;
        Ok(Decoded { best, next_best })
    }
}

/// The task's k best trees apart from `best`, each with how far its score falls short. None has a forbidden arc.
fn next_best(search: &impl TreeSearch, arcs: &ScoreMatrix, best: &Tree, task: &Task<'_>) -> Vec<(Tree, f32)> {
    let is_allowed = |tree: &Tree| tree != best && tree.arcs().all(|arc| arcs[arc] > ScoreMatrix::FORBIDDEN);
    let with_margin = |tree: Tree| {
        let margin = arcs.total(best) - arcs.total(&tree);
        (tree, margin)
    };
    search
        .best_trees(arcs, task.k, task.cancel)
        .into_iter()
        .filter(is_allowed)
        .take(task.k - 1)
        .map(with_margin)
        .collect()
}
