//! The list of sentences, in the whole window.

mod keys;

use ratatui::layout::Rect;

use crate::tui::action::Action;
use crate::tui::commands::{export, target_in_shown_trees};
use crate::tui::component::{Component, Hint, Input, Response, Screen, ScreenDefinition};
use crate::tui::context::{CloseReason, Context};
use crate::tui::keymap::Scope;
use crate::tui::panes::{ListPane, banners, tree_page};
use crate::tui::widgets::{Painter, StyledText};

pub(crate) const DEFINITION: ScreenDefinition = ScreenDefinition { keys: &[keys::KEYS], open };

fn open(action: Action, _context: &mut Context) -> Response {
    match action {
        Action::SentenceList => Response::screen(ListScreen::default()),
        _ => Response::Ignored,
    }
}

#[derive(Default)]
struct ListScreen {
    list: ListPane,
}

impl Component for ListScreen {
    fn update(&mut self, action: Action, context: &mut Context) -> Response {
        match action {
            Action::Back => Response::Close,
            // The list has no drawing, so it exports that of the selected sentence.
            Action::Export => export::offer_drawing_and_matches(tree_page::highlighted_figure, context),
            Action::Seek(target, direction) => {
                // The list shows no selected word, so the jump always leaves the sentence.
                let target = target_in_shown_trees(target, context);
                context.exploration.jump_control().select_next(target, direction, true);
                Response::Handled
            }
            _ => Response::Ignored,
        }
    }

    fn handle_input(&mut self, input: Input<'_>, context: &mut Context) -> Response {
        match input {
            Input::Click(position) => {
                // A click on the sentence that is already selected shows its trees.
                let selected = context.sentence_index();
                if self.list.select_at(position, context) == Some(selected) {
                    context.run(Action::Back);
                }
            }
            Input::Wheel(wheel) if self.list.contains(wheel.position) => context.run(Action::Sentence(wheel.motion)),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn adjust_hint(&self, hint: &mut Hint, _context: &Context) {
        if hint.action == Action::PickOrder {
            hint.rank = 1;
        }
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        self.list.arrange(area, context);
    }

    fn render(&self, painter: &mut Painter<'_>, context: &Context) {
        self.list.render(painter, context);
    }
}

impl Screen for ListScreen {
    fn scope(&self, _context: &Context) -> Scope {
        Scope::List
    }

    fn banners(&self, context: &Context) -> Vec<StyledText> {
        banners::matches(context).into_iter().collect()
    }

    fn try_close(&mut self, reason: CloseReason, _context: &mut Context) -> bool {
        reason != CloseReason::OtherCorpus
    }
}
