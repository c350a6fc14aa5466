//! Reads the lines of a file of transitions, each with the sentence that it names.

use crate::grade::key::TreeKey;
use crate::grade::text::is_number;
use crate::parsers::{LabelledTransition, read_transitions};

/// How many lines are looked at to recognise a file.
const SAMPLE_LINES: usize = 200;

/// A line with so many transitions and no other word is not prose.
const SHORTEST_SEQUENCE: usize = 4;

/// How a line names its sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    /// The id or the text of the key's sentence with this index.
    Sentence(usize),
    /// A number, which may be that of a sentence or of a step.
    Number(usize),
    /// An id that the key does not have.
    Unknown,
}

/// The transitions of one line, or of several that belong together.
#[derive(Clone, Debug)]
pub(super) struct Sequence {
    /// The first line, counting from 1.
    pub(super) line: usize,
    /// How many blank lines come just before it.
    pub(super) blank_lines_before: usize,
    pub(super) name: Option<Name>,
    /// The transitions, as far as they can be read.
    pub(super) transitions: Vec<LabelledTransition>,
    /// Why the next transition cannot be read.
    pub(super) error: Option<String>,
}

impl Sequence {
    /// Whether a line is probably a heading or a remark. Its first word may happen to read as a transition.
    pub(super) fn is_prose(&self) -> bool {
        self.error.is_some() && self.transitions.len() < 2
    }
}

/// Whether a text has a whole sequence on one line, or at least a third of its lines are transitions. The others may
/// be headings and sentences.
pub(in crate::grade) fn looks_like_transitions(text: &str) -> bool {
    let is_transitions = |text: &str| match read_transitions(text) {
        Ok(transitions) => !transitions.is_empty(),
        Err(error) => error.read.len() > 1,
    };
    let after_id = |line: &str| line.split_once(['\t', ' ']).is_some_and(|(_, rest)| is_transitions(rest));
    let lines = text.lines().map(str::trim).filter(|line| line.contains(char::is_alphabetic) && !line.starts_with('#'));
    let sample: Vec<&str> = lines.take(SAMPLE_LINES).collect();
    let candidates = sample.iter().filter(|line| !is_rule(line) && !is_tree(line));
    let is_sequence = |line: &&str| {
        let rest = split_caption(line).map_or(*line, |(_, rest)| rest);
        read_transitions(rest).is_ok_and(|transitions| transitions.len() >= SHORTEST_SEQUENCE)
    };
    let count = candidates.clone().filter(|line| is_transitions(line) || after_id(line)).count();
    (count > 0 && 3 * count >= sample.len()) || candidates.clone().any(is_sequence)
}

/// Whether a line starts as a grammar's rule does. The symbols in `S -> N` would read as Shift and No-arc.
fn is_rule(line: &str) -> bool {
    let is_arrow = |word: &&str| ["->", "→"].contains(word);
    line.split_whitespace().nth(1).as_ref().is_some_and(is_arrow)
        && line.split_whitespace().filter(is_arrow).count() == 1
}

/// Whether a line starts as a tree does, like `[S [N`.
fn is_tree(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let mut opens_bracket =
        || words.next().is_some_and(|word| word.starts_with(['(', '[']) && !word.contains([')', ']']));
    opens_bracket() && opens_bracket()
}

/// A sequence for each line that is not blank, a comment or only a name.
pub(super) fn read(text: &str, key: &TreeKey) -> Vec<Sequence> {
    let mut sequences = Vec::new();
    let mut blank_lines = 0;
    // A comment, or a line with only a name, names the next sequence.
    let mut name_above = None;
    for (index, line) in text.lines().map(str::trim).enumerate() {
        if line.is_empty() {
            blank_lines += 1;
            continue;
        }
        if let Some(comment) = line.strip_prefix('#') {
            let value = comment.split_once('=').map_or(comment, |(_, value)| value).trim();
            name_above = name_above.or_else(|| known_name(value, key));
            continue;
        }
        let (name, rest) = split_name(line, key);
        let (transitions, error) = match read_transitions(rest) {
            Ok(transitions) => (transitions, None),
            Err(error) => (error.read, Some(error.cause)),
        };
        let is_only_name = transitions.is_empty() && error.is_none();
        if is_only_name {
            name_above = name.or(name_above);
        } else if let Some(heading) = error.as_ref().and_then(|_| known_name(line, key)) {
            name_above = name_above.or(Some(heading));
        } else {
            let name = match name {
                Some(Name::Sentence(_)) => name,
                _ => name_above.or(name),
            };
            sequences.push(Sequence { line: index + 1, blank_lines_before: blank_lines, name, transitions, error });
            name_above = None;
            blank_lines = 0;
        }
    }
    sequences
}

/// The name that a line starts with, and the rest of the line.
fn split_name<'a>(line: &'a str, key: &TreeKey) -> (Option<Name>, &'a str) {
    if let Some((field, rest)) = line.split_once('\t') {
        let is_transitions =
            read_transitions(field).map_or_else(|error| !error.read.is_empty(), |read| !read.is_empty());
        let is_one_word_with_digit = !field.contains([' ', '(']) && field.contains(|sign: char| sign.is_ascii_digit());
        let unknown = (!is_transitions || is_one_word_with_digit).then_some(Name::Unknown);
        if let Some(name) = known_name(field, key).or(unknown) {
            return (Some(name), rest);
        }
    }
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match id_or_number(word, key) {
        Some(name) => (Some(name), rest),
        None => split_caption(line).map_or((None, line), |(caption, rest)| (known_name(caption, key), rest)),
    }
}

/// A caption such as `Answer:`, `Sentence 2:` or `(b)` at the start of a line, and the transitions after it.
fn split_caption(line: &str) -> Option<(&str, &str)> {
    let is_letter = |(caption, _): &(&str, &str)| caption.trim_start_matches('(').len() == 1;
    let (caption, rest) = line.split_once(") ").filter(is_letter).or_else(|| line.split_once(": "))?;
    let count = |text: &str| read_transitions(text).unwrap_or_else(|error| error.read).len();
    // The first word of a sentence may read as a transition, as in “No owls hunt”.
    let is_caption = read_transitions(caption).is_err() && count(caption) < 2;
    (is_caption && count(rest) >= 2).then_some((caption, rest))
}

/// The meaning of an id, a number, a heading such as `Sentence 2:`, or the text of exactly one sentence.
pub(super) fn known_name(text: &str, key: &TreeKey) -> Option<Name> {
    let lower_case = text.to_lowercase();
    let by_heading = || id_or_number(lower_case.strip_prefix("sentence")?.trim(), key);
    let by_text = || key.only_with_text(text).map(Name::Sentence);
    id_or_number(text, key).or_else(by_heading).or_else(by_text)
}

fn id_or_number(word: &str, key: &TreeKey) -> Option<Name> {
    let bare = word.trim_matches(['(', ')', '.', ':', ',']);
    if is_number(bare) {
        return bare.parse().ok().map(Name::Number);
    }
    key.with_id(word).or_else(|| key.with_id(bare)).map(Name::Sentence)
}
