//! Reads a student's file, and recognises from its contents what kind of answer it holds.

use encoding_rs::Encoding;

use super::grammar_text::read_grammar;
use super::key::Key;
use super::marks::AnswerKind;
use super::roster::Student;
use super::text::{as_text, describe_fault, read_bytes};
use super::transitions::{has_table, looks_like_transitions};
use crate::formats::{Contents, Format, ReadError, ReadOptions, Treebank, display_name};
use crate::parsers::phrase::grammar::Grammar;
use crate::syntax::TreeKind;

/// A submission may always have this size.
const BASE_MEGABYTES: u64 = 1;

/// A submission may have one more megabyte for every so many words of the key.
const KEY_WORDS_PER_MEGABYTE: usize = 5000;

const UNRECOGNISED: &str = "it holds no transitions, trees or grammar";

/// What a student handed in.
pub(super) enum Submission {
    /// The text of some sequences of transitions.
    Transitions(String),
    /// Trees of one kind. A broken tree keeps its place.
    Trees(TreeKind, Box<Treebank>),
    Grammar(Box<Grammar>),
}

impl Submission {
    /// Reads a student's file, or says why it holds no answer. The key decides what is tried first.
    pub(super) fn read(student: &Student, key: &Key, encoding: Option<&'static Encoding>) -> Result<Self, String> {
        if let Some(refusal) = &student.refusal {
            return Err(refusal.clone());
        }
        let bytes = read_bytes(&student.path, encoding, max_megabytes(key)).map_err(|error| error.to_string())?;
        let text = as_text(&bytes);
        if text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with('#')) {
            return Err("it is empty".to_owned());
        }
        if text.starts_with("PK\x03\x04") || text.starts_with("%PDF-") || text.contains('\0') {
            return Err("it is not plain text, but a PDF, a Word file, an archive or other binary data".to_owned());
        }

        let name = display_name(&student.path);
        let grammar = || read_grammar(&name, &bytes).map(|grammar| Self::Grammar(Box::new(grammar)));
        let other_answer = || Self::trees_or_transitions(&name, &bytes, &text, key);
        // Any rows that start with a number can be read as weighted rules, so only an arrow suggests a grammar.
        let has_arrow = text.contains("->") || text.contains('→');
        match key {
            Key::Trees(_) if has_arrow => other_answer().or_else(|reason| grammar().map_err(|_| reason)),
            Key::Trees(_) => other_answer(),
            Key::Sentences(_) if has_arrow => grammar().or_else(|reason| other_answer().map_err(|_| reason)),
            Key::Sentences(_) => other_answer().or_else(|_| grammar()),
        }
    }

    pub(super) fn kind(&self) -> AnswerKind {
        match self {
            Self::Transitions(_) => AnswerKind::Transitions,
            Self::Trees(kind, _) => AnswerKind::Trees(*kind),
            Self::Grammar(_) => AnswerKind::Grammar,
        }
    }

    fn trees_or_transitions(name: &str, bytes: &[u8], text: &str, key: &Key) -> Result<Self, String> {
        let reason = match read_trees(name, bytes, None, key) {
            Ok(trees @ Self::Trees(TreeKind::Dependency, _)) => return Ok(trees),
            // A table's stacks in square brackets can be mistaken for phrase trees.
            _ if !key.has_only_phrases() && has_table(text) => return Ok(Self::Transitions(text.to_owned())),
            Ok(trees) => return Ok(trees),
            Err(reason) => reason,
        };
        // Brackets that could be prose are trees here, whatever their labels and the text around them.
        let may_have_brackets = text.contains(['(', '[']) && reason == UNRECOGNISED;
        let is_transitions = looks_like_transitions(text);
        if may_have_brackets && (!is_transitions || key.has_only_phrases()) {
            let trees = read_trees(name, bytes, Some(Format::Ptb), key);
            if trees.is_ok() || text.trim_start().starts_with(['(', '[']) {
                return trees;
            }
        }
        if is_transitions { Ok(Self::Transitions(text.to_owned())) } else { Err(reason) }
    }
}

fn max_megabytes(key: &Key) -> u64 {
    match key {
        Key::Trees(key) => BASE_MEGABYTES + (key.corpus.word_count() / KEY_WORDS_PER_MEGABYTE) as u64,
        Key::Sentences(_) => BASE_MEGABYTES,
    }
}

/// Reads a treebank, which must have at least one tree that is not broken.
fn read_trees(name: &str, bytes: &[u8], format: Option<Format>, key: &Key) -> Result<Submission, String> {
    let contents = Contents::new(name, bytes, ReadOptions { format, encoding: None });
    let Contents::Trees(chunks) = contents.map_err(|error| without_advice(&error))? else {
        return Err(UNRECOGNISED.to_owned());
    };
    let treebank = Treebank::from_chunks(chunks, &mut |_| true).map_err(|error| error.cause.to_string())?.into_system();
    let corpus = &treebank.corpus;
    let has_phrases = corpus.has_phrases() && corpus.word_count() > 0;
    let kind = if has_phrases && (key.has_only_phrases() || !corpus.has_heads()) {
        TreeKind::Phrase
    } else if corpus.has_heads() {
        TreeKind::Dependency
    } else {
        let fault = treebank.errors().next().map(|error| describe_fault(error.line, &error.cause));
        return Err(fault.unwrap_or_else(|| "it has no tree".to_owned()));
    };
    Ok(Submission::Trees(kind, Box::new(treebank)))
}

/// Why a reader refuses a file. Its advice is left out, because that is for the file's author.
fn without_advice(error: &ReadError) -> String {
    error.cause.to_string().split("; ").next().unwrap_or_default().to_owned()
}
