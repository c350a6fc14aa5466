//! CoNLL-U and CoNLL-X: a word a line, and a blank line after each sentence.
//!
//! The formats share their first eight columns, so one reader serves both. A clean file is
//! written back byte for byte.

mod block;
mod line;
mod reader;
mod writer;

pub use reader::Reader;
pub use writer::{Annotation, write_corpus, write_parsed, write_sentence};
