//! Gives each arc of a finished tree its relation.
//!
//! Decoders choose unlabelled arcs, and only the chosen arcs are labelled. That makes scoring about fifty times
//! cheaper, lets all decoders share one labeller, and shows the labeller the whole tree. It works from the leaves
//! up, so a word's label can depend on the labels of its dependents and its left siblings.
//! The cost is one classification for each word.
//!
//! McDonald, Lerman and Pereira (2006), "Multilingual Dependency Analysis with a Two-Stage
//! Discriminative Parser"; greedy here, where they decode each row of siblings with Viterbi.

mod features;
mod training;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

pub(crate) use self::features::{LabelSchema, Scratch};
use self::features::{PREVIOUS_LABEL_SLOT, label_bottom_up};
pub(crate) use self::training::{PART, train};
use super::roots;
use crate::learn::{FeatureContext, Scorer, best_class, highest_class};
use crate::model::{Model, Section};
use crate::parsers::api::Decision;
use crate::parsers::api::classifier::{Classifier, reasons};
use crate::parsers::api::words::Words;
use crate::syntax::{ROOT, Tree};

/// One class of the labeller.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Label {
    name: CompactString,
    /// Whether training saw the label on an arc from a word.
    seen_under_word: bool,
    /// Whether training saw the label on an arc from the root.
    seen_under_root: bool,
    /// The label's bit in the `roles` features, or zero if they ignore it.
    role: u32,
}

impl Label {
    /// Whether an arc from `head` may get this label.
    fn is_allowed_under(&self, head: Option<usize>) -> bool {
        if head == Some(ROOT) { self.seen_under_root } else { self.seen_under_word }
    }
}

/// The trained labeller.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Labeller {
    labels: Vec<Label>,
    classifier: Classifier<LabelSchema>,
}

impl Section for Labeller {
    const VERSION: u32 = 2;
    const OLDEST_COMPATIBLE_VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        !self.labels.is_empty()
            && self.labels.len() == self.classifier.weights.classes()
            && self.labels.iter().all(|label| !label.name.contains(['\t', '\n']))
    }
}

/// The relations that a model can give, the most frequent first.
pub(crate) fn model_labels(model: &Model) -> Vec<String> {
    let Ok(labeller) = model.section::<Labeller>(PART.name) else { return Vec::new() };
    let mut names: Vec<String> = Vec::new();
    for label in &labeller.labels {
        let name = roots::without_mark(&label.name);
        if !names.iter().any(|known| known == name) {
            names.push(name.to_owned());
        }
    }
    names
}

impl Labeller {
    /// Whether the labeller was trained on trees with several roots.
    pub(crate) fn gives_several_roots(&self) -> bool {
        self.labels.iter().any(|label| roots::is_marked(&label.name))
    }

    /// Labels every arc of a complete tree.
    pub(crate) fn label(&self, words: &Words, tree: &mut Tree, scratch: &mut Scratch) {
        let Classifier { templates, weights } = &self.classifier;
        let mut classes = vec![0; tree.len() + 1];
        label_bottom_up(&self.labels, templates, words, tree, scratch, |word, context, scores| {
            weights.score(&context.keys, scores);
            classes[word] = best_label(&self.labels, scores, tree.head(word));
            classes[word]
        });
        for word in tree.words() {
            tree.set_label(word, &self.labels[classes[word]].name);
        }
    }

    /// The decision on the label of `dependent`, with the candidates best first.
    pub(crate) fn explain(&self, words: &Words, tree: &Tree, dependent: usize) -> Option<Decision> {
        let Classifier { templates, weights } = &self.classifier;
        let mut decision = None;
        label_bottom_up(&self.labels, templates, words, tree, &mut Scratch::default(), |word, context, scores| {
            weights.score(&context.keys, scores);
            if word == dependent {
                decision = Some(self.decision(words, tree.head(word), context, scores));
            }
            best_label(&self.labels, scores, tree.head(word))
        });
        decision
    }

    /// The labels that an arc from `head` may get, with their scores and the features behind them.
    fn decision(&self, words: &Words, head: Option<usize>, context: &FeatureContext, scores: &[f32]) -> Decision {
        let mut classes: Vec<usize> =
            (0..scores.len()).filter(|&class| self.labels[class].is_allowed_under(head)).collect();
        classes.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let name = |class: usize| roots::without_mark(&self.labels[class].name).to_owned();
        Decision {
            candidates: classes.iter().map(|&class| (name(class), scores[class])).collect(),
            reasons: reasons(&self.classifier.weights, &context.keys, self.feature_names(context, words), &classes),
        }
    }

    fn feature_names(&self, context: &FeatureContext, words: &Words) -> Vec<String> {
        let templates = &self.classifier.templates;
        let names = templates.describe(&context.frame, words.attributes(), |hash| words.glossary.text(hash));
        // The schema knows the previous sibling's label only by its number, which counts from 1.
        let number = context.frame[PREVIOUS_LABEL_SLOT] as usize;
        let label = self.labels.get(number.wrapping_sub(1)).map_or("none", |label| &label.name);
        names.iter().map(|name| name.replace(&format!("label=#{number}#"), &format!("label={label}"))).collect()
    }
}

/// The class with the best score among those that are allowed on an arc from `head`.
fn best_label(labels: &[Label], scores: &[f32], head: Option<usize>) -> usize {
    let is_allowed = |class: usize| labels[class].is_allowed_under(head);
    // The highest score is quicker to find, and its class is nearly always allowed.
    let highest = highest_class(scores);
    if is_allowed(highest) { highest } else { best_class(scores, is_allowed).unwrap_or_default() }
}
