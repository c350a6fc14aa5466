//! The registry entries of the two decoders that run on either a treebank grammar or a written grammar.

use super::cky::{Cky, Pruning};
use super::earley::Earley;
use super::grammar;
use super::pcfg::{self, Pcfg};
use crate::model::ModelError;
use crate::parsers::api::{Abilities, DecodePhrases, Decoder, DecoderOption, Family, LoadContext};

/// The registry entry of the CKY algorithm.
pub static CKY: Decoder = Decoder {
    options: &[DecoderOption::EXACT, DecoderOption::FILL_ORDER],
    aliases: &["cyk"],
    abilities: Abilities { k_best: true, ..Abilities::NONE },
    parts: &[pcfg::PART],
    ..Decoder::for_phrases("cky", Family::Chart, "the likeliest tree of a treebank grammar, span by span", load_cky)
        .with_grammar_loader(grammar::load_cky)
};

/// The registry entry of Earley's algorithm.
pub static EARLEY: Decoder = Decoder {
    abilities: Abilities { k_best: true, ..Abilities::NONE },
    parts: &[pcfg::PART],
    ..Decoder::for_phrases(
        "earley",
        Family::Chart,
        "predicts, scans and completes dotted rules, from the left",
        load_earley,
    )
    .with_grammar_loader(grammar::load_earley)
};

fn load_cky(context: &LoadContext<'_>) -> Result<Box<dyn DecodePhrases>, ModelError> {
    let pcfg = Pcfg::new(context.section()?);
    let mut cky = Cky::new(pcfg, context.settings.exact);
    cky.pruning = Pruning::FOR_PCFG;
    if let Some(order) = context.settings.fill_order {
        cky.fill_order = order;
    }
    Ok(Box::new(cky))
}

fn load_earley(context: &LoadContext<'_>) -> Result<Box<dyn DecodePhrases>, ModelError> {
    let pcfg = Pcfg::new(context.section()?);
    Ok(Box::new(Earley::new(pcfg)))
}
