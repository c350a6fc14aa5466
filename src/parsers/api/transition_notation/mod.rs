//! Reads transitions as books, slides and students write them.
//!
//! A name may be in any letter case, and may be shortened: `LEFTARC`, `Left-arc`, `LEFT ARC`, `LA` and `l` are all the
//! same. A label follows the name, as in `LA(nsubj)`, `LA-nsubj`, `LA_nsubj` or `LA:nsubj`. Every other sign separates
//! two transitions. Step numbers, comments after `#` and a closing `Done` are skipped. So is the arc after a
//! transition that is alone on its line, as in `LA hunt → Owls`.

mod tokens;

use std::fmt;

use self::tokens::{is_arc, split_label, split_name, split_word};
use super::Transition;
use crate::syntax::printable;

/// An error quotes at most this many characters of a word.
const LONGEST_QUOTATION: usize = 30;

/// A transition, with the label for the arc that it builds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LabelledTransition {
    /// The transition.
    pub(crate) transition: Transition,
    /// The label, if one is given.
    pub(crate) label: Option<String>,
}

impl From<Transition> for LabelledTransition {
    fn from(transition: Transition) -> Self {
        Self { transition, label: None }
    }
}

/// Writes the form `LEFT-ARC(nsubj)`.
impl fmt::Display for LabelledTransition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.transition.name().to_uppercase();
        match &self.label {
            Some(label) => write!(formatter, "{name}({label})"),
            None => write!(formatter, "{name}"),
        }
    }
}

/// Why a text is not a sequence of transitions.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("transition {number}: {cause}")]
pub(crate) struct NotationError {
    /// The line of the text, counting from 1.
    pub(crate) line: usize,
    /// The number of the transition that cannot be read, counting from 1.
    pub(crate) number: usize,
    /// What is wrong, safe to print.
    pub(crate) cause: String,
    /// The transitions before it.
    pub(crate) read: Vec<LabelledTransition>,
}

/// Reads a sequence of transitions. A text without any is an empty sequence.
pub(crate) fn read_transitions(text: &str) -> Result<Vec<LabelledTransition>, NotationError> {
    let mut reader = Reader::default();
    for (index, line) in text.lines().enumerate() {
        if let Err(cause) = reader.read_line(line) {
            let read = reader.transitions;
            return Err(NotationError { line: index + 1, number: read.len() + 1, cause, read });
        }
    }
    Ok(reader.transitions)
}

#[derive(Default)]
struct Reader {
    transitions: Vec<LabelledTransition>,
    /// Whether the closing `Done` has been read.
    is_done: bool,
}

impl Reader {
    fn read_line(&mut self, line: &str) -> Result<(), String> {
        let mut rest = line.split('#').next().unwrap_or_default();
        let count_before = self.transitions.len();
        while let Some(start) = rest.find(char::is_alphabetic) {
            rest = &rest[start..];
            let Some((transition, after_name)) = split_name(rest) else {
                let (word, after_word) = split_word(rest);
                self.skip_word(word, after_word)?;
                rest = after_word;
                continue;
            };
            if self.is_done {
                return Err(format!("{} comes after Done", transition.name()));
            }
            let is_first_on_line = self.transitions.len() == count_before;
            let (label, after_label) = split_label(transition, after_name, is_first_on_line);
            self.transitions.push(LabelledTransition { transition, label: label.map(str::to_owned) });
            if is_first_on_line && transition.builds_arc() && is_arc(after_label) {
                break;
            }
            rest = after_label;
        }
        Ok(())
    }

    /// Skips `Done`, or the word before a step number. Any other word that is not a transition is an error.
    fn skip_word(&mut self, word: &str, after_word: &str) -> Result<(), String> {
        match word.to_lowercase().as_str() {
            "done" => self.is_done = true,
            "step" if after_word.trim_start().starts_with(|character: char| character.is_ascii_digit()) => {}
            "root" => return Err("there is no Root transition; the root word gets a Right-arc from ROOT".to_owned()),
            _ => {
                let quotation: String = word.chars().take(LONGEST_QUOTATION).collect();
                let names = Transition::ALL.map(Transition::name).join(", ").to_lowercase();
                return Err(format!("“{}” is not a transition; the transitions are {names}", printable(&quotation)));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
