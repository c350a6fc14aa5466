//! Chooses the decoder to trace, and checks that it can do what the options ask.

use super::arguments::{Arguments, Format};
use crate::cli::UsageError;
use crate::model::Model;
use crate::parsers::Decoder;
use crate::parsers::phrase::shift_reduce::SHIFT_REDUCE;
use crate::parsers::transition::ARC_STANDARD;
use crate::syntax::{Sentence, TreeKind};

/// The decoder that the user named, or else the textbook's if the model has it, or else the model's best.
///
/// `--blank` has no say in this, so that a worksheet and its answers are about the same decoder.
pub(super) fn choose(arguments: &Arguments, model: &Model, sentence: Sentence<'_>) -> anyhow::Result<&'static Decoder> {
    let textbook = textbook_decoder(sentence);
    let needs_transitions = arguments.choosers.oracle_leads() || arguments.choosers.has_moves();
    let is_default = arguments.decoding.parser_kind(model, textbook).is_in(model) && !arguments.settings.any();
    let is_chosen = arguments.decoding.decoder.is_some() || arguments.decoding.grammar.is_some();
    if !is_chosen && (needs_transitions || is_default) {
        return Ok(textbook);
    }
    arguments.decoding.decoder(model)
}

/// The transition parser that textbooks teach for the kind of tree that the sentence has.
fn textbook_decoder(sentence: Sentence<'_>) -> &'static Decoder {
    if sentence.has_phrases() && !sentence.is_parsed() { &SHIFT_REDUCE } else { &ARC_STANDARD }
}

/// Fails if the options do not go with each other, or with the decoder.
pub(super) fn check_options(
    arguments: &Arguments,
    format: Format,
    decoder: &Decoder,
    sentence: Sentence<'_>,
) -> Result<(), UsageError> {
    let name = decoder.name;
    if arguments.settings.files().next().is_some() {
        return Err(UsageError("a trace takes decoders as voters, not files".to_owned()));
    }
    if arguments.choosers.oracle_leads() && !decoder.abilities.oracle {
        return Err(UsageError(format!("{name} has no oracle; try --decoder {}", textbook_decoder(sentence).name)));
    }
    arguments.choosers.check_oracle_kind(decoder)?;
    let unsupported =
        |option: &str| UsageError(format!("{option} does not go with {name}; try --decoder arc-standard"));
    let takes_transitions = decoder.abilities.forced_transitions && decoder.tree_kind() == TreeKind::Dependency;
    if arguments.choosers.has_moves() && !takes_transitions {
        return Err(unsupported("--moves"));
    }

    let prints_transitions = format == Format::Transitions;
    if arguments.labels && !prints_transitions {
        return Err(UsageError("--labels goes with --format transitions".to_owned()));
    }
    if prints_transitions && (arguments.blank || arguments.step.is_some()) {
        return Err(UsageError("--blank and --step print text, latex, svg or json".to_owned()));
    }
    if prints_transitions && !decoder.has_manual_parse() {
        return Err(unsupported("--format transitions"));
    }
    Ok(())
}
