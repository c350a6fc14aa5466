//! Marks sequences of transitions by the trees that they build, so any route to the key's tree is right.
//!
//! `lines` or `table` reads the file, `layout` finds the sequence for each sentence, and `replay` makes its
//! transitions.

mod layout;
mod lines;
mod replay;
mod table;

pub(super) use self::lines::looks_like_transitions;
pub(super) use self::table::has_table;
use super::key::TreeKey;
use super::marks::{AnswerKind, Marks, Outcome, SentenceMark, sentence_name};
use crate::explain::MAX_WORDS;
use crate::parsers::Decoder;
use crate::syntax::Sentence;
use crate::syntax::projectivity::is_projective;

/// Marks the transitions in a text. The sentences whose trees the system cannot build are left out.
pub(super) fn mark(key: &TreeKey, text: &str, decoder: &Decoder, needs_labels: bool) -> Marks {
    let Some(start_parse) = decoder.manual_parse() else {
        return Marks::refused(Some(AnswerKind::Transitions), &format!("{} has no transitions", decoder.name));
    };
    let buildable: Vec<Sentence<'_>> =
        key.corpus.sentences().filter(|&gold| why_unbuildable(gold, decoder).is_none()).collect();
    let sequences = if has_table(text) { table::read(text, key) } else { lines::read(text, key) };
    let pairing = layout::pair(key, &buildable, &sequences);

    let mut marks =
        Marks { kind: Some(AnswerKind::Transitions), ignored_lines: pairing.ignored_lines, ..Marks::default() };
    for gold in buildable {
        marks.sentences.push(match &pairing.sequences[gold.index()] {
            Some(sequence) => replay::mark(gold, sequence, start_parse(&gold.tree()), key.convention, needs_labels),
            None => {
                SentenceMark::zero(gold, gold.len(), Outcome::Missing, "there are no transitions for this sentence")
            }
        });
    }
    marks
}

/// The name of each sentence of the key that is left out of the marks for transitions, with the reason.
pub(crate) fn unbuildable_sentences(key: &TreeKey, decoder: &Decoder) -> Vec<(String, String)> {
    let with_reason = |gold: Sentence<'_>| {
        why_unbuildable(gold, decoder).map(|reason| (sentence_name(gold.index() + 1, gold.id()), reason))
    };
    key.corpus.sentences().filter_map(with_reason).collect()
}

fn why_unbuildable(gold: Sentence<'_>, decoder: &Decoder) -> Option<String> {
    let tree = gold.tree();
    if !tree.is_single_rooted() {
        Some("the key's heads do not form a tree with one root".to_owned())
    } else if gold.len() > MAX_WORDS {
        Some(format!("transitions are followed for at most {MAX_WORDS} words"))
    } else if decoder.is_projective() && !is_projective(&tree) {
        Some(format!("the key's tree is non-projective, so {} cannot build it", decoder.name))
    } else {
        None
    }
}
