//! Explains why a word got its head, for each kind of dependency decoder.

use super::DecisionExplanation;
use crate::explain::{hypothesis_path, is_extra_root, probabilities};
use crate::explore::comparison::{ModelProbe, SystemComparison, trace};
use crate::explore::system::describe_arc;
use crate::parsers::transition::BEAM;
use crate::parsers::{
    ArcScores, Decision, DependencyConstraints, Link, MAX_EXPLAINED, ParserKind, Reason, Request, RunKind, ScorerKind,
    Step, Transition, TransitionStep,
};
use crate::syntax::{ROOT, Sentence, Tree};

const TOPIC: &str = "head";

/// A head or a transition that the decoder could have chosen.
struct CandidateFeatures {
    name: String,
    /// The name and the weight of each feature.
    features: Vec<(String, f32)>,
}

/// Compares a graph model's arc with gold's arc, or else with the best other arc for the same word.
pub(super) fn explain_arc(sentence: Sentence<'_>, arc: Link, tree: &Tree, scores: &ArcScores) -> DecisionExplanation {
    let name = |head: usize| head_name(sentence, head);
    let candidate = |head: usize| -> CandidateFeatures {
        let features = scores.explain_in(tree, Link { head, ..arc });
        let features = features.into_iter().map(|feature| (feature.name, feature.weight)).collect();
        CandidateFeatures { name: name(head), features }
    };

    let gold_head = sentence.head(arc.dependent).filter(|&gold| gold != arc.head && gold != arc.dependent);
    let competitor = gold_head.or_else(|| scores.best_other_head(arc));
    let decision = merge_features(std::iter::once(arc.head).chain(competitor).map(candidate).collect());
    let gold_name = gold_head.map(name);
    DecisionExplanation::contrast(TOPIC, &describe_arc(sentence, arc), &decision, &name(arc.head), gold_name.as_deref())
}

/// Lists the likeliest heads for an arc's dependent, by a neural graph decoder's own marginals.
pub(super) fn explain_neural_arc(probe: &ModelProbe<'_>, arc: Link) -> DecisionExplanation {
    let sentence = probe.sentence;
    let subject = describe_arc(sentence, arc);
    let heads: Vec<usize> = (ROOT..=sentence.len()).filter(|&head| head != arc.dependent).collect();
    let Some(probabilities) = probe.head_probabilities(arc.dependent, &heads) else {
        return DecisionExplanation::without_evidence(TOPIC, format!("{subject}, in too long a sentence for more"));
    };
    let name = |head: usize| head_name(sentence, head);
    let candidates = heads.into_iter().map(name).zip(probabilities).collect();
    let gold = sentence.head(arc.dependent).map(name);
    DecisionExplanation::of_probabilities(TOPIC, &subject, candidates, &name(arc.head), gold.as_deref())
}

/// A head with its number, which tells apart two words that are spelt alike.
fn head_name(sentence: Sentence<'_>, head: usize) -> String {
    if head == ROOT { "root".to_owned() } else { format!("{head} {}", sentence.form(head)) }
}

/// Explains the step that built `arc`. If several steps built it, the last one counts.
pub(super) fn explain_step(
    sentence: Sentence<'_>,
    arc: Link,
    steps: &[Step],
    scorer: ScorerKind,
) -> DecisionExplanation {
    let name = describe_arc(sentence, arc);
    let reason = match steps.iter().enumerate().rfind(|(_, step)| step.arc() == Some(arc)) {
        Some((position, Step::Transition(step))) => {
            let number = RunKind::Transition.step_number(position);
            let subject = format!("{name}, at step {number} by {}", step.taken.name());
            return match scorer {
                ScorerKind::Linear => explain_transition(&subject, step),
                ScorerKind::Neural => explain_neural_transition(&subject, step),
            };
        }
        Some((position, Step::Choose { candidates, reasons, .. })) => {
            let candidates =
                candidates.iter().take(MAX_EXPLAINED).map(|scored| (arc_as_numbers(scored.arc), scored.score));
            let decision = Decision { candidates: candidates.collect(), reasons: reasons.clone() };
            let subject = format!("{name} ({}), at step {}", arc_as_numbers(arc), position + 1);
            return DecisionExplanation::contrast(TOPIC, &subject, &decision, &arc_as_numbers(arc), None);
        }
        Some((position, _)) if is_extra_root(steps, position) => {
            "an extra root, which this decoder attaches to the main root"
        }
        Some((_, Step::Repair { .. })) => "since the run left the word without a head",
        Some((_, Step::Lower { .. })) => "moved down after the run, to restore a non-projective arc",
        Some((_, Step::Rule { rule, .. })) => &format!("by the rule: {rule}"),
        _ => "by a vote, which the stepper shows",
    };
    DecisionExplanation::without_evidence(TOPIC, format!("{name}, {reason}"))
}

