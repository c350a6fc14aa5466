//! Every decoder. This list feeds `--decoder`, the picker, the help and the conformance suite.

use super::{Decoder, graph, transition};
use crate::model::Model;

/// The decoders, in the order in which lists show them.
pub static DECODERS: &[&Decoder] =
    &[&transition::ARC_STANDARD, &transition::ARC_EAGER, &graph::EISNER, &graph::CHU_LIU_EDMONDS];

/// The decoder with a name or an alias.
pub fn decoder_named(name: &str) -> Option<&'static Decoder> {
    DECODERS.iter().copied().find(|decoder| decoder.name == name || decoder.aliases.contains(&name))
}

/// The single decoder that did best on a model's development set, or else the first that it has.
pub fn default_decoder(model: &Model) -> Option<&'static Decoder> {
    let las = |decoder: &Decoder| model.info().dev.get(decoder.name).map_or(0.0, |score| score.las);
    let singles = DECODERS.iter().copied().filter(|decoder| decoder.bases.is_empty() && decoder.is_in(model));
    singles.reduce(|best, next| if las(next) > las(best) { next } else { best })
}
