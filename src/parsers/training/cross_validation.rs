//! Cross-validation: each part of a corpus gets a model that was trained on the other parts.

use hashbrown::HashSet;
use rayon::prelude::*;

use super::train;
use crate::learn::{Event, TrainingCallback};
use crate::model::Model;
use crate::parsers::api::training::{TrainError, TrainOptions};
use crate::parsers::api::{Decoder, TagSource};
use crate::parsers::graph::CHU_LIU_EDMONDS;
use crate::parsers::phrase::chart_decoders::CKY;
use crate::parsers::transition::ARC_EAGER;
use crate::syntax::{Column, Corpus, Sentence, Symbol};

/// One part of a corpus, and a model that has seen none of its sentences.
#[derive(Debug)]
pub struct Fold {
    /// The indices of the part's sentences.
    pub sentences: std::ops::Range<usize>,
    /// The model that was trained on the other parts.
    pub model: Model,
}

/// Options that give up some accuracy so that cross-validation takes seconds.
/// With `confidence`, the model also gets the arc scorer that confidences come from.
pub fn quick_options(decoder: &'static Decoder, tags: TagSource, confidence: bool) -> TrainOptions {
    let mut decoders = vec![decoder];
    if confidence {
        decoders.push(&CHU_LIU_EDMONDS);
    }
    let lemmatizer = tags == TagSource::Predicted;
    TrainOptions { tags, epochs: Some(6), segmenter: false, lemmatizer, ..TrainOptions::new(decoders) }
}

/// The decoder to cross-validate with when none is named: one that is quick to train for the kind of tree.
pub(crate) fn quick_decoder(is_for_phrases: bool) -> &'static Decoder {
    if is_for_phrases { &CKY } else { &ARC_EAGER }
}

/// Cuts a corpus into `count` folds, and trains a model for each on the other folds.
///
/// A fold is a range of consecutive sentences, which keeps documents together. A sentence that also occurs in the
/// fold is left out of its training. Jobs are reported as `fold 1: tagger` and so on.
pub fn cross_validate(
    corpus: &Corpus,
    count: usize,
    options: &TrainOptions,
    callback: TrainingCallback<'_>,
) -> Result<Vec<Fold>, TrainError> {
    let all: Vec<Sentence<'_>> = corpus.sentences().collect();
    let count = count.clamp(1, corpus.len().max(1));
    let fold = |index: usize| {
        let sentences = index * all.len() / count..(index + 1) * all.len() / count;
        let held_out: HashSet<&[Symbol]> =
            all[sentences.clone()].iter().map(|sentence| sentence.symbols(Column::Form)).collect();
        let others: Vec<Sentence<'_>> =
            all.iter().copied().filter(|sentence| !held_out.contains(sentence.symbols(Column::Form))).collect();
        let report = |job: &str, event: Event| callback(&format!("fold {}: {job}", index + 1), event);
        Ok(Fold { sentences, model: train(&others, &[], options, &report)? })
    };
    (0..count).into_par_iter().with_max_len(1).map(fold).collect()
}
