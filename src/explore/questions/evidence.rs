//! The numbers behind one choice: a linear model's feature weights, or the network's probabilities.

use crate::parsers::Decision;

/// The most candidates that are listed for their probability alone.
const MAX_LISTED: usize = 4;

/// After the two likeliest, a candidate is listed for its probability only if that is at least this.
const MIN_LISTED_PROBABILITY: f32 = 0.001;

/// What a scorer can show for a choice.
#[derive(Clone, Debug, PartialEq)]
pub enum Evidence {
    /// No scores made the choice.
    Nothing,
    /// A linear model made the choice.
    Weights(WeightComparison),
    /// The network made the choice. The likeliest candidate comes first.
    Probabilities(Vec<LikelyCandidate>),
}

/// The features of a choice, set against those of its closest competitor.
#[derive(Clone, Debug, PartialEq)]
pub struct WeightComparison {
    /// The name and score of the choice, and of the competitor if there is one.
    pub options: Vec<(String, f32)>,
    /// Each feature with its weight for each option. The features that separate the options most come first.
    pub(crate) features: Vec<(String, Vec<f32>)>,
}

impl WeightComparison {
    /// Compares one or two of a decision's candidates, which are given by their indices.
    pub(super) fn new(decision: &Decision, options: &[usize]) -> Self {
        Self {
            options: options.iter().map(|&option| decision.candidates[option].clone()).collect(),
            features: feature_rows(decision, options),
        }
    }

    /// The first `count` features, and then one row with the sums of the others.
    pub fn abridged(&self, count: usize) -> Vec<(String, Vec<f32>)> {
        if self.features.len() <= count + 1 {
            return self.features.clone();
        }
        let (shown, rest) = self.features.split_at(count);
        let sum = |option: usize| rest.iter().map(|(_, weights)| weights[option]).sum();
        let mut rows = shown.to_vec();
        rows.push((format!("{} other features", rest.len()), (0..self.options.len()).map(sum).collect()));
        rows
    }
}

/// The features that have a weight for one of one or two candidates, with the largest difference in weight first.
fn feature_rows(decision: &Decision, options: &[usize]) -> Vec<(String, Vec<f32>)> {
    let mut rows = Vec::new();
    for reason in &decision.reasons {
        let weights: Vec<f32> = options.iter().map(|&option| reason.weights[option]).collect();
        if weights.iter().any(|&weight| weight != 0.0) {
            rows.push((reason.feature.clone(), weights));
        }
    }
    let difference = |weights: &[f32]| (weights[0] - weights.get(1).unwrap_or(&0.0)).abs();
    rows.sort_by(|(_, a), (_, b)| difference(b).total_cmp(&difference(a)));
    rows
}

/// A head, a transition, a label or a tag, with the probability that the network gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct LikelyCandidate {
    /// The candidate's name.
    pub name: String,
    /// The candidate's probability, from 0 to 1.
    pub probability: f32,
    /// Whether the parser chose the candidate.
    pub is_chosen: bool,
    /// Whether gold has the candidate, or the oracle would choose it.
    pub is_gold: bool,
}

impl LikelyCandidate {
    /// The likeliest of some candidates, best first. The `chosen` and the `gold` one are listed however unlikely.
    pub(super) fn list(candidates: Vec<(String, f32)>, chosen: &str, gold: Option<&str>) -> Vec<Self> {
        let mut all = Vec::new();
        for (name, probability) in candidates {
            all.push(Self { is_chosen: name == chosen, is_gold: Some(name.as_str()) == gold, name, probability });
        }
        all.sort_by(|a, b| b.probability.total_cmp(&a.probability));

        let mut listed = Vec::new();
        for (rank, candidate) in all.into_iter().enumerate() {
            let is_likely = rank < 2 || (rank < MAX_LISTED && candidate.probability >= MIN_LISTED_PROBABILITY);
            if is_likely || candidate.is_chosen || candidate.is_gold {
                listed.push(candidate);
            }
        }
        listed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_choice_and_gold_are_listed_however_unlikely() {
        let candidates = [("e", 0.0001), ("a", 0.9), ("d", 0.0002), ("b", 0.0005), ("c", 0.0003)];
        let listed = LikelyCandidate::list(candidates.map(|(name, p)| (name.to_owned(), p)).into(), "d", Some("e"));
        let names: Vec<&str> = listed.iter().map(|candidate| candidate.name.as_str()).collect();
        assert_eq!(names, ["a", "b", "d", "e"]);
    }
}
