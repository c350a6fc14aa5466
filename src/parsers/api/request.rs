//! The request that a parser takes, and the parse or error that it returns.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::{Constraints, Link};
use crate::model::ModelError;
use crate::syntax::{Analysis, Sentence, Tag, Tree};

/// Where a parser's parts of speech come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum TagSource {
    /// The tags and lemmas in the file, as far as the model knows their tag set
    Given,
    /// The model's tagger, which sees the word forms alone
    Predicted,
}

impl TagSource {
    /// The default source for a sentence: its own tags if it has any, and otherwise the tagger.
    pub fn default_for(sentence: Sentence<'_>) -> Self {
        if sentence.is_tagged() { Self::Given } else { Self::Predicted }
    }

    /// The source's name: `given` or `predicted`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Given => "given",
            Self::Predicted => "predicted",
        }
    }
}

/// A sentence to parse, with the user's options. Start from [`Request::new`].
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The sentence. A decoder never sees its HEAD, DEPREL or DEPS.
    pub sentence: Sentence<'a>,
    /// Where tags should come from. `Parser::tags_used` says where they really come from.
    pub tags: TagSource,
    /// Whether [`Parse::tags`] should have the tagger's tags also when it supplied only a missing UPOS column.
    pub report_supplied_upos: bool,
    /// How many analyses are wanted, from a decoder that can give more than one.
    pub k: usize,
    /// Words with the universal tag that they must have.
    pub fixed_tags: &'a [(usize, &'a str)],
    /// What else the user has fixed.
    pub constraints: Constraints<'a>,
    /// A flag that another thread sets to stop the run.
    pub cancel: Option<&'a AtomicBool>,
}

impl<'a> Request<'a> {
    /// Asks for the best analysis, with no constraints.
    pub fn new(sentence: Sentence<'a>, tags: TagSource) -> Self {
        Self {
            sentence,
            tags,
            report_supplied_upos: false,
            k: 1,
            fixed_tags: &[],
            constraints: Constraints::None,
            cancel: None,
        }
    }

    /// The same request under some constraints.
    pub fn with(self, constraints: impl Into<Constraints<'a>>) -> Self {
        Self { constraints: constraints.into(), ..self }
    }
}

/// A decoder's answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Parse {
    /// The best analysis.
    pub analysis: Analysis,
    /// The rest of the k-best list, in order, each with how far its score falls short of the best.
    pub next_best: Vec<(Analysis, f32)>,
    /// Each word's tag, from word 1, when the tags were predicted or some were fixed.
    pub tags: Option<Vec<Arc<Tag>>>,
    /// Each word's lemma, from word 1, if the model has a lemmatizer.
    /// A sentence gets none if it has its own, and given tags were asked for.
    pub lemmas: Option<Vec<CompactString>>,
    /// The probability that each word's head is right, from word 1. Only a parser `with_confidence` gives it.
    pub confidence: Option<Vec<f32>>,
}

impl From<Analysis> for Parse {
    fn from(analysis: Analysis) -> Self {
        Self { analysis, next_best: Vec::new(), tags: None, lemmas: None, confidence: None }
    }
}

impl From<Tree> for Parse {
    fn from(tree: Tree) -> Self {
        Analysis::Dependency(tree).into()
    }
}

/// Why a request got no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    /// The request's `cancel` flag was set.
    #[error("parsing was cancelled")]
    Cancelled,
    /// The sentence has no words.
    #[error("the sentence has no words")]
    Empty,
    /// The sentence is past the decoder's limit.
    #[error("the sentence has {words} words; {decoder} takes at most {limit}")]
    TooLong {
        /// The decoder's name.
        decoder: &'static str,
        /// The sentence's length.
        words: usize,
        /// The most words that the decoder takes.
        limit: usize,
    },
    /// The request asks for something that the decoder does not do.
    #[error("{decoder} does not take {feature}")]
    Unsupported {
        /// The decoder's name.
        decoder: &'static str,
        /// What was asked for.
        feature: &'static str,
    },
    /// The request's transitions, heads, tags or gold tree cannot be honoured.
    #[error("{0}")]
    Impossible(String),
}

impl From<ModelError> for ParseError {
    fn from(error: ModelError) -> Self {
        Self::Impossible(error.to_string())
    }
}

impl ParseError {
    /// The error for an arc that a request has as built, but that the decoder could not have built then.
    pub(crate) fn illegal_arc(Link { head, dependent }: Link) -> Self {
        Self::Impossible(format!("the arc from word {head} to word {dependent} cannot be built at this point"))
    }
}
