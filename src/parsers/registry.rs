//! Every decoder. This list feeds `--decoder`, the picker, the help and the conformance suite.

use super::api::training::BEAM_SETTING;
use super::api::{Decoder, DecoderOption, Family, GRAMMAR_SECTION, ParserKind, ScorerKind, Settings};
use super::dependency::lifting;
use super::{baseline, ensemble, graph, phrase, transition};
use crate::model::{DevScore, Model};
use crate::syntax::TreeKind;

/// The decoders, in the order in which lists show them.
pub static DECODERS: &[&Decoder] = &[
    &transition::ARC_STANDARD,
    &transition::ARC_EAGER,
    &transition::NIVRE_STANDARD,
    &transition::COVINGTON_PROJECTIVE,
    &transition::COVINGTON,
    &transition::SWAP_EAGER,
    &transition::SWAP_LAZY,
    &transition::YAMADA_MATSUMOTO,
    &transition::EASY_FIRST,
    &transition::BEAM,
    &transition::BEAM_MERGE,
    &graph::EISNER,
    &graph::CHU_LIU_EDMONDS,
    &graph::EISNER_2,
    &graph::HILL_CLIMB,
    &baseline::DZ,
    &baseline::RULES,
    &baseline::HEAD_FINAL,
    &ensemble::VOTE,
    &ensemble::VOTE_MST,
    &phrase::chart_decoders::CKY,
    &phrase::chart_decoders::EARLEY,
    &phrase::shift_reduce::SHIFT_REDUCE,
    &phrase::shift_reduce::SHIFT_REDUCE_BEAM,
    &phrase::history::spatter::SPATTER,
    &phrase::history::ratnaparkhi::RATNAPARKHI,
    &phrase::collins_96::COLLINS_96,
    &phrase::collins::COLLINS_1,
    &phrase::collins::COLLINS_2,
    &phrase::collins::COLLINS_3,
    &phrase::charniak::CHARNIAK,
    &phrase::dop::DOP,
    &phrase::rerank::boost::RERANK_BOOST,
    &phrase::rerank::kernel::RERANK_KERNEL,
    &phrase::combine::COMBINE,
];

/// The decoder with a name or an alias.
pub fn decoder_named(name: &str) -> Option<&'static Decoder> {
    DECODERS.iter().copied().find(|decoder| decoder.name == name || decoder.aliases.contains(&name))
}

/// Every option that some decoder declares, each once.
pub(crate) fn decoder_options() -> Vec<DecoderOption> {
    let mut options = Vec::new();
    for &option in DECODERS.iter().flat_map(|decoder| decoder.options) {
        if !options.contains(&option) {
            options.push(option);
        }
    }
    options
}

/// The decoder of a model's [`default_parser`].
pub fn default_decoder(model: &Model) -> Option<&'static Decoder> {
    default_parser(model, None).map(|kind| kind.decoder)
}

/// A model's best dependency decoder with its best scorer or, if it has none, its best phrase decoder.
/// If a `scorer` is named, only the decoders with that scorer count.
pub fn default_parser(model: &Model, scorer: Option<ScorerKind>) -> Option<ParserKind> {
    best_parser(model, scorer, |decoder| decoder.tree_kind() == TreeKind::Dependency)
        .or_else(|| best_parser(model, scorer, |decoder| decoder.tree_kind() == TreeKind::Phrase))
}

/// A model's best phrase decoder.
pub fn default_phrase_decoder(model: &Model) -> Option<&'static Decoder> {
    best_decoder(model, |decoder| decoder.tree_kind() == TreeKind::Phrase)
}

/// The parser to explore with: `arc-standard`, which textbooks teach first, or else the best of those that have an
/// oracle to step beside, or else the model's best. If a `scorer` is named, only the decoders with that scorer count.
pub(crate) fn teaching_parser(model: &Model, scorer: Option<ScorerKind>) -> Option<ParserKind> {
    let has_oracle = |decoder: &Decoder| decoder.abilities.oracle && decoder.tree_kind() == TreeKind::Dependency;
    best_parser(model, scorer, |decoder| decoder == &transition::ARC_STANDARD)
        .or_else(|| best_parser(model, scorer, has_oracle))
        .or_else(|| default_parser(model, scorer))
}

/// The width of a decoder's beam, if that is too narrow to hold `k` trees.
pub(crate) fn narrow_beam(model: &Model, decoder: &Decoder, settings: &Settings, k: usize) -> Option<usize> {
    if ![&transition::BEAM, &phrase::shift_reduce::SHIFT_REDUCE_BEAM].contains(&decoder) {
        return None;
    }
    let width = match settings.beam {
        Some(width) => width,
        None => decoder.training(model).settings.get(BEAM_SETTING)?.parse().ok()?,
    };
    (width < k).then_some(width)
}

fn best_decoder(model: &Model, wanted: fn(&Decoder) -> bool) -> Option<&'static Decoder> {
    best_parser(model, None, wanted).map(|kind| kind.decoder)
}

/// The best of a model's `wanted` decoders, apart from those that run other decoders.
/// Each competes with the named `scorer`, or else with its best.
///
/// The score on the development set decides. Without one, a network from a large treebank comes first. Then a
/// treebank with many crossing arcs prefers a decoder that can build them, and then the longest training wins.
pub(crate) fn best_parser(
    model: &Model,
    scorer: Option<ScorerKind>,
    wanted: impl Fn(&Decoder) -> bool,
) -> Option<ParserKind> {
    if model.has(GRAMMAR_SECTION) {
        let earley = ParserKind::choose(model, &phrase::chart_decoders::EARLEY, scorer);
        return (wanted(earley.decoder) && earley.is_in(model)).then_some(earley);
    }
    let has_many_crossing_arcs = model.has(lifting::PART.name);
    let rank = |kind: ParserKind| {
        let decoder = kind.decoder;
        let dev_score = kind.dev_score(model).map_or(0.0, DevScore::headline);
        let is_linear = kind.scorer == ScorerKind::Linear;
        let suits_treebank = has_many_crossing_arcs && decoder.family != Family::Baseline && !decoder.is_projective();
        let is_trained = !decoder.parts.is_empty();
        let training_effort = decoder.parts.first().map(|part| part.effort);
        (kind.is_trusted_without_score(model), dev_score, is_trained, is_linear, suits_treebank, training_effort)
    };
    DECODERS
        .iter()
        .filter(|decoder| wanted(decoder) && decoder.bases.is_empty())
        .map(|decoder| ParserKind::choose(model, decoder, scorer))
        .filter(|kind| kind.is_in(model))
        .reduce(|best, next| if rank(next) > rank(best) { next } else { best })
}
