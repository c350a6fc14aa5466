//! The counts of one run over a whole corpus, for either kind of tree.

use crate::eval::brackets::{BracketConvention, BracketCounts, NamedScore, SHORT_SENTENCE_WORDS};
use crate::eval::coverage::Coverage;
use crate::eval::dependency::{Convention, Counts};
use crate::eval::prediction::{Prediction, Predictions};
use crate::syntax::{Corpus, TreeKind};

/// The kind of tree that is scored, with its convention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Scoring {
    Dependencies(Convention),
    Brackets(BracketConvention),
}

impl Scoring {
    pub(crate) fn tree_kind(self) -> TreeKind {
        match self {
            Self::Dependencies(_) => TreeKind::Dependency,
            Self::Brackets(_) => TreeKind::Phrase,
        }
    }

    /// The convention's name in a report.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Dependencies(convention) => convention.name(),
            Self::Brackets(convention) => convention.name(),
        }
    }

    /// The convention's rules in a few words.
    pub(crate) fn summary(self) -> &'static str {
        match self {
            Self::Dependencies(convention) => convention.summary(),
            Self::Brackets(convention) => convention.summary(),
        }
    }
}

/// The counts from which a run's scores are computed.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is only one for each run")]
pub(crate) enum Totals {
    Dependencies(Convention, Counts),
    /// As in evalb, there are counts for all sentences and for those of at most [`SHORT_SENTENCE_WORDS`] words.
    Brackets {
        all: BracketCounts,
        short: BracketCounts,
    },
}

impl Totals {
    /// Adds up the counts of a run's predictions.
    pub(crate) fn of(gold: &Corpus, run: &Predictions, scoring: Scoring) -> Self {
        if let Scoring::Dependencies(convention) = scoring {
            return Self::Dependencies(convention, run.counts(gold));
        }
        let counts = |index: usize| match run.get(index).and_then(Prediction::phrases) {
            Some(prediction) => prediction.comparison.counts,
            None => BracketCounts::left_out(),
        };
        Self::of_brackets(gold, counts)
    }

    /// Adds up the bracket counts that `counts` gives for the index of each gold sentence.
    pub(crate) fn of_brackets(gold: &Corpus, counts: impl Fn(usize) -> BracketCounts) -> Self {
        let short = gold.sentences().filter(|sentence| sentence.len() <= SHORT_SENTENCE_WORDS);
        Self::Brackets {
            all: (0..gold.len()).map(&counts).sum(),
            short: short.map(|sentence| counts(sentence.index())).sum(),
        }
    }

    /// Adds the counts of another run on the same treebank.
    pub(crate) fn add(&mut self, other: &Self) {
        match (self, other) {
            (Self::Dependencies(_, counts), Self::Dependencies(_, other)) => *counts += other,
            (Self::Brackets { all, short }, Self::Brackets { all: other_all, short: other_short }) => {
                *all += *other_all;
                *short += *other_short;
            }
            _ => {}
        }
    }

    /// Every score over all sentences, in the order of a report.
    pub(crate) fn named_scores(&self) -> Vec<NamedScore> {
        match self {
            Self::Dependencies(convention, counts) => {
                let metrics = convention.metrics();
                metrics
                    .map(|it| NamedScore {
                        name: it.name(),
                        key: it.key(),
                        headline: it.headline(),
                        value: counts.score(it),
                    })
                    .collect()
            }
            Self::Brackets { all, .. } => all.named_scores(),
        }
    }

    /// The totals of the short sentences alone, if brackets are scored.
    pub(crate) fn of_short_sentences(&self) -> Option<Self> {
        match *self {
            Self::Dependencies(..) => None,
            Self::Brackets { short, .. } => Some(Self::Brackets { all: short, short }),
        }
    }

    /// The keys of the scores that sum up a run. The last is the one that counts most.
    pub(crate) fn headline_keys(&self) -> &'static [&'static str] {
        match self {
            Self::Dependencies(..) => &["uas", "las"],
            Self::Brackets { .. } => &["precision", "recall", "f1"],
        }
    }

    /// How many gold sentences are scored.
    pub(crate) fn sentences(&self) -> Coverage {
        match self {
            Self::Dependencies(_, counts) => counts.sentences,
            Self::Brackets { all, .. } => all.sentences,
        }
    }

    /// Says how many of the words, or for brackets of the sentences, are scored.
    pub(crate) fn describe_coverage(&self) -> String {
        match self {
            Self::Dependencies(_, counts) => counts.words.describe("word"),
            Self::Brackets { all, .. } => all.sentences.describe("sentence"),
        }
    }
}
