//! Sentences and their trees. Nothing here reads or writes files.
//!
//! Words count from 1 everywhere, as in CoNLL-U, and position [`ROOT`] is above the sentence.
//!
//! The two kinds of tree, [`Tree`] and [`PhraseTree`], know nothing of corpora. A [`Corpus`] stores
//! both kinds, and [`conversion`] and [`pp`] work on its sentences.

pub(crate) mod attributes;
#[doc(hidden)]
pub mod bidi;
pub mod conversion;
mod corpus;
pub mod edit;
mod normalization;
pub mod phrase;
pub mod pp;
mod printable;
pub mod projectivity;
pub(crate) mod script;
mod symbols;
mod tag;
mod tree;

pub(crate) use self::corpus::{CHECKED_KEY, CHECKED_VALUE, EnhancedEdge, PHRASE_TREE_KEY, has_space_after};
pub use self::corpus::{Column, Corpus, EnhancedNode, FoundSentence, NonWordLine, Row, Sentence, Token};
pub use self::normalization::composed;
pub use self::phrase::PhraseTree;
pub(crate) use self::printable::{printable, printable_lines};
pub use self::symbols::{Symbol, Symbols};
pub use self::tag::Tag;
pub(crate) use self::tag::{UNIVERSAL_TAGS, is_universal_tag};
pub use self::tree::{Children, Tree};
pub(crate) use self::tree::{is_single_rooted_tree, universal_relation};

/// The position that heads a sentence's root word.
pub const ROOT: usize = 0;

/// The text of a column that holds nothing.
pub const BLANK: &str = "_";

/// The structure that a decoder finds in a sentence.
#[derive(Clone, Debug, PartialEq)]
pub enum Analysis {
    /// A head and a label for each word.
    Dependency(Tree),
    /// Nested labelled spans.
    Phrase(PhraseTree),
}

impl Analysis {
    /// The dependency tree, if this is one.
    pub fn dependencies(&self) -> Option<&Tree> {
        match self {
            Self::Dependency(tree) => Some(tree),
            Self::Phrase(_) => None,
        }
    }

    /// The phrase tree, if this is one.
    pub fn phrases(&self) -> Option<&PhraseTree> {
        match self {
            Self::Phrase(tree) => Some(tree),
            Self::Dependency(_) => None,
        }
    }
}

/// The two kinds of syntactic tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum TreeKind {
    /// Each word depends on a head.
    Dependency,
    /// Words group into phrases.
    Phrase,
}

impl TreeKind {
    /// The kind's name in messages: `dependency` or `phrase`.
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}
