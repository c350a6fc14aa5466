//! Merges changes into a corpus that somebody else has changed meanwhile, a sentence at a time.
//!
//! This is a three-way merge. Each change looks for its sentence by id, by its words and by its neighbours.
//! If that sentence is as it was, the change applies. If it has the new content already, the change is dropped.
//! Otherwise both sides have changed it, which is a conflict.
//!
//! Indexing the corpus sorts its sentences once, and is done only if some sentence is not where it was.

use std::cmp::Reverse;
use std::ops::Range;

use super::change_set::neighbours;
use super::{Change, ChangeSet, EditableSentence, SentenceIndex};
use crate::syntax::{Corpus, Sentence};

/// Of the sentences with the same words or id, this many on each side of the expected place are looked at.
const MAX_CANDIDATES: usize = 32;

/// The outcome of a merge.
#[derive(Debug, Default)]
pub(crate) struct Merge {
    /// The changes that apply, with their indices in the other corpus.
    pub(crate) changes: ChangeSet,
    /// The changes whose sentences the other side has changed too, or has removed.
    pub(crate) conflicts: Vec<Change>,
}

/// Where the sentences of a change are in a corpus.
pub(crate) enum Location {
    /// The old sentences start at this index.
    Unchanged(usize),
    /// The new sentences start at this index.
    Applied(usize),
    /// These sentences have taken their place.
    Changed(Range<usize>),
    /// They are gone. They would have been at this index.
    Removed(usize),
}

/// Finds the sentences of changes in one corpus.
pub(crate) struct Locator<'a> {
    corpus: &'a Corpus,
    index: SentenceIndex<'a>,
}

impl Merge {
    /// Merges changes, which are in order, into a later version of the corpus that they were made for.
    pub(crate) fn new(changes: &[Change], corpus: &Corpus) -> Self {
        let locator = Locator::new(corpus);
        let mut found: Vec<Change> = Vec::new();
        let mut conflicts = Vec::new();
        let mut shift = 0;
        for change in changes {
            match locator.locate(change, change.index.saturating_add_signed(shift)) {
                Location::Unchanged(index) => {
                    shift = index as isize - change.index as isize;
                    let neighbours = neighbours(corpus, &(index..index + change.old.len()));
                    found.push(Change { index, neighbours, ..change.clone() });
                }
                Location::Applied(_) => {}
                Location::Changed(Range { start: index, .. }) | Location::Removed(index) => {
                    conflicts.push(Change { index, ..change.clone() });
                }
            }
        }
        found.sort_by_key(|change| change.index);
        let mut disjoint: Vec<Change> = Vec::new();
        for change in found {
            if disjoint.last().is_some_and(|last| change.index < last.indices().end) {
                conflicts.push(change);
            } else {
                disjoint.push(change);
            }
        }
        Self { changes: disjoint.into_iter().collect(), conflicts }
    }
}

impl<'a> Locator<'a> {
    pub(crate) fn new(corpus: &'a Corpus) -> Self {
        Self { corpus, index: SentenceIndex::new(corpus) }
    }

    /// Finds the sentences of a change, which are most likely at the index `expected`.
    pub(crate) fn locate(&self, change: &Change, expected: usize) -> Location {
        let has_same_neighbours = self.same_neighbours(change, expected, change.old.len()) == 2;
        if has_same_neighbours && self.holds(expected, &change.old) {
            return Location::Unchanged(expected);
        }
        let Some(index) = self.best_candidate(change, expected) else {
            return Location::Removed(expected.min(self.corpus.len()));
        };
        if self.holds(index, &change.new) {
            Location::Applied(index)
        } else if self.holds(index, &change.old) {
            Location::Unchanged(index)
        } else {
            // Only a version of one of the old sentences may be replaced, and not a sentence that was added among them.
            let later = (index + 1..).zip(&change.old[1..]).take_while(|&(index, old)| self.is_version_of(index, old));
            Location::Changed(index..index + 1 + later.count())
        }
    }

