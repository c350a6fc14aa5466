//! The dialog in which a query is typed, and the job that runs it.

use ratatui::layout::Rect;

use super::suggestions::{Replacement, history_and_samples, suggestions};
use crate::draw::Role;
use crate::explore::SearchRequest;
use crate::query::{QueryError, Vocabulary};
use crate::tui::action::Action;
use crate::tui::component::{Component, Dialog, Hint, Input, Response};
use crate::tui::context::{Context, Examples, JobKind};
use crate::tui::dialogs::{DialogSize, Entry, FieldChange, ListBox};
use crate::tui::widgets::{FieldKind, Painter, StyledText, TextField};

const SUGGESTION_ROWS: usize = 8;

/// What a query is typed for.
pub(crate) struct Purpose {
    pub(crate) title: &'static str,
    /// The suggestions while nothing is typed.
    pub(crate) starting_points: fn(&Context) -> Vec<Entry<Replacement>>,
    /// Runs the query. After an error the prompt stays open.
    pub(crate) accept: fn(&str, &mut Context) -> Result<Response, QueryError>,
}

pub(crate) fn open_prompt(context: &Context) -> Response {
    open_query_prompt(Purpose { title: "Search", starting_points: history_and_samples, accept: search }, context)
}

/// Opens a prompt that completes a query, and shows where an error is.
pub(crate) fn open_query_prompt(purpose: Purpose, context: &Context) -> Response {
    let list = ListBox::new(purpose.title, Some(TextField::new(FieldKind::Query)));
    let mut prompt = SearchPrompt { purpose, list, has_asked_for_vocabulary: false, has_vocabulary: false };
    prompt.suggest(context);
    Response::dialog(prompt)
}

/// Starts to collect the values of the corpus's fields, unless they are there or on their way.
pub(crate) fn collect_vocabulary(context: &mut Context) {
    if context.vocabulary.is_none() && !context.jobs.is_running(JobKind::Vocabulary) {
        context.start_job(
            JobKind::Vocabulary,
            |comparison, _| Ok(Vocabulary::of(comparison.corpus())),
            |context, vocabulary| context.vocabulary = Some(vocabulary),
        );
    }
}

struct SearchPrompt {
    purpose: Purpose,
    list: ListBox<Replacement>,
    has_asked_for_vocabulary: bool,
    /// Whether the vocabulary was there at the last `sync`.
    has_vocabulary: bool,
}

impl SearchPrompt {
    fn suggest(&mut self, context: &Context) {
        let entries = match &self.list.field {
            Some(field) if !field.text().is_empty() => suggestions(field, context),
            _ => (self.purpose.starting_points)(context),
        };
        self.list.set_entries(entries);
    }

    /// Runs the typed query, or the selected suggestion if nothing is typed. A query with an error stays open.
    fn accept(&mut self, context: &mut Context) -> Response {
        let text = match self.list.selected() {
            Some(suggestion) if self.list.text().is_empty() => suggestion.before.clone(),
            _ => self.list.text().to_owned(),
        };
        if text.trim().is_empty() {
            return Response::Close;
        }
        match (self.purpose.accept)(&text, context) {
            Ok(response) => response,
            Err(error) => {
                self.show_error(&text, &error);
                Response::Handled
            }
        }
    }

    /// Puts the caret at the error, and replaces the suggestions with its message.
    fn show_error(&mut self, text: &str, error: &QueryError) {
        let (before, after) = text.split_at_checked(error.span.start).unwrap_or((text, ""));
        self.list.set_text(before, after);

        let excerpt = error.excerpt(text);
        let width = usize::from(self.list.frame.body.width).saturating_sub(2).max(20);
        let mut lines =
            vec![StyledText::of(excerpt.line, Role::Plain), StyledText::of(excerpt.carets, Role::WrongHead.strong())];
        lines.extend(StyledText::of(&error.message, Role::WrongHead).wrapped(width));
        self.list.set_entries(lines.into_iter().map(Entry::info).collect());
    }
}

fn search(text: &str, context: &mut Context) -> Result<Response, QueryError> {
    let question = SearchRequest::new(text, context.comparison())?;
    context.history.searches.retain(|earlier| earlier != text);
    context.history.searches.push(text.to_owned());
    start_search(question, context);
    Ok(Response::Close)
}

/// Searches in the background, and then shows the first match from the selected sentence on.
fn start_search(question: SearchRequest, context: &mut Context) {
    context.start_job(
        JobKind::Search,
        move |comparison, progress| {
            let match_list = question.run(comparison, progress)?;
            let note = question.advice(&match_list, comparison).or_else(|| question.note(comparison));
            Ok((match_list, note))
        },
        move |context, (match_list, note)| {
            if match_list.matches.is_empty() {
                let reason = note.map(|reason| format!(": {reason}")).unwrap_or_default();
                return context.show_message(format!("no match in this corpus{reason}"));
            }
            let first = match_list.first_from(context.sentence_index());
            context.show_examples(Examples { match_list, first, pair: None });
            if let Some(note) = note {
                context.show_message(note);
            }
        },
    );
}

impl Component for SearchPrompt {
    fn update(&mut self, action: Action, context: &mut Context) -> Response {
        match action {
            Action::Accept => self.accept(context),
            Action::Complete => {
                if let Some(Replacement { before, after }) = self.list.selected().cloned() {
                    self.list.set_text(&before, &after);
                    self.suggest(context);
                }
                Response::Handled
            }
            _ => self.list.navigate(action),
        }
    }

    fn handle_input(&mut self, input: Input<'_>, context: &mut Context) -> Response {
        if self.list.handle_input(input, context) != FieldChange::Nothing {
            self.suggest(context);
        }
        Response::Handled
    }

    fn must_wait(&self, action: Action, context: &Context) -> bool {
        action == Action::Accept && context.is_loading()
    }

    fn sync(&mut self, context: &mut Context) -> Response {
        if !self.has_asked_for_vocabulary && !context.is_loading() {
            self.has_asked_for_vocabulary = true;
            collect_vocabulary(context);
        }
        let has_just_arrived = context.vocabulary.is_some() && !self.has_vocabulary;
        if has_just_arrived && self.list.entries.is_empty() {
            self.suggest(context);
        }
        self.has_vocabulary = context.vocabulary.is_some();
        Response::Handled
    }

    fn adjust_hint(&self, hint: &mut Hint, _context: &Context) {
        if hint.action == Action::Accept {
            hint.label = "go";
        }
    }

    fn arrange(&mut self, area: Rect, _context: &mut Context) {
        self.list.arrange(area, DialogSize::new(DialogSize::TYPING_WIDTH, SUGGESTION_ROWS));
    }

    fn render(&self, painter: &mut Painter<'_>, _context: &Context) {
        self.list.render_suggestions(painter);
    }
}

impl Dialog for SearchPrompt {
    fn text_field(&self) -> Option<&TextField> {
        self.list.field.as_ref()
    }
}
