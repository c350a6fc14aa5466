//! Makes anchors, and finds their sentences and words again in a corpus that has changed.
//!
//! The index first looks among the sentences with the anchor's text, and then among similar sentences. It tells
//! candidates apart by their `sent_id`, neighbours and tree. Where those leave a doubt, the sentence counts as gone.
//!
//! An edited sentence must keep about half of its words if its id or a neighbour is the same, and four fifths
//! otherwise. Unless it stayed in place, it must also match better than any other sentence did before the edit. In
//! piped or typed text, it must keep its id or a neighbour.
//!
//! Making an anchor takes one pass over the corpus. Finding one looks only at the sentences that an index suggests.

use std::cell::OnceCell;

use xxhash_rust::xxh3::xxh3_64;

use super::similarity::{WordSimilarity, letter_similarity};
use super::word_alignment::corresponding_word;
use super::word_index::WordIndex;
use super::{Anchor, NoteLocation, Place};
use crate::syntax::edit::SentenceIndex;
use crate::syntax::{Corpus, Sentence, composed};

/// The similarity, in percent, that an edited sentence needs if its id or a neighbour is the anchor's.
const SIMILAR: usize = 50;

/// The similarity, in percent, that an edited sentence needs if there is no other evidence for it.
const VERY_SIMILAR: usize = 80;

/// In a sentence of up to this many words, one correction leaves few words in common, so letters are compared too.
const SHORT_SENTENCE: usize = 3;

/// A corpus with the indices that are needed to make and find anchors.
pub(crate) struct AnchorIndex<'a> {
    corpus: &'a Corpus,
    index: SentenceIndex<'a>,
    words: WordIndex<'a>,
    /// The fingerprint of each sentence's tree, which is computed when it is first needed.
    trees: Vec<OnceCell<u32>>,
    /// Whether an anchor may come from an unrelated corpus.
    has_foreign_anchors: bool,
}

/// What suggests that a sentence is an anchor's sentence, apart from its words.
struct Evidence {
    has_same_id: bool,
    /// Whether the id is the same and is more than the sentence's number, which renumbering would give to another.
    has_stable_id: bool,
    /// How many of the two neighbouring sentences are the same.
    same_neighbours: usize,
    has_same_tree: bool,
}

impl Evidence {
    fn weight(&self) -> usize {
        let id = usize::from(self.has_same_id) + 4 * usize::from(self.has_stable_id);
        id + 3 * self.same_neighbours + 2 * usize::from(self.has_same_tree)
    }

    /// Whether the sentence is between the anchor's neighbours, where no copy of the anchor's sentence was.
    fn is_between_neighbours(&self, anchor: &Anchor) -> bool {
        self.same_neighbours == 2 && !anchor.repeated_passage
    }
}

impl<'a> AnchorIndex<'a> {
    /// An index for a corpus. The corpus is indexed when that is first needed.
    pub(crate) fn new(corpus: &'a Corpus) -> Self {
        let trees = vec![OnceCell::new(); corpus.len()];
        Self {
            corpus,
            index: SentenceIndex::new(corpus),
            words: WordIndex::new(corpus),
            trees,
            has_foreign_anchors: false,
        }
    }

    /// Allows for anchors from unrelated corpora, where similar words alone prove nothing.
    pub(super) fn with_foreign_anchors(self) -> Self {
        Self { has_foreign_anchors: true, ..self }
    }

    /// Makes an anchor for a place, if the corpus has that place and its sentence could be read.
    pub(crate) fn anchor(&self, place: Place) -> Option<Anchor> {
        let anchor = self.exact_anchor(place)?;
        let mut similarity = WordSimilarity::new(self.corpus, &anchor.words);
        let others = self.corpus.sentences().filter(|other| other.index() != place.sentence);
        let closest_other = others.map(|other| similarity.to(other)).max().unwrap_or(0);
        Some(Anchor { closest_other, ..anchor })
    }

