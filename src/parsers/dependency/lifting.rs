//! Pseudo-projective parsing: lets a projective decoder give crossing arcs.
//!
//! In training, each non-projective arc is lifted to an ancestor, and marks record where it came
//! from. After parsing, a classifier predicts the marks, and each marked arc is lowered by a search
//! below its head. The cost is O(n) for each marked arc.
//!
//! Nivre and Nilsson (2005), "Pseudo-Projective Dependency Parsing". They add the marks to the
//! labels. Here the marks are predicted separately, which keeps the label set small.

use serde::{Deserialize, Serialize};

use super::labeller::{self, Labeller};
use crate::model::{Packed, Section};
use crate::parsers::api::training::{Lifting, TrainError, Training};
use crate::parsers::api::words::Words;
use crate::parsers::api::{Link, Part, Step, Trace, Workspace};
use crate::syntax::projectivity::projectivise;
use crate::syntax::{ROOT, Tree, universal_relation};

/// The classifier of marks. A model has it only if lifting is on.
pub(crate) const PART: Part = Part::new("lifter", Lifter::train, 1);

/// Marks an arc that was lifted.
const LIFTED: char = '↑';

/// Marks an arc on the path from a lifted arc's new head down to its real head.
const ON_PATH: char = '↓';

/// What the marks record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum EncodingScheme {
    /// A lifted arc names the relation of its real head.
    Head,
    /// Each arc on the path from the new head to the real head is marked.
    Path,
    /// Both kinds of mark are used.
    HeadPath,
}

impl EncodingScheme {
    /// The encoding that an option names, if it names one.
    pub(crate) fn of(lifting: Lifting) -> Option<Self> {
        match lifting {
            Lifting::Auto | Lifting::None => None,
            Lifting::Head => Some(Self::Head),
            Lifting::Path => Some(Self::Path),
            Lifting::HeadPath => Some(Self::HeadPath),
        }
    }
}

/// The projective form of a single-rooted tree, with marks in place of its labels.
pub(crate) fn lift(gold: &Tree, encoding: EncodingScheme) -> Tree {
    let mut is_on_path = vec![false; gold.len() + 1];
    let mut lifted = projectivise(gold, |_, old_head| is_on_path[old_head] = true);
    for (head, word) in gold.arcs() {
        let mut mark = String::new();
        if lifted.head(word) != Some(head) {
            mark.push(LIFTED);
            if encoding != EncodingScheme::Path {
                mark.push_str(universal_relation(gold.label(head)));
            }
        }
        if encoding != EncodingScheme::Head && is_on_path[word] {
            mark.push(ON_PATH);
        }
        lifted.set_label(word, &mark);
    }
    lifted
}

/// Lowers the marked arcs of a labelled tree, from the top down. Returns true if any arc moved.
fn lower<T: Trace>(
    tree: &mut Tree,
    marks: &Tree,
    encoding: EncodingScheme,
    may_move: impl Fn(usize) -> bool,
    trace: &mut T,
) -> bool {
    let mut moved = false;
    for dependent in tree.children().below(ROOT).into_iter().filter(|&word| may_move(word)) {
        let Some(relation) = marks.label(dependent).trim_end_matches(ON_PATH).strip_prefix(LIFTED) else { continue };
        if let Some(from) = tree.head(dependent)
            && let Some(head) = real_head(tree, marks, encoding, dependent, relation)
        {
            tree.attach(head, dependent);
            trace.record(|| Step::Lower { arc: Link { head, dependent }, from });
            moved = true;
        }
    }
    moved
}

/// Finds the real head of a lifted word, whose mark names the head's `relation`.
///
/// The search is breadth-first below the word's current head, nearest words first. It skips the word's own subtree.
fn real_head(tree: &Tree, marks: &Tree, encoding: EncodingScheme, dependent: usize, relation: &str) -> Option<usize> {
    let current_head = tree.head(dependent).filter(|&head| head != ROOT)?;
    let children = tree.children();
    let may_enter =
        |&word: &usize| word != dependent && (encoding == EncodingScheme::Head || marks.label(word).ends_with(ON_PATH));
    let mut candidates = Vec::new();
    let mut level = vec![current_head];
    while !level.is_empty() {
        level = level.iter().flat_map(|&word| children.of(word)).copied().filter(may_enter).collect();
        level.sort_by_key(|word| word.abs_diff(dependent));
        candidates.extend_from_slice(&level);
    }
    if encoding != EncodingScheme::Path {
        candidates.retain(|&word| universal_relation(tree.label(word)) == relation);
    }
    let ends_path = |&&word: &&usize| encoding == EncodingScheme::Head || !children.of(word).iter().any(may_enter);
    candidates.iter().find(ends_path).or(candidates.first()).copied()
}

/// The trained classifier of marks.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Lifter {
    encoding: EncodingScheme,
    marker: Labeller,
}

impl Section for Lifter {
    const VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        self.marker.is_valid()
    }
}

impl Lifter {
    fn train(training: &Training<'_>, name: &str) -> Result<Packed, TrainError> {
        let encoding = EncodingScheme::of(training.options.lifting).unwrap_or(EncodingScheme::Head);
        Ok(Packed::new(&Self { encoding, marker: labeller::train(training, name, true)? })?)
    }

    /// Lowers the arcs of a labelled tree that are predicted to be lifted, except the `fixed` ones.
    /// Returns true if any arc moved.
    pub(crate) fn lower<T: Trace>(
        &self,
        words: &Words,
        tree: &mut Tree,
        fixed: &[Link],
        workspace: &mut Workspace,
        trace: &mut T,
    ) -> bool {
        let mut marks = tree.clone();
        self.marker.label(words, &mut marks, workspace.scratch());
        lower(tree, &marks, self.encoding, |word| fixed.iter().all(|arc| arc.dependent != word), trace)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parsers::api::Untraced;
    use crate::syntax::projectivity::is_projective;

    #[test]
    fn every_encoding_restores_an_extraposed_phrase() {
        // "A hearing is scheduled on the issue today"
        let arcs =
            [(2, "det"), (4, "nsubj"), (4, "aux"), (0, "root"), (7, "case"), (7, "det"), (2, "nmod"), (4, "obl")];
        let gold: Tree = arcs.into_iter().map(|(head, label)| (Some(head), label)).collect();
        for (encoding, marked) in [
            (EncodingScheme::Head, ["↑nsubj", ""]),
            (EncodingScheme::Path, ["↑", "↓"]),
            (EncodingScheme::HeadPath, ["↑nsubj", "↓"]),
        ] {
            let marks = lift(&gold, encoding);
            assert!(is_projective(&marks) && [marks.label(7), marks.label(2)] == marked);
            let mut parsed: Tree = gold.words().map(|word| (marks.head(word), gold.label(word))).collect();
            assert!(lower(&mut parsed, &marks, encoding, |_| true, &mut Untraced));
            assert_eq!(parsed, gold);
        }
    }
}
