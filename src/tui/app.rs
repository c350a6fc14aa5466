//! The whole explorer: events go in, and frames come out.

use std::path::PathBuf;
use std::time::Duration;

use crossterm::event::{Event, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use tui_input::backend::crossterm::to_input_request;

use super::action::{Action, Motion};
use super::bars::Bars;
use super::commands::{Commands, CorpusChange, CorpusTracker, notes, saving};
use super::component::{Input, PathPurpose, Wheel};
use super::compositor::Compositor;
use super::context::{CloseReason, Context, Effect, Examples, Request};
use super::keymap::{Keymap, Scope, key_name, typed_character};
use super::pending_input::{Arrival, PendingInput};
use super::screens::{ExamplesScreen, ScreenOpener, StepperScreen, TourPanel, TreesScreen};
use super::widgets::{Painter, take_bottom};
use crate::draw::Theme;
use crate::explore::Exploration;
use crate::figures::WordColumn;

/// The explorer. Events go in through [`App::handle`], and frames come out of [`App::frame`].
pub struct App {
    context: Context,
    compositor: Compositor,
    bars: Bars,
    corpus_tracker: CorpusTracker,
    pending: Option<PendingInput>,
}

impl App {
    /// An explorer in a window of 80 by 24, until an event gives another size.
    ///
    /// It starts in the stepper if the exploration is already stepping through a run.
    pub fn new(exploration: Exploration, theme: Theme, keymap: Keymap) -> Self {
        let mut context = Context::new(exploration, theme, keymap);
        let mut compositor = Compositor::new(Box::<TreesScreen>::default(), Box::new(ScreenOpener), Box::new(Commands));
        if context.exploration.stepping().is_some() {
            compositor.push_screen(Box::<StepperScreen>::default());
        }
        notes::load(&mut context);
        let mut app = Self {
            compositor,
            bars: Bars::default(),
            corpus_tracker: CorpusTracker::new(&context),
            pending: None,
            context,
        };
        app.refresh();
        app
    }

    /// Proposes exports in `folder`. It also gets the unsaved edits, and the notes that cannot be stored beside their corpus.
    pub fn in_folder(mut self, folder: PathBuf) -> Self {
        self.context.exploration.file_control().keep_journals_in(folder.join("edits"));
        self.context.settings.folder = Some(folder);
        self.context.status_message = None;
        notes::load(&mut self.context);
        self.refresh();
        self
    }

    /// Lets the language picker download treebanks from this server.
    pub fn with_mirror(mut self, address: &str) -> Self {
        self.context.settings.mirror = Some(address.to_owned());
        self
    }

    /// Switches presentation mode, for a projector, on or off.
    pub(crate) fn presenting(mut self, is_presenting: bool) -> Self {
        self.context.settings.is_presenting = is_presenting;
        self.refresh();
        self
    }

    /// Shows these columns with each word of a dependency tree.
    pub(crate) fn with_columns(mut self, columns: Vec<WordColumn>) -> Self {
        self.context.settings.columns = columns;
        self.refresh();
        self
    }

    /// Starts the guided tour, which needs the English sample and the bundled model.
    pub fn with_tour(mut self) -> Self {
        self.compositor.panel = Some(Box::new(TourPanel::start(&mut self.context)));
        self.refresh();
        self
    }

    /// Opens the screen on which a perceptron learns from the first few sentences.
    pub(crate) fn with_learning(mut self) -> Self {
        self.run_action(Action::Learning);
        self.refresh();
        self
    }

    /// What is being explored.
    pub fn exploration(&self) -> &Exploration {
        &self.context.exploration
    }

    pub(super) fn keymap(&self) -> &Keymap {
        &self.context.settings.keymap
    }

    pub(super) fn theme(&self) -> &Theme {
        &self.context.settings.theme
    }

    /// Whether typed characters go into a text field now.
    pub(super) fn is_typing(&self) -> bool {
        self.pending.is_none() && self.compositor.dialog.as_ref().is_some_and(|dialog| dialog.text_field().is_some())
    }

    /// Whether what is typed now goes into the path of a file to write.
    pub fn is_asking_for_path(&self) -> bool {
        self.path_purpose() == Some(PathPurpose::Save)
    }

    /// Whether a file is being chosen to open.
    pub fn is_picking_a_file(&self) -> bool {
        self.path_purpose() == Some(PathPurpose::Open)
    }

    fn path_purpose(&self) -> Option<PathPurpose> {
        self.compositor.dialog.as_ref()?.path_purpose()
    }

    /// Whether any background work is unfinished.
    pub fn is_working(&self) -> bool {
        self.context.exploration.is_busy() || self.has_jobs()
    }

    fn has_jobs(&self) -> bool {
        !self.context.jobs.is_empty() || self.compositor.activity().is_some()
    }

    /// Whether something will change without a key.
    pub fn is_busy(&self) -> bool {
        self.is_working() || self.compositor.screen().is_animating()
    }

    /// Takes what background work has asked of the terminal.
    pub fn take_effect(&mut self) -> Option<Effect> {
        self.context.effect.take()
    }

    /// Reports how the editor ended, and reads the files again if it changed them.
    pub fn editor_finished(&mut self, outcome: std::io::Result<()>) {
        if let Err(error) = outcome {
            self.context.show_error(format!("cannot run $EDITOR: {error}"));
        }
        self.context.exploration.file_control().reload_if_changed();
    }

    /// Responds to a key, the mouse, pasted text or a new size. Returns what that asks of the terminal.
    pub fn handle(&mut self, event: &Event) -> Option<Effect> {
        let scope = self.scope();
        if let Some(pending) = &mut self.pending {
            match pending.receive(event, &self.context.settings.keymap, scope) {
                Arrival::Urgent => {}
                Arrival::Absorbed => return None,
                Arrival::Cancel => {
                    self.pending = None;
                    return None;
                }
            }
        }

        // An effect of background work stays in the context for `take_effect`.
        let background_effect = self.context.effect.take();
        if self.dispatch_event(event) {
            self.refresh();
        }
        std::mem::replace(&mut self.context.effect, background_effect)
    }

    /// Collects background work and plays the stepper, waiting at most `timeout` for the selected sentence's parse.
    ///
    /// Returns true if the frame may have changed.
    pub fn advance(&mut self, timeout: Duration) -> bool {
        let mut changed = self.context.exploration.poll(timeout);
        // This comes before the jobs' results, which must not be applied to a corpus that has just been replaced.
        self.sync();

        // A running job may have reported progress.
        changed |= self.has_jobs();
        self.context.finish_jobs();
        self.compositor.broadcast(&mut self.context, |component, context| component.poll(context));
        changed |= notes::reload_if_changed(&mut self.context);
        self.sync();
        if self.compositor.dialog.is_none() {
            changed |= self.compositor.screen_mut().tick(&mut self.context);
            self.sync();
        }

        changed |= self.run_pending_input();
        changed |= self.offer_unsaved_edits();
        if let Some(message) = self.context.exploration.take_status_message() {
            self.context.status_message = Some(message);
            changed = true;
        }
        if changed {
            self.arrange();
        }
        changed
    }

    /// What the window shows.
    pub fn frame(&self) -> Buffer {
        let settings = &self.context.settings;
        let theme = if settings.is_presenting { &settings.theme.for_projector() } else { &settings.theme };
        let mut frame = Buffer::empty(self.context.window);
        let mut painter = Painter { frame: &mut frame, theme };
        self.bars.render_top(&mut painter, &self.context);
        self.compositor.render(&mut painter, &self.context);
        self.bars.render_footer(&mut painter, &self.compositor, self.pending.as_ref(), &self.context);
        if theme.ascii {
            painter.convert_to_ascii();
        }
        frame
    }

    /// The section of the keymap that applies now.
    fn scope(&self) -> Scope {
        self.compositor.scope(&self.context)
    }

    /// Passes an event to the components. Returns false if it is of a kind that changes nothing.
    fn dispatch_event(&mut self, event: &Event) -> bool {
        match event {
            Event::Key(key) if !key.is_release() => self.handle_key(*key),
            Event::Mouse(mouse) if mouse.kind != MouseEventKind::Moved => self.handle_mouse(*mouse),
            Event::Paste(text) => {
                self.context.status_message = None;
                self.dispatch_input(Input::Text(text));
            }
            Event::Resize(width, height) => self.context.window = Rect::new(0, 0, *width, *height),
            _ => return false,
        }
        true
    }

    fn handle_key(&mut self, key: KeyEvent) {
        self.context.status_message = None;
        if self.is_typing()
            && let Some(character) = typed_character(key)
        {
            self.dispatch_input(Input::Text(&character.to_string()));
        } else if self.compositor.takes_letters()
            && let Some(letter) = typed_character(key)
            && self
                .compositor
                .dispatch(&mut self.context, |component, context| component.handle_letter(letter, context))
        {
            // The screen has taken the letter.
        } else if let Some(action) = self.keymap().action(self.scope(), &key_name(key)) {
            self.run_action(action);
        } else if self.is_typing()
            && let Some(request) = to_input_request(&Event::Key(key))
        {
            self.dispatch_input(Input::Edit(request));
        }
    }

    fn handle_mouse(&mut self, mouse: MouseEvent) {
        let position = Position::new(mouse.column, mouse.row);
        let is_sideways = mouse.modifiers.contains(KeyModifiers::SHIFT);
        let wheel = |motion| Input::Wheel(Wheel { position, motion, is_sideways });
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                self.context.status_message = None;
                self.dispatch_input(Input::Click(position));
            }
            MouseEventKind::ScrollUp => self.dispatch_input(wheel(Motion::Previous)),
            MouseEventKind::ScrollDown => self.dispatch_input(wheel(Motion::Next)),
            MouseEventKind::ScrollLeft => self.run_action(Action::Scroll { across: -4, down: 0 }),
            MouseEventKind::ScrollRight => self.run_action(Action::Scroll { across: 4, down: 0 }),
            _ => {}
        }
    }

    fn dispatch_input(&mut self, input: Input<'_>) {
        self.compositor.dispatch(&mut self.context, |component, context| component.handle_input(input, context));
    }

    /// Lets an action fall through the stack, or makes it wait if it needs unfinished work.
    fn run_action(&mut self, action: Action) {
        if self.must_wait(action) {
            match self.loading_failure() {
                Some(failure) => self.context.show_error(format!("this needs the whole corpus: {failure}")),
                None => self.pending = Some(PendingInput::new(action)),
            }
            return;
        }
        // Going back stops slow work before it closes a screen.
        let is_asking = self.compositor.dialog.is_some() || self.compositor.takes_letters();
        if action == Action::Back && !is_asking && self.context.stop_waiting() {
            return;
        }
        self.compositor.dispatch(&mut self.context, |component, context| component.update(action, context));
    }

    fn must_wait(&self, action: Action) -> bool {
        self.compositor.components().any(|component| component.must_wait(action, &self.context))
    }

    /// Why the rest of the corpus will never arrive, if reading it has failed.
    fn loading_failure(&self) -> Option<String> {
        Some(self.context.exploration.loading()?.failure()?.to_owned())
    }

    /// Runs the waiting action and the keys behind it, once it can go ahead. Returns true if the wait is over.
    fn run_pending_input(&mut self) -> bool {
        let Some(pending) = self.pending.take() else { return false };
        let is_blocked = self.must_wait(pending.action);
        if is_blocked && self.loading_failure().is_none() {
            self.pending = Some(pending);
            return false;
        }

        let background_effect = self.context.effect.take();
        self.run_action(pending.action);
        self.refresh();
        let mut effect = self.context.effect.take();
        // An effect may hand the terminal to another program, so the keys that follow it are dropped.
        if !is_blocked && effect.is_none() {
            effect = pending.later_events.iter().find_map(|event| self.handle(event));
        }
        self.context.effect = effect.or(background_effect);
        true
    }

    /// Offers the edits that an earlier run left, once a corpus has been read. Returns true if there are any.
    fn offer_unsaved_edits(&mut self) -> bool {
        let is_free = !self.context.is_loading() && self.compositor.dialog.is_none() && self.pending.is_none();
        if is_free && std::mem::take(&mut self.context.is_restore_due) {
            self.compositor.dialog = saving::offer_to_restore(&self.context);
            return self.compositor.dialog.is_some();
        }
        false
    }

    fn refresh(&mut self) {
        self.sync();
        self.arrange();
    }

    /// Carries out the components' requests, and brings the components up to date with the context.
    fn sync(&mut self) {
        loop {
            if self.corpus_tracker.update(&mut self.context) == CorpusChange::Replaced {
                self.pending = None;
                self.compositor.dialog = None;
                self.compositor.close_screens(CloseReason::OtherCorpus, &mut self.context);
            }
            self.compositor.broadcast(&mut self.context, |component, context| component.sync(context));
            self.context.scope = self.compositor.screen().scope(&self.context);
            match self.context.requests.pop_front() {
                Some(Request::Run(action)) => self.run_action(action),
                Some(Request::ShowExamples(examples)) => self.show_examples(*examples),
                Some(Request::CloseScreens(reason)) => self.compositor.close_screens(reason, &mut self.context),
                Some(Request::Call(change)) => change(&mut self.context),
                None => return,
            }
        }
    }

    fn show_examples(&mut self, examples: Examples) {
        self.compositor.push_examples(|context| Box::new(ExamplesScreen::open(examples, context)), &mut self.context);
    }

    /// Divides the window among the bars and the components.
    fn arrange(&mut self) {
        let context = &mut self.context;
        let mut area = self.bars.arrange_header_and_footer(context);
        if let Some(dialog) = &mut self.compositor.dialog {
            dialog.arrange(area, context);
        }
        if let Some(panel) = &mut self.compositor.panel {
            let rows = panel.height(area, context);
            panel.arrange(take_bottom(&mut area, rows), context);
        }
        self.bars.arrange_banners(&mut area, self.compositor.screen(), context);
        self.compositor.arrange_screens(area, context);
    }
}