    /// Where an anchor's place is now.
    pub(crate) fn find(&self, anchor: &Anchor) -> NoteLocation {
        let anchor = &self.normalized(anchor);
        let Some(sentence) = self.unchanged(anchor).or_else(|| self.edited(anchor, &self.candidates(anchor))) else {
            return NoteLocation::Orphaned;
        };
        let index = sentence.index();
        let Some(old_word) = anchor.word else { return NoteLocation::Found(Place { sentence: index, word: None }) };

        let old_forms: Vec<&str> = anchor.words.iter().map(String::as_str).collect();
        let new_forms: Vec<&str> = sentence.words().map(|word| sentence.form(word)).collect();
        match corresponding_word(&old_forms, old_word, &new_forms) {
            Some(word) => NoteLocation::Found(Place { sentence: index, word: Some(word) }),
            None => NoteLocation::WordGone(index),
        }
    }

    /// The index in this corpus of a sentence of the corpus of `old`, if the sentence's text is unchanged.
    pub(crate) fn find_unchanged(&self, old: &AnchorIndex<'_>, sentence: usize) -> Option<usize> {
        let anchor = old.exact_anchor(Place { sentence, word: None })?;
        self.unchanged(&anchor).map(Sentence::index)
    }

    /// Where an anchor that was made at `place` belongs now, and the anchor to store for it.
    pub(super) fn renew(&self, anchor: &Anchor, place: Place) -> (NoteLocation, Anchor) {
        if self.anchor(place).as_ref() == Some(anchor) {
            return (NoteLocation::Found(place), anchor.clone());
        }
        let location = self.find(anchor);
        let renewed = if let NoteLocation::Found(place) = location { self.anchor(place) } else { None };
        (location, renewed.unwrap_or_else(|| anchor.clone()))
    }

    /// Makes an anchor that can only find an unchanged sentence. This needs no pass over the corpus.
    fn exact_anchor(&self, place: Place) -> Option<Anchor> {
        let sentence = self.corpus.get(place.sentence).filter(|sentence| !sentence.is_empty())?;
        if place.word.is_some_and(|word| !sentence.words().contains(&word)) {
            return None;
        }
        let words: Vec<String> = sentence.words().map(|word| sentence.form(word).to_owned()).collect();
        let copies = self.copies(&words);
        let neighbours = self.neighbours(place.sentence);
        Some(Anchor {
            sent_id: sentence.id().map(String::from),
            word: place.word,
            copy: (copies.partition_point(|copy| copy.index() <= place.sentence), copies.len()),
            repeated_passage: copies.iter().filter(|copy| self.neighbours(copy.index()) == neighbours).count() > 1,
            closest_other: 0,
            neighbours,
            tree: self.tree(sentence),
            words,
        })
    }

    /// The anchor with its text in NFC, as the corpus has it. Older files of notes have the text as it was written.
    fn normalized(&self, anchor: &Anchor) -> Anchor {
        Anchor {
            sent_id: anchor.sent_id.as_deref().map(|id| composed(id).into_owned()),
            words: anchor.words.iter().map(|word| composed(word).into_owned()).collect(),
            neighbours: anchor.neighbours.map(|text| self.current_fingerprint(text)),
            ..*anchor
        }
    }

    /// The current form of a stored fingerprint. Older files of notes have fingerprints of the text as it was written.
    fn current_fingerprint(&self, stored: u32) -> u32 {
        if stored == 0 || !self.index.with_short_fingerprint(stored).is_empty() {
            return stored;
        }
        self.words.composed_fingerprint(stored).unwrap_or(stored)
    }

    /// The sentence with the anchor's text that is clearly the anchor's sentence, if there is one.
    fn unchanged(&self, anchor: &Anchor) -> Option<Sentence<'a>> {
        let copies = self.copies(&anchor.words);
        let (old_number, old_count) = anchor.copy;
        let copies_with_same_tree = copies.iter().filter(|&&copy| self.tree(copy) == anchor.tree).count();

