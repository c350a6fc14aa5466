//! Edits of a sentence.
//!
//! An [`EditableSentence`] owns everything that CoNLL-U says about one sentence. An [`Edit`] changes one thing,
//! and whatever depends on that thing follows: IDs, heads, DEPS, ranges, empty nodes, references in MISC and the
//! text. What cannot follow is an [`EditWarning`]. An edit that would break the sentence is an [`EditError`].
//!
//! Each kind of edit is a function that takes the sentence, and `apply.rs` lists them all.
//!
//! An edit sees one sentence. Whether a label or a `sent_id` suits the corpus is for the caller to check.
//! A `ChangeSet` puts edited sentences into a corpus, and a `Merge` puts them into a later version of it.

mod apply;
mod arcs;
mod boundaries;
mod change_set;
mod comments;
mod differences;
mod enhanced;
mod entities;
mod fields;
mod kinds;
mod lines;
mod merge;
mod messages;
mod multiword;
mod node;
#[cfg(test)]
pub(crate) mod random;
mod renumbering;
mod sentence;
mod sentence_index;
#[cfg(test)]
mod tests;
mod text;
mod words;

pub use self::boundaries::{join_sentences, split_sentence};
pub(crate) use self::change_set::{Change, ChangeSet};
pub(crate) use self::differences::{ValueChange, value_changes};
pub use self::kinds::Edit;
pub(crate) use self::merge::{Location, Locator, Merge};
pub use self::messages::{EditError, EditWarning};
pub use self::sentence::EditableSentence;
pub(crate) use self::sentence_index::SentenceIndex;
