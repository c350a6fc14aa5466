//! Looks sentences up by their fingerprint or their id, in order to find them again in a corpus that has changed.
//!
//! The index only gives candidates. A merge and a note choose among them by different rules: a merge takes the nearest
//! of equal candidates and then compares whole sentences, while a note accepts similar words but no tie.

use std::cell::OnceCell;

use hashbrown::HashMap;

use crate::syntax::Corpus;

/// Indices of one corpus. Each is built the first time that it is needed.
pub(crate) struct SentenceIndex<'a> {
    corpus: &'a Corpus,
    /// The indices of all sentences, sorted by the [`sort_key`] of their fingerprints and then by index.
    by_fingerprint: OnceCell<Vec<usize>>,
    by_id: OnceCell<HashMap<&'a str, Vec<usize>>>,
}

impl<'a> SentenceIndex<'a> {
    pub(crate) fn new(corpus: &'a Corpus) -> Self {
        Self { corpus, by_fingerprint: OnceCell::new(), by_id: OnceCell::new() }
    }

    /// The sentences with this fingerprint, in order.
    pub(crate) fn with_fingerprint(&self, fingerprint: u64) -> &[usize] {
        self.between(fingerprint, fingerprint)
    }

    /// The sentences whose fingerprint has this low half. Files of notes store only that half.
    pub(crate) fn with_short_fingerprint(&self, low_half: u32) -> &[usize] {
        let high_bits = u64::MAX << 32;
        self.between(u64::from(low_half), u64::from(low_half) | high_bits)
    }

    /// The sentences with this `sent_id`, in order.
    pub(crate) fn with_id(&self, id: &str) -> &[usize] {
        let by_id = self.by_id.get_or_init(|| {
            let mut by_id: HashMap<&str, Vec<usize>> = HashMap::new();
            for sentence in self.corpus.sentences() {
                if let Some(id) = sentence.id() {
                    by_id.entry(id).or_default().push(sentence.index());
                }
            }
            by_id
        });
        by_id.get(id).map_or(&[], Vec::as_slice)
    }

    /// The sentences whose fingerprints sort from `first` to `last`, inclusive.
    fn between(&self, first: u64, last: u64) -> &[usize] {
        let fingerprints = self.corpus.fingerprints();
        let sorted = self.by_fingerprint.get_or_init(|| {
            let mut pairs: Vec<((u32, u32), usize)> = fingerprints.iter().copied().map(sort_key).zip(0..).collect();
            pairs.sort_unstable();
            pairs.into_iter().map(|(_, index)| index).collect()
        });
        let start = sorted.partition_point(|&index| sort_key(fingerprints[index]) < sort_key(first));
        let end = sorted.partition_point(|&index| sort_key(fingerprints[index]) <= sort_key(last));
        &sorted[start..end]
    }
}

/// A fingerprint's low half and then its high half, so that fingerprints with the same low half sort together.
fn sort_key(fingerprint: u64) -> (u32, u32) {
    (fingerprint as u32, (fingerprint >> 32) as u32)
}

#[cfg(test)]
mod tests {
    use super::super::change_set::tests::corpus;
    use super::*;

    #[test]
    fn copies_of_a_sentence_are_found_in_order() {
        let corpus = corpus("1:x 2:a 1:x b x");
        let index = SentenceIndex::new(&corpus);
        let fingerprint = corpus.fingerprints()[0];
        assert_eq!(index.with_fingerprint(fingerprint), [0, 2, 4]);
        assert_eq!(index.with_short_fingerprint(fingerprint as u32), [0, 2, 4]);
        assert!(index.with_fingerprint(fingerprint ^ (1 << 40)).is_empty());
        assert_eq!(index.with_id("1"), [0, 2]);
        assert!(index.with_id("3").is_empty());
    }
}
