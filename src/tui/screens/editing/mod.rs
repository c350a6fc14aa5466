//! The screen on which the corpus is corrected. Every edit is made at once, and can be undone.

mod banner;
mod choices;
mod edit;
mod keys;
mod menu;
mod prompt;

use ratatui::layout::Rect;

use self::edit::perform;
use self::menu::{Choice, Menu};
use self::prompt::{Subject, ValuePrompt};
use crate::draw::Role;
use crate::explore::editing::{EditTarget, Operation};
use crate::explore::{SentenceKey, SystemId};
use crate::syntax::{Column, ROOT};
use crate::tui::action::{Action, EditAction};
use crate::tui::commands::saving;
use crate::tui::component::{Component, Hint, Input, Response, Screen, ScreenDefinition};
use crate::tui::context::Context;
use crate::tui::dialogs::TextPage;
use crate::tui::keymap::Scope;
use crate::tui::panes::{TreesPane, selection};
use crate::tui::widgets::{Painter, StyledText};

pub(crate) const DEFINITION: ScreenDefinition = ScreenDefinition { keys: &[keys::OPENING_KEYS, keys::KEYS], open };

/// After a new head, this many other labels are one digit away.
const OFFERED_LABELS: usize = 9;

fn open(action: Action, context: &mut Context) -> Response {
    if action != Action::Edit {
        return Response::Ignored;
    }
    if let Some(response) = saving::make_editable(Action::Edit, context) {
        return response;
    }
    context.exploration.change_view(|comparison| {
        if comparison.left != SystemId::Gold {
            let other = comparison.shown_ids().rfind(|&id| id != SystemId::Gold);
            comparison.show(SystemId::Gold, other);
        }
        if comparison.shows_phrases() {
            comparison.shows_other_kind = !comparison.shows_other_kind;
        }
    });
    Response::screen(EditingScreen::default())
}

#[derive(Default)]
struct EditingScreen {
    pane: TreesPane,
    mode: Mode,
    /// The sentence that the mode is about. The mode ends if another is selected, or if this one changes on disk.
    sentence: Option<SentenceKey>,
}

/// What the next key does.
#[derive(Default)]
enum Mode {
    /// It runs its action.
    #[default]
    Normal,
    /// It is the hint of a word to go to.
    ChoosingWord,
    /// It is the hint of the head for this word. The selection can be moved to the head instead.
    ChoosingHead { word: usize },
    /// A digit corrects the label that came with a new head. Any other key runs its action.
    OfferingLabels(Vec<Choice>),
    /// It chooses from a menu.
    Menu(Menu),
}

impl EditingScreen {
    fn set_mode(&mut self, mode: Mode, context: &mut Context) {
        context.exploration.jump_control().cancel();
        self.mode = mode;
        self.sentence = Some(selected_key(context));
    }

    fn edit(&mut self, action: EditAction, context: &mut Context) -> Response {
        let Some(target) = context.exploration.target() else {
            explain_missing_word(context);
            return Response::Handled;
        };
        let operation = match action {
            EditAction::Attach => return self.ask(Mode::ChoosingHead { word: target.word }, context),
            EditAction::Column(Column::Deprel) if target.sentence.head(target.word) == Some(ROOT) => {
                let key = context.key(Action::Editing(EditAction::MakeRoot));
                context.show_message(format!("the root keeps its label; {key} makes another word the root"));
                return Response::Handled;
            }
            EditAction::Column(Column::Deprel) => return self.ask(Mode::Menu(choices::label_menu(target)), context),
            EditAction::Column(Column::Upos) => return self.ask(Mode::Menu(choices::tag_menu(target)), context),
            EditAction::Split => return self.ask(Mode::Menu(choices::split_menu(target)), context),
            EditAction::Join => return self.ask(Mode::Menu(choices::join_menu(target)), context),
            EditAction::Column(column) => return open_prompt(Subject::Column(column), context),
            EditAction::Comment => return open_prompt(Subject::Comment, context),
            EditAction::TokenForm => return open_prompt(Subject::TokenForm, context),
            EditAction::TypeChoice => return Response::Handled,
            EditAction::Repeat => return handled(edit::repeat, context),
            EditAction::Check => return handled(edit::check_and_go_on, context),
            EditAction::MakeRoot => Operation::MakeRoot,
            EditAction::Swap => Operation::SwapWithHead,
            EditAction::TakeOtherWord => Operation::TakeOtherWord,
            EditAction::TakeOtherTree => Operation::TakeOtherTree,
        };
        self.perform(operation, context);
        Response::Handled
    }

