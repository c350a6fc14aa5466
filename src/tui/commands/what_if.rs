//! What the questions about a word share: why it has its head, and what if it had another head or tag.

use super::systems::show_decoder;
use crate::explore::{MarkedArc, Overrides, SystemId, capable_decoders};
use crate::parsers::Abilities;
use crate::tui::action::Action;
use crate::tui::component::Response;
use crate::tui::context::Context;
use crate::tui::dialogs::{Picker, Row};

/// What a question needs of a decoder.
pub(crate) struct Requirement {
    /// The action that asks the question. It runs again once the user has chosen a capable decoder.
    pub(crate) action: Action,
    pub(crate) is_met: fn(Abilities) -> bool,
    /// The words that complete "a decoder that can".
    pub(crate) description: &'static str,
}

/// Returns true, and says why, if phrase trees are shown. Actions that need dependencies start with this.
pub(crate) fn refuses_phrases(context: &mut Context) -> bool {
    let shows_phrases = context.comparison().shows_phrases();
    if shows_phrases {
        context.show_message("this takes a dependency decoder");
    }
    shows_phrases
}

/// Calls `ask` with the selected word, if the decoder on the screen meets the requirement.
///
/// Otherwise this offers the decoders that do, or says what is missing.
pub(crate) fn ask_about_word(
    requirement: &Requirement,
    context: &mut Context,
    ask: impl FnOnce(usize, &mut Context) -> Response,
) -> Response {
    if refuses_phrases(context) {
        return Response::Handled;
    }
    context.pin_selection();
    if let Err(error) = context.comparison().parseable_sentence(context.sentence_index()) {
        context.show_error(error);
        return Response::Handled;
    }
    let Some(word) = context.exploration.place().word else {
        context.show_message("select a word of the corpus first");
        return Response::Handled;
    };

    // The decoder on the screen comes first, if it is capable.
    let capable = capable_decoders(context.comparison(), requirement.is_met);
    match capable.first() {
        None => {
            let ability = requirement.description;
            let train = context.key(Action::CrossValidate);
            let open = context.key(Action::PickModel);
            context.show_message(format!(
                "this takes a decoder that can {ability}: {train} trains one, {open} opens a model"
            ));
            Response::Handled
        }
        Some(&first) if Some(first) == context.comparison().active_decoder_id() => ask(word, context),
        Some(_) => Response::dialog(capable_decoder_picker(capable, requirement, context)),
    }
}

fn capable_decoder_picker(capable: Vec<SystemId>, requirement: &Requirement, context: &Context) -> Picker<SystemId> {
    let comparison = context.comparison();
    let shown = comparison.active_decoder_id().or(comparison.right).unwrap_or(comparison.left);
    let title = format!("{} cannot {}; these can", comparison.systems().short_name(shown), requirement.description);
    let rows = capable.into_iter().map(|source| {
        let summary = source.decoder().map_or("", |decoder| decoder.summary);
        Row::new(comparison.system_name(source), summary, source)
    });
    let action = requirement.action;
    let picker = Picker::of_rows(&title, rows.collect(), move |source, context| {
        show_decoder(source, context);
        context.run(action);
        Response::Close
    });
    picker.closing_on_reload(context)
}

/// A word's arc in the tree of the decoder that answers questions.
pub(crate) fn questioned_arc(word: usize, context: &Context) -> Option<&MarkedArc> {
    let analysis = context.exploration.analysis();
    let tree = analysis.dependencies()?.trees.get(analysis.active_decoder_tree()?)?;
    tree.arcs.get(analysis.slot_of(word))
}

/// Parses the selected sentence again with these overrides, unless it has them already.
pub(crate) fn set_overrides(overrides: Overrides, context: &mut Context) {
    if overrides != *context.overrides() {
        context.exploration.system_control().set_overrides(Some(overrides));
    }
}
