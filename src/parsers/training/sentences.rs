//! Chooses the sentences that a model learns from, and those that it is scored on.

use hashbrown::HashSet;

use crate::model::{Model, ModelError};
use crate::parsers::api::training::TrainOptions;
use crate::parsers::frontend::{TrainingCoverage, is_masked};
use crate::parsers::lexicon;
use crate::syntax::Sentence;

/// The sentences of `dev` that occur neither in `sentences` nor in the training data of the model `base`.
///
/// Only these count for a model's development scores.
pub(crate) fn held_out<'a>(
    base: Option<&Model>,
    sentences: &[Sentence<'_>],
    dev: &[Sentence<'a>],
) -> Result<Vec<Sentence<'a>>, ModelError> {
    if dev.is_empty() {
        return Ok(Vec::new());
    }
    let mut unseen = unseen(dev, sentences);
    if let Some(base) = base
        && base.has(lexicon::SECTION)
    {
        let coverage = TrainingCoverage::of(base)?;
        unseen.retain(|&sentence| !coverage.was_trained_on(sentence));
    }
    Ok(unseen)
}

/// Those `sentences` whose words are not the words of any of the `seen` sentences.
pub(crate) fn unseen<'a>(sentences: &[Sentence<'a>], seen: &[Sentence<'_>]) -> Vec<Sentence<'a>> {
    if sentences.is_empty() {
        return Vec::new();
    }
    let seen: HashSet<Vec<&str>> = seen.iter().map(|&sentence| forms(sentence)).collect();
    sentences.iter().copied().filter(|&sentence| !seen.contains(&forms(sentence))).collect()
}

fn forms(sentence: Sentence<'_>) -> Vec<&str> {
    sentence.words().map(|word| sentence.form(word)).collect()
}

/// The sentences whose words have not been replaced by `_`.
pub(super) fn with_forms<'a>(sentences: &[Sentence<'a>]) -> Vec<Sentence<'a>> {
    sentences.iter().copied().filter(|&sentence| !is_masked(sentence)).collect()
}

/// The sentences that the decoders in `options` can learn from.
pub(super) fn learnable<'a>(sentences: &[Sentence<'a>], options: &TrainOptions) -> Vec<Sentence<'a>> {
    sentences.iter().copied().filter(|&sentence| options.can_learn_from(sentence)).collect()
}
