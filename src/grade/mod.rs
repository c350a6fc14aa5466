//! Marks homework: students' transitions, trees and grammars, against a teacher's key.
//!
//! | Module | Job |
//! |---|---|
//! | `roster` | Finds the submissions, and names their students |
//! | `key`, `submission` | Read the files, and recognise what they hold |
//! | `transitions`, `trees`, `grammars` | Mark one kind of submission |
//! | `marks` | The result |
//!
//! Whatever is wrong with a submission ends up in its [`Marks`], so it never stops the others.

mod arcs;
mod grammar_text;
mod grammars;
mod key;
mod marks;
mod roster;
mod submission;
mod text;
mod transitions;
mod trees;

use encoding_rs::Encoding;

pub(crate) use self::key::Key;
pub(crate) use self::marks::{AnswerKind, Marks, Outcome, SentenceMark};
pub(crate) use self::roster::{Student, students};
use self::submission::Submission;
pub(crate) use self::transitions::unbuildable_sentences;
use crate::parsers::Decoder;
use crate::syntax::TreeKind;

/// What the teacher asked the students for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Assignment<'a> {
    /// The right answers.
    pub(crate) key: &'a Key,
    /// The transition system that sequences of transitions are in.
    pub(crate) decoder: &'static Decoder,
    /// Whether a word needs the right label as well as the right head.
    pub(crate) needs_labels: bool,
    /// The encoding of the submissions, if it is not UTF-8.
    pub(crate) encoding: Option<&'static Encoding>,
}

impl Assignment<'_> {
    /// Reads and marks one student's submission.
    pub(crate) fn mark(self, student: &Student) -> Marks {
        let submission = match Submission::read(student, self.key, self.encoding) {
            Ok(submission) => submission,
            Err(reason) => return Marks::refused(None, &reason),
        };
        match (self.key, &submission) {
            (Key::Trees(key), Submission::Transitions(text)) if key.has(TreeKind::Dependency) => {
                transitions::mark(key, text, self.decoder, self.needs_labels)
            }
            (Key::Trees(key), Submission::Trees(kind, treebank)) if key.has(*kind) => {
                trees::mark(key, treebank, *kind, self.needs_labels)
            }
            (Key::Sentences(key), Submission::Grammar(grammar)) => grammars::mark(key, grammar),
            _ => {
                let kind = submission.kind();
                let reason = format!("it holds {}, but the key has {}", kind.description(), self.key.description());
                Marks::refused(Some(kind), &reason)
            }
        }
    }
}
