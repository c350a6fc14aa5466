//! Finds the heads, labels and tags of which a model is sure although gold has another. These are often errors in gold.

use crate::check::consistency::{Aspect, Check, Suspect, describe_arc};
use crate::eval::Verdict;
use crate::explore::comparison::SystemComparison;
use crate::explore::system::{DependencyOutput, SystemId};
use crate::parsers::{Decision, Explainer, Request, ScorerKind, TagSource};
use crate::syntax::{BLANK, Sentence};

/// A model that is less sure than this does not count as disagreeing.
const MIN_CONFIDENCE: f32 = 0.5;

/// The score of a disagreement of which the model is certain. Even then, the model is often the one that is wrong.
const WEIGHT: f32 = 0.6;

/// The factor for the attachment of punctuation, which matters little and would fill the list.
const PUNCTUATION_FACTOR: f32 = 0.4;

/// A linear classifier is taken to be 73% sure if it leads by this share of the range of its scores.
const LEAD_SCALE: f32 = 0.15;

/// Where the `output` of a system with confidences disagrees with a sentence, and where its model's tagger does.
pub(super) fn disagreements(
    comparison: &SystemComparison,
    system: SystemId,
    sentence: Sentence<'_>,
    output: &DependencyOutput,
) -> Vec<Suspect> {
    let (Some(verdicts), Some(confidences)) = (&output.comparison, &output.confidence) else { return Vec::new() };
    let scorer = system.underlying_parser().map_or(ScorerKind::Linear, |kind| kind.scorer);
    let model = comparison.parsers().model_for(system, sentence.index());
    let explainer = Explainer::with_scorer(model, scorer, Request::new(sentence, TagSource::Predicted)).ok();

    let mut suspects = Vec::new();
    for (word, &head_confidence) in sentence.words().zip(confidences) {
        let confidence = match (verdicts.verdict(word), &explainer) {
            (Verdict::WrongHead, _) => Some(head_confidence),
            (Verdict::WrongLabel, Some(explainer)) => {
                let decision = explainer.labels(&output.tree, word).ok();
                let label = decision.and_then(|decision| confidence_in(&decision, output.tree.label(word), scorer));
                label.map(|confidence| confidence.min(head_confidence))
            }
            _ => None,
        };
        suspects.extend(confidence.and_then(|confidence| arc_suspect(sentence, word, output, confidence, scorer)));
        suspects.extend(explainer.as_ref().and_then(|explainer| tag_suspect(sentence, word, explainer)));
    }
    suspects
}

fn arc_suspect(
    sentence: Sentence<'_>,
    word: usize,
    output: &DependencyOutput,
    confidence: f32,
    scorer: ScorerKind,
) -> Option<Suspect> {
    let head = output.tree.head(word);
    let label = output.tree.label(word);
    let is_head_wrong = head != sentence.head(word);
    let is_probability = is_head_wrong || scorer == ScorerKind::Neural;
    let factor = if label == "punct" && sentence.label(word) == "punct" { PUNCTUATION_FACTOR } else { 1.0 };
    Some(Suspect {
        check: Check::Model,
        aspect: Aspect::Arc,
        sentence: sentence.index(),
        word,
        related: [sentence.head(word), head],
        found: describe_arc(sentence, sentence.head(word), sentence.label(word)),
        expected: describe_arc(sentence, head, label),
        reason: reason(if is_head_wrong { "head" } else { "label" }, confidence, is_probability),
        counterexample: None,
        score: factor * score(confidence)?,
    })
}

fn tag_suspect(sentence: Sentence<'_>, word: usize, explainer: &Explainer<'_>) -> Option<Suspect> {
    let found = sentence.upos(word);
    let expected = explainer.predicted_upos(word)?;
    if found == BLANK || expected == BLANK || expected == found {
        return None;
    }
    let confidence = confidence_in(&explainer.tags(word).ok()?, expected, explainer.scorer())?;
    Some(Suspect {
        check: Check::Model,
        aspect: Aspect::Upos,
        sentence: sentence.index(),
        word,
        related: [None, None],
        found: found.to_owned(),
        expected: expected.to_owned(),
        reason: reason("tag", confidence, explainer.scorer() == ScorerKind::Neural),
        counterexample: None,
        score: score(confidence)?,
    })
}

/// How sure a classifier is of a candidate, from 0 to 1, if that is its first choice.
///
/// The network gives probabilities. A linear classifier's scores have no unit, so its lead is compared with their range.
fn confidence_in(decision: &Decision, candidate: &str, scorer: ScorerKind) -> Option<f32> {
    let [(best, best_score), (_, second_score), ..] = decision.candidates.as_slice() else { return None };
    if best != candidate {
        return None;
    }
    match scorer {
        ScorerKind::Neural => Some(*best_score),
        ScorerKind::Linear => {
            let (_, worst_score) = decision.candidates.last()?;
            let lead = (best_score - second_score) / (best_score - worst_score).max(f32::EPSILON);
            Some(1.0 / (1.0 + (-lead / LEAD_SCALE).exp()))
        }
    }
}

/// The score for a confidence, unless that is too low. Only a model that is nearly certain is worth believing.
fn score(confidence: f32) -> Option<f32> {
    (confidence >= MIN_CONFIDENCE).then(|| WEIGHT * confidence.powi(6))
}

fn reason(decision: &str, confidence: f32, is_probability: bool) -> String {
    if is_probability {
        format!("the model is {:.1}% sure of another {decision}", 100.0 * confidence)
    } else {
        format!("the model prefers another {decision}")
    }
}
