//! Runs the rightmost decoder again, in order to explain one word's head, label and tag.

use std::sync::atomic::AtomicBool;

use anyhow::{Context, ensure};

use super::DecisionExplanation;
use super::head_explanation::{explain_arc, explain_beam, explain_neural_arc, explain_step};
use crate::explore::comparison::{ModelProbe, SystemComparison, trace};
use crate::parsers::graph::arc_scores;
use crate::parsers::{
    Decision, DependencyConstraints, Explainer, Family, Link, OracleGuide, Request, ScorerKind, TagSource,
};
use crate::syntax::Tree;

/// The length of the longest sentence that is explained, since the whole run has to be traced.
const MAX_WORDS: usize = 300;

/// Explains a word's head, label and tag, in that order.
pub(super) fn explain_word(
    comparison: &SystemComparison,
    index: usize,
    word: usize,
    cancel: Option<&AtomicBool>,
) -> anyhow::Result<[DecisionExplanation; 3]> {
    let kind = comparison.parser().context("only a decoder has reasons")?;
    let probe = ModelProbe::new(comparison, index)?;
    let sentence = probe.sentence;
    ensure!(sentence.len() <= MAX_WORDS, "reasons are given in sentences of up to {MAX_WORDS} words");

    // The oracle only watches, so that each step records which transitions were right.
    let gold = sentence.tree();
    let guide = gold.is_single_rooted().then_some(OracleGuide { gold: &gold, leads: false });
    let request = probe.request().with(DependencyConstraints { guide, ..Default::default() });

    probe.overrides.with_request(Request { cancel, ..request }, |request| {
        let (parse, steps) = trace(comparison, kind, request)?;
        let tree = parse.analysis.dependencies().context("the decoder gives no dependencies")?;
        let explainer = probe.explainer(request)?;
        let head = tree.head(word).with_context(|| format!("there is no word {word}"))?;
        let arc = Link { head, dependent: word };

        let mut head_explanation = if kind.scorer == ScorerKind::Neural && kind.decoder.family == Family::Graph {
            explain_neural_arc(&probe, arc)
        } else if let Some(scores) = arc_scores(probe.model, kind.decoder, &request) {
            explain_arc(sentence, arc, tree, &scores)
        } else if let Some(explanation) = explain_beam(comparison, request, arc, &steps)? {
            explanation
        } else {
            explain_step(sentence, arc, &steps, kind.scorer)
        };
        if probe.overrides.has_head(word) {
            head_explanation.verdict.insert_str(0, "fixed by you: ");
        }

        let label_explanation = explain_label(&explainer, tree, &gold, word)?;
        let tag_explanation = explain_tag(&explainer, &request, word, probe.overrides.tag(word))?;
        Ok([head_explanation, label_explanation, tag_explanation])
    })
}

fn explain_label(
    explainer: &Explainer<'_>,
    tree: &Tree,
    gold: &Tree,
    word: usize,
) -> anyhow::Result<DecisionExplanation> {
    let decision = explainer.labels(tree, word)?;
    let label = tree.label(word);
    if decision.candidates.first().is_none_or(|(best, _)| best != label) {
        let verdict = format!("{label}, which the labeller did not choose");
        return Ok(DecisionExplanation::without_evidence("label", verdict));
    }
    Ok(explain_decision(explainer, "label", label, decision, label, Some(gold.label(word))))
}

fn explain_tag(
    explainer: &Explainer<'_>,
    request: &Request<'_>,
    word: usize,
    fixed_tag: Option<&str>,
) -> anyhow::Result<DecisionExplanation> {
    let given = request.sentence.upos(word);
    if request.tags == TagSource::Given && fixed_tag.is_none() {
        return Ok(DecisionExplanation::without_evidence("tag", format!("{given}, given in the file")));
    }
    let decision = explainer.tags(word)?;
    let best = decision.candidates.first().map(|(tag, _)| tag.as_str());
    let chosen = fixed_tag.or(best).unwrap_or(given).to_owned();
    let subject = if fixed_tag.is_some() { format!("fixed by you: {chosen}") } else { chosen.clone() };
    Ok(explain_decision(explainer, "tag", &subject, decision, &chosen, Some(given)))
}

/// Explains a tag or a label with what the explainer's scorer can show.
fn explain_decision(
    explainer: &Explainer<'_>,
    topic: &'static str,
    subject: &str,
    decision: Decision,
    chosen: &str,
    gold: Option<&str>,
) -> DecisionExplanation {
    match explainer.scorer() {
        ScorerKind::Linear => DecisionExplanation::contrast(topic, subject, &decision, chosen, gold),
        ScorerKind::Neural => DecisionExplanation::of_probabilities(topic, subject, decision.candidates, chosen, gold),
    }
}
