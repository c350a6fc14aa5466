//! Changes to a corpus, a sentence at a time.
//!
//! A change keeps the sentences that it replaces as well as the new ones. So it can be inverted, which is undo,
//! and it can be found again in a later version of the file, which is the merge in `merge.rs`.

use std::ops::Range;
use std::sync::Arc;

use super::EditableSentence;
use crate::syntax::{Column, Corpus, Sentence};

/// The replacement of some consecutive sentences. Neither side is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    /// The index of the first old sentence, in the corpus before any change of the set.
    pub(crate) index: usize,
    pub(crate) old: Arc<[EditableSentence]>,
    pub(crate) new: Arc<[EditableSentence]>,
    /// The fingerprints of the sentences before and after the old ones, which tell sentences with the same words apart.
    /// Like the index, they describe the corpus before any change of the set.
    pub(crate) neighbours: [u64; 2],
    /// Whether the change splits or joins words or sentences, or changes a form.
    pub(crate) changes_words: bool,
}

/// Changes to different sentences of one corpus, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ChangeSet(Vec<Change>);

impl Change {
    /// The change that puts `new` in place of the sentences of `corpus` with the given indices.
    pub(crate) fn new(corpus: &Corpus, indices: Range<usize>, new: Vec<EditableSentence>) -> Self {
        let old = indices.clone().filter_map(|index| corpus.get(index)).map(EditableSentence::of).collect();
        Self::of_parts(indices.start, old, new.into(), neighbours(corpus, &indices))
    }

    pub(crate) fn of_parts(
        index: usize,
        old: Arc<[EditableSentence]>,
        new: Arc<[EditableSentence]>,
        neighbours: [u64; 2],
    ) -> Self {
        let have_same_words = |(old, new): (&EditableSentence, &EditableSentence)| has_same_tokens(old, new);
        let changes_words = old.len() != new.len() || !old.iter().zip(new.iter()).all(have_same_words);
        Self { index, old, new, neighbours, changes_words }
    }

    /// The change from the new sentences to the old ones, with the same index and neighbours.
    fn reversed(&self) -> Self {
        Self { old: Arc::clone(&self.new), new: Arc::clone(&self.old), ..self.clone() }
    }

    /// The indices of the old sentences.
    pub(crate) fn indices(&self) -> Range<usize> {
        self.index..self.index + self.old.len()
    }
}

/// Whether two sentences have the same words and multiword tokens, however they are annotated.
fn has_same_tokens(old: &EditableSentence, new: &EditableSentence) -> bool {
    let is_same = |word: usize| {
        let tokens = [old, new].map(|sentence| sentence.multiword_token(word));
        let [old_token, new_token] = tokens.map(|token| token.map(|(words, row)| (words, row.get(Column::Form))));
        old.form(word) == new.form(word) && old_token == new_token
    };
    old.len() == new.len() && old.words().all(is_same)
}

/// The fingerprints of the sentences before and after some others. An end of the corpus counts as 0.
pub(super) fn neighbours(corpus: &Corpus, indices: &Range<usize>) -> [u64; 2] {
    let fingerprint = |index: usize| corpus.get(index).map_or(0, Sentence::fingerprint);
    [indices.start.checked_sub(1).map_or(0, fingerprint), fingerprint(indices.end)]
}

/// The `neighbours` of the sentences in `span`, once the nearest changes before and after them have been made.
fn neighbours_after(
    span: &Range<usize>,
    mut neighbours: [u64; 2],
    (before, after): (Option<&Change>, Option<&Change>),
) -> [u64; 2] {
    if let Some(change) = before.filter(|change| change.changes_words && change.indices().end == span.start) {
        neighbours[0] = change.new.last().map_or(0, EditableSentence::fingerprint);
    }
    if let Some(change) = after.filter(|change| change.changes_words && change.index == span.end) {
        neighbours[1] = change.new.first().map_or(0, EditableSentence::fingerprint);
    }
    neighbours
}

impl From<Change> for ChangeSet {
    fn from(change: Change) -> Self {
        Self::from_iter([change])
    }
}

/// The changes must be in order. One that changes nothing, or overlaps the one before it, is left out.
impl FromIterator<Change> for ChangeSet {
    fn from_iter<I: IntoIterator<Item = Change>>(changes: I) -> Self {
        let mut kept: Vec<Change> = Vec::new();
        for change in changes {
            let is_in_order = kept.last().is_none_or(|last| last.indices().end <= change.index);
            if is_in_order && !change.old.is_empty() && !change.new.is_empty() && change.old != change.new {
                kept.push(change);
            }
        }
        Self(kept)
    }
}

