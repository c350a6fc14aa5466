//! What is being compared.

use std::sync::Arc;

use super::Files;
use super::files::file_name;
use crate::eval::Convention;
use crate::learn::Tally;
use crate::model::{Model, ModelError};
use crate::parsers::{Coverage, Decoder, Familiarity, TagSource, decoder_named, default_decoder};
use crate::syntax::Sentence;

/// Where a tree comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// The corpus itself.
    Gold,
    /// The prediction file with this index.
    File(usize),
    /// The model, under the decoder of this name.
    Decoder(&'static str),
}

/// Files, a model, and the two trees to show. Clones are cheap.
#[derive(Clone)]
pub struct Setup {
    /// The corpus and its prediction files.
    pub files: Files,
    /// The tree on the left.
    pub left: Source,
    /// The tree on the right, if there are two.
    pub right: Option<Source>,
    /// The tags that decoders get.
    pub tags: TagSource,
    /// The rules by which both trees are judged against gold.
    pub convention: Convention,
    model: Arc<Model>,
    familiarity: Familiarity,
    coverage: Coverage,
}

impl Source {
    /// The registry's entry, if this is a decoder.
    pub fn decoder(self) -> Option<&'static Decoder> {
        if let Self::Decoder(name) = self { decoder_named(name) } else { None }
    }
}

impl Setup {
    /// Gold beside the first prediction file, or else beside the model if that suits the corpus.
    /// Tags are the corpus's own if it has any and the model knows them.
    pub fn new(files: Files, model: Arc<Model>) -> Result<Self, ModelError> {
        let familiarity = Familiarity::of(&model)?;
        let coverage = familiarity.coverage(&files.gold.corpus);
        let are_tags_usable =
            coverage.tags.total > 0 && Coverage { words: Tally::default(), ..coverage }.objection().is_none();
        let tags = if are_tags_usable { TagSource::Given } else { TagSource::Predicted };
        let mut setup = Self {
            files,
            left: Source::Gold,
            right: None,
            tags,
            convention: Convention::Ud,
            model,
            familiarity,
            coverage,
        };
        if !setup.files.systems.is_empty() {
            setup.right = Some(Source::File(0));
        } else if setup.misfit().is_none() {
            setup.right = default_decoder(&setup.model).map(|decoder| Source::Decoder(decoder.name));
        }
        Ok(setup)
    }

    /// The model behind the decoders.
    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// The model's name, without its folder.
    pub fn model_name(&self) -> &str {
        file_name(self.model.name())
    }

    /// Why the model does not suit the corpus, if it does not.
    pub fn misfit(&self) -> Option<String> {
        let tags = if self.tags == TagSource::Given { self.coverage.tags } else { Tally::default() };
        Coverage { tags, ..self.coverage }.objection().map(|objection| format!("{} {objection}", self.model_name()))
    }

    /// Whether a decoder is shown on a sentence that its model was trained on.
    pub fn flatters(&self, sentence: Sentence<'_>) -> bool {
        self.decoder().is_some() && self.familiarity.was_trained_on(sentence)
    }

    /// The one or two sources, from the left.
    pub fn sources(&self) -> impl DoubleEndedIterator<Item = Source> + use<> {
        std::iter::once(self.left).chain(self.right)
    }

    /// The rightmost decoder among the sources.
    pub fn decoder(&self) -> Option<&'static Decoder> {
        self.sources().rev().find_map(Source::decoder)
    }

    /// The tags that a decoder gets for one sentence, which may have none to give.
    pub fn tags_for(&self, sentence: Sentence<'_>) -> TagSource {
        if sentence.is_tagged() { self.tags } else { TagSource::Predicted }
    }

    /// What a source is called.
    pub fn title(&self, source: Source) -> &str {
        match source {
            Source::Gold => "gold",
            Source::File(index) => self.files.system_name(index),
            Source::Decoder(name) => name,
        }
    }
}
