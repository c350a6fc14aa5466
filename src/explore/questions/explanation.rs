//! One choice of a model, with the numbers that decided it.

use std::sync::atomic::AtomicBool;

use super::{Evidence, LikelyCandidate, WeightComparison};
use crate::explore::comparison::SystemComparison;
use crate::parsers::Decision;

/// Why a model chose a word's head, label or tag, and not the most relevant competitor.
#[derive(Clone, Debug, PartialEq)]
pub struct DecisionExplanation {
    /// `head`, `label` or `tag`.
    pub(crate) topic: &'static str,
    /// A sentence that says what was chosen, and by what margin.
    pub(crate) verdict: String,
    /// The numbers behind the choice.
    pub evidence: Evidence,
}

impl DecisionExplanation {
    /// Explains the head, label and tag that the rightmost decoder gives a word, under the sentence's overrides.
    pub fn of(
        comparison: &SystemComparison,
        index: usize,
        word: usize,
        cancel: Option<&AtomicBool>,
    ) -> anyhow::Result<[Self; 3]> {
        super::why::explain_word(comparison, index, word, cancel)
    }

    /// An explanation of a choice that no scores decided.
    pub(super) fn without_evidence(topic: &'static str, verdict: String) -> Self {
        Self { topic, verdict, evidence: Evidence::Nothing }
    }

    /// Lists the network's probabilities for the likeliest `candidates`. `subject` describes the choice.
    pub(super) fn of_probabilities(
        topic: &'static str,
        subject: &str,
        candidates: Vec<(String, f32)>,
        chosen: &str,
        gold: Option<&str>,
    ) -> Self {
        if candidates.len() < 2 {
            return Self::without_evidence(topic, format!("{subject}, with no alternative"));
        }
        let evidence = Evidence::Probabilities(LikelyCandidate::list(candidates, chosen, gold));
        Self { topic, verdict: subject.to_owned(), evidence }
    }

    /// Compares the weights of the candidate `chosen` with the `gold` one's if that is another, or else the next best's.
    ///
    /// `subject` describes the choice, and begins the verdict.
    pub(super) fn contrast(
        topic: &'static str,
        subject: &str,
        decision: &Decision,
        chosen: &str,
        gold: Option<&str>,
    ) -> Self {
        let candidates = &decision.candidates;
        let index_of = |name: &str| candidates.iter().position(|(candidate, _)| candidate == name);
        let Some(chosen) = index_of(chosen) else { return Self::without_evidence(topic, subject.to_owned()) };

        let gold = gold.and_then(index_of).filter(|&gold| gold != chosen);
        let others = (0..candidates.len()).filter(|&other| other != chosen);
        let competitor = gold.or_else(|| others.max_by(|&a, &b| candidates[a].1.total_cmp(&candidates[b].1)));

        let verdict = match competitor {
            Some(competitor) => {
                let (name, score) = &candidates[competitor];
                format!("{subject}, {} {name}", describe_margin(candidates[chosen].1 - score, gold.is_some()))
            }
            None => format!("{subject}, with no alternative"),
        };
        let options: Vec<usize> = std::iter::once(chosen).chain(competitor).collect();
        Self { topic, verdict, evidence: Evidence::Weights(WeightComparison::new(decision, &options)) }
    }
}

/// Describes the chosen candidate's lead, as in "2.5 ahead of the next best,". The competitor's name follows.
fn describe_margin(lead: f32, competitor_is_gold: bool) -> String {
    let is_behind = lead < 0.0;
    let relation = if is_behind { "behind" } else { "ahead of" };
    let competitor = if competitor_is_gold {
        "gold's"
    } else if is_behind {
        "the best,"
    } else {
        "the next best,"
    };
    let decimals = if lead.abs() < 1.0 { 3 } else { 1 };
    format!("{:.decimals$} {relation} {competitor}", lead.abs())
}
