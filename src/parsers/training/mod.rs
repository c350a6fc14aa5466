//! Trains a model: a tagger, a labeller, and the parts that the chosen decoders need.
//!
//! Each part is one job on one thread with a generator of its own, so a seed gives the same file
//! however many cores share the jobs.

mod cross_validation;
mod dev_scores;
mod examples;
mod features;
mod options;

use std::hash::Hash;
use std::io;

use hashbrown::HashMap;
use rayon::prelude::*;

pub use self::cross_validation::{Fold, cross_validate};
pub use self::examples::{Example, learnable_tree};
pub use self::features::{PRESETS, feature_set, preset};
pub use self::options::{Lifting, Schedules, TrainOptions};
use super::lexicon::{self, Lexicon};
use super::lifting::{self, Encoding};
use super::tagger::{self, Tagger};
use super::{Part, Sharing, TagSource, labeller};
use crate::learn::{Cancelled, Lesson, Observer, Schedule, Schema, TemplateError, Templates, Weights};
use crate::model::{Info, Model, ModelBuilder, ModelError, Packed};
use crate::syntax::Sentence;

/// Longer sentences are left out of training: some steps are cubic in their length.
pub const MAX_TRAINING_WORDS: usize = 400;

/// Why no model came of training.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// No sentence has a complete tree.
    #[error("no sentence has a complete tree to learn from")]
    NoTrees,
    /// A classifier would need more classes than a table holds.
    #[error("the treebank has {count} {what}; a model takes at most {limit}")]
    TooMany {
        /// What there are too many of.
        what: &'static str,
        /// How many there are.
        count: usize,
        /// The limit.
        limit: usize,
    },
    /// A feature template is wrong.
    #[error("feature templates, {0}")]
    Template(#[from] TemplateError),
    /// The observer stopped it.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// A section could not be packed.
    #[error(transparent)]
    Packing(#[from] io::Error),
    /// The new model could not be read back.
    #[error(transparent)]
    Model(#[from] ModelError),
}

/// What a [`Part`] is trained from.
pub struct Training<'a> {
    /// The training sentences, with the tags that the model is tuned for.
    pub examples: &'a [Example],
    /// The development sentences, if any.
    pub dev: &'a [Example],
    /// The user's choices.
    pub options: &'a TrainOptions,
    pub(super) lifting: Option<Encoding>,
    observer: Observer<'a>,
}

impl Training<'_> {
    /// The templates of some groups of the chosen feature set.
    pub fn templates<S: Schema>(&self, groups: &[&str]) -> Result<Templates<S>, TemplateError> {
        Templates::from_groups(&self.options.features, groups)
    }

    /// Teaches a lesson as the job `name`.
    pub fn run(
        &self,
        name: &str,
        schedule: Schedule,
        lesson: &mut impl Lesson<Example = Example>,
    ) -> Result<Weights, Cancelled> {
        self.options.course(name, schedule, self.examples.len(), self.observer).run(lesson, self.examples, self.dev)
    }
}

/// Whether training can use a sentence: it has a complete tree and is not too long.
pub fn is_learnable(sentence: Sentence<'_>) -> bool {
    (1..=MAX_TRAINING_WORDS).contains(&sentence.len()) && sentence.tree().is_complete()
}

