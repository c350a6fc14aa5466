//! The steps that attach one word and belong to no kind of run: reading an arc off a result,
//! lowering a lifted arc, and repairing an unfinished tree.

use super::words::WordForms;
use crate::parsers::{Link, Step};
use crate::syntax::{ROOT, Tree};

/// Says that an arc joins the result. `score` is already written out.
pub(crate) fn describe_scored_arc(words: &WordForms, arc: Link, score: &str) -> String {
    format!("The tree takes the arc {}, which scores {score}.", words.arrow(arc))
}

/// Says that a lifted arc is moved from `old_head` down to its real head.
pub(crate) fn describe_lowering(words: &WordForms, arc: Link, old_head: usize) -> String {
    let [dependent, old_head, new_head] = [arc.dependent, old_head, arc.head].map(|word| words.quoted(word));
    format!("{dependent} looks lifted, so it moves down from {old_head} to {new_head}.")
}

/// Says why the [`Step::Repair`] at `position` adds `arc`.
pub(crate) fn describe_repair(words: &WordForms, steps: &[Step], position: usize, arc: Link) -> String {
    let dependent = words.quoted(arc.dependent);
    if is_extra_root(steps, position) {
        format!("{dependent} is an extra root, which this decoder builds under the first.")
    } else if arc.head == ROOT {
        format!("{dependent} is left over without a head, so it is the root word.")
    } else {
        format!("{dependent} is left over without a head, so it is attached to {}.", words.quoted(arc.head))
    }
}

/// The arcs that are added after a run, to the words that it left without a head.
pub(crate) fn left_over_arcs(steps: &[Step]) -> impl Iterator<Item = Link> {
    steps.iter().enumerate().filter_map(|(position, step)| match step {
        Step::Repair { arc } if !is_extra_root(steps, position) => Some(*arc),
        _ => None,
    })
}

/// Whether the step at `position` makes a root of a word that the run has already attached.
///
/// A decoder builds one root word. If more are required, it attaches them to the first, and a repair detaches them.
pub(crate) fn is_extra_root(steps: &[Step], position: usize) -> bool {
    let Some(Step::Repair { arc }) = steps.get(position) else { return false };
    let mut earlier_arcs = steps[..position].iter().filter_map(Step::arc);
    arc.head == ROOT && earlier_arcs.any(|earlier| earlier.dependent == arc.dependent)
}

/// An arc with the label that the finished tree gives it, as a cell of a table.
pub(crate) fn labelled_arc(words: &WordForms, finished: &Tree, arc: Link) -> String {
    format!("{} ({})", words.arrow(arc), finished.label(arc.dependent))
}