impl ChangeSet {
    pub(crate) fn changes(&self) -> &[Change] {
        &self.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many sentences are new or changed afterwards.
    pub(crate) fn sentence_count(&self) -> usize {
        self.0.iter().map(|change| change.new.len()).sum()
    }

    /// Whether some sentences have another index afterwards.
    pub(crate) fn moves_sentences(&self) -> bool {
        self.0.iter().any(|change| change.old.len() != change.new.len())
    }

    /// Whether any of the changes splits or joins words or sentences, or changes a form.
    pub(crate) fn changes_words(&self) -> bool {
        self.0.iter().any(|change| change.changes_words)
    }

    /// The corpus after the changes. `corpus` must be the one that they were made for.
    pub(crate) fn apply(&self, corpus: &Corpus) -> Corpus {
        let replacements = self.0.iter().map(|change| (change.indices(), change));
        corpus.spliced(replacements, |change, added| {
            // Until the file is saved and read again, the new sentences count as starting where the old ones did.
            let line = corpus.get(change.index).map_or(0, Sentence::line);
            for sentence in change.new.iter() {
                sentence.push_at_line(added, line);
            }
        })
    }

    /// The changes that take these back.
    pub(crate) fn inverse(&self) -> Self {
        let mut inverted = Vec::with_capacity(self.0.len());
        let mut old_end = 0;
        let mut new_end = 0;
        for (position, change) in self.0.iter().enumerate() {
            let index = new_end + change.index - old_end;
            old_end = change.indices().end;
            new_end = index + change.new.len();
            let around = (self.0[..position].last(), self.0.get(position + 1));
            let neighbours = neighbours_after(&change.indices(), change.neighbours, around);
            inverted.push(Change { index, neighbours, ..change.reversed() });
        }
        Self(inverted)
    }

    /// A function that gives the index that a sentence has afterwards. A replaced sentence gets that of a new one.
    pub(crate) fn index_map(&self) -> impl Fn(usize) -> usize {
        let inverse = self.inverse();
        move |index| {
            let started = self.0.partition_point(|change| change.index <= index);
            let Some(last) = started.checked_sub(1) else { return index };
            let (old, new) = (self.0[last].indices(), inverse.0[last].indices());
            if old.contains(&index) {
                (new.start + index - old.start).min(new.end - 1)
            } else {
                new.end + index - old.end
            }
        }
    }

    /// The one set that has the effect of these changes and then those of `next`.
    ///
    /// This set's inverse and `next` both start from the corpus in between, so their indices can be compared.
    /// Changes that overlap there are joined into one.
    pub(crate) fn then(&self, next: &Self) -> Self {
        let inverse = self.inverse();
        let to_first_corpus = inverse.index_map();
        let mut backward = inverse.0.as_slice();
        let mut forward = next.0.as_slice();
        let mut composed = Vec::with_capacity(backward.len() + forward.len());
        while let Some(first) = backward.first().into_iter().chain(forward.first()).min_by_key(|change| change.index) {
            let before = inverse.0[..inverse.0.len() - backward.len()].last();
            let (span, undone, done) = take_overlapping(first.indices(), &mut backward, &mut forward);
            let index = to_first_corpus(span.start);
            let last = undone.iter().chain(done).max_by_key(|change| change.indices().end).unwrap_or(first);
            let in_between = [first.neighbours[0], last.neighbours[1]];
            let neighbours = neighbours_after(&span, in_between, (before, backward.first()));
            let change = match (undone, done) {
                ([change], []) => Change { index, neighbours, ..change.reversed() },
                ([], [change]) => Change { index, neighbours, ..change.clone() },
                _ => Change::of_parts(index, outcome(&span, undone, done), outcome(&span, done, undone), neighbours),
            };
            if done.is_empty() || change.old != change.new {
                composed.push(change);
            }
        }
        Self(composed)
    }
}

/// Takes from two lists the changes that overlap `span` or each other. Returns the span that they cover, and them.
fn take_overlapping<'a>(
    mut span: Range<usize>,
    left: &mut &'a [Change],
    right: &mut &'a [Change],
) -> (Range<usize>, &'a [Change], &'a [Change]) {
    let starting_before = |changes: &[Change], end: usize| changes.iter().take_while(|it| it.index < end).count();
    loop {
        let (taken_left, rest_left) = left.split_at(starting_before(left, span.end));
        let (taken_right, rest_right) = right.split_at(starting_before(right, span.end));
        let ends = taken_left.last().into_iter().chain(taken_right.last()).map(|change| change.indices().end);
        let end = ends.max().unwrap_or(0);
        if end <= span.end {
            *left = rest_left;
            *right = rest_right;
            return (span, taken_left, taken_right);
        }
        span.end = end;
    }
}