    /// Whether the sentence at `index` has the words or the id of `old`.
    fn is_version_of(&self, index: usize, old: &EditableSentence) -> bool {
        let is_version = |found: Sentence<'_>| {
            found.fingerprint() == old.fingerprint() || (old.id().is_some() && found.id() == old.id())
        };
        self.corpus.get(index).is_some_and(is_version)
    }

    /// The index of the sentence that is most likely to be a version of the change's first sentence.
    fn best_candidate(&self, change: &Change, expected: usize) -> Option<usize> {
        let versions = [change.old.first()?, change.new.first()?];
        let ids = versions.map(EditableSentence::id);
        let fingerprints = versions.map(EditableSentence::fingerprint);
        let with_id = ids.iter().flatten().map(|id| self.index.with_id(id));
        let with_words = fingerprints.iter().map(|&fingerprint| self.index.with_fingerprint(fingerprint));
        let candidates = with_id.chain(with_words).flat_map(|indices| nearest(indices, expected)).copied();

        let rank = |candidate: usize| {
            let sentence = self.corpus.get(candidate)?;
            let has_id = sentence.id().is_some() && ids.contains(&sentence.id());
            let has_words = fingerprints.contains(&sentence.fingerprint());
            let lengths = [change.old.len(), change.new.len()];
            let neighbours = lengths.map(|length| self.same_neighbours(change, candidate, length)).into_iter().max()?;
            let has_unique_words = has_words && self.index.with_fingerprint(sentence.fingerprint()).len() == 1;
            let has_other_id = !has_id && sentence.id().is_some() && ids[0].is_some();
            let is_known_by_words = has_words && (neighbours > 0 || (has_unique_words && !has_other_id));
            // Words come before ids, since ids are often just numbers, which change when a sentence is added.
            let rank = (has_id && has_words, is_known_by_words && neighbours > 0, has_id, neighbours);
            (has_id || is_known_by_words || neighbours == 2).then_some((
                rank,
                Reverse(candidate.abs_diff(expected)),
                candidate,
            ))
        };
        candidates.chain([expected]).filter_map(rank).max().map(|(_, _, candidate)| candidate)
    }

    /// How many of a change's two neighbours are around the `length` sentences that start at `index`.
    fn same_neighbours(&self, change: &Change, index: usize, length: usize) -> usize {
        let found = neighbours(self.corpus, &(index..index.saturating_add(length)));
        found.iter().zip(&change.neighbours).filter(|(found, wanted)| found == wanted).count()
    }

    /// Whether the corpus has exactly these sentences from `index` on.
    fn holds(&self, index: usize, sentences: &[EditableSentence]) -> bool {
        let is_at = |(offset, wanted): (usize, &EditableSentence)| {
            self.corpus.get(index.saturating_add(offset)).is_some_and(|found| EditableSentence::of(found) == *wanted)
        };
        sentences.iter().enumerate().all(is_at)
    }
}

/// The part of a sorted list of indices that is nearest to `expected`.
fn nearest(indices: &[usize], expected: usize) -> &[usize] {
    let middle = indices.partition_point(|&index| index < expected);
    &indices[middle.saturating_sub(MAX_CANDIDATES)..indices.len().min(middle + MAX_CANDIDATES)]
}

#[cfg(test)]
mod tests {
    use super::super::change_set::tests::{corpus, sentences};
    use super::*;

    /// Replaces the sentence at `index` of `base`, and merges that into `theirs`. A conflict gives `None`.
    fn merged(base: &str, index: usize, mine: &str, theirs: &str) -> Option<Vec<EditableSentence>> {
        let change = Change::new(&corpus(base), index..index + 1, sentences(&corpus(mine)));
        let theirs = corpus(theirs);
        let merge = Merge::new(&[change], &theirs);
        merge.conflicts.is_empty().then(|| sentences(&merge.changes.apply(&theirs)))
    }

    fn expected(items: &str) -> Option<Vec<EditableSentence>> {
        Some(sentences(&corpus(items)))
    }

    #[test]
    fn a_change_follows_its_sentence() {
        assert_eq!(merged("a b c", 1, "b/B", "new a/A b c"), expected("new a/A b/B c"));
        assert_eq!(merged("1:a 2:b 3:c", 1, "2:b/B", "2:b 3:c 1:a"), expected("2:b/B 3:c 1:a"));
        assert_eq!(merged("a x b x c", 3, "x/X", "0 1 a x b x c"), expected("0 1 a x b x/X c"));
    }

    #[test]
    fn a_change_that_both_sides_made_is_made_once() {
        assert_eq!(merged("a b c", 1, "b/B", "a b/B c"), expected("a b/B c"));
        assert_eq!(merged("a b c", 1, "b new", "a b new c"), expected("a b new c"));
    }

    #[test]
    fn a_conflict_never_takes_in_an_unrelated_sentence() {
        let join = Change::new(&corpus("a b c"), 0..2, sentences(&corpus("ab")));
        assert!(matches!(
            Locator::new(&corpus("a added b c")).locate(&join, 0),
            Location::Changed(Range { start: 0, end: 1 })
        ));

        let edit = Change::new(&corpus("1:a 2:x 3:b 4:c 5:x 6:d"), 1..2, sentences(&corpus("2:x/X")));
        assert!(matches!(Locator::new(&corpus("1:a 3:b 4:c 5:x 6:d")).locate(&edit, 1), Location::Removed(1)));
    }

    #[test]
    fn a_sentence_that_both_sides_changed_is_a_conflict() {
        assert_eq!(merged("a b c", 1, "b/B", "a b/other c"), None);
        assert_eq!(merged("a b c", 1, "b/B", "a retyped c"), None);
        assert_eq!(merged("a b c", 1, "b/B", "a c"), None);
        assert_eq!(merged("a x b x c", 3, "x/X", "a x b x/other c"), None);
    }
}
