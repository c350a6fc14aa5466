//! The open model, and how well it suits the open corpus.

use std::sync::Arc;

use crate::eval::Scheme;
use crate::explore::document::file_name;
use crate::languages::Language;
use crate::model::{Model, ModelError};
use crate::parsers::{Coverage, TrainingCoverage, model_labels};
use crate::syntax::{Corpus, TreeKind};

/// A model that was trained on more sentences knows enough words of any text that it suits.
const MAX_SMALL_TRAINING: usize = 2000;

/// A model, with what it knows of a corpus's words, tags and labels.
#[derive(Clone)]
pub(crate) struct OpenModel {
    model: Arc<Model>,
    training: Arc<TrainingCoverage>,
    coverage: Coverage,
    /// Whether the model's dependency labels and gold's belong to different annotation schemes.
    has_other_scheme: bool,
    /// Whether the model learnt from this corpus's checked sentences. It then suits, however few words it knows.
    is_trained_on_checked: bool,
}

impl OpenModel {
    pub(super) fn new(model: Arc<Model>, corpus: &Corpus) -> Result<Self, ModelError> {
        let training = Arc::new(TrainingCoverage::of(&model)?);
        let has_other_scheme = match Scheme::of(corpus) {
            Scheme::Unlabelled => false,
            gold => Scheme::of_labels(model_labels(&model).iter().map(String::as_str)).conflicts_with(gold),
        };
        let coverage = training.coverage(corpus);
        let is_trained_on_checked =
            coverage.word_mismatch().is_some() && is_trained_on_checked(&model, &training, corpus);
        Ok(Self { model, training, coverage, has_other_scheme, is_trained_on_checked })
    }

    /// Takes what `whole` has measured on the whole corpus, in place of what was measured on its first part.
    pub(super) fn extend_to(&mut self, whole: Self) {
        self.coverage = whole.coverage;
        self.has_other_scheme = whole.has_other_scheme;
        self.is_trained_on_checked = whole.is_trained_on_checked;
    }

    pub(super) fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// The words and sentences that the model was trained on.
    pub(super) fn training(&self) -> &Arc<TrainingCoverage> {
        &self.training
    }

    /// The model's name, without its folder.
    pub(crate) fn name(&self) -> &str {
        file_name(self.model.name())
    }

    pub(super) fn corpus_has_tags(&self) -> bool {
        self.coverage.tags.total > 0
    }

    /// The language that the corpus seems to be in, if the model is for another and does not suit it.
    pub(crate) fn language_to_suggest(&self) -> Option<Language> {
        self.coverage.word_mismatch()?;
        self.coverage.other_language.and_then(Language::identified_as)
    }

    /// Why the model should not be used for this kind of tree, in a sentence that starts with its name.
    pub(super) fn mismatch(&self, kind: TreeKind) -> Option<String> {
        if self.is_trained_on_checked {
            return None;
        }
        if let Some(unknown_words) = self.coverage.word_mismatch() {
            return Some(format!("{} {unknown_words}", self.name()));
        }
        if self.has_other_scheme && kind == TreeKind::Dependency {
            return Some(format!("{} follows another annotation scheme than this corpus", self.name()));
        }
        None
    }
}

/// Whether at least half of a small model's training sentences are checked sentences of the corpus.
fn is_trained_on_checked(model: &Model, training: &TrainingCoverage, corpus: &Corpus) -> bool {
    let trained = model.info().sentences;
    let shared = corpus.sentences().filter(|&sentence| sentence.is_checked() && training.was_trained_on(sentence));
    (1..=MAX_SMALL_TRAINING).contains(&trained) && 2 * shared.count() >= trained
}