/// Trains a model on those of the sentences that are learnable, and scores it on those of `dev`.
pub fn train(
    sentences: &[Sentence<'_>],
    dev: &[Sentence<'_>],
    options: &TrainOptions,
    observer: Observer<'_>,
) -> Result<Model, TrainError> {
    let (sentences, dev) = (learnable(sentences), learnable(dev));
    if sentences.is_empty() {
        return Err(TrainError::NoTrees);
    }
    let lexicon = Lexicon::of(&sentences);
    let train_tagger = |name: &str, sentences: &[Sentence<'_>], dev: &[Sentence<'_>]| {
        let course = options.course(name, options.schedules().tagger, sentences.len(), observer);
        Tagger::train(sentences, dev, &lexicon.tags, &options.features, course)
    };
    let main_tagger = || train_tagger(tagger::SECTION, &sentences, &dev);
    let lifting = options.lifting.resolve(&sentences);
    let with_given_tags = |sentences: &[Sentence<'_>]| examples::with_given_tags(sentences, lifting);
    let train_parts =
        |examples: &[Example], dev: &[Example]| train_parts(&Training { examples, dev, options, lifting, observer });
    let (tagger, builder) = if options.tags == TagSource::Given {
        let (builder, tagger) =
            rayon::join(|| train_parts(&with_given_tags(&sentences), &with_given_tags(&dev)), main_tagger);
        (tagger, builder)
    } else {
        let (tagger, examples) = rayon::join(main_tagger, || examples::jackknifed(&sentences, lifting, train_tagger));
        let tagger = tagger?;
        let builder = train_parts(&examples?, &examples::tagged_by(&tagger, &dev, lifting));
        (Ok(tagger), builder)
    };

    let mut builder = builder?;
    builder.add(tagger::SECTION, Packed::new(&tagger?)?);
    builder.add(lexicon::SECTION, Packed::new(&lexicon)?);
    let mut info = describe(&sentences, options, lifting);
    // Ensembles weigh their voters by these scores, so they are scored last.
    let (singles, ensembles) = super::DECODERS.iter().partition(|decoder| decoder.bases.is_empty());
    for decoders in [singles, ensembles] {
        let model = builder.finish(&options.treebank, info.clone())?;
        info.dev.extend(dev_scores::of(&model, decoders, &dev, options.tags)?);
    }
    Ok(builder.finish(&options.treebank, info)?)
}

fn learnable<'a>(sentences: &[Sentence<'a>]) -> Vec<Sentence<'a>> {
    sentences.iter().copied().filter(|&sentence| is_learnable(sentence)).collect()
}

fn train_parts(training: &Training<'_>) -> Result<ModelBuilder, TrainError> {
    let Training { options, lifting, .. } = training;
    let applies = |sharing: Sharing| match sharing {
        Sharing::WhenCompact => options.compact,
        Sharing::UnlessLifted => lifting.is_none(),
    };
    let source =
        |part: &Part| part.stand_in.filter(|&(_, sharing)| applies(sharing)).map_or(*part, |(other, _)| *other);
    let of_decoders = options.decoders.iter().flat_map(|decoder| decoder.all_parts());
    let wanted: Vec<Part> = of_decoders.chain([labeller::PART]).chain(lifting.map(|_| lifting::PART)).collect();
    let mut jobs: Vec<Part> = wanted.iter().map(source).collect();
    jobs.sort_by_key(|part| (std::cmp::Reverse(part.effort), part.name));
    jobs.dedup_by_key(|part| part.name);
    let trained = jobs.into_iter().par_bridge().map(|part| Ok((part.name, (part.train)(training, part.name)?)));
    let mut builder = ModelBuilder::default();
    trained.collect::<Result<Vec<_>, TrainError>>()?.into_iter().for_each(|(name, section)| builder.add(name, section));
    wanted.iter().for_each(|part| builder.share(part.name, source(part).name));
    Ok(builder)
}

fn describe(sentences: &[Sentence<'_>], options: &TrainOptions, lifting: Option<Encoding>) -> Info {
    Info {
        trained_by: concat!("arcscope ", env!("CARGO_PKG_VERSION")).to_owned(),
        treebank: options.treebank.clone(),
        credit: options.credit.clone(),
        sentences: sentences.len(),
        words: sentences.iter().map(|sentence| sentence.len()).sum(),
        settings: options.settings(lifting),
        dev: Default::default(),
    }
}

/// The distinct items, the most frequent first, and in their own order among equals.
pub(super) fn by_frequency<T: Hash + Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut counts: HashMap<T, usize> = HashMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let mut counted: Vec<(T, usize)> = counts.into_iter().collect();
    counted.sort_unstable_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    counted.into_iter().map(|(item, _)| item).collect()
}
