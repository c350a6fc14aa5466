//! The feature weights that add up to the scores of competing decisions.

use crate::parsers::Reason;

/// How the scores of one step are written. They all get the same number of decimals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScoreFormat {
    decimals: usize,
}

impl ScoreFormat {
    /// A signed score is padded to this many characters.
    pub(crate) const WIDTH: usize = 6;

    /// A format that is precise enough to tell these scores apart.
    pub(crate) fn for_scores(scores: impl IntoIterator<Item = f32>) -> Self {
        let largest = scores.into_iter().map(f32::abs).fold(0.0, f32::max);
        let are_small = largest > 0.0 && largest <= 1.0;
        Self { decimals: if are_small { 3 } else { 1 } }
    }

    /// A score with its sign, even if that is a plus.
    pub(crate) fn signed(self, score: f32) -> String {
        // Adding zero turns a negative zero into a positive one.
        let score = score + 0.0;
        format!("{score:+width$.decimals$}", width = Self::WIDTH, decimals = self.decimals).replace('-', "−")
    }

    /// A score with one decimal fewer and no plus sign, for where there is little space.
    pub(crate) fn brief(self, score: f32) -> String {
        format!("{score:.decimals$}", decimals = self.decimals - 1).replace('-', "−")
    }
}

/// One feature, with its weight for each decision that a table compares.
#[derive(Clone, Debug)]
pub(crate) struct WeightRow<'a> {
    /// The feature, such as `s0.upos=DET & b0.upos=NOUN`.
    pub(crate) feature: &'a str,
    /// One weight for each column.
    pub(crate) weights: Vec<f32>,
}

impl WeightRow<'_> {
    /// How much the feature favours the first column over the second.
    fn margin(&self) -> f32 {
        let weight = |column: usize| self.weights.get(column).copied().unwrap_or_default();
        weight(0) - weight(1)
    }
}

/// Feature weights, with a row for each feature and a column for each decision.
#[derive(Clone, Debug)]
pub(crate) struct WeightTable<'a> {
    /// What the table compares, such as "why Shift, not Left-arc".
    pub(crate) heading: String,
    /// The features that have any weight. Those that most favour the first column over the second come first.
    pub(crate) rows: Vec<WeightRow<'a>>,
    /// How the weights are written.
    pub(crate) format: ScoreFormat,
    column_count: usize,
}

impl<'a> WeightTable<'a> {
    /// A table with a column for each of `candidates`, which are indexes into the weights of each reason.
    pub(crate) fn new(heading: String, reasons: &'a [Reason], candidates: &[usize], format: ScoreFormat) -> Self {
        let mut rows = Vec::new();
        for reason in reasons {
            let weight = |&candidate: &usize| reason.weights.get(candidate).copied().unwrap_or_default();
            let weights: Vec<f32> = candidates.iter().map(weight).collect();
            if weights.iter().any(|&weight| weight != 0.0) {
                rows.push(WeightRow { feature: &reason.feature, weights });
            }
        }
        rows.sort_by(|a, b| b.margin().total_cmp(&a.margin()));
        Self { heading, rows, format, column_count: candidates.len() }
    }

    /// A table with a column for each of the first `count` candidates.
    pub(crate) fn of_first(count: usize, heading: String, reasons: &'a [Reason], format: ScoreFormat) -> Self {
        let candidates: Vec<usize> = (0..count).collect();
        Self::new(heading, reasons, &candidates, format)
    }

    /// The sum of each column over some of the table's rows.
    pub(crate) fn sums(&self, rows: &[WeightRow<'_>]) -> Vec<f32> {
        (0..self.column_count).map(|column| rows.iter().map(|row| row.weights[column]).sum()).collect()
    }
}

/// Why a model preferred one decision to another.
#[derive(Clone, Debug)]
pub(crate) enum Reasons<'a> {
    /// The weights of the two decisions.
    Weights(WeightTable<'a>),
    /// A note that says why there are no weights to compare.
    Note(&'static str),
}

impl Reasons<'_> {
    /// The note for a configuration that allows only one transition.
    pub(crate) const ONLY_LEGAL_TRANSITION: Self = Self::Note("the only legal transition");

    /// The note for a decision of the network.
    pub(crate) const NO_NAMED_FEATURES: Self = Self::Note("named features need the linear scorer");
}
