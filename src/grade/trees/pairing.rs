//! Finds the student's tree for each sentence of the key, whatever the order of the trees.
//!
//! A tree belongs to the sentence with its text. An id decides only between sentences with the same text, and for a
//! tree whose words are slightly different. Last, a tree with a typing mistake goes to a sentence that still has none.
//! The first tree for a sentence counts, so a second attempt gains nothing.

use std::collections::BTreeMap;

use hashbrown::HashSet;

use super::typing_mistakes::{MAX_TYPING_MISTAKES, Spelling};
use super::words::WordAlignment;
use crate::grade::key::TreeKey;
use crate::grade::text::{is_number, sentence_letters};
use crate::syntax::{Corpus, Sentence};

/// The student's trees, divided among the sentences of the key.
pub(super) struct Pairing<'a> {
    /// The tree for each sentence of the key.
    pub(super) answers: Vec<Option<Sentence<'a>>>,
    /// The other trees, in order. The broken ones are among them.
    pub(super) unpaired: Vec<Sentence<'a>>,
}

/// Pairs the trees with the key's sentences. `score` gives the score of a tree as the answer to a sentence.
pub(super) fn pair<'a>(
    key: &TreeKey,
    trees: &'a Corpus,
    score: impl Fn(Sentence<'_>, Sentence<'_>) -> f64,
) -> Pairing<'a> {
    let mut answers = vec![None; key.corpus.len()];
    // The trees that no id places, for each set of sentences with the same text.
    let mut by_text: BTreeMap<&[usize], Vec<Sentence<'a>>> = BTreeMap::new();
    let mut with_other_text = Vec::new();
    for tree in trees.sentences() {
        let same_text = if tree.is_empty() { &[] } else { key.with_text(&sentence_letters(tree)) };
        let named = tree.id().filter(|id| !is_number(id)).and_then(|id| key.with_id(id));
        match named {
            _ if same_text.is_empty() => with_other_text.push(tree),
            Some(index) if same_text.len() > 1 && same_text.contains(&index) => {
                answers[index] = answers[index].or(Some(tree))
            }
            _ => by_text.entry(same_text).or_default().push(tree),
        }
    }
    for (indices, candidates) in by_text {
        let open = indices.iter().filter(|&&index| answers[index].is_none());
        let golds: Vec<Sentence<'_>> = open.filter_map(|&index| key.corpus.get(index)).collect();
        pair_readings(&golds, &first_distinct(&golds, candidates), &score, &mut answers);
    }
    for &tree in &with_other_text {
        if let Some(gold) = tree.id().and_then(|id| key.corpus.get(key.with_id(id)?))
            && answers[gold.index()].is_none_or(|later| later.index() > tree.index())
            && has_nearly_the_words_of(gold, tree)
        {
            answers[gold.index()] = Some(tree);
        }
    }
    pair_misspelt(key, &without_paired(with_other_text, &answers), &score, &mut answers);

    let unpaired = without_paired(trees.sentences(), &answers);
    Pairing { answers, unpaired }
}

/// Those of some trees that are not among the answers.
fn without_paired<'a>(
    trees: impl IntoIterator<Item = Sentence<'a>>,
    answers: &[Option<Sentence<'_>>],
) -> Vec<Sentence<'a>> {
    let paired: HashSet<usize> = answers.iter().flatten().map(|tree| tree.index()).collect();
    trees.into_iter().filter(|tree| !paired.contains(&tree.index())).collect()
}

