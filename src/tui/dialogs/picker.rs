//! A dialog for choosing one line of a list.

use ratatui::layout::Rect;

use super::frame::DialogSize;
use super::list_box::{Entry, FieldChange, ListBox};
use crate::draw::Role;
use crate::draw::measure::room;
use crate::tui::action::Action;
use crate::tui::component::{Component, Dialog, Hint, Input, Response};
use crate::tui::context::Context;
use crate::tui::widgets::{FieldKind, Painter, StyledText, TextField};

/// The most rows for the end of a selected line that is too long for the list.
const MAX_CAPTION_ROWS: usize = 4;
/// The lowest area in which a picker has such a caption.
const MIN_HEIGHT_FOR_CAPTION: u16 = 13;

type OnChoose<T> = Box<dyn FnMut(T, &mut Context) -> Response>;
type Condition = Box<dyn Fn(&Context) -> bool>;
/// Says how badly a value fits the filter's text. `None` hides its line.
type Cost<T> = fn(&T, &str) -> Option<usize>;
/// Gives the paragraphs to show for a filter's text that hides every line.
type Advice = Box<dyn Fn(&str) -> Vec<StyledText>>;

/// A list of values of type `T`, and what to do with the one that is chosen.
pub(crate) struct Picker<T> {
    list: ListBox<T>,
    /// Every entry, including those that the filter hides.
    all_entries: Vec<Entry<T>>,
    width: usize,
    on_choose: OnChoose<T>,
    /// Whether choosing a value has to wait until the whole corpus is read.
    needs_whole_corpus: fn(&T) -> bool,
    is_out_of_date: Condition,
    /// Without this, the filter keeps the lines that contain its words, in their order.
    cost: Option<Cost<T>>,
    advice: Option<Advice>,
}

/// A line of a picker with two columns.
pub(crate) struct Row<T> {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) value: T,
}

impl<T> Row<T> {
    pub(crate) fn new(name: impl Into<String>, description: impl Into<String>, value: T) -> Self {
        Self { name: name.into(), description: description.into(), value }
    }
}

impl<T: Clone> Picker<T> {
    /// A picker that calls `on_choose` with the chosen value. That returns `Close`, or the dialog to open next.
    pub(crate) fn new(
        title: &str,
        entries: Vec<Entry<T>>,
        on_choose: impl FnMut(T, &mut Context) -> Response + 'static,
    ) -> Self {
        let mut list = ListBox::new(title, None);
        list.set_entries(entries.clone());
        Self {
            list,
            width: DialogSize::width_for(entries.iter().map(|entry| &entry.text)),
            all_entries: entries,
            on_choose: Box::new(on_choose),
            needs_whole_corpus: |_| false,
            is_out_of_date: Box::new(|_| false),
            cost: None,
            advice: None,
        }
    }

    /// A picker of names, each with a description beside it.
    pub(crate) fn of_rows(
        title: &str,
        rows: Vec<Row<T>>,
        on_choose: impl FnMut(T, &mut Context) -> Response + 'static,
    ) -> Self {
        let name_width = rows.iter().map(|row| room(&row.name)).max().unwrap_or(0) + 2;
        let entries = rows.into_iter().map(|row| {
            let text = StyledText::of(row.name, Role::Plain).padded(name_width).muted(row.description);
            Entry::new(text, row.value)
        });
        Self::new(title, entries.collect(), on_choose)
    }

    /// Adds a text field that filters the list, and starts with `text`.
    pub(crate) fn with_filter(mut self, text: &str) -> Self {
        self.list.field = Some(TextField::new(FieldKind::Line));
        self.list.set_text(text, "");
        self.apply_filter();
        self
    }

    /// Makes the filter list the lines with the lowest cost first.
    pub(crate) fn ranked_by(mut self, cost: Cost<T>) -> Self {
        self.cost = Some(cost);
        self
    }

    /// Makes the picker give advice, for the filter's text, when the filter hides every line.
    pub(crate) fn advising_when_empty(mut self, advice: impl Fn(&str) -> Vec<StyledText> + 'static) -> Self {
        self.advice = Some(Box::new(advice));
        self
    }

    /// Puts the cursor on a value, if it is in the list.
    pub(crate) fn starting_on(mut self, value: &T) -> Self
    where
        T: PartialEq,
    {
        self.list.cursor = self.list.entries.iter().position(|entry| entry.value.as_ref() == Some(value)).unwrap_or(0);
        self
    }

