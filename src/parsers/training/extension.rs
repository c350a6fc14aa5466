//! Adds decoders, a lemmatizer or a segmenter to a model, and leaves its other sections as they are.

use hashbrown::HashSet;

use super::sentences::{learnable, with_forms};
use super::train_model;
use crate::learn::TrainingCallback;
use crate::model::Model;
use crate::parsers::api::leaf_tag;
use crate::parsers::api::training::{LIFTING_SETTING, TAGS_SETTING, TrainError, TrainOptions};
use crate::parsers::api::words::{columns_of, tag_columns};
use crate::parsers::lexicon::{self, Lexicon};
use crate::parsers::{lemmatizer, segmenter, tagger};
use crate::syntax::{Sentence, TreeKind};

/// A model with all the sections of `base`, and those that `options` need and `base` lacks.
///
/// An old segmenter is replaced only if `options` name no decoder. New dependency decoders share the old tagger and
/// labeller, so they must learn from the same sentences, and they take the old choice of tags and lifting.
pub fn extend(
    base: &Model,
    sentences: &[Sentence<'_>],
    dev: &[Sentence<'_>],
    options: &TrainOptions,
    callback: TrainingCallback<'_>,
) -> Result<Model, TrainError> {
    let mut options = options.clone();
    options.lemmatizer &= !base.has(lemmatizer::SECTION);
    if !options.decoders.is_empty() {
        options.segmenter &= !base.has(segmenter::SECTION);
        if base.has(tagger::SECTION) {
            let sentences = learnable(sentences, &options);
            match options.tree_kind() {
                TreeKind::Phrase => {
                    check_same_tag_set(base, &sentences)?;
                    // The lemmatizer must know the tagger's tags, which another treebank may have only in part.
                    options.lemmatizer &= check_same_treebank(base, sentences).is_ok();
                }
                TreeKind::Dependency => {
                    check_same_treebank(base, sentences)?;
                    options.tags = setting(base, TAGS_SETTING).unwrap_or(options.tags);
                    options.lifting = setting(base, LIFTING_SETTING).unwrap_or(options.lifting);
                }
            }
        }
        options.decoders.retain(|decoder| !decoder.is_in(base));
    }
    train_model(Some(base), sentences, dev, &options, callback)
}

/// Fails unless `base` was trained on exactly these sentences, with the same tags.
fn check_same_treebank(base: &Model, mut sentences: Vec<Sentence<'_>>) -> Result<(), TrainError> {
    let lexicon = lexicon::first(base)?;
    let expected = base.info().sentences;
    // Some models count the sentences without word forms, and others do not.
    if sentences.len() != expected {
        sentences = with_forms(&sentences);
    }
    if sentences.len() != expected || !sentences.iter().all(|&sentence| lexicon.knows_sentence(sentence)) {
        return Err(TrainError::OtherTreebank(base.info().treebank.clone()));
    }
    if lexicon.tags != Lexicon::of(&sentences).tags {
        return Err(TrainError::OtherTags);
    }
    Ok(())
}

/// Fails unless the model's tags and those of the sentences have at least half of the smaller set in common.
///
/// A phrase decoder takes only tags from the tagger, so it can come from any treebank with the same tag set.
fn check_same_tag_set(base: &Model, sentences: &[Sentence<'_>]) -> Result<(), TrainError> {
    let lexicon = lexicon::first(base)?;
    let old: HashSet<&str> = lexicon.tags.iter().map(|tag| leaf_tag(columns_of(tag))).collect();
    let mut new = HashSet::new();
    for &sentence in sentences {
        new.extend(sentence.words().map(|word| leaf_tag(tag_columns(sentence, word))));
    }
    if 2 * old.intersection(&new).count() < old.len().min(new.len()) {
        return Err(TrainError::OtherTagSet);
    }
    Ok(())
}

/// A setting that the model recorded when it was trained.
fn setting<T: clap::ValueEnum>(model: &Model, name: &str) -> Option<T> {
    T::from_str(model.info().settings.get(name)?, true).ok()
}
