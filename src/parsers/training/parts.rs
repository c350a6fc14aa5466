//! Trains the tagger and the parts that the chosen decoders need.

use std::cmp::Reverse;
use std::sync::Arc;

use rayon::prelude::*;

use super::jackknife::jackknife;
use crate::learn::TrainingCallback;
use crate::model::{Model, ModelBuilder, Packed};
use crate::parsers::api::training::{Example, Lifting, TrainError, TrainOptions, TrainPart, Training};
use crate::parsers::api::{Part, Sharing, TagSource};
use crate::parsers::dependency::lifting::{self, EncodingScheme, lift};
use crate::parsers::dependency::{labeller, roots};
use crate::parsers::frontend::examples::{ExampleBuilder, phrase_examples};
use crate::parsers::lexicon::{self, Lexicon};
use crate::parsers::tagger::{self, Tagger};
use crate::syntax::{Sentence, TreeKind};

/// The training of everything in a model except its segmenter.
pub(super) struct ParserTraining<'a> {
    /// The model that is being extended, if there is one.
    pub(crate) base: Option<&'a Model>,
    pub(crate) sentences: &'a [Sentence<'a>],
    pub(crate) dev: &'a [Sentence<'a>],
    /// The user's choices, with [`Lifting::Auto`] already resolved.
    pub(crate) options: &'a TrainOptions,
    pub(crate) callback: TrainingCallback<'a>,
}

