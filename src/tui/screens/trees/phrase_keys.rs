//! What the keys for phrase trees do.

use crate::tui::action::{Action, Motion, Side};
use crate::tui::context::Context;

pub(crate) fn move_node(motion: Motion, context: &mut Context) {
    let page_size = usize::from(context.canvas.area.height);
    context.exploration.node_cursor().move_by(|cursor, count| motion.apply(cursor, count, page_size));
}

/// Switches the kind of tree, folds phrases or toggles function tags.
/// If no phrase tree is shown, this says how to get one.
pub(crate) fn change_view(action: Action, context: &mut Context) {
    if !context.comparison().tree_kinds().has_phrases() {
        let key = context.key(Action::PickSource(Side::Right));
        return context.show_message(format!("there is no phrase tree here: {key} chooses a phrase decoder"));
    }
    match action {
        Action::SwitchTreeKind => {
            context.exploration.change_view(|comparison| comparison.shows_other_kind = !comparison.shows_other_kind);
        }
        _ if !context.comparison().shows_phrases() => {
            let key = context.key(Action::SwitchTreeKind);
            context.show_message(format!("this is for phrase trees, which {key} shows"));
        }
        Action::Fold => context.exploration.node_cursor().toggle_fold(),
        Action::FoldUnmarked => context.exploration.node_cursor().toggle_all_folds(),
        Action::ToggleFunctionTags => {
            context.exploration.change_view(|comparison| comparison.shows_annotation = !comparison.shows_annotation);
            let state = if context.comparison().shows_annotation { "shown" } else { "hidden" };
            context.show_message(format!("function tags and traces are {state}"));
        }
        _ => {}
    }
}
