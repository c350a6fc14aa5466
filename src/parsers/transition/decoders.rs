//! The registry entries of the greedy parsers. Each joins a transition system to an oracle.
//!
//! The aliases are MaltParser's names for the same algorithms.

use super::greedy::{decoder, part};
use super::neural;
use super::oracles::{ArcEagerOracle, ArcStandardOracle, BottomUpOracle, EagerSwapOracle, LazySwapOracle, ScanOracle};
use super::systems::{Covington, CovingtonProjective, NivreStandard, YamadaMatsumoto};
use crate::parsers::api::{Decoder, Part, Sharing};

/// The arc-standard system, trained with a dynamic oracle.
pub static ARC_STANDARD: Decoder = Decoder {
    aliases: &["stackproj"],
    parts: &[part::<ArcStandardOracle>("arc-standard")],
    ..decoder::<ArcStandardOracle>("arc-standard", "joins the top two words of a stack, bottom-up").with_neural_scorer(
        neural::load::<ArcStandardOracle>,
        Some(neural::part::<ArcStandardOracle>("arc-standard-neural")),
    )
};

/// The arc-eager system, trained with a dynamic oracle.
pub static ARC_EAGER: Decoder = Decoder {
    aliases: &["nivreeager"],
    parts: &[part::<ArcEagerOracle>("arc-eager")],
    ..decoder::<ArcEagerOracle>("arc-eager", "joins stack and buffer as early as it can")
        .with_neural_scorer(neural::load::<ArcEagerOracle>, Some(neural::part::<ArcEagerOracle>("arc-eager-neural")))
};

/// Nivre's standard system.
pub static NIVRE_STANDARD: Decoder = Decoder {
    aliases: &["nivrestandard"],
    parts: &[part::<BottomUpOracle<NivreStandard>>("nivre-standard")],
    ..decoder::<BottomUpOracle<NivreStandard>>("nivre-standard", "joins stack and buffer, bottom-up")
};

/// Covington's projective algorithm.
pub static COVINGTON_PROJECTIVE: Decoder = Decoder {
    aliases: &["covproj"],
    max_words: 2000,
    parts: &[part::<ScanOracle<CovingtonProjective>>("covington-projective")],
    ..decoder::<ScanOracle<CovingtonProjective>>("covington-projective", "scans back over the words still in reach")
};

/// Covington's non-projective algorithm.
pub static COVINGTON: Decoder = Decoder {
    aliases: &["covnonproj"],
    max_words: 1000,
    parts: &[part::<ScanOracle<Covington>>("covington")],
    ..decoder::<ScanOracle<Covington>>("covington", "tries each word against all earlier ones")
};

/// The swap system, trained with the oracle that swaps as early as it can.
pub static SWAP_EAGER: Decoder = Decoder {
    aliases: &["stackeager"],
    max_words: 2000,
    parts: &[Part { stand_in: Some((&SWAP_LAZY_PART, Sharing::WhenCompact)), ..part::<EagerSwapOracle>("swap-eager") }],
    ..decoder::<EagerSwapOracle>("swap-eager", "reorders words to build crossing arcs")
};

const SWAP_LAZY_PART: Part = part::<LazySwapOracle>("swap-lazy");

/// The swap system, trained with the oracle that swaps as late as it can.
pub static SWAP_LAZY: Decoder = Decoder {
    aliases: &["stacklazy"],
    max_words: 2000,
    parts: &[SWAP_LAZY_PART],
    ..decoder::<LazySwapOracle>("swap-lazy", "reorders whole phrases to build crossing arcs")
};

/// Yamada and Matsumoto's algorithm.
pub static YAMADA_MATSUMOTO: Decoder = Decoder {
    max_words: 1000,
    parts: &[part::<BottomUpOracle<YamadaMatsumoto>>("yamada-matsumoto")],
    ..decoder::<BottomUpOracle<YamadaMatsumoto>>("yamada-matsumoto", "joins neighbouring subtrees, in repeated passes")
};
