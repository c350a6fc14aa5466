//! The counts behind a report on phrase trees. They add up over sentences, and scores are computed from the sums.

use std::iter::Sum;
use std::ops::AddAssign;

use super::Overlap;
use crate::eval::coverage::Coverage;
use crate::eval::headline::Headline;

/// As in evalb, a report has separate scores for sentences of at most this many words, punctuation included.
pub(crate) const SHORT_SENTENCE_WORDS: usize = 40;

/// What one sentence, or many, add to the scores for phrase trees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct BracketCounts {
    /// How many of the sentences are scored.
    pub sentences: Coverage,
    /// Sentences for which the parser gave no tree.
    pub failed: usize,
    /// Brackets, compared by label and span.
    pub labelled: Overlap,
    /// Brackets, compared by span alone.
    pub unlabelled: Overlap,
    /// Sentences with exactly the gold brackets.
    pub complete: usize,
    /// Predicted brackets that partly overlap a gold one. A failed parse adds the most that its words allow.
    pub crossing: usize,
    /// Parsed sentences with no crossing bracket.
    #[serde(rename = "uncrossed")]
    pub no_crossing: usize,
    /// Parsed sentences with at most two crossing brackets.
    #[serde(rename = "hardly_crossed")]
    pub two_or_fewer_crossing: usize,
    /// The words that have a tag in gold and are not punctuation.
    pub words: usize,
    /// How many of the `words` are in failed parses.
    pub unparsed_words: usize,
    /// How many of the `words` were given the gold tag.
    pub right_tags: usize,
}

/// One score of a report.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct NamedScore {
    /// The name that a report shows.
    pub(crate) name: &'static str,
    /// The key in JSON output.
    pub(crate) key: &'static str,
    /// Which headline score this is, if it is one.
    pub(crate) headline: Option<Headline>,
    /// The score, or `None` if there was nothing to score.
    pub(crate) value: Option<f64>,
}

impl BracketCounts {
    /// The counts of a sentence that is left out of the scores.
    pub(crate) fn left_out() -> Self {
        Self { sentences: Coverage::unscored(1), ..Self::default() }
    }

    /// Every score, in the order of a report.
    pub(crate) fn named_scores(&self) -> Vec<NamedScore> {
        let Self { labelled, unlabelled, .. } = *self;
        let sentences = self.sentences.scored;
        let score = |name, key, value| NamedScore { name, key, headline: None, value };
        let headline = |headline, name, key, value| NamedScore { name, key, headline: Some(headline), value };
        vec![
            headline(Headline::Precision, "Precision", "precision", percent(labelled.matched, labelled.predicted)),
            headline(Headline::Recall, "Recall", "recall", percent(labelled.matched, labelled.gold)),
            headline(Headline::F1, "F1", "f1", f1(labelled)),
            score("Unlabelled precision", "unlabelled_precision", percent(unlabelled.matched, unlabelled.predicted)),
            score("Unlabelled recall", "unlabelled_recall", percent(unlabelled.matched, unlabelled.gold)),
            score("Unlabelled F1", "unlabelled_f1", f1(unlabelled)),
            score("Complete match", "complete_match", percent(self.complete, sentences)),
            score("Average crossing", "average_crossing", ratio(self.crossing, sentences)),
            score("No crossing", "no_crossing", percent(self.no_crossing, sentences)),
            score("At most 2 crossing", "two_or_fewer_crossing", percent(self.two_or_fewer_crossing, sentences)),
            score("Tag accuracy", "tag_accuracy", percent(self.right_tags, self.words)),
        ]
    }
}

fn ratio(part: usize, whole: usize) -> Option<f64> {
    if whole == 0 { None } else { Some(part as f64 / whole as f64) }
}

/// The multiplication comes first, as in evalb, so that both programs round alike.
fn percent(part: usize, whole: usize) -> Option<f64> {
    ratio(100 * part, whole)
}

fn f1(brackets: Overlap) -> Option<f64> {
    percent(2 * brackets.matched, brackets.gold + brackets.predicted)
}

impl AddAssign for BracketCounts {
    fn add_assign(&mut self, other: Self) {
        self.sentences += other.sentences;
        self.failed += other.failed;
        self.labelled += other.labelled;
        self.unlabelled += other.unlabelled;
        self.complete += other.complete;
        self.crossing += other.crossing;
        self.no_crossing += other.no_crossing;
        self.two_or_fewer_crossing += other.two_or_fewer_crossing;
        self.words += other.words;
        self.unparsed_words += other.unparsed_words;
        self.right_tags += other.right_tags;
    }
}

impl Sum for BracketCounts {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = Self::default();
        for part in parts {
            total += part;
        }
        total
    }
}
