//! Switches the decoder on the screen between its linear and its neural scorer, or shows it with both.

use crate::explore::SystemId;
use crate::parsers::{ParserKind, ScorerKind};
use crate::tui::action::{Action, Side};
use crate::tui::context::Context;

/// Gives the rightmost decoder its other scorer. If that pair is on the other side already, the sides are swapped.
pub(crate) fn switch(context: &mut Context) {
    let (shown, other) = match both_scorers(context) {
        Ok(pair) => pair,
        Err(reason) => return context.show_message(reason),
    };
    let swap = |id: SystemId| match id {
        _ if id == SystemId::of_parser(shown) => SystemId::of_parser(other),
        _ if id == SystemId::of_parser(other) => SystemId::of_parser(shown),
        _ => id,
    };
    let comparison = context.comparison();
    context.exploration.compare(swap(comparison.left), comparison.right.map(swap));
    context.show_message(format!("now showing {}", other.full_name()));
}

/// Shows the rightmost decoder with the linear scorer on the left, and with the neural one on the right.
pub(crate) fn compare(context: &mut Context) {
    let decoder = match both_scorers(context) {
        Ok((shown, _)) => shown.decoder,
        Err(reason) => return context.show_message(reason),
    };
    let left = SystemId::of_parser(ParserKind::linear(decoder));
    let right = SystemId::of_parser(ParserKind::neural(decoder));
    context.exploration.compare(left, Some(right));
    context.show_message(format!("{} chooses the tree on the left", context.key(Action::PickSource(Side::Left))));
}

/// Says that named features need the linear scorer, and how to get it. The text fits one line of 80 columns.
pub(crate) fn features_advice(is_in_dialog: bool, context: &Context) -> String {
    let need = "Named features need the linear scorer";
    if both_scorers(context).is_err() {
        return format!("{need}, which the model lacks here.");
    }
    // A dialog takes every key, so it has to be closed first.
    let first = if is_in_dialog { "close this and " } else { "" };
    let key = context.key(Action::SwitchScorer);
    if key == context.key(Action::Palette) {
        format!("{need}: {first}type {key}switch scorer.")
    } else {
        format!("{need}: {first}press {key}.")
    }
}

/// The rightmost decoder with its scorer, and then with the other scorer. The error says why there is no such pair.
fn both_scorers(context: &Context) -> Result<(ParserKind, ParserKind), String> {
    let comparison = context.comparison();
    let pick = context.key(Action::PickSource(Side::Right));
    if comparison.files().scores.is_some() {
        return Err("a table of scores has no scorer".to_owned());
    }
    let Some(shown) = comparison.parser() else {
        return Err(format!("only a decoder has a scorer: choose one with {pick}"));
    };
    if !comparison.active_decoder_id().is_some_and(SystemId::uses_model) {
        return Err(format!("cross-validation trains only the linear scorer; {pick} lists the model's"));
    }

    let other = match shown.scorer {
        ScorerKind::Linear => ParserKind::neural(shown.decoder),
        ScorerKind::Neural => ParserKind::linear(shown.decoder),
    };
    let name = shown.decoder.name;
    let scorer = other.scorer.name();
    if !other.decoder.takes_scorer(other.scorer) {
        Err(format!("{name} takes no {scorer} scorer; {pick} lists the decoders that have one"))
    } else if !other.is_in(comparison.model()) {
        Err(format!("the model has no {scorer} scorer for {name}; `arcscope train` makes one"))
    } else {
        Ok((shown, other))
    }
}
