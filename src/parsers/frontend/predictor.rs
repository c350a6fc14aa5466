//! What predicts the tags that a sentence lacks: the linear tagger, or the network that has read the sentence.

use std::sync::Arc;

use crate::parsers::api::Encoding;
use crate::parsers::network::Network;
use crate::parsers::tagger::{Scratch, TagConstraint, Tagger};
use crate::syntax::{Sentence, Tag};

/// The source of predicted tags for one sentence.
pub(super) enum TagPredictor {
    Linear(Arc<Tagger>),
    /// The network, with its encoding of the sentence.
    Neural(Arc<Network>, Arc<Encoding>),
}

impl TagPredictor {
    /// Tags the sentence.
    ///
    /// `constraints` is empty, or has one entry for each word. A constraint that no tag satisfies is ignored.
    pub(super) fn tag(
        &self,
        sentence: Sentence<'_>,
        constraints: &[TagConstraint<'_>],
        scratch: &mut Scratch,
    ) -> Vec<&Arc<Tag>> {
        match self {
            Self::Linear(tagger) => tagger.tag(sentence, constraints, scratch),
            Self::Neural(network, encoding) => {
                let tag_word = |word: usize| {
                    let constraint = constraints.get(word - 1).copied().unwrap_or_default();
                    let best = network.best_tag(encoding, word, |tag| constraint.allows(tag));
                    best.or_else(|| network.best_tag(encoding, word, |_| true)).unwrap_or(&network.tags()[0])
                };
                sentence.words().map(tag_word).collect()
            }
        }
    }
}