    fn ask(&mut self, mode: Mode, context: &mut Context) -> Response {
        self.set_mode(mode, context);
        Response::Handled
    }

    /// Performs an operation, or asks for the words of a split. A new head is followed by the offer of other labels.
    fn perform(&mut self, operation: Operation, context: &mut Context) {
        let Some(target) = context.exploration.target() else { return };
        let division = |subject: Subject, target: EditTarget<'_>| Mode::Menu(choices::division_menu(target, subject));
        match &operation {
            Operation::SplitWord(forms) if forms.is_empty() => self.set_mode(division(Subject::Words, target), context),
            Operation::SplitIntoToken(forms) if forms.is_empty() => {
                self.set_mode(division(Subject::TokenWords, target), context);
            }
            Operation::Attach(_) => {
                if perform(operation, context)
                    && let Some(target) = context.exploration.target()
                {
                    let mut labels = choices::labels(target);
                    labels.truncate(OFFERED_LABELS);
                    self.set_mode(Mode::OfferingLabels(labels), context);
                }
            }
            _ => {
                perform(operation, context);
            }
        }
    }

    /// Gives `word` a head, and selects `word` again.
    fn attach(&mut self, word: usize, head: Option<usize>, context: &mut Context) {
        select_word(word, context);
        match head {
            Some(head) if head != word => self.perform(Operation::Attach(head), context),
            _ => {
                let key = context.key(Action::Editing(EditAction::MakeRoot));
                context
                    .show_message(format!("the head must be another word in view; {key} now makes this word the root"));
            }
        }
    }

    /// Handles an action while the screen waits for a choice. Returns `None` if the action only ends the choice.
    fn update_choice(&mut self, mode: Mode, action: Action, context: &mut Context) -> Option<Response> {
        match (&mode, action) {
            (Mode::Normal | Mode::OfferingLabels(_), _) => return None,
            (_, Action::Scroll { .. } | Action::Redraw) => {
                self.mode = mode;
                return Some(Response::Ignored);
            }
            (Mode::ChoosingWord | Mode::ChoosingHead { .. }, Action::Word(motion)) => {
                TreesPane::move_word(motion, context);
                self.mode = mode;
            }
            (&Mode::ChoosingHead { word }, Action::Details) => self.attach(word, context.selected_word(), context),
            (&Mode::ChoosingHead { word }, Action::Back) => select_word(word, context),
            (Mode::Menu(Menu { typed: Some(subject), .. }), Action::Editing(EditAction::TypeChoice)) => {
                return Some(open_prompt(*subject, context));
            }
            (_, Action::Back) => {}
            _ => return None,
        }
        Some(Response::Handled)
    }
}

