//! The prompt for typing or pasting sentences to parse.

use ratatui::layout::Rect;

use crate::explore::OpenRequest;
use crate::tui::action::Action;
use crate::tui::component::{Component, Dialog, Hint, Input, Response};
use crate::tui::context::{CloseReason, Context};
use crate::tui::dialogs::{DialogFrame, DialogSize, edit_field};
use crate::tui::widgets::{Painter, StyledText, TextField};

const MIN_ROWS: usize = 3;

/// A text field that wraps over several rows.
pub(crate) struct SentencePrompt {
    frame: DialogFrame,
    field: TextField,
    rows: Vec<StyledText>,
}

impl SentencePrompt {
    pub(crate) fn new(text: &str) -> Self {
        let frame = DialogFrame::new("Type or paste a sentence, or several");
        Self { frame, field: TextField::with_sentences(text), rows: Vec::new() }
    }

    /// A prompt that starts with the text that was typed last.
    pub(crate) fn on_last_text(context: &Context) -> Self {
        Self::new(context.comparison().files().typed_text().unwrap_or(&context.history.sentences))
    }
}

/// Opens typed sentences in place of the corpus.
fn parse(text: String, context: &mut Context) {
    if text.trim().is_empty() {
        return;
    }
    context.history.sentences.clone_from(&text);
    context.close_screens(CloseReason::TypedText);
    context.defer(|context| context.exploration.file_control().open(OpenRequest::Typed(text)));
}

impl Component for SentencePrompt {
    fn update(&mut self, action: Action, context: &mut Context) -> Response {
        match action {
            Action::Accept => {
                parse(self.field.sentences(), context);
                Response::Close
            }
            Action::Back => Response::Close,
            _ => Response::Ignored,
        }
    }

    fn handle_input(&mut self, input: Input<'_>, context: &mut Context) -> Response {
        self.frame.handle_mouse(input, context);
        edit_field(&mut self.field, input, context);
        Response::Handled
    }

    fn must_wait(&self, action: Action, context: &Context) -> bool {
        action == Action::Accept && context.is_loading()
    }

    fn adjust_hint(&self, hint: &mut Hint, _context: &Context) {
        match hint.action {
            Action::Line(_) | Action::Complete => hint.is_shown = false,
            Action::Accept => hint.label = "parse",
            _ => {}
        }
    }

    fn arrange(&mut self, area: Rect, _context: &mut Context) {
        let (rows, caret_row) = self.field.rows(DialogSize::body_width(DialogSize::TYPING_WIDTH, area));
        self.rows = rows;
        self.frame.arrange(area, DialogSize::new(DialogSize::TYPING_WIDTH, self.rows.len().max(MIN_ROWS)));
        self.frame.scroll_to(caret_row, self.rows.len());
    }

    fn render(&self, painter: &mut Painter<'_>, _context: &Context) {
        let advice = if self.field.text().is_empty() { "" } else { " Ctrl-U clears " };
        self.frame.render_lines(painter, &self.rows, advice);
    }
}

impl Dialog for SentencePrompt {
    fn text_field(&self) -> Option<&TextField> {
        Some(&self.field)
    }
}
