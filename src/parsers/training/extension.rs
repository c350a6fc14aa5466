//! Adds decoders, a network, a lemmatizer or a segmenter to a model, and leaves its other sections as they are.

use hashbrown::HashSet;

use super::sentences::{learnable, with_forms};
use super::{network, train_model};
use crate::eval::Scheme;
use crate::learn::TrainingCallback;
use crate::model::Model;
use crate::parsers::api::training::{LIFTING_SETTING, TAGS_SETTING, TrainError, TrainOptions};
use crate::parsers::api::words::{columns_of, tag_columns};
use crate::parsers::api::{Decoder, LABELLER_SECTION, ScorerKind, leaf_tag};
use crate::parsers::dependency::labeller::model_labels;
use crate::parsers::frontend::language;
use crate::parsers::lexicon::{self, Lexicon};
use crate::parsers::{lemmatizer, segmenter, tagger};
use crate::syntax::{Sentence, TreeKind};

/// A model with all the sections of `base`, and those that `options` need and `base` lacks.
///
/// An old segmenter is replaced only if `options` name no decoder. New dependency decoders share the old tagger and
/// labeller, so they must learn from the same sentences, and they take the old choice of tags and lifting.
/// The network shares nothing, so it can learn from any treebank that is annotated in the same way.
pub fn extend(
    base: &Model,
    sentences: &[Sentence<'_>],
    dev: &[Sentence<'_>],
    options: &TrainOptions,
    callback: TrainingCallback<'_>,
) -> Result<Model, TrainError> {
    let neural_decoders = network::missing_decoders(Some(base), options);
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
                    if let Err(error) = check_same_treebank(base, sentences.clone()) {
                        if !needs_no_linear_training(base, &options) {
                            return Err(error);
                        }
                        check_same_annotation(base, &sentences)?;
                        options.decoders.clear();
                        options.lemmatizer = false;
                    }
                    options.tags = setting(base, TAGS_SETTING).unwrap_or(options.tags);
                    options.lifting = setting(base, LIFTING_SETTING).unwrap_or(options.lifting);
                }
            }
        }
        options.decoders.retain(|decoder| !decoder.is_in_with(base, ScorerKind::Linear));
    }
    train_model(Some(base), sentences, dev, &options, &neural_decoders, callback)
}

/// Whether a network is wanted, and each decoder either runs on that or is already in `base`.
fn needs_no_linear_training(base: &Model, options: &TrainOptions) -> bool {
    let can_run = |decoder: &&Decoder| decoder.takes_scorer(ScorerKind::Neural) || decoder.is_in(base);
    options.scorer == ScorerKind::Neural && base.has(LABELLER_SECTION) && options.decoders.iter().all(can_run)
}

/// Fails unless the sentences have the language, the tag set and the scheme of relations that `base` has.
fn check_same_annotation(base: &Model, sentences: &[Sentence<'_>]) -> Result<(), TrainError> {
    let languages = language::of_model(base.info(), &*lexicon::first(base)?).zip(language::of_sentences(sentences));
    if languages.is_some_and(|(old, new)| old != new) {
        return Err(TrainError::OtherAnnotation("language"));
    }
    if check_same_tag_set(base, sentences).is_err() {
        return Err(TrainError::OtherAnnotation("tag set"));
    }
    let labels: HashSet<&str> =
        sentences.iter().flat_map(|&sentence| sentence.words().map(move |word| sentence.label(word))).collect();
    let old_scheme = Scheme::of_labels(model_labels(base).iter().map(String::as_str));
    if old_scheme.conflicts_with(Scheme::of_labels(labels)) {
        return Err(TrainError::OtherAnnotation("set of relations"));
    }
    Ok(())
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