impl ParserTraining<'_> {
    /// Adds the decoders' parts to `builder`, and also the tagger and the lexicon unless it has them.
    pub(crate) fn add_to(&self, builder: &mut ModelBuilder) -> Result<(), TrainError> {
        let lexicon = Lexicon::of(self.sentences);
        let tagger = match self.options.tree_kind() {
            TreeKind::Dependency => self.add_dependency_parts(builder, &lexicon)?,
            TreeKind::Phrase => self.add_phrase_parts(builder, &lexicon)?,
        };
        if !builder.has(tagger::SECTION) {
            builder.add(tagger::SECTION, Packed::new(&*tagger)?);
            builder.add(lexicon::SECTION, Packed::new(&lexicon)?);
        } else if self.options.tree_kind() == TreeKind::Phrase {
            // Phrase decoders may come from another treebank, which then has its own lexicon.
            let earlier = builder.names().filter(|name| name.starts_with(lexicon::SECTION)).count();
            builder.add(&lexicon::numbered_section(earlier + 1), Packed::new(&lexicon)?);
        }
        Ok(())
    }

    /// Adds the parts of dependency decoders, and returns the model's tagger.
    fn add_dependency_parts(&self, builder: &mut ModelBuilder, lexicon: &Lexicon) -> Result<Arc<Tagger>, TrainError> {
        let encoding = EncodingScheme::of(self.options.lifting).unwrap_or(EncodingScheme::Head);
        let make_examples =
            |sentences: &[Sentence<'_>], tagger: Option<&Tagger>| dependency_examples(sentences, tagger, encoding);
        let train_parts = |examples: &[Example], dev: &[Example]| {
            let training = Training::new(examples, dev, self.options, self.callback);
            self.add_parts(builder, |part| match part.train {
                TrainPart::Dependency(train) => train(&training, part.name),
                TrainPart::Phrase(_) => Err(TrainError::MixedTreeKinds),
            })
        };
        self.train_with_tagger(lexicon, self.options.tags, make_examples, train_parts)
    }

    /// Adds the parts of phrase decoders, and returns the model's tagger.
    fn add_phrase_parts(&self, builder: &mut ModelBuilder, lexicon: &Lexicon) -> Result<Arc<Tagger>, TrainError> {
        let all_are_generative = self.needed_parts().iter().all(|part| part.is_generative);
        let tags = if all_are_generative { TagSource::Given } else { self.options.tags };
        self.train_with_tagger(lexicon, tags, phrase_examples, |examples, dev| {
            let training = Training::new(examples, dev, self.options, self.callback);
            self.add_parts(builder, |part| match part.train {
                TrainPart::Phrase(train) => train(&training, part.name),
                TrainPart::Dependency(_) => Err(TrainError::MixedTreeKinds),
            })
        })
    }

    /// Makes training and development examples with `tags`, and passes them to `train_parts`.
    /// The model's tagger is trained in parallel, and returned.
    fn train_with_tagger<E: Send>(
        &self,
        lexicon: &Lexicon,
        tags: TagSource,
        make_examples: impl Fn(&[Sentence<'_>], Option<&Tagger>) -> Vec<E> + Sync,
        train_parts: impl FnOnce(&[E], &[E]) -> Result<(), TrainError> + Send,
    ) -> Result<Arc<Tagger>, TrainError> {
        match tags {
            TagSource::Given => {
                let (trained, tagger) = rayon::join(
                    || train_parts(&make_examples(self.sentences, None), &make_examples(self.dev, None)),
                    || self.main_tagger(lexicon),
                );
                trained?;
                tagger
            }
            TagSource::Predicted => {
                let train_tagger = |job: &str, others: &[Sentence<'_>]| self.train_tagger(job, others, &[], lexicon);
                let (tagger, examples) = rayon::join(
                    || self.main_tagger(lexicon),
                    || jackknife(self.sentences, train_tagger, &make_examples),
                );
                let tagger = tagger?;
                train_parts(&examples?, &make_examples(self.dev, Some(&tagger)))?;
                Ok(tagger)
            }
        }
    }

    /// The tagger of the model that is being extended, or else a new one.
    fn main_tagger(&self, lexicon: &Lexicon) -> Result<Arc<Tagger>, TrainError> {
        match self.base {
            Some(base) if base.has(tagger::SECTION) => Ok(base.section(tagger::SECTION)?),
            _ => Ok(Arc::new(self.train_tagger(tagger::SECTION, self.sentences, self.dev, lexicon)?)),
        }
    }

    fn train_tagger(
        &self,
        job: &str,
        sentences: &[Sentence<'_>],
        dev: &[Sentence<'_>],
        lexicon: &Lexicon,
    ) -> Result<Tagger, TrainError> {
        let trainer = self.options.trainer(job, self.options.schedules().tagger, sentences.len(), self.callback);
        tagger::train(sentences, dev, &lexicon.tags, &self.options.features, trainer)
    }

    /// Trains, in parallel, each needed part that `builder` lacks.
    fn add_parts(
        &self,
        builder: &mut ModelBuilder,
        train: impl Fn(&Part) -> Result<Packed, TrainError> + Sync,
    ) -> Result<(), TrainError> {
        let mut missing = self.needed_parts();
        missing.retain(|part| !builder.has(part.name));

        let mut jobs: Vec<Part> = missing.iter().map(|part| self.source_of(part)).collect();
        jobs.retain(|part| !builder.has(part.name));
        jobs.sort_by_key(|part| (Reverse(part.effort), part.name));
        jobs.dedup_by_key(|part| part.name);

        let sections: Result<Vec<(&str, Packed)>, TrainError> =
            jobs.into_iter().par_bridge().map(|part| Ok((part.name, train(&part)?))).collect();
        for (name, section) in sections? {
            builder.add(name, section);
        }
        for part in &missing {
            builder.share(part.name, self.source_of(part).name);
        }
        Ok(())
    }

    /// The decoders' parts, with the labeller and the lifter where they are needed.
    fn needed_parts(&self) -> Vec<Part> {
        let mut parts: Vec<Part> = self.options.decoders.iter().flat_map(|decoder| decoder.all_parts()).collect();
        if self.options.tree_kind() == TreeKind::Dependency {
            parts.push(labeller::PART);
        }
        if self.options.lifting != Lifting::None {
            parts.push(lifting::PART);
        }
        parts
    }

    /// The part whose weights `part` uses: another part's if the options allow sharing, or else its own.
    fn source_of(&self, part: &Part) -> Part {
        match part.stand_in {
            Some((other, Sharing::WhenCompact)) if self.options.compact => *other,
            Some((other, Sharing::UnlessLifted)) if self.options.lifting == Lifting::None => *other,
            _ => *part,
        }
    }
}

/// An example for each sentence. The tags are the tagger's or, without one, the file's.
fn dependency_examples(sentences: &[Sentence<'_>], tagger: Option<&Tagger>, encoding: EncodingScheme) -> Vec<Example> {
    let mut builder = ExampleBuilder::default();
    let mut examples = Vec::with_capacity(sentences.len());
    for &sentence in sentences {
        let gold = roots::join(&sentence.tree());
        examples.push(Example { words: builder.words(sentence, tagger), lifted: lift(&gold, encoding), gold });
    }
    examples
}
