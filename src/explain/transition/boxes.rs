//! A transition parser's configuration as boxes, and its transitions as a list.

use crate::draw::{ConfigurationFigure, Role, RowKind};
use crate::explain::common::boxes::WordBoxes;
use crate::explain::common::history::HistoryEntry;
use crate::explain::common::subtrees::Subtrees;
use crate::explain::common::words::WordForms;
use crate::parsers::{ConfigurationKind, Link, State, Transition};
use crate::syntax::ROOT;

/// A configuration as its system's textbook draws it. `arcs` are the arcs that have been built so far.
pub(crate) fn configuration(boxes: WordBoxes<'_>, state: &State, arcs: &[Link]) -> ConfigurationFigure {
    let stack = || boxes.row("stack", RowKind::Stack, &state.stack);
    let buffer = || boxes.row("buffer", RowKind::Queue, &state.buffer);
    let rows = match state.kind {
        ConfigurationKind::Stack => vec![stack(), buffer()],
        ConfigurationKind::Lists => vec![stack(), boxes.row("passed", RowKind::Queue, &state.passed), buffer()],
        ConfigurationKind::Row => {
            let tops = [&state.stack[..], &state.buffer].concat();
            // The pass has reached the gap between the stack and the buffer.
            let pointer = |left: usize, _right: usize| {
                (state.stack.last() == Some(&left)).then(|| ("▴ pass".to_owned(), Role::Accent.strong()))
            };
            vec![boxes.subtree_row(&Subtrees::new(boxes.words.len(), arcs), &tops, pointer)]
        }
    };
    ConfigurationFigure::new(boxes.words, rows)
}

/// The line for a transition that is made in `state`. `label` is the label that the user gave with it.
pub(crate) fn history_entry(
    words: &WordForms,
    state: &State,
    transition: Transition,
    arc: Option<Link>,
    label: Option<&str>,
) -> HistoryEntry {
    let moved_word = match transition {
        Transition::Shift => state.buffer.first().copied(),
        Transition::Reduce | Transition::NoArc => state.stack.last().copied(),
        Transition::Swap => state.pair.map(|[second, _]| second),
        Transition::LeftArc | Transition::RightArc => None,
    };
    let effect = match arc {
        Some(arc) => words.arc_in_order(arc),
        None => words.form(moved_word.unwrap_or(ROOT)).to_owned(),
    };
    HistoryEntry { name: transition.name_with_label(label), effect, is_mistake: false }
}
