//! Treebanks, statistical parsers and their scores: the library under the `arcscope` terminal explorer.
//!
//! | To | Start at |
//! |---|---|
//! | Read a treebank | [`formats::Treebank`], [`syntax::Sentence`] |
//! | Parse | [`model::Model`], [`parsers::Parser`], [`parsers::DECODERS`] |
//! | Train | [`parsers::training::train`] |
//! | Score | [`eval::Comparison`], or [`eval::Alignment`] if the tokens differ |
//! | Search | [`query::Query`] |
//! | Add a decoder | [`parsers::Algorithm`], and `examples/own_decoder.rs` |
//!
//! Words count from 1, and 0 is the root.
//!
//! # Parsing text
//!
//! ```
//! use arcscope::formats::Contents;
//! use arcscope::model::Model;
//! use arcscope::parsers::segmenter::read_sentences;
//! use arcscope::parsers::transition::ARC_EAGER;
//! use arcscope::parsers::{Parser, Request, TagSource, Workspace};
//!
//! let model = Model::bundled()?;
//! let text = read_sentences(Contents::typed("She reads books.", None), &model)?;
//! let parser = Parser::load(&model, &ARC_EAGER)?;
//! let mut workspace = Workspace::default();
//! for sentence in text.corpus.sentences() {
//!     let parse = parser.parse(&Request::new(sentence, TagSource::Predicted), &mut workspace)?;
//!     let tree = parse.analysis.dependencies().ok_or("not a dependency tree")?;
//!     assert_eq!((tree.head(1), tree.label(1)), (Some(2), "nsubj"));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Scoring and searching
//!
//! ```
//! use arcscope::eval::{Comparison, Convention};
//! use arcscope::formats::Treebank;
//! use arcscope::query::{Query, Search};
//! use arcscope::syntax::Tree;
//!
//! let conllu = "1\tOwls\towl\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\thoot\thoot\tVERB\t_\t_\t0\troot\t_\t_\n\n";
//! let gold = Treebank::from_text("owls", conllu).whole()?;
//! let sentence = gold.corpus.sentences().next().ok_or("no sentence")?;
//!
//! let mut guess = Tree::from_heads(&[2, 0]);
//! guess.set_label(1, "obj");
//! guess.set_label(2, "root");
//! let counts = Comparison::of_tree(sentence, &guess, None, Convention::default()).counts;
//! assert_eq!((counts.uas(), counts.las()), (100.0, 50.0));
//!
//! let search = Search::new(Query::parse("pattern { V -[nsubj]-> S }")?, &gold.corpus, 0)?;
//! assert_eq!(search.all(&gold.corpus, &[], None)?.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod check;
pub mod eval;
pub mod formats;
pub mod learn;
pub mod model;
mod neural;
pub mod parsers;
pub mod query;
pub mod syntax;
mod vector;

// These modules make up the program. They are public only for its binary and tests, and change freely.
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod draw;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod explore;
#[doc(hidden)]
pub mod fetch;
#[doc(hidden)]
pub mod figures;
mod grade;
mod languages;
#[doc(hidden)]
pub mod outside;
mod report;
#[doc(hidden)]
pub mod tui;
