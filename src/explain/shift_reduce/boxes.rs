//! A shift-reduce parser's configuration as boxes, and its transitions as a list.

use super::description::{shifted_words, subtree_name};
use crate::draw::{BoxItem, BoxRow, ConfigurationFigure, RowKind, Word};
use crate::explain::common::boxes::WordBoxes;
use crate::explain::common::words::{WordForms, first_and_last};
use crate::parsers::steps::shift_reduce::{StackItem, TransitionKind};

/// The stack and the buffer. What the `next` transition takes from them is active.
pub(crate) fn configuration(
    words: &WordForms,
    drawn_words: &[Word],
    stack: &[StackItem],
    next: Option<TransitionKind>,
) -> ConfigurationFigure {
    let buffer = super::buffer(words, stack);
    let word_taken = if next == Some(TransitionKind::Shift) { buffer.first().copied() } else { None };
    let boxes = WordBoxes { words: drawn_words, active: word_taken.as_slice() };
    let first_taken = stack.len().saturating_sub(next.map_or(0, subtrees_taken));

    let mut items = Vec::new();
    for (index, subtree) in stack.iter().enumerate() {
        let is_word = subtree.kind == TransitionKind::Shift;
        items.push(BoxItem {
            text: subtree_name(words, subtree).unstyled(),
            caption: if is_word { subtree.label.to_string() } else { boxes.span_caption(subtree.start..subtree.end) },
            is_active: index >= first_taken,
            ..BoxItem::default()
        });
    }
    let stack = BoxRow { name: "stack", kind: RowKind::Stack, items };
    ConfigurationFigure::new(drawn_words, vec![stack, boxes.row("buffer", RowKind::Queue, &buffer)])
}

/// The words that a transition on `stack` shifts or puts under a phrase.
pub(crate) fn effect(words: &WordForms, stack: &[StackItem], kind: TransitionKind) -> String {
    let end = shifted_words(stack);
    if kind == TransitionKind::Shift {
        return words.form_at(end).to_owned();
    }
    let start = stack.iter().nth_back(subtrees_taken(kind) - 1).map_or(0, |subtree| subtree.start);
    first_and_last(words.forms_in(start..end))
}

/// How many subtrees a transition takes from the stack.
fn subtrees_taken(kind: TransitionKind) -> usize {
    match kind {
        TransitionKind::Shift => 0,
        TransitionKind::Unary | TransitionKind::Finish => 1,
        TransitionKind::ReduceLeft
        | TransitionKind::ReduceRight
        | TransitionKind::PartialLeft
        | TransitionKind::PartialRight => 2,
    }
}
