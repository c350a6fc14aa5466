//! The trait that all systems share.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{Overrides, ParserCache, SystemOutput};
use crate::eval::SchemeDifference;
use crate::model::Model;
use crate::outside::MissingTags;
use crate::parsers::{Settings, TagSource};
use crate::syntax::{Sentence, TreeKind};

/// The words in a batch for a system that takes one sentence after another. Some such systems are slow.
pub(super) const SMALL_BATCH_WORDS: usize = 100;

/// A system's output for one sentence, or a message that says why there is none.
pub(crate) type SystemResult = Result<SystemOutput, String>;

/// Something that gives the sentences of the open document their trees.
pub(crate) trait System: Send + Sync {
    /// The name under which the system's trees are shown.
    fn name(&self) -> &str;

    /// Whether the system gives this kind of tree. A file can have both kinds.
    fn gives(&self, kind: TreeKind) -> bool;

    /// Whether the system gives phrase trees.
    fn gives_phrases(&self) -> bool {
        self.gives(TreeKind::Phrase)
    }

    /// Whether the system gives phrase trees and no dependency trees.
    fn gives_only_phrases(&self) -> bool {
        self.gives(TreeKind::Phrase) && !self.gives(TreeKind::Dependency)
    }

    /// Returns one result for each sentence of the batch, in order.
    ///
    /// A slow system should check `options.cancel`, and give errors once that is set.
    fn parse(&self, batch: &[Sentence<'_>], options: &ParseOptions<'_>, parsers: &mut ParserCache)
    -> Vec<SystemResult>;

    /// How many words a batch should have in a pass over the corpus.
    fn batch_words(&self) -> usize {
        SMALL_BATCH_WORDS
    }

    /// The evidence that the system follows another annotation scheme than gold, if its trees have shown any.
    fn scheme_difference(&self) -> Option<&SchemeDifference> {
        None
    }

    /// Why the system went without the corpus's tags, if that may surprise the user.
    fn missing_tags(&self) -> Option<MissingTags> {
        None
    }

    /// Whether the system has changed on disk since it gave its trees.
    fn is_out_of_date(&self) -> bool {
        false
    }

    /// Whether the trees are already in memory, so that [`System::parse`] is fast enough for the thread that reads keys.
    fn is_precomputed(&self) -> bool {
        false
    }

    /// Fails, with the reason, if the system must not be run or scored on the sentence at `index`.
    fn check_sentence(&self, _index: usize) -> Result<(), String> {
        Ok(())
    }

    /// The model that parses the sentence at `index`, if the system has one.
    fn model(&self, _index: usize) -> Option<&Arc<Model>> {
        None
    }

    /// Whether the system can give the probability that each head is right.
    fn gives_confidence(&self) -> bool {
        false
    }

    /// The tags that the system really gets for a sentence when the user asks for `wanted`.
    fn tags_used(&self, sentence: Sentence<'_>, wanted: TagSource) -> TagSource {
        if sentence.is_tagged() { wanted } else { TagSource::Predicted }
    }
}

/// How a batch is to be parsed. A system ignores the options that do not apply to it.
#[derive(Clone, Copy)]
pub(crate) struct ParseOptions<'a> {
    /// The tags that the user asked for.
    pub(crate) tags: TagSource,
    /// The decoder's settings, such as the width of its beam.
    pub(crate) settings: &'a Settings,
    /// The heads and tags that every tree must keep.
    pub(crate) overrides: &'a Overrides,
    /// The number of best trees to find.
    pub(crate) k: usize,
    /// Whether to compute the probability of each head too, which is slower.
    pub(crate) with_confidence: bool,
    /// A flag that is set when the results are no longer wanted.
    pub(crate) cancel: Option<&'a AtomicBool>,
}
