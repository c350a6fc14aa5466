//! Writes the record that a model keeps of its training.

use crate::model::{Info, Model, ModelBuilder};
use crate::parsers::api::SILVER_WORDS_SETTING;
use crate::parsers::api::training::TrainOptions;
use crate::parsers::frontend::language;
use crate::parsers::{segmenter, tagger};
use crate::syntax::Sentence;

/// The record of a training on `sentences` and on `silver` ones, still without scores.
pub(super) fn describe(sentences: &[Sentence<'_>], silver: &[Sentence<'_>], options: &TrainOptions) -> Info {
    let mut settings = options.settings();
    if let Some(language) = language::of_sentences(sentences) {
        settings.insert(language::SETTING.to_owned(), language.code().to_owned());
    }
    if !silver.is_empty() {
        settings.insert(SILVER_WORDS_SETTING.to_owned(), count_words(silver).to_string());
    }
    Info {
        trained_by: concat!("arcscope ", env!("CARGO_PKG_VERSION")).to_owned(),
        treebank: options.treebank.clone(),
        credit: options.credit.clone(),
        sentences: sentences.len(),
        words: count_words(sentences),
        settings,
        ..Info::default()
    }
}

fn count_words(sentences: &[Sentence<'_>]) -> usize {
    sentences.iter().map(|sentence| sentence.len()).sum()
}

/// The record of the model in `builder`, which the training `new` has made from `base`.
///
/// The training that made the tagger comes first, because parsing follows its settings.
pub(super) fn merge(base: &Model, new: Info, builder: &ModelBuilder, options: &TrainOptions) -> Info {
    let is_new = |name: &str| !base.has(name) || (options.segmenter && name == segmenter::SECTION);
    let mut first;
    let second;
    if base.has(tagger::SECTION) {
        let sections = builder.names().filter(|name| is_new(name)).map(str::to_owned).collect();
        first = base.info().clone();
        second = Info { sections, ..new };
    } else {
        let sections = base.sections().map(|(name, _)| name).filter(|name| !is_new(name)).map(str::to_owned).collect();
        first = new;
        second = Info { sections, ..base.info().clone() };
    }
    if !second.sections.is_empty() {
        first.add(second);
    }
    first
}