/// What `changes` make of the sentences in `span`. Those that they do not replace are known from `others`.
fn outcome(span: &Range<usize>, changes: &[Change], others: &[Change]) -> Arc<[EditableSentence]> {
    let mut sentences = Vec::new();
    let mut index = span.start;
    while index < span.end {
        if let Some(change) = changes.iter().find(|change| change.index == index) {
            sentences.extend_from_slice(&change.new);
            index = change.indices().end;
        } else {
            let holder = others.iter().find(|other| other.indices().contains(&index));
            sentences.extend(holder.map(|other| other.old[index - other.index].clone()));
            index += 1;
        }
    }
    sentences.into()
}

#[cfg(test)]
pub(super) mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::syntax::Row;

    /// A corpus with a one-word sentence for each item. An item `form/lemma` has a lemma, and `id:form` has an id.
    pub(in crate::syntax::edit) fn corpus(items: &str) -> Corpus {
        let mut corpus = Corpus::default();
        for item in items.split_whitespace() {
            let word = match item.split_once(':') {
                Some((id, word)) => {
                    corpus.push_non_word_line(&format!("# sent_id = {id}"), 1);
                    word
                }
                None => item,
            };
            let (form, lemma) = word.split_once('/').unwrap_or((word, "_"));
            corpus.push_word(&Row::of_form(form).with(crate::syntax::Column::Lemma, lemma), 1);
            corpus.end_sentence(1);
        }
        corpus
    }

    pub(in crate::syntax::edit) fn sentences(corpus: &Corpus) -> Vec<EditableSentence> {
        corpus.sentences().map(EditableSentence::of).collect()
    }

    /// Changes that each skip some sentences, and replace the next few by new ones.
    fn changes(corpus_before: &Corpus, steps: &[(usize, usize, Vec<u8>)]) -> ChangeSet {
        let mut changes = Vec::new();
        let mut end = 0;
        for (skipped, replaced, forms) in steps {
            let indices = end + skipped..end + skipped + replaced;
            end = indices.end;
            if end <= corpus_before.len() {
                let forms: Vec<String> = forms.iter().map(u8::to_string).collect();
                changes.push(Change::new(corpus_before, indices, sentences(&corpus(&forms.join(" ")))));
            }
        }
        changes.into_iter().collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn composed_sets_do_what_their_parts_do_and_inverses_take_that_back(
            sets in prop::collection::vec(
                prop::collection::vec((0..3_usize, 1..3_usize, prop::collection::vec(0..3_u8, 1..3)), 0..4),
                1..6,
            ),
        ) {
            let original = corpus("0 1 2 0 1 2 0 1 2");
            let mut current = original.clone();
            let mut all = ChangeSet::default();
            for steps in &sets {
                let set = changes(&current, steps);
                current = set.apply(&current);
                all = all.then(&set);
                prop_assert_eq!(sentences(&all.apply(&original)), sentences(&current));
                prop_assert_eq!(sentences(&all.inverse().apply(&current)), sentences(&original));
                for (set, corpus) in [(&all, &original), (&all.inverse(), &current)] {
                    prop_assert!(set.0.iter().all(|change| change.neighbours == neighbours(corpus, &change.indices())));
                    prop_assert_eq!(&super::super::Merge::new(set.changes(), corpus).changes, set);
                }
            }
            prop_assert!(all.then(&all.inverse()).is_empty());
        }
    }

    #[test]
    fn indices_follow_a_split_and_a_join() {
        let before = corpus("a b c d e");
        let split = Change::new(&before, 1..2, sentences(&corpus("x y z")));
        let join = Change::new(&before, 2..4, sentences(&corpus("w")));
        let set = ChangeSet::from_iter([split, join]);
        assert_eq!((0..5).map(set.index_map()).collect::<Vec<_>>(), [0, 1, 4, 4, 5]);
    }
}
