//! The main screen: the selected sentence's trees, with the list of sentences beside them in a wide window.

mod keys;
mod phrase_keys;
mod retag;
mod why;
mod working;

use ratatui::layout::Rect;

use crate::explore::{Filter, Overrides, Sort};
use crate::tui::action::Action;
use crate::tui::commands::{order, what_if};
use crate::tui::component::{Component, Hint, Input, Response, Screen, ScreenDefinition};
use crate::tui::context::Context;
use crate::tui::keymap::Scope;
use crate::tui::panes::banners::{self, key_advice, notice};
use crate::tui::panes::{TreesPane, selection};
use crate::tui::widgets::{Painter, StyledText};

/// The main screen is always open, so no action opens it.
pub(crate) const DEFINITION: ScreenDefinition =
    ScreenDefinition { keys: &[keys::KEYS], open: |_, _| Response::Ignored };

#[derive(Default)]
pub(crate) struct TreesScreen {
    pane: TreesPane,
}

impl TreesScreen {
    /// Shows the hints, so that the next key goes to a word.
    fn show_hints(&mut self, context: &mut Context) {
        if context.exploration.analysis().dependencies().is_none() {
            return context.show_message("only the words of a dependency tree have hints");
        }
        self.pane.hints = true;
        context.show_message(format!("press the key beside a word to go to it; {} cancels", context.key(Action::Back)));
    }
}

impl Component for TreesScreen {
    fn update(&mut self, action: Action, context: &mut Context) -> Response {
        let shows_phrases = context.comparison().shows_phrases();
        let had_hints = std::mem::take(&mut self.pane.hints);
        match action {
            Action::Back if had_hints => {}
            Action::GoToWord => self.show_hints(context),
            Action::Details => return Response::dialog(selection::details(context)),
            Action::Why => return why::open(context),
            Action::ScoreWorking => return working::open(context),
            Action::OverrideTag => return retag::open(context),

            Action::Word(motion) if shows_phrases => phrase_keys::move_node(motion, context),
            Action::Word(motion) => TreesPane::move_word(motion, context),
            Action::SelectHead if shows_phrases => context.exploration.node_cursor().select_parent(),
            Action::SelectHead => TreesPane::select_head(context),
            Action::SwitchTreeKind | Action::Fold | Action::FoldUnmarked | Action::ToggleFunctionTags => {
                phrase_keys::change_view(action, context);
            }
            Action::UndoOverride | Action::DropOverrides
                if !context.comparison().can_undo(context.sentence_index()) =>
            {
                context.show_message("nothing is fixed in this sentence");
            }
            Action::UndoOverride => context.exploration.system_control().set_overrides(None),
            Action::DropOverrides => what_if::set_overrides(Overrides::default(), context),
            Action::Back if context.exploration.inputs().suspended_name().is_some() => {
                context.exploration.file_control().leave_typed()
            }
            Action::Back => order::apply(Sort::File, Filter::All, context),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn handle_input(&mut self, input: Input<'_>, context: &mut Context) -> Response {
        self.pane.hints = false;
        self.pane.handle_input(input, context)
    }

    fn handle_letter(&mut self, letter: char, context: &mut Context) -> Response {
        self.pane.hints = false;
        if !self.pane.select_hint(letter, context) {
            context.show_message(format!("no word in view has the hint “{letter}”"));
        }
        Response::Handled
    }

    fn adjust_hint(&self, hint: &mut Hint, context: &Context) {
        let comparison = context.comparison();
        let has_model = comparison.decoder().is_some() && comparison.files().scores.is_none();
        let is_node_selected = context.exploration.node().is_some();
        match hint.action {
            Action::Back => hint.is_shown = false,
            Action::Stepper => hint.is_shown = comparison.decoder().is_some(),
            Action::BestTrees => hint.is_shown = has_model,
            Action::Why | Action::OverrideHead | Action::OverrideTag => {
                hint.is_shown = has_model && !comparison.shows_phrases();
            }
            Action::Fold => hint.is_shown = comparison.shows_phrases(),
            Action::SwitchTreeKind => {
                hint.is_shown = comparison.tree_kinds().has_phrases();
                hint.label = if is_node_selected { "dependencies" } else { "phrases" };
            }
            Action::Word(_) if is_node_selected => hint.label = "node",
            _ => {}
        }
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        self.pane.arrange(area, context);
    }

    fn render(&self, painter: &mut Painter<'_>, context: &Context) {
        self.pane.render(painter, context);
    }
}

impl Screen for TreesScreen {
    fn scope(&self, _context: &Context) -> Scope {
        Scope::Trees
    }

    fn takes_letters(&self) -> bool {
        self.pane.hints
    }

    fn banners(&self, context: &Context) -> Vec<StyledText> {
        typed_text_banner(context).into_iter().chain(banners::overrides_with_effect(context)).collect()
    }
}

fn typed_text_banner(context: &Context) -> Option<StyledText> {
    context.comparison().files().typed_text()?;
    let banner = notice("your text, with no gold tree").and(key_advice(Action::TypeText, "edit", context));
    Some(match context.exploration.inputs().suspended_name() {
        Some(corpus) => banner.and(key_advice(Action::Back, &format!("back to {corpus}"), context)),
        None => banner,
    })
}