/// Gives each tree to a sentence that has no answer and nearly its words. Of several, it takes the one that fits best.
fn pair_misspelt<'a>(
    key: &TreeKey,
    trees: &[Sentence<'a>],
    score: impl Fn(Sentence<'_>, Sentence<'_>) -> f64,
    answers: &mut [Option<Sentence<'a>>],
) {
    let open = key.corpus.sentences().filter(|gold| answers[gold.index()].is_none());
    let mut open: Vec<(Sentence<'_>, Spelling)> = open.map(|gold| (gold, Spelling::of(gold))).collect();
    for &tree in trees.iter().filter(|tree| !tree.is_empty()) {
        let spelling = Spelling::of(tree);
        let close = open.iter().enumerate().filter(|(_, (_, gold_spelling))| gold_spelling.is_close_to(&spelling));
        let scored = close.map(|(position, &(gold, _))| (score(gold, tree), position));
        if let Some((_, position)) = scored.min_by(|(score, _), (other_score, _)| other_score.total_cmp(score)) {
            let (gold, _) = open.remove(position);
            answers[gold.index()] = Some(tree);
        }
    }
}

/// The first candidates, as many as there are sentences. A tree may repeat only as often as one does in the key,
/// unless the copy has the id or the place of one of the sentences.
fn first_distinct<'a>(golds: &[Sentence<'_>], candidates: Vec<Sentence<'a>>) -> Vec<Sentence<'a>> {
    let count_copies = |tree: Sentence<'_>, trees: &[Sentence<'_>]| {
        let shape = |tree: Sentence<'_>| (tree.tree(), tree.phrases().map(|phrases| phrases.bare()));
        trees.iter().filter(|&&other| shape(other) == shape(tree)).count()
    };
    let allowed_copies = golds.iter().map(|&gold| count_copies(gold, golds)).max().unwrap_or(0);
    let mut kept: Vec<Sentence<'a>> = Vec::new();
    for tree in candidates {
        if kept.len() == golds.len() {
            break;
        }
        let has_id = |other: &Sentence<'_>| tree.id().is_some() && other.id() == tree.id();
        let has_own_sentence = (golds.iter().any(has_id) && !kept.iter().any(has_id))
            || golds.iter().any(|&gold| is_in_place_of(gold, tree));
        if has_own_sentence || count_copies(tree, &kept) < allowed_copies {
            kept.push(tree);
        }
    }
    kept
}

/// Whether a tree and a sentence come after the same text, which is not their own.
fn is_in_place_of(gold: Sentence<'_>, tree: Sentence<'_>) -> bool {
    let text_before =
        |sentence: Sentence<'_>| sentence.corpus().get(sentence.index().checked_sub(1)?).map(sentence_letters);
    text_before(gold).is_some_and(|text| text != sentence_letters(gold) && text_before(tree) == Some(text))
}

/// Pairs trees with sentences that all have the same text, such as the readings of an ambiguous one, best pair first.
fn pair_readings<'a>(
    golds: &[Sentence<'_>],
    trees: &[Sentence<'a>],
    score: impl Fn(Sentence<'_>, Sentence<'_>) -> f64,
    answers: &mut [Option<Sentence<'a>>],
) {
    if let ([gold], [tree]) = (golds, trees) {
        answers[gold.index()] = Some(*tree);
        return;
    }
    let mut pairs = Vec::new();
    for &gold in golds {
        pairs.extend(trees.iter().map(|&tree| (score(gold, tree), gold.index(), tree)));
    }
    pairs.sort_by(|(score, ..), (other_score, ..)| other_score.total_cmp(score));
    let mut used = HashSet::new();
    for (_, index, tree) in pairs {
        if answers[index].is_none() && used.insert(tree.index()) {
            answers[index] = Some(tree);
        }
    }
}

/// Whether a tree with a sentence's id is really about that sentence.
fn has_nearly_the_words_of(gold: Sentence<'_>, tree: Sentence<'_>) -> bool {
    if tree.is_empty() || tree.len() > 2 * gold.len() {
        return false;
    }
    if !tree.id().is_some_and(is_number) {
        return 2 * WordAlignment::new(gold, tree).identical_words >= gold.len();
    }
    let gold_letters = sentence_letters(gold);
    let tree_letters = sentence_letters(tree);
    tree_letters.len() <= 2 * gold_letters.len()
        && strsim::osa_distance(&gold_letters, &tree_letters) <= MAX_TYPING_MISTAKES
}
