//! Runs other people's parsers as programs.
//!
//! Such a parser is a filter: sentences go to its standard input, and trees come from its standard output.
//! A program runs without a shell, and only because the user named it. Its output is checked against its input.
//!
//! | File | Job |
//! |---|---|
//! | `definition` | A parser's name, command and options, as the user gives them. |
//! | `adapters` | The built-in definitions, for well-known parsers. |
//! | `link_grammar/` | The adapter for Link Grammar, which turns links into dependencies. |
//! | `process` | One running program, which is ended with all that it has started. |
//! | `protocol` | What the program is given, and how its output is read and checked. |
//! | `filter` | Gives the program an input, and waits for its output. |
//! | `persistent` | Keeps the program running, and gives it one sentence at a time. |
//! | `parser` | Runs it for the explorer, and remembers answers and failures. |
//! | `missing_tags` | Says why a parser went without the corpus's tags. |

mod adapters;
mod definition;
mod filter;
pub(crate) mod link_grammar;
mod missing_tags;
mod parser;
mod persistent;
mod process;
mod protocol;

pub(crate) use self::adapters::{ADAPTER_USAGE, Adapter};
pub use self::definition::Definition;
pub(crate) use self::filter::{ParsedCorpus, parse_corpus};
pub(crate) use self::missing_tags::MissingTags;
pub(crate) use self::parser::OutsideParser;
pub(crate) use self::process::{end_all, end_all_on_signal};
pub(crate) use self::protocol::Answer;
