//! Scores a sentence's arcs as a graph parser would, but searches for no tree.

use std::sync::Arc;

use super::{ArcScorer, GraphModel, NeuralArcs};
use crate::model::Model;
use crate::parsers::api::words::{Glossary, Words};
use crate::parsers::api::{ArcScores, Decoder, Family, ParserKind, Request, ScoreMatrix, ScorerKind, Task, Workspace};
use crate::parsers::frontend::Frontend;

/// The scores that a graph parser gives to a sentence.
/// `None` for another kind of parser, and for a request that the parser would refuse.
pub fn parser_arc_scores(model: &Model, kind: ParserKind, request: &Request<'_>) -> Option<ArcScores> {
    if kind.scorer == ScorerKind::Linear {
        return arc_scores(model, kind.decoder, request);
    }
    if kind.decoder.family != Family::Graph || !kind.is_in(model) {
        return None;
    }
    kind.check_length(request.sentence.len()).ok()?;
    score(&Arc::new(NeuralArcs), &Frontend::load(model, ScorerKind::Neural).ok()?, request)
}

/// Like [`parser_arc_scores`], for a decoder with the linear scorer.
pub fn arc_scores(model: &Model, decoder: &Decoder, request: &Request<'_>) -> Option<ArcScores> {
    if decoder.family != Family::Graph {
        return None;
    }
    decoder.check_length(request.sentence.len()).ok()?;
    let scorer = model.section::<GraphModel>(decoder.parts.first()?.name).ok()?;
    score(&scorer, &Frontend::load(model, ScorerKind::Linear).ok()?, request)
}

fn score<M: ArcScorer>(scorer: &Arc<M>, frontend: &Frontend, request: &Request<'_>) -> Option<ArcScores> {
    let mut words = Words::default();
    words.glossary = Glossary::remembering();
    frontend.describe(request, &mut words, &mut Workspace::default()).ok()?;

    let task = Task { cancel: request.cancel, ..Task::new(&words) };
    let mut scratch = M::Scratch::default();
    let mut arcs = ScoreMatrix::default();
    scorer.score_arcs(&task, &[], &mut scratch, &mut arcs).ok()?;
    Some(scorer.explainable(&words, &scratch, &arcs))
}