/// Compares the transition with which a beam's winning hypothesis built `arc` with the others that it could have made.
///
/// The beam may have pruned those other transitions. So the search runs again, and is forced to follow the best
/// hypothesis up to that point.
/// Returns `None` if the run has no beam, or if the best hypothesis did not build the arc.
pub(super) fn explain_beam(
    comparison: &SystemComparison,
    request: Request<'_>,
    arc: Link,
    steps: &[Step],
) -> anyhow::Result<Option<DecisionExplanation>> {
    let beam_count = steps.iter().map_while(Step::beam).count();
    let Some(last_beam) = beam_count.checked_sub(1) else { return Ok(None) };
    let best_path = hypothesis_path(steps, last_beam, 0);
    let Some(position) = best_path.iter().position(|hypothesis| hypothesis.arc == Some(arc)) else { return Ok(None) };

    let forced: Vec<Transition> = best_path[..position].iter().map(|hypothesis| hypothesis.transition).collect();
    let constraints = request.constraints.for_dependencies().unwrap_or_default();
    let (_, forced_steps) = trace(
        comparison,
        ParserKind::linear(&BEAM),
        request.with(DependencyConstraints { transitions: &forced, ..constraints }),
    )?;
    let hypotheses = forced_steps.get(position).and_then(Step::beam).unwrap_or_default();

    let mut candidates = Vec::new();
    for hypothesis in hypotheses {
        let features = hypothesis.reasons.iter().map(|reason| (reason.feature.clone(), reason.weights.iter().sum()));
        candidates
            .push(CandidateFeatures { name: hypothesis.transition.name().to_owned(), features: features.collect() });
    }
    let taken = best_path[position].transition.name();
    let gold = hypotheses.iter().find(|hypothesis| hypothesis.gold == Some(true)).map(|gold| gold.transition.name());
    let name = describe_arc(request.sentence, arc);
    let subject = format!("{name}, at step {} of the winning analysis by {taken}", position + 1);
    Ok(Some(DecisionExplanation::contrast(TOPIC, &subject, &merge_features(candidates), taken, gold)))
}

/// Compares a greedy parser's transition with the oracle's, or else with the next best.
fn explain_transition(subject: &str, step: &TransitionStep) -> DecisionExplanation {
    let candidates = step.candidates.iter().map(|candidate| (candidate.transition.name().to_owned(), candidate.score));
    let decision = Decision { candidates: candidates.collect(), reasons: step.reasons.clone() };
    let taken = step.taken.name();
    let gold = if step.rejects(step.taken) { step.oracle.first().map(|gold| gold.name()) } else { None };

    let explanation = DecisionExplanation::contrast(TOPIC, subject, &decision, taken, gold);
    if step.reasons.is_empty() {
        DecisionExplanation::without_evidence(TOPIC, explanation.verdict)
    } else {
        explanation
    }
}

/// Lists the network's probability for each legal transition.
fn explain_neural_transition(subject: &str, step: &TransitionStep) -> DecisionExplanation {
    let names = step.candidates.iter().map(|candidate| candidate.transition.name().to_owned());
    let candidates = names.zip(probabilities(step.candidates.iter().map(|candidate| candidate.score))).collect();
    let gold = if step.oracle.contains(&step.taken) { Some(&step.taken) } else { step.oracle.first() };
    DecisionExplanation::of_probabilities(TOPIC, subject, candidates, step.taken.name(), gold.map(|gold| gold.name()))
}

fn arc_as_numbers(arc: Link) -> String {
    format!("{} → {}", arc.head, arc.dependent)
}

/// Puts candidates that each have their own features into one table, with a row for each feature.
fn merge_features(candidates: Vec<CandidateFeatures>) -> Decision {
    let candidate_count = candidates.len();
    let mut decision = Decision { candidates: Vec::new(), reasons: Vec::new() };
    for (column, CandidateFeatures { name, features }) in candidates.into_iter().enumerate() {
        decision.candidates.push((name, features.iter().map(|(_, weight)| weight).sum()));
        for (feature, weight) in features {
            let row = decision.reasons.iter().position(|reason| reason.feature == feature);
            let row = row.unwrap_or(decision.reasons.len());
            if row == decision.reasons.len() {
                decision.reasons.push(Reason { feature, weights: vec![0.0; candidate_count] });
            }
            decision.reasons[row].weights[column] += weight;
        }
    }
    decision
}
