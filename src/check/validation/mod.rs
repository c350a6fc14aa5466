//! Validates CoNLL-U against the guidelines of Universal Dependencies (UD).
//!
//! The rules have the names and the levels that UD's official validator gives them. They read the lines of a file
//! as they are, so they also see what a reader would repair or refuse.
//!
//! | File | Job |
//! |---|---|
//! | `node`, `raw_sentence` | Views of one line and of one sentence. They copy no text. |
//! | `rules/` | The rules that need only one sentence, with a file for each group. |
//! | `file_text` | Decodes the bytes of a file. |
//! | `blocks` | Cuts text into sentences, and runs those rules on each. Any thread can do this. |
//! | `treebank_rules/` | The rules that compare sentences. They run in file order, on a few facts about each. |
//! | `validator` | Joins the two, for files and for a corpus. |
//! | `language_data` | Reads the lists that levels 4 and 5 need. |

mod blocks;
#[cfg(test)]
mod edit_tests;
mod file_text;
mod language_data;
mod node;
mod problem;
mod raw_sentence;
mod rules;
mod treebank_rules;
mod validator;

pub use self::language_data::LanguageData;
pub use self::problem::{Problem, ProblemSeverity};
pub(crate) use self::rules::{UNIVERSAL_RELATIONS, is_among_problems};
pub use self::validator::{UNIVERSAL_LEVEL, Validator, sentence_problems};
