//! Trains a model: a segmenter, a tagger, a lemmatizer, a labeller, and the parts that the chosen decoders need.
//!
//! Each part is one job, on one thread, with its own random number generator. So a seed gives the same
//! model file however many cores share the jobs. The network, if one is wanted, is trained first and on all cores.

mod cross_validation;
mod dev_scores;
mod extension;
mod features;
mod jackknife;
mod model_info;
mod network;
mod parts;
mod sentences;
pub(crate) mod stepwise;

pub(crate) use self::cross_validation::quick_decoder;
pub use self::cross_validation::{Fold, cross_validate, quick_options};
pub(crate) use self::dev_scores::DevRules;
pub use self::extension::extend;
pub use self::features::feature_set;
pub(crate) use self::features::preset;
use self::network::NeuralTraining;
use self::parts::ParserTraining;
pub(crate) use self::sentences::{held_out, unseen};
use self::sentences::{learnable, with_forms};
use super::api::Decoder;
pub use super::api::training::{GrammarOptions, Horizontal, Lifting, Split, Splits, TrainError, TrainOptions};
pub(crate) use super::api::training::{MAX_TRAINING_WORDS, predictions};
pub use super::dependency::learnable_tree;
use super::{lemmatizer, segmenter};
use crate::eval::lacks_forms;
use crate::learn::TrainingCallback;
use crate::model::{Model, ModelBuilder, Packed};
use crate::syntax::{Sentence, TreeKind};

/// Trains a model on those `sentences` that it can learn from.
///
/// The model records each decoder's score on the `dev` sentences that are [`held_out`].
pub fn train(
    sentences: &[Sentence<'_>],
    dev: &[Sentence<'_>],
    options: &TrainOptions,
    callback: TrainingCallback<'_>,
) -> Result<Model, TrainError> {
    train_model(None, sentences, dev, options, &network::missing_decoders(None, options), callback)
}

/// Trains a new model, or adds sections to a copy of `base`.
///
/// The decoders in `options` get the linear scorer, and the `neural_decoders` get the neural one.
fn train_model(
    base: Option<&Model>,
    all_sentences: &[Sentence<'_>],
    all_dev: &[Sentence<'_>],
    options: &TrainOptions,
    neural_decoders: &[&Decoder],
    callback: TrainingCallback<'_>,
) -> Result<Model, TrainError> {
    check_word_forms(all_sentences)?;

    // The segmenter learns from all the text. The decoders learn only from sentences with trees.
    let dev_text = with_forms(&held_out(base, all_sentences, all_dev)?);
    let text = with_forms(all_sentences);
    let has_linear_decoders = !options.decoders.is_empty();
    let has_decoders = has_linear_decoders || !neural_decoders.is_empty();
    let sentences = if has_decoders { learnable(&text, options) } else { text.clone() };
    let dev = if has_decoders { learnable(&dev_text, options) } else { Vec::new() };
    if sentences.is_empty() {
        return Err(if has_decoders { TrainError::NoTrees } else { TrainError::NoSentences });
    }
    let lemmatizer = train_lemmatizer(&text, &dev_text, options, callback)?;
    if !has_decoders && !options.segmenter && lemmatizer.is_none() {
        return Err(TrainError::NothingNew);
    }

    let lifting = match options.tree_kind() {
        TreeKind::Dependency => options.lifting.resolve(&sentences),
        TreeKind::Phrase => Lifting::None,
    };
    let options = &TrainOptions { lifting, ..options.clone() };

    let mut builder = base.map(ModelBuilder::from_model).unwrap_or_default();
    if let Some(lemmatizer) = lemmatizer {
        builder.add(lemmatizer::SECTION, lemmatizer);
    }
    let silver = network::silver_sentences(options, &sentences, all_dev);
    let neural = NeuralTraining { base, sentences: &sentences, silver: &silver, dev: &dev, options, callback };
    neural.add_to(&mut builder, neural_decoders)?;

    let parsers = ParserTraining { base, sentences: &sentences, dev: &dev, options, callback };
    let (added_parsers, segmenter) = rayon::join(
        || if has_linear_decoders { parsers.add_to(&mut builder) } else { Ok(()) },
        || train_segmenter(&text, &dev_text, options, callback),
    );
    added_parsers?;
    if let Some(segmenter) = segmenter? {
        builder.add(segmenter::SECTION, segmenter);
    }

    let mut info = model_info::describe(&sentences, &silver, options);
    if let Some(base) = base {
        info = model_info::merge(base, info, &builder, options);
    }
    dev_scores::record(&mut info, &builder, &dev, options)?;
    Ok(builder.finish(&options.treebank, info)?)
}

/// Fails if the treebank was published without its text.
fn check_word_forms(sentences: &[Sentence<'_>]) -> Result<(), TrainError> {
    let mut with_words = sentences.iter().filter(|sentence| !sentence.is_empty()).peekable();
    if with_words.peek().is_some() && with_words.all(|&sentence| lacks_forms(sentence)) {
        return Err(TrainError::NoWordForms);
    }
    Ok(())
}

/// The lemmatizer's section, if the options ask for one and the sentences have lemmas.
fn train_lemmatizer(
    sentences: &[Sentence<'_>],
    dev: &[Sentence<'_>],
    options: &TrainOptions,
    callback: TrainingCallback<'_>,
) -> Result<Option<Packed>, TrainError> {
    if !options.lemmatizer {
        return Ok(None);
    }
    let trainer = options.trainer(lemmatizer::SECTION, options.schedules().lemmatizer, sentences.len(), callback);
    let trained = lemmatizer::train(sentences, dev, trainer)?;
    Ok(trained.as_ref().map(Packed::new).transpose()?)
}

/// The segmenter's section, if the options ask for one.
fn train_segmenter(
    sentences: &[Sentence<'_>],
    dev: &[Sentence<'_>],
    options: &TrainOptions,
    callback: TrainingCallback<'_>,
) -> Result<Option<Packed>, TrainError> {
    if !options.segmenter {
        return Ok(None);
    }
    let trainer = options.trainer(segmenter::SECTION, options.schedules().segmenter, sentences.len(), callback);
    Ok(Some(Packed::new(&segmenter::train(sentences, dev, trainer)?)?))
}
