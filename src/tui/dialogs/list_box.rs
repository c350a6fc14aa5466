//! A dialog's list of lines with a cursor, under an optional text field. Pickers and prompts are built on it.

use ratatui::layout::{Margin, Rect};

use super::frame::{DialogFrame, DialogSize};
use crate::draw::Role;
use crate::tui::action::Action;
use crate::tui::component::{Input, Response};
use crate::tui::context::Context;
use crate::tui::widgets::{Painter, StyledText, TextField, wrap_all};

/// A line of a list.
#[derive(Clone, Debug)]
pub(crate) struct Entry<T> {
    pub(crate) text: StyledText,
    /// What choosing the line gives. A line without a value only informs.
    pub(crate) value: Option<T>,
}

impl<T: Clone> Entry<T> {
    pub(crate) fn new(text: StyledText, value: T) -> Self {
        Self { text, value: Some(value) }
    }

    /// A line that only informs.
    pub(crate) fn info(text: StyledText) -> Self {
        Self { text, value: None }
    }

    /// The entries whose text contains every word of `filter`, in upper or lower case.
    pub(crate) fn matching(entries: &[Self], filter: &str) -> Vec<Self> {
        let filter = filter.to_lowercase();
        let is_match = |entry: &&Self| {
            let text = entry.text.text().to_lowercase();
            filter.split(' ').all(|word| text.contains(word))
        };
        entries.iter().filter(is_match).cloned().collect()
    }
}

/// What some input changed in a text field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldChange {
    Nothing,
    Caret,
    Text,
}

/// Applies typed text, pasted text or an editing key to a field. If the text is too long, the bottom line says so.
pub(crate) fn edit_field(field: &mut TextField, input: Input<'_>, context: &mut Context) -> FieldChange {
    match input {
        Input::Text(text) => match field.insert(text) {
            Ok(()) => FieldChange::Text,
            Err(message) => {
                context.show_error(message);
                FieldChange::Nothing
            }
        },
        Input::Edit(request) => match field.edit(request) {
            Some(change) if change.value => FieldChange::Text,
            Some(_) => FieldChange::Caret,
            None => FieldChange::Nothing,
        },
        Input::Click(_) | Input::Wheel(_) => FieldChange::Nothing,
    }
}

/// A frame with entries, a cursor among them, and perhaps a text field.
pub(crate) struct ListBox<T> {
    pub(crate) frame: DialogFrame,
    pub(crate) field: Option<TextField>,
    pub(crate) entries: Vec<Entry<T>>,
    pub(crate) cursor: usize,
}

impl<T> ListBox<T> {
    pub(crate) fn new(title: &str, field: Option<TextField>) -> Self {
        Self { frame: DialogFrame::new(title), field, entries: Vec::new(), cursor: 0 }
    }

    /// The text in the field.
    pub(crate) fn text(&self) -> &str {
        self.field.as_ref().map_or("", TextField::text)
    }

    /// Replaces the text in the field with two parts, and puts the caret between them.
    pub(crate) fn set_text(&mut self, before: &str, after: &str) {
        if let Some(field) = &mut self.field {
            field.set(before, after);
        }
    }

    /// Replaces the entries, and puts the cursor on the first.
    pub(crate) fn set_entries(&mut self, entries: Vec<Entry<T>>) {
        self.entries = entries;
        self.cursor = 0;
    }

    /// The value under the cursor.
    pub(crate) fn selected(&self) -> Option<&T> {
        self.entries.get(self.cursor)?.value.as_ref()
    }

    /// Handles the actions that are the same in every list: moving the cursor, and closing.
    pub(crate) fn navigate(&mut self, action: Action) -> Response {
        match action {
            Action::Line(motion) => {
                self.cursor = motion.apply(self.cursor, self.entries.len(), self.frame.page_size());
                Response::Handled
            }
            Action::Back => Response::Close,
            _ => Response::Ignored,
        }
    }

    /// Handles the actions of a list to choose from, except for accepting a selected value, which is the owner's job.
    ///
    /// Completing is the same as accepting, and accepting with nothing selected closes the list.
    pub(crate) fn navigate_choices(&mut self, action: Action, context: &mut Context) -> Response {
        match action {
            Action::Accept => Response::Close,
            Action::Complete => {
                context.run(Action::Accept);
                Response::Handled
            }
            _ => self.navigate(action),
        }
    }

    /// Handles the mouse and the text field. A click on an entry selects it and runs [`Action::Complete`].
    pub(crate) fn handle_input(&mut self, input: Input<'_>, context: &mut Context) -> FieldChange {
        self.frame.handle_mouse(input, context);
        if let Input::Click(position) = input
            && let Some(line) = self.frame.line_at(position)
            && line < self.entries.len()
        {
            self.cursor = line;
            context.run(Action::Complete);
        }
        match &mut self.field {
            Some(field) => edit_field(field, input, context),
            None => FieldChange::Nothing,
        }
    }

    /// Places the box in `area`, with rows for the field added to `size`, and scrolls to the cursor.
    pub(crate) fn arrange(&mut self, area: Rect, mut size: DialogSize) {
        if self.field.is_some() {
            // A blank row separates the field from the entries.
            size.field_rows = if size.body_rows > 0 { 2 } else { 1 };
        }
        self.frame.arrange(area, size);
        self.frame.scroll_to(self.cursor, self.entries.len());
    }

    /// Draws a list to choose from, which says so if it is empty.
    pub(crate) fn render_choices(&self, painter: &mut Painter<'_>) {
        if self.entries.is_empty() {
            self.render_empty(painter, &[StyledText::of("nothing matches", Role::Muted)]);
        } else {
            self.render(painter, Some(self.cursor));
        }
    }

    /// Draws an empty list, with some paragraphs where its entries would be.
    pub(crate) fn render_empty(&self, painter: &mut Painter<'_>, paragraphs: &[StyledText]) {
        self.render(painter, None);
        let area = self.frame.body.inner(Margin::new(2, 0));
        painter.lines(area, &wrap_all(paragraphs, usize::from(area.width).max(1)));
    }

    /// Draws a list of suggestions for the field. A line that only informs gets no cursor.
    pub(crate) fn render_suggestions(&self, painter: &mut Painter<'_>) {
        let cursor = self.selected().is_some().then_some(self.cursor);
        self.render(painter, cursor);
    }

    /// Draws the list, with a cursor on the entry that has this index.
    pub(crate) fn render(&self, painter: &mut Painter<'_>, cursor: Option<usize>) {
        let body = self.frame.body;
        self.frame.render(painter, self.entries.len(), "");
        if let Some(field) = &self.field {
            painter.line(self.frame.field_row(), &field.line(body.width.into()));
        }
        for (row, (index, entry)) in body.rows().zip(self.entries.iter().enumerate().skip(self.frame.top)) {
            let text = entry.text.clone();
            let line = if cursor == Some(index) {
                StyledText::of("▸ ", Role::Plain).and(text).padded(body.width.into()).restyled(Role::Selected)
            } else {
                StyledText::of("  ", Role::Plain).and(text)
            };
            painter.line(row, &line);
        }
    }
}
