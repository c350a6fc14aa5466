//! Finds out whether a parser went without tags that the user may have meant it to have.

use super::Definition;
use crate::parsers::TagSource;
use crate::syntax::{Corpus, Sentence};

/// Why a parser did not get the corpus's tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MissingTags {
    /// The user asked for the tags to be sent, but raw text has no place for them.
    ReadsText,
    /// The tags were not sent, and the parser seems to have no tagger of its own.
    NotSent,
}

impl MissingTags {
    /// What is worth saying about a parser that was run with these `tags` on `input`, and gave `output`.
    pub(crate) fn of(parser: &Definition, tags: TagSource, input: &Corpus, output: &Corpus) -> Option<Self> {
        let has_tags = |corpus: &Corpus| corpus.sentences().any(Sentence::is_tagged);
        if tags == TagSource::Given {
            return parser.reads_text.then_some(Self::ReadsText);
        }
        (!parser.reads_text && !has_tags(output) && has_tags(input)).then_some(Self::NotSent)
    }

    /// The message about the parser with this name.
    pub(crate) fn describe(self, name: &str) -> String {
        match self {
            Self::ReadsText => format!("{name} reads raw text, so it gets no tags"),
            Self::NotSent => format!("{name} got no tags and gave none"),
        }
    }
}
