//! The linear model behind the graph-based parsers: a pruner, arc features and, in second order, sibling features.

mod arc_features;
mod arc_schema;
mod explanation;
mod pruner;
mod report;
mod shortlist;
mod sibling_features;
mod temperature;
mod template_group;
mod training;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::arc_features::{ArcFeatures, KeyScratch};
pub(crate) use self::arc_schema::ArcSchema;
use self::explanation::ScoredSentence;
use self::pruner::Pruner;
use self::shortlist::Shortlist;
use self::sibling_features::SiblingExtractor;
pub(crate) use self::sibling_features::SiblingSchema;
pub(crate) use self::training::{Order, train, train_stepwise};
use super::{ArcScorer, SiblingScores};
use crate::learn::{Scorer, Templates, Weights};
use crate::model::Section;
use crate::parsers::api::words::Words;
use crate::parsers::api::{ArcScores, Link, ParseError, ScoreMatrix, Task};

/// A trained graph model.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct GraphModel {
    features: GraphFeatures,
    weights: Weights,
    /// Scores are divided by this to give log-odds.
    pub(crate) temperature: f32,
}

impl Section for GraphModel {
    const VERSION: u32 = 2;
    const OLDEST_COMPATIBLE_VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        (1e-6..1e12).contains(&self.temperature) && self.weights.classes() == 1 && self.features.pruner.is_valid()
    }
}

impl ArcScorer for GraphModel {
    type Scratch = Scratch;

    fn score_arcs(
        &self,
        task: &Task<'_>,
        unpruned: &[Link],
        scratch: &mut Scratch,
        arcs: &mut ScoreMatrix,
    ) -> Result<(), ParseError> {
        self.features.score_arcs(task, &self.weights, unpruned, scratch, arcs)
    }

    fn sibling_scores<'a>(&'a self, words: &'a Words, scratch: &'a mut Scratch) -> impl SiblingScores + 'a {
        self.features.sibling_scores(words, &self.weights, scratch)
    }

    fn explainable(self: &Arc<Self>, words: &Words, scratch: &Scratch, arcs: &ScoreMatrix) -> ArcScores {
        let shortlist = scratch.shortlist.clone();
        ArcScores::of_model(arcs.clone(), ScoredSentence { model: Arc::clone(self), words: words.clone(), shortlist })
    }
}

/// What a graph model keeps about the sentence that it scored last.
#[derive(Default)]
pub(crate) struct Scratch {
    shortlist: Shortlist,
    key_scratch: KeyScratch,
    sibling_extractor: SiblingExtractor,
}

/// A graph model without its main weights. Training uses it with weights that are still changing.
#[derive(Debug, Serialize, Deserialize)]
struct GraphFeatures {
    pruner: Pruner,
    arcs: ArcFeatures,
    /// The templates for siblings. A first-order model has none.
    siblings: Option<Templates<SiblingSchema>>,
}

impl GraphFeatures {
    /// Fills `arcs`. The arcs that the pruner keeps, and those in `unpruned`, get the model's score.
    /// The rest rank below them, in the pruner's order.
    fn score_arcs(
        &self,
        task: &Task<'_>,
        weights: &impl Scorer,
        unpruned: &[Link],
        scratch: &mut Scratch,
        arcs: &mut ScoreMatrix,
    ) -> Result<(), ParseError> {
        let Scratch { shortlist, key_scratch, .. } = scratch;
        self.pruner.fill_shortlist(task, key_scratch, shortlist)?;
        for &arc in unpruned {
            shortlist.add(arc);
        }
        self.arcs.score(task, weights, |head, dependent| shortlist.has(head, dependent), key_scratch, arcs)?;
        shortlist.score_pruned_arcs(arcs);
        Ok(())
    }

    /// Scores siblings in the sentence that was scored last. A triple with a pruned arc scores zero.
    fn sibling_scores<'a>(
        &'a self,
        words: &'a Words,
        weights: &'a impl Scorer,
        scratch: &'a mut Scratch,
    ) -> impl SiblingScores + 'a {
        let Scratch { shortlist, sibling_extractor, .. } = scratch;
        move |head: usize, inner: usize, outer: usize| match &self.siblings {
            Some(templates) if shortlist.has_siblings(head, inner, outer) => {
                weights.total(sibling_extractor.keys(templates, words, head, inner, outer))
            }
            _ => 0.0,
        }
    }
}
