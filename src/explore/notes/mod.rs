//! Bookmarks, tags and remarks on sentences and words.
//!
//! [`Notes`] holds those of one corpus, and a [`NoteStore`] is their file. A note outlives the program and changes to the
//! corpus, so it is stored with an [`Anchor`], from which an [`AnchorIndex`] works out where the note belongs now.

mod anchor;
mod anchor_index;
mod collection;
mod content;
mod dismissals;
mod similarity;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod word_alignment;
mod word_index;

pub(crate) use self::anchor::{Anchor, NoteLocation, Place};
pub(super) use self::anchor_index::{AnchorIndex, follow};
pub(crate) use self::collection::{Draft, Note, Notes};
pub(crate) use self::content::Content;
pub(crate) use self::store::{NoteStore, move_notes_out_of_cache};
