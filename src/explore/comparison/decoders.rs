//! Finds a decoder that can answer a question, or trains one on the open corpus.

use std::cmp::Reverse;

use ordered_float::OrderedFloat;

use super::SystemComparison;
use crate::explore::jobs::Progress;
use crate::explore::system::{HeldOut, SystemId};
use crate::model::DevScore;
use crate::parsers::{Abilities, DECODERS, Decoder, ParserKind, TagSource};

/// The cross-validated decoders, and then the open model's with each of their scorers, if that model suits the corpus.
pub(crate) fn usable_decoders(comparison: &SystemComparison) -> Vec<SystemId> {
    let mut ids: Vec<SystemId> = comparison.held_out_ids().collect();
    if comparison.model_mismatch().is_none() {
        let trained = DECODERS.iter().flat_map(|decoder| ParserKind::all_in(comparison.model(), decoder));
        ids.extend(trained.map(SystemId::of_parser));
    }
    ids
}

/// The usable decoders that have an ability and give the kind of tree that is shown.
///
/// The decoder on the screen comes first, then those with its scorer, then those of its family, then those that
/// search the same trees, and otherwise the more accurate ones.
pub(crate) fn capable_decoders(
    comparison: &SystemComparison,
    has_ability: impl Fn(Abilities) -> bool,
) -> Vec<SystemId> {
    let shown = comparison.active_decoder_id();
    let shown_family = comparison.decoder().map(|decoder| decoder.family);
    let scorer = comparison.parsers().scorer();

    let mut others = usable_decoders(comparison);
    others.retain(|&id| Some(id) != shown);
    others.sort_by_key(|&id| {
        let is_same_family = id.decoder().map(|decoder| decoder.family) == shown_family;
        let is_same_scorer = id.parser().is_some_and(|kind| kind.scorer == scorer);
        let has_same_trees =
            id.decoder().map(Decoder::is_projective) == comparison.decoder().map(Decoder::is_projective);
        Reverse((is_same_scorer, is_same_family, has_same_trees, OrderedFloat(dev_score(comparison, id))))
    });

    let kind = comparison.tree_kinds().shown();
    let is_capable = |decoder: &Decoder| has_ability(decoder.abilities) && decoder.tree_kind() == kind;
    shown.into_iter().chain(others).filter(|id| id.decoder().is_some_and(is_capable)).collect()
}

/// The open model's score for a system on its development set. A system without one has 0.
fn dev_score(comparison: &SystemComparison, id: SystemId) -> f64 {
    match id.parser() {
        Some(kind) if id.uses_model() => kind.dev_score(comparison.model()).map_or(0.0, DevScore::headline),
        _ => 0.0,
    }
}

/// Cross-validates a decoder's linear scorer on the open corpus.
///
/// The decoder gets the corpus's tags, unless the user has chosen predicted ones.
pub(crate) fn cross_validate(
    comparison: &SystemComparison,
    decoder: &'static Decoder,
    progress: Progress<'_>,
) -> anyhow::Result<HeldOut> {
    let corpus = comparison.corpus();
    let is_tagged = corpus.sentences().any(|sentence| sentence.is_tagged());
    let tags = if is_tagged && !comparison.parsers().has_chosen_predicted_tags() {
        TagSource::Given
    } else {
        TagSource::Predicted
    };
    HeldOut::cross_validate(corpus, decoder, tags, progress)
}
