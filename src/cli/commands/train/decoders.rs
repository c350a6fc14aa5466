//! Chooses the decoders to train.

use super::Arguments;
use crate::cli::UsageError;
use crate::cli::models::check_takes_scorer;
use crate::learn::Learner;
use crate::parsers::graph::{CHU_LIU_EDMONDS, EISNER};
use crate::parsers::transition::{ARC_EAGER, ARC_STANDARD};
use crate::parsers::{DECODERS, Decoder, decoder_named};
use crate::syntax::TreeKind;

/// The decoders that the options ask for. `kind` is the kind of tree in the training data.
pub(crate) fn choose(arguments: &Arguments, kind: TreeKind) -> Result<Vec<&'static Decoder>, UsageError> {
    let decoders = named_or_default(arguments, kind)?;
    if let Some(first) = decoders.first()
        && !decoders.iter().any(|decoder| decoder.takes_scorer(arguments.scorer))
    {
        check_takes_scorer(first, arguments.scorer)?;
    }
    Ok(decoders)
}

fn named_or_default(arguments: &Arguments, kind: TreeKind) -> Result<Vec<&'static Decoder>, UsageError> {
    let named = named(&arguments.decoder, kind);
    check_phrase_decoders(&named, arguments.heads.is_some())?;
    if arguments.segmenter_only {
        return Ok(Vec::new());
    }
    if arguments.learner == Learner::Memory {
        if named.iter().any(|&decoder| *decoder != ARC_EAGER) {
            return Err(UsageError("--learner memory is for --decoder arc-eager alone".to_owned()));
        }
        return Ok(vec![&ARC_EAGER]);
    }
    Ok(if named.is_empty() { defaults(kind) } else { named })
}

/// The decoders for the values of `--decoder`.
fn named(names: &[String], kind: TreeKind) -> Vec<&'static Decoder> {
    let mut decoders = Vec::new();
    for name in names {
        match decoder_named(name) {
            Some(decoder) => decoders.push(decoder),
            // The only other value that the option accepts is `all`.
            None => decoders.extend(DECODERS.iter().copied().filter(|decoder| decoder.tree_kind() == kind)),
        }
    }
    decoders
}

fn defaults(kind: TreeKind) -> Vec<&'static Decoder> {
    match kind {
        TreeKind::Dependency => vec![&ARC_STANDARD, &ARC_EAGER, &EISNER, &CHU_LIU_EDMONDS],
        TreeKind::Phrase => ["cky", "earley", "shift-reduce"].into_iter().filter_map(decoder_named).collect(),
    }
}

/// Fails if a phrase decoder is named together with a dependency decoder or with `--heads`.
fn check_phrase_decoders(decoders: &[&Decoder], has_heads_option: bool) -> Result<(), UsageError> {
    let first_name = |kind| decoders.iter().find(|decoder| decoder.tree_kind() == kind).map(|decoder| decoder.name);
    let Some(phrase) = first_name(TreeKind::Phrase) else { return Ok(()) };
    if let Some(dependency) = first_name(TreeKind::Dependency) {
        return Err(UsageError(format!(
            "{phrase} builds phrase trees and {dependency} dependencies; \
             train the dependency decoders first, and add the others with --extend"
        )));
    }
    if has_heads_option {
        return Err(UsageError(format!("--heads is for dependency decoders, and {phrase} builds phrase trees")));
    }
    Ok(())
}
