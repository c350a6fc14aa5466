//! Names the features behind a graph model's scores. The names are built on demand, one arc at a time.

use std::sync::Arc;

use super::GraphModel;
use super::arc_features::weighted_features;
use super::shortlist::Shortlist;
use super::sibling_features::SiblingExtractor;
use crate::learn::Scorer;
use crate::parsers::api::words::Words;
use crate::parsers::api::{ExplainArcs, Feature, Link};
use crate::parsers::graph::siblings::adjacent_siblings;
use crate::syntax::{ROOT, Tree};

/// A sentence that a graph model has scored.
pub(crate) struct ScoredSentence {
    /// The model.
    pub(crate) model: Arc<GraphModel>,
    /// The sentence, with a glossary that remembers the text of its attributes.
    pub(crate) words: Words,
    /// The arcs that the pruner kept.
    pub(crate) shortlist: Shortlist,
}

impl ExplainArcs for ScoredSentence {
    fn is_candidate(&self, arc: Link) -> bool {
        self.shortlist.has(arc.head, arc.dependent)
    }

    fn explain(&self, arc: Link, score: f32) -> Vec<Feature> {
        if self.is_candidate(arc) {
            return self.model.features.arcs.explain(&self.words, &self.model.weights, arc);
        }
        let mut features = self.model.features.pruner.explain(&self.words, arc);
        for feature in &mut features {
            feature.name.insert_str(0, "pruner: ");
        }
        let name = "unlikely: put below every shortlisted head".to_owned();
        features.push(Feature { name, weight: score - Feature::total(&features) });
        features
    }

    /// The new dependent forms a pair with the sibling on either side, and separates those two from each other.
    fn explain_siblings_in(&self, tree: &Tree, Link { head, dependent }: Link) -> Vec<Feature> {
        let mut features = Vec::new();
        let mut add_pair = |role: &str, inner: usize, outer: usize, sign: f32| {
            for Feature { name, weight } in self.explain_siblings(head, inner, outer) {
                features.push(Feature { name: format!("{role} siblings: {name}"), weight: sign * weight });
            }
        };
        let (inner, outer) = adjacent_siblings(&tree.children(), head, dependent);
        add_pair("own", inner, dependent, 1.0);
        if let Some(outer) = outer {
            add_pair("next", dependent, outer, 1.0);
            add_pair("parted", inner, outer, -1.0);
        }
        features
    }

    fn explain_siblings(&self, head: usize, inner: usize, outer: usize) -> Vec<Feature> {
        let Some(templates) = &self.model.features.siblings else { return Vec::new() };
        if head == ROOT || !self.shortlist.has_siblings(head, inner, outer) {
            return Vec::new();
        }
        let mut extractor = SiblingExtractor::default();
        let keys = extractor.keys(templates, &self.words, head, inner, outer).to_vec();
        weighted_features(extractor.names(templates, &self.words), &keys, &self.model.weights)
    }

    fn sibling_score(&self, head: usize, inner: usize, outer: usize) -> Option<f32> {
        let templates = self.model.features.siblings.as_ref()?;
        if !self.shortlist.has_siblings(head, inner, outer) {
            return Some(0.0);
        }
        Some(self.model.weights.total(SiblingExtractor::default().keys(templates, &self.words, head, inner, outer)))
    }
}