    /// Makes the choice of some values wait until the whole corpus is read.
    pub(crate) fn needing_whole_corpus_for(mut self, needs_whole_corpus: fn(&T) -> bool) -> Self {
        self.needs_whole_corpus = needs_whole_corpus;
        self
    }

    /// Makes the picker close by itself once a condition holds.
    pub(crate) fn closing_when(mut self, is_out_of_date: impl Fn(&Context) -> bool + 'static) -> Self {
        self.is_out_of_date = Box::new(is_out_of_date);
        self
    }

    /// Makes the picker close if the corpus is read again, because its values are positions in it.
    pub(crate) fn closing_on_reload(self, context: &Context) -> Self {
        let revision = context.comparison().document().base_revision();
        self.closing_when(move |context| context.comparison().document().base_revision() != revision)
    }

    fn apply_filter(&mut self) {
        let filter = self.list.text();
        let Some(cost) = self.cost else {
            return self.list.set_entries(Entry::matching(&self.all_entries, filter));
        };
        let with_cost = |entry: &Entry<T>| Some((cost(entry.value.as_ref()?, filter)?, entry.clone()));
        let mut ranked: Vec<(usize, Entry<T>)> = self.all_entries.iter().filter_map(with_cost).collect();
        ranked.sort_by_key(|(cost, _)| *cost);
        self.list.set_entries(ranked.into_iter().map(|(_, entry)| entry).collect());
    }

    /// The part of the selected line that does not fit in the list, after a blank row.
    fn caption(&self) -> Vec<StyledText> {
        let width = usize::from(self.list.frame.body.width);
        let mut lines = vec![StyledText::default()];
        if let Some(entry) = self.list.entries.get(self.list.cursor)
            && entry.text.width() + 2 > width
        {
            for (index, line) in entry.text.wrapped(width.saturating_sub(3)).into_iter().skip(1).enumerate() {
                let margin = if index == 0 { "… " } else { "  " };
                lines.push(StyledText::of(margin, Role::Muted).and(line));
            }
        }
        lines
    }
}

impl<T: Clone> Component for Picker<T> {
    fn update(&mut self, action: Action, context: &mut Context) -> Response {
        match (action, self.list.selected()) {
            (Action::Accept, Some(value)) => (self.on_choose)(value.clone(), context),
            _ => self.list.navigate_choices(action, context),
        }
    }

    fn handle_input(&mut self, input: Input<'_>, context: &mut Context) -> Response {
        if self.list.handle_input(input, context) == FieldChange::Text {
            self.apply_filter();
        }
        Response::Handled
    }

    fn must_wait(&self, action: Action, context: &Context) -> bool {
        action == Action::Accept && context.is_loading() && self.list.selected().is_some_and(self.needs_whole_corpus)
    }

    fn sync(&mut self, context: &mut Context) -> Response {
        if (self.is_out_of_date)(context) { Response::Close } else { Response::Handled }
    }

    fn adjust_hint(&self, hint: &mut Hint, _context: &Context) {
        hint.is_shown = hint.action != Action::Complete;
    }

    fn arrange(&mut self, area: Rect, _context: &mut Context) {
        let min_rows = if self.list.field.is_some() { 0 } else { 1 };
        let mut size = DialogSize::new(self.width, self.all_entries.len().max(min_rows));
        let granted_width = DialogSize::granted_width(self.width, area);
        if granted_width < self.width && area.height >= MIN_HEIGHT_FOR_CAPTION {
            // Wrapping between words wastes about a quarter of each row.
            let wrapped_rows = self.width * 5 / 4 / granted_width.max(1);
            size.caption_rows = (1 + wrapped_rows).min(MAX_CAPTION_ROWS) as u16;
        }
        self.list.arrange(area, size);
    }

    fn render(&self, painter: &mut Painter<'_>, _context: &Context) {
        match &self.advice {
            Some(advice) if self.list.entries.is_empty() => self.list.render_empty(painter, &advice(self.list.text())),
            _ => self.list.render_choices(painter),
        }
        painter.lines(self.list.frame.caption, &self.caption());
    }
}

impl<T: Clone> Dialog for Picker<T> {
    fn text_field(&self) -> Option<&TextField> {
        self.list.field.as_ref()
    }
}
