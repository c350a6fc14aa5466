//! Trains a model: a tagger, a labeller, and the parts that the chosen decoders need.
//!
//! Each part is one job on one thread with a generator of its own, so a seed gives the same file
//! however many cores share the jobs.

mod examples;
mod options;

use std::hash::Hash;
use std::io;

use hashbrown::HashMap;
use rayon::prelude::*;

pub use self::examples::{Example, learnable_tree};
pub use self::options::{Schedules, TrainOptions, preset};
use super::frontend::TAGS_SETTING;
use super::lexicon::{self, Lexicon};
use super::tagger::{self, Tagger};
use super::{Decoder, Parser, Part, Request, TagSource, Workspace, labeller};
use crate::learn::{Cancelled, Lesson, Observer, Schedule, Schema, Tally, TemplateError, Templates, Weights};
use crate::model::{DevScore, Info, Model, ModelBuilder, ModelError, Packed};
use crate::syntax::{Sentence, Tree, universal_relation};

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
    let train_parts =
        |examples: &[Example], dev: &[Example]| train_parts(&Training { examples, dev, options, observer });
    let (tagger, parts) = if options.tags == TagSource::Given {
        rayon::join(main_tagger, || {
            train_parts(&examples::with_given_tags(&sentences), &examples::with_given_tags(&dev))
        })
    } else {
        let (tagger, examples) = rayon::join(main_tagger, || examples::jackknifed(&sentences, train_tagger));
        let tagger = tagger?;
        let parts = train_parts(&examples?, &examples::tagged_by(&tagger, &dev));
        (Ok(tagger), parts)
    };

    let mut builder = ModelBuilder::default();
    parts?.into_iter().for_each(|(name, section)| builder.add(name, section));
    builder.add(tagger::SECTION, Packed::new(&tagger?)?);
    builder.add(lexicon::SECTION, Packed::new(&lexicon)?);
    let mut info = describe(&sentences, options);
    if !dev.is_empty() {
        let model = builder.finish(&options.treebank, info.clone())?;
        let decoders = super::DECODERS.par_iter().filter(|decoder| decoder.is_in(&model));
        let scores =
            decoders.map(|decoder| Ok((decoder.name.to_owned(), dev_score(&model, decoder, &dev, options.tags)?)));
        info.dev = scores.collect::<Result<_, ModelError>>()?;
    }
    Ok(builder.finish(&options.treebank, info)?)
}

fn learnable<'a>(sentences: &[Sentence<'a>]) -> Vec<Sentence<'a>> {
    sentences.iter().copied().filter(|&sentence| is_learnable(sentence)).collect()
}

fn train_parts(training: &Training<'_>) -> Result<Vec<(&'static str, Packed)>, TrainError> {
    let wanted = training.options.decoders.iter().flat_map(|decoder| decoder.all_parts());
    let mut parts: Vec<Part> = wanted.chain([labeller::PART]).collect();
    parts.sort_by_key(|part| (std::cmp::Reverse(part.effort), part.name));
    parts.dedup_by_key(|part| part.name);
    parts.into_iter().par_bridge().map(|part| Ok((part.name, (part.train)(training, part.name)?))).collect()
}

fn describe(sentences: &[Sentence<'_>], options: &TrainOptions) -> Info {
    let mut settings = options.settings();
    settings.insert(TAGS_SETTING.to_owned(), options.tags.name().to_owned());
    Info {
        trained_by: concat!("arcscope ", env!("CARGO_PKG_VERSION")).to_owned(),
        treebank: options.treebank.clone(),
        credit: options.credit.clone(),
        sentences: sentences.len(),
        words: sentences.iter().map(|sentence| sentence.len()).sum(),
        settings,
        dev: Default::default(),
    }
}

fn dev_score(
    model: &Model,
    decoder: &'static Decoder,
    dev: &[Sentence<'_>],
    tags: TagSource,
) -> Result<DevScore, ModelError> {
    let (parser, mut workspace) = (Parser::load(model, decoder)?, Workspace::default());
    let (mut heads, mut relations) = (Tally::default(), Tally::default());
    for &sentence in dev {
        let parse = parser.parse(&Request::new(sentence, tags), &mut workspace).ok();
        let unattached = Tree::unattached(sentence.len());
        let tree = parse.as_ref().and_then(|parse| parse.analysis.dependencies()).unwrap_or(&unattached);
        let same_head = |word: usize| tree.head(word) == sentence.head(word);
        let same_label = |word: usize| universal_relation(tree.label(word)) == universal_relation(sentence.label(word));
        heads += sentence.words().map(same_head).collect();
        relations += sentence.words().map(|word| same_head(word) && same_label(word)).collect();
    }
    Ok(DevScore { uas: heads.percent().unwrap_or_default(), las: relations.percent().unwrap_or_default() })
}

/// The distinct items, the most frequent first, and in their own order among equals.
pub(super) fn by_frequency<T: Hash + Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut counts: HashMap<T, usize> = HashMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let mut counted: Vec<(T, usize)> = counts.into_iter().collect();
    counted.sort_unstable_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    counted.into_iter().map(|(item, _)| item).collect()
}
