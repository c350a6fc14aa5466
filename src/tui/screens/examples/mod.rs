//! The main screen, while the user steps through a search's matches or a table cell's examples.
//!
//! The matches are on the context's `match_stack`, because the list, the export and the tables read them too.

use std::sync::Arc;

use crate::explore::{SystemId, discard};
use crate::tui::action::Action;
use crate::tui::component::{Component, Hint, Response, Screen};
use crate::tui::context::{CloseReason, Context, Examples, MatchCursor, SystemsVersion};
use crate::tui::keymap::Scope;
use crate::tui::panes::banners;
use crate::tui::widgets::StyledText;

pub(crate) struct ExamplesScreen {
    is_search: bool,
    /// The systems to show again afterwards, if the examples put two others side by side.
    previous_sides: Option<Sides>,
}

#[derive(Clone, Copy)]
struct Sides {
    left: SystemId,
    right: Option<SystemId>,
}

impl ExamplesScreen {
    /// Selects the first of the examples.
    pub(crate) fn open(examples: Examples, context: &mut Context) -> Self {
        let Examples { match_list, first, pair } = examples;
        let mut screen = Self { is_search: match_list.is_search(), previous_sides: None };
        if let Some([left, right]) = pair {
            let comparison = context.comparison();
            screen.previous_sides = Some(Sides { left: comparison.left, right: comparison.right });
            context.exploration.change_view(|comparison| comparison.show(left, Some(right)));
        }
        let systems = SystemsVersion::of(&context.exploration);
        let mut matches = MatchCursor { match_list: Arc::new(match_list), current: first, systems };
        matches.visit(first, &mut context.exploration);
        context.match_stack.push(matches);
        screen
    }
}

/// Shows two systems again, except for a cross-validated decoder that has been dropped since.
fn restore(sides: Sides, context: &mut Context) {
    let comparison = context.comparison();
    let still_exists = |source: SystemId| match source {
        SystemId::HeldOut(_) => comparison.held_out_ids().any(|trained| trained == source),
        _ => true,
    };
    let left = if still_exists(sides.left) { sides.left } else { SystemId::Gold };
    let right = sides.right.filter(|&source| still_exists(source));
    context.exploration.change_view(|comparison| comparison.show(left, right));
}

impl Component for ExamplesScreen {
    fn update(&mut self, action: Action, _context: &mut Context) -> Response {
        if action == Action::Back { Response::Close } else { Response::Ignored }
    }

    fn adjust_hint(&self, hint: &mut Hint, _context: &Context) {
        match hint.action {
            Action::CountMatches | Action::Export => hint.rank = 1,
            Action::TypeText => hint.is_shown = false,
            _ => {}
        }
    }
}

impl Screen for ExamplesScreen {
    fn scope(&self, _context: &Context) -> Scope {
        Scope::Trees
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn banners(&self, context: &Context) -> Vec<StyledText> {
        let mut lines = Vec::from_iter(banners::matches(context));
        lines.extend(banners::problem(context));
        lines.extend(banners::overrides_with_effect(context));
        lines
    }

    fn is_replaced_by_examples(&self) -> bool {
        self.is_search
    }

    fn try_close(&mut self, reason: CloseReason, context: &mut Context) -> bool {
        discard(context.match_stack.pop());
        if let (CloseReason::Back | CloseReason::TourPage, Some(sides)) = (reason, self.previous_sides) {
            restore(sides, context);
        }
        true
    }
}