        let mut scored = Vec::new();
        for (number, &copy) in (1..).zip(&copies) {
            let evidence = self.evidence(anchor, copy);
            let is_certain = evidence.has_stable_id || evidence.is_between_neighbours(anchor);
            // One neighbour alone can be chance, but not together with the same number among as many copies.
            let has_same_number = number == old_number && copies.len() == old_count && evidence.same_neighbours > 0;
            // If there are fewer copies than before, the one that has gone may be the anchor's.
            let is_unique = copies.len() >= old_count
                && (copies.len() == 1 || (evidence.has_same_tree && copies_with_same_tree == 1));
            if is_certain || has_same_number || is_unique {
                scored.push((copy, 2 * evidence.weight() + 3 * usize::from(has_same_number)));
            }
        }
        unique_best(scored)
    }

    /// The indices of all sentences that could be the anchor's after an edit: those with its id, those
    /// next to one of its neighbours, and those with enough of its words to need no other evidence.
    pub(super) fn candidates(&self, anchor: &Anchor) -> Vec<usize> {
        let mut candidates = Vec::new();
        if let Some(id) = &anchor.sent_id {
            candidates.extend(self.index.with_id(id));
        }
        let [before, after] = anchor.neighbours;
        candidates.extend(self.index.with_short_fingerprint(before).iter().map(|neighbour| neighbour + 1));
        candidates
            .extend(self.index.with_short_fingerprint(after).iter().filter_map(|neighbour| neighbour.checked_sub(1)));
        // The first and the last sentence lack a neighbour, which counts as evidence too.
        candidates.extend([0, self.corpus.len().saturating_sub(1)]);
        if anchor.closest_other < 100 {
            // A sentence is at least as long as its overlap, so Dice's coefficient bounds the overlap from below.
            let needed = VERY_SIMILAR.max(anchor.closest_other + 1);
            let overlap = (needed * anchor.words.len()).div_ceil(200 - needed);
            candidates.extend(self.words.sharing_words(&anchor.words, overlap));
        }
        // The stable sort is quick on a few sorted runs.
        candidates.sort();
        candidates.dedup();
        candidates
    }

    /// The candidate that is clearly the anchor's sentence with some words changed, if there is one.
    pub(super) fn edited(&self, anchor: &Anchor, candidates: &[usize]) -> Option<Sentence<'a>> {
        let letters = anchor.words.concat();
        let anchor_fingerprint = xxh3_64(letters.as_bytes());
        let mut word_similarity = WordSimilarity::new(self.corpus, &anchor.words);

        let mut scored = Vec::new();
        for sentence in candidates.iter().filter_map(|&index| self.corpus.get(index)) {
            // A copy or a former neighbour of the anchor's sentence is known to be another sentence.
            let fingerprint = self.corpus.fingerprints()[sentence.index()];
            if fingerprint == anchor_fingerprint || anchor.neighbours.contains(&(fingerprint as u32)) {
                continue;
            }
            let similarity = word_similarity.to(sentence);
            if similarity < SIMILAR && anchor.words.len() > SHORT_SENTENCE {
                continue;
            }
            let evidence = self.evidence(anchor, sentence);
            if self.has_foreign_anchors && !evidence.has_stable_id && !self.has_real_neighbour(anchor, sentence) {
                continue;
            }

            let has_neighbour = evidence.same_neighbours > 0;
            let is_in_place = evidence.is_between_neighbours(anchor) || (evidence.has_stable_id && has_neighbour);
            let is_similar_enough = if is_in_place {
                similarity >= SIMILAR || letter_similarity(&letters, sentence) >= VERY_SIMILAR
            } else {
                let needed = if evidence.has_stable_id || has_neighbour { SIMILAR } else { VERY_SIMILAR };
                similarity >= needed && similarity > anchor.closest_other
            };
            if is_similar_enough {
                scored.push((sentence, (evidence.weight(), similarity)));
            }
        }
        unique_best(scored)
    }

    fn evidence(&self, anchor: &Anchor, sentence: Sentence<'_>) -> Evidence {
        let same_id = sentence.id().filter(|&id| Some(id) == anchor.sent_id.as_deref());
        let neighbours = self.neighbours(sentence.index()).into_iter().zip(anchor.neighbours);
        Evidence {
            has_same_id: same_id.is_some(),
            has_stable_id: same_id.is_some_and(|id| !ends_in_position(id, sentence.index())),
            same_neighbours: neighbours.filter(|(now, then)| now == then).count(),
            has_same_tree: self.tree(sentence) == anchor.tree,
        }
    }

    /// The sentences with the same text as these words, in order. Word boundaries are ignored.
    fn copies(&self, words: &[String]) -> Vec<Sentence<'a>> {
        let fingerprint = xxh3_64(words.concat().as_bytes());
        self.index.with_fingerprint(fingerprint).iter().filter_map(|&index| self.corpus.get(index)).collect()
    }

    /// The fingerprints of the sentences before and after `index`, with 0 beyond an end of the corpus.
    fn neighbours(&self, index: usize) -> [u32; 2] {
        let fingerprint = |index: usize| self.corpus.fingerprints().get(index).map_or(0, |&text| text as u32);
        [index.checked_sub(1).map_or(0, fingerprint), fingerprint(index + 1)]
    }

    /// Whether a sentence is next to one of the anchor's neighbours, and not only at the same end of the corpus.
    fn has_real_neighbour(&self, anchor: &Anchor, sentence: Sentence<'_>) -> bool {
        self.neighbours(sentence.index()).into_iter().zip(anchor.neighbours).any(|(now, then)| now == then && now != 0)
    }

    fn tree(&self, sentence: Sentence<'_>) -> u32 {
        *self.trees[sentence.index()].get_or_init(|| tree_fingerprint(sentence))
    }
}

