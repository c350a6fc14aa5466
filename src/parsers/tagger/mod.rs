//! A greedy left-to-right tagger with two passes, which sees word forms alone.
//!
//! The first pass picks each word's *class*, a pair of UPOS and XPOS. The second pass can see the classes on
//! both sides, and picks the full tag among those that the class had in training. It scores a tag as the sum
//! of its *components*, such as `Case=Acc`. So a thousand tags need only about ninety weights for each feature,
//! and the tagger never gives an impossible set of morphological features.
//! The cost is at most two classifications for each word.
//!
//! The first pass follows Ratnaparkhi (1996) in its features, with the ambiguity classes of
//! Daelemans, Zavrel, Berck and Gillis (1996).

mod ambiguity;
mod explanation;
mod features;
mod inventory;
mod training;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::ambiguity::AmbiguityTable;
pub(crate) use self::explanation::explain;
pub(crate) use self::features::TagSchema;
use self::features::TaggingState;
use self::inventory::Inventory;
pub(crate) use self::inventory::TagConstraint;
pub(crate) use self::training::train;
use super::api::classifier::Classifier;
use super::api::words::Normalisation;
use crate::learn::{FeatureContext, Scorer, best_class, highest_class};
use crate::model::Section;
use crate::syntax::{Sentence, Tag};

/// The name of the tagger's section in a model.
pub(crate) const SECTION: &str = "tagger";

/// The trained tagger.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Tagger {
    inventory: Inventory,
    ambiguity: AmbiguityTable,
    /// The classifier of the first pass, with a score for each class.
    classes: Classifier<TagSchema>,
    /// The classifier of the second pass, with a score for each component.
    components: Classifier<TagSchema>,
}

impl Section for Tagger {
    const VERSION: u32 = 2;
    const OLDEST_COMPATIBLE_VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        self.inventory.is_valid_for(self.classes.weights.classes(), self.components.weights.classes())
    }
}

/// Memory that the tagger reuses from sentence to sentence.
#[derive(Default)]
pub(crate) struct Scratch {
    state: TaggingState,
    context: FeatureContext,
    scores: Vec<f32>,
    /// The class that the first pass chose for each word, from word 1.
    classes: Vec<usize>,
}

impl Scratch {
    /// Sets the Unicode form in which the next sentences are read.
    pub(crate) fn set_normalisation(&mut self, normalisation: Normalisation) {
        self.state.normalisation = normalisation;
    }
}

impl Tagger {
    /// Tags a sentence.
    ///
    /// `constraints` is empty, or has one entry for each word. A constraint that no tag satisfies is ignored.
    pub(crate) fn tag(
        &self,
        sentence: Sentence<'_>,
        constraints: &[TagConstraint<'_>],
        scratch: &mut Scratch,
    ) -> Vec<&Arc<Tag>> {
        self.choose_classes(sentence, constraints, scratch, |_, _| {});
        self.choose_tags(constraints, scratch)
    }

    /// The first pass. `on_scored` is called for each word, when the scratch memory holds its features and scores.
    fn choose_classes(
        &self,
        sentence: Sentence<'_>,
        constraints: &[TagConstraint<'_>],
        scratch: &mut Scratch,
        mut on_scored: impl FnMut(usize, &Scratch),
    ) {
        let Classifier { templates, weights } = &self.classes;
        scratch.state.start(sentence, &self.ambiguity);
        scratch.classes.clear();
        scratch.scores.resize(weights.classes(), 0.0);
        for word in sentence.words() {
            weights.score(scratch.state.keys(templates, word, &mut scratch.context), &mut scratch.scores);
            on_scored(word, scratch);

            let constraint = constraints.get(word - 1).copied().unwrap_or_default();
            let is_allowed = |class: usize| self.inventory.class_allows(class, constraint);
            let mut class = highest_class(&scratch.scores);
            if !is_allowed(class) {
                class = best_class(&scratch.scores, is_allowed).unwrap_or(class);
            }
            scratch.state.set_class(word, class, &self.inventory);
            scratch.classes.push(class);
        }
    }

    /// The second pass, which picks a full tag within each word's class.
    fn choose_tags(&self, constraints: &[TagConstraint<'_>], scratch: &mut Scratch) -> Vec<&Arc<Tag>> {
        let Classifier { templates, weights } = &self.components;
        let Scratch { state, context, scores, classes } = scratch;
        scores.resize(weights.classes(), 0.0);
        let mut tags = Vec::with_capacity(classes.len());
        for (word, &class) in (1..).zip(classes.iter()) {
            let variants = self.inventory.variants(class);
            if variants.len() > 1 {
                weights.score(state.keys(templates, word, context), scores);
            }
            let constrained = constraints.get(word - 1).and_then(|constraint| {
                self.inventory.best_allowed_variant(class, scores, |variant| constraint.allows(&variant.tag))
            });
            let variant = constrained.unwrap_or_else(|| self.inventory.best_variant(class, scores));
            state.set_variant(word, class, variant);
            tags.push(&variants[variant].tag);
        }
        tags
    }
}