impl Component for EditingScreen {
    fn update(&mut self, action: Action, context: &mut Context) -> Response {
        let mode = std::mem::take(&mut self.mode);
        if let Some(response) = self.update_choice(mode, action, context) {
            return response;
        }
        match action {
            Action::Editing(action) => return self.edit(action, context),
            Action::GoToWord => self.set_mode(Mode::ChoosingWord, context),
            Action::Word(motion) => TreesPane::move_word(motion, context),
            Action::Undo => edit::undo(context),
            Action::Redo => edit::redo(context),
            Action::Details => return Response::dialog(details(context)),
            Action::Back => return Response::Close,
            Action::Edit => {}
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn handle_letter(&mut self, letter: char, context: &mut Context) -> Response {
        match std::mem::take(&mut self.mode) {
            Mode::Normal => {}
            Mode::ChoosingWord => {
                if !self.pane.select_hint(letter, context) {
                    context.show_message(format!("no word in view has the hint “{letter}”"));
                }
            }
            Mode::ChoosingHead { word } => self.attach(word, self.pane.word_of_hint(letter), context),
            Mode::OfferingLabels(labels) => match labels.into_iter().find(|choice| choice.key == letter) {
                Some(choice) => self.perform(choice.operation, context),
                None => return Response::Ignored,
            },
            Mode::Menu(menu) => match (menu.operation(letter), menu.typed, context.exploration.target()) {
                (Some(operation), ..) => self.perform(operation.clone(), context),
                (None, Some(subject @ Subject::Column(_)), Some(target)) if letter.is_alphabetic() => {
                    return Response::dialog(ValuePrompt::new(subject, target).starting_with(letter));
                }
                (None, ..) => self.mode = Mode::Menu(menu),
            },
        }
        Response::Handled
    }

    fn handle_input(&mut self, input: Input<'_>, context: &mut Context) -> Response {
        let response = self.pane.handle_input(input, context);
        if let Input::Click(_) = input
            && let Mode::ChoosingHead { word } = std::mem::take(&mut self.mode)
            && self.sentence == Some(selected_key(context))
        {
            self.attach(word, context.selected_word(), context);
        }
        response
    }

    fn must_wait(&self, action: Action, context: &Context) -> bool {
        // An edit is for the word that a jump is about to select, and it may use the other tree.
        let needs_other_tree = matches!(
            action,
            Action::Editing(
                EditAction::Attach | EditAction::TakeOtherWord | EditAction::TakeOtherTree | EditAction::Repeat
            )
        );
        let is_edit = matches!(action, Action::Editing(_));
        (is_edit && context.is_about_to_move()) || (needs_other_tree && context.exploration.selected().is_analysing())
    }

    fn sync(&mut self, context: &mut Context) -> Response {
        if context.comparison().files().is_plain_text() {
            return Response::Close;
        }
        if self.sentence != Some(selected_key(context)) {
            self.mode = Mode::Normal;
        }
        self.pane.hints = matches!(self.mode, Mode::ChoosingWord | Mode::ChoosingHead { .. });
        Response::Handled
    }

    fn adjust_hint(&self, hint: &mut Hint, context: &Context) {
        let has_other_side = context.comparison().right.is_some();
        hint.is_shown = match (&self.mode, hint.action) {
            (_, Action::Help | Action::Palette) => matches!(self.mode, Mode::Normal | Mode::OfferingLabels(_)),
            (Mode::Normal | Mode::OfferingLabels(_), action) => match action {
                Action::Editing(EditAction::TakeOtherWord) | Action::Seek(..) => has_other_side,
                Action::Editing(EditAction::TypeChoice) => false,
                Action::Editing(_) | Action::GoToWord | Action::Undo | Action::Sentence(_) => true,
                _ => false,
            },
            (Mode::Menu(menu), Action::Editing(EditAction::TypeChoice)) => menu.typed.is_some(),
            (Mode::ChoosingWord | Mode::ChoosingHead { .. }, Action::Word(_)) => true,
            (Mode::ChoosingHead { .. }, Action::Details) => true,
            (_, action) => action == Action::Back,
        };
    }

    fn arrange(&mut self, mut area: Rect, context: &mut Context) {
        if let Mode::Menu(menu) = &mut self.mode {
            menu.arrange(&mut area);
        }
        self.pane.arrange(area, context);
    }

    fn render(&self, painter: &mut Painter<'_>, context: &Context) {
        self.pane.render(painter, context);
        if let Mode::Menu(menu) = &self.mode {
            menu.render(painter);
        }
    }
}

impl Screen for EditingScreen {
    fn scope(&self, _context: &Context) -> Scope {
        Scope::Editing
    }

    fn takes_letters(&self) -> bool {
        !matches!(self.mode, Mode::Normal)
    }

    fn banners(&self, context: &Context) -> Vec<StyledText> {
        banner::lines(&self.mode, context)
    }

    fn shows_model_warning(&self) -> bool {
        false
    }

    fn stays_over_examples(&self) -> bool {
        true
    }
}

fn handled(command: fn(&mut Context), context: &mut Context) -> Response {
    command(context);
    Response::Handled
}

fn selected_key(context: &Context) -> SentenceKey {
    context.comparison().document().sentence_key(context.sentence_index())
}

fn select_word(word: usize, context: &mut Context) {
    context.exploration.select(context.sentence_index(), context.exploration.analysis().slot_of(word));
}

fn open_prompt(subject: Subject, context: &mut Context) -> Response {
    context.exploration.jump_control().cancel();
    context.exploration.target().map_or(Response::Handled, |target| Response::dialog(ValuePrompt::new(subject, target)))
}

fn explain_missing_word(context: &mut Context) {
    if context.exploration.analysis().words.is_empty() {
        context.show_message("this sentence cannot be edited here; stop editing, and open it in $EDITOR");
    } else {
        context.show_message("only the other side has this word; split or join the corpus's words to get it");
    }
}

/// All warnings of the last edit if the banner shows any, and otherwise everything about the word.
fn details(context: &Context) -> TextPage {
    match &context.last_edit {
        Some(last) if last.sentence == selected_key(context) && last.warnings.len() > 1 => TextPage::new(
            "To check",
            last.warnings.iter().map(|warning| StyledText::of(warning, Role::Plain)).collect(),
        ),
        _ => selection::details(context),
    }
}