/// Where a selection in `old` belongs in `new`. Returns `None` if `new` is empty.
///
/// Unlike a note, a selection stays at the same position if its sentence or word is gone.
pub(crate) fn follow(old: &Corpus, place: Place, new: &Corpus) -> Option<Place> {
    let location = AnchorIndex::new(old).anchor(place).map(|anchor| AnchorIndex::new(new).find(&anchor));
    let sentence = match location {
        Some(NoteLocation::Found(found)) => return Some(found),
        Some(NoteLocation::WordGone(sentence)) => sentence,
        Some(NoteLocation::Orphaned) | None => place.sentence.min(new.len().checked_sub(1)?),
    };
    let length = new.get(sentence)?.len();
    Some(Place { sentence, word: place.word.map(|word| word.min(length)).filter(|&word| word > 0) })
}

/// Whether a `sent_id` ends in the sentence's position in the corpus, counted from 0 or from 1.
fn ends_in_position(id: &str, index: usize) -> bool {
    let digits = id.rsplit(|letter: char| !letter.is_ascii_digit()).next().unwrap_or_default();
    digits.parse::<usize>().is_ok_and(|number| number == index || number == index + 1)
}

/// The candidate with the highest score, unless another has that score too.
fn unique_best<T, Score: Ord>(mut scored: Vec<(T, Score)>) -> Option<T> {
    scored.sort_by(|(_, a), (_, b)| a.cmp(b));
    let (best, best_score) = scored.pop()?;
    scored.last().is_none_or(|(_, second_score)| *second_score < best_score).then_some(best)
}

fn tree_fingerprint(sentence: Sentence<'_>) -> u32 {
    let arc = |word| format!("{} {} ", sentence.head(word).unwrap_or(word), sentence.label(word));
    xxh3_64(sentence.words().map(arc).collect::<String>().as_bytes()) as u32
}
