//! Marks a file of dependency trees or phrase trees.
//!
//! `pairing` finds the student's tree for each sentence of the key, and `words` aligns the words of the two. Then
//! `dependencies` or `phrases` scores the tree. `attempts` says why a sentence has none.

mod attempts;
mod dependencies;
mod pairing;
mod phrases;
mod typing_mistakes;
mod words;

use self::attempts::Attempts;
use self::pairing::pair;
use self::phrases::PhraseLabels;
use super::arcs::scored_words;
use super::key::TreeKey;
use super::marks::{AnswerKind, Marks, Outcome, SentenceMark};
use crate::formats::Treebank;
use crate::syntax::{Sentence, TreeKind};

/// How the trees of one kind are scored.
enum Scorer<'a> {
    Dependencies { key: &'a TreeKey, needs_labels: bool },
    Phrases(PhraseLabels),
}

impl Scorer<'_> {
    /// Whether the key's sentence has a tree of this kind.
    fn has_tree(&self, gold: Sentence<'_>) -> bool {
        match self {
            Self::Dependencies { .. } => gold.is_parsed(),
            Self::Phrases(_) => gold.has_phrases() && !gold.has_stale_phrases() && !gold.is_empty(),
        }
    }

    /// The mark for a student's tree.
    fn mark(&self, gold: Sentence<'_>, answer: Sentence<'_>) -> SentenceMark {
        let mark = match self {
            Self::Dependencies { key, needs_labels } => dependencies::mark(gold, answer, key.convention, *needs_labels),
            Self::Phrases(labels) => phrases::mark(gold, answer, labels),
        };
        SentenceMark { line: Some(answer.line()), ..mark }
    }

    /// The mark for a sentence without a tree.
    fn zero(&self, gold: Sentence<'_>, outcome: Outcome, reason: &str) -> SentenceMark {
        let items = match self {
            Self::Dependencies { .. } => scored_words(gold),
            Self::Phrases(labels) => phrases::mark(gold, gold, labels).tally.gold,
        };
        SentenceMark::zero(gold, items, outcome, reason)
    }
}

/// Marks a student's trees. A sentence without one scores zero, and other trees are ignored.
pub(super) fn mark(key: &TreeKey, answers: &Treebank, kind: TreeKind, needs_labels: bool) -> Marks {
    let scorer = match kind {
        TreeKind::Dependency => Scorer::Dependencies { key, needs_labels },
        TreeKind::Phrase => Scorer::Phrases(PhraseLabels::of(&key.corpus)),
    };
    let pairing = pair(key, &answers.corpus, |gold, answer| scorer.mark(gold, answer).score());
    let attempts = Attempts::guess(key, &pairing);
    let ignored_lines = pairing.unpaired.iter().map(|answer| answer.line()).collect();
    let mut marks = Marks { kind: Some(AnswerKind::Trees(kind)), ignored_lines, ..Marks::default() };

    for gold in key.corpus.sentences().filter(|&gold| scorer.has_tree(gold)) {
        let mark = if let Some(answer) = pairing.answers[gold.index()] {
            scorer.mark(gold, answer)
        } else {
            let (outcome, reason) = attempts.explain(gold, answers);
            scorer.zero(gold, outcome, &reason)
        };
        marks.sentences.push(mark);
    }
    marks
}
