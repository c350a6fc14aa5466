//! The state that all screens and dialogs share.

mod jobs;
mod matches;
mod note_line;
mod request;
mod sentence_list;
mod suspects;
mod version;
mod warnings;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use ratatui::layout::Rect;

use self::jobs::{Callback, Jobs};
pub(crate) use self::jobs::{Job, JobKind, take_result};
pub(crate) use self::matches::MatchCursor;
pub(crate) use self::note_line::{note_line, parse_note_line};
pub use self::request::Effect;
pub(crate) use self::request::{CloseReason, Examples, Request};
pub(crate) use self::sentence_list::{OrderInputs, SentenceList};
use self::suspects::Suspects;
pub(crate) use self::version::{ComparisonVersion, SentenceVersion, SystemsVersion};
pub(crate) use self::warnings::{DismissedWarnings, WarningKey};
use crate::check::consistency::Suspect;
use crate::draw::{Layout, Theme};
use crate::explore::editing::Operation;
use crate::explore::notes::Notes;
use crate::explore::{CertaintyCache, Exploration, Overrides, Progress, SentenceKey, StatusMessage, SystemComparison};
use crate::figures::WordColumn;
use crate::query::{Highlights, Vocabulary};
use crate::tui::action::Action;
use crate::tui::keymap::{Keymap, Scope};
use crate::tui::widgets::Canvas;

/// What every component can read and change. State that only one screen needs belongs in that screen.
pub(crate) struct Context {
    pub(crate) exploration: Exploration,
    pub(crate) settings: Settings,
    /// The scope of the current screen, even while a dialog lies over it.
    pub(crate) scope: Scope,
    pub(crate) window: Rect,
    /// The drawing. Screens share it, so that it keeps its scroll position when one screen opens over another.
    pub(crate) canvas: Canvas,
    pub(crate) sentence_list: SentenceList,
    /// The matches or examples of each open screen of examples, the latest last.
    pub(crate) match_stack: Vec<MatchCursor>,
    /// The corpus's notes, once they have been read.
    pub(crate) notes: Option<Notes>,
    /// A number that changes whenever the notes do.
    pub(crate) notes_revision: usize,
    pub(crate) suspects: Suspects,
    /// The values of the corpus's fields, once a search prompt has needed them.
    pub(crate) vocabulary: Option<Vocabulary>,
    pub(crate) certainties: CertaintyCache,
    pub(crate) history: History,
    pub(crate) last_edit: Option<LastEdit>,
    /// Whether the edits that an earlier run left unsaved in this corpus are still to be offered.
    pub(crate) is_restore_due: bool,
    pub(crate) dismissed_warnings: DismissedWarnings,
    pub(crate) jobs: Jobs<Context>,
    /// The message that stays on the bottom line until the next key.
    pub(crate) status_message: Option<StatusMessage>,
    /// What the owner of the terminal is asked to do next.
    pub(crate) effect: Option<Effect>,
    /// What components have asked of the stack, the oldest first.
    pub(crate) requests: VecDeque<Request<Context>>,
}

/// The user's preferences for this session.
pub(crate) struct Settings {
    pub(crate) theme: Theme,
    pub(crate) keymap: Keymap,
    /// The layout of drawings. Without one, each drawing gets the layout that fits best.
    pub(crate) layout: Option<Layout>,
    /// The columns that dependency trees show with each word.
    pub(crate) columns: Vec<WordColumn>,
    /// Whether the screen is set for a projector.
    pub(crate) is_presenting: bool,
    /// The time between two steps while the stepper plays.
    pub(crate) autoplay_interval: Duration,
    /// A folder that replaces the working folder, the user's data folder and the cache of languages' models.
    pub(crate) folder: Option<PathBuf>,
    /// The server that the language picker downloads from. Without one, the explorer never uses the network.
    pub(crate) mirror: Option<String>,
}

/// What was typed into prompts earlier.
#[derive(Default)]
pub(crate) struct History {
    /// Earlier searches, the latest last.
    pub(crate) searches: Vec<String>,
    /// Earlier rules for rewriting, the latest last.
    pub(crate) rules: Vec<String>,
    /// The sentences that were typed last.
    pub(crate) sentences: String,
}

/// The latest operation on the editing screen or in one of its prompts.
pub(crate) struct LastEdit {
    pub(crate) operation: Operation,
    /// The sentence as the operation left it.
    pub(crate) sentence: SentenceKey,
    pub(crate) description: String,
    /// What the user should check.
    pub(crate) warnings: Vec<String>,
}

impl Context {
    /// The context of an explorer in a window of 80 by 24.
    pub(crate) fn new(exploration: Exploration, theme: Theme, keymap: Keymap) -> Self {
        let autoplay_interval = Duration::from_millis(800);
        Self {
            exploration,
            settings: Settings {
                theme,
                keymap,
                layout: None,
                columns: Vec::new(),
                is_presenting: false,
                autoplay_interval,
                folder: None,
                mirror: None,
            },
            scope: Scope::Trees,
            window: Rect::new(0, 0, 80, 24),
            canvas: Canvas::default(),
            sentence_list: SentenceList::default(),
            match_stack: Vec::new(),
            notes: None,
            notes_revision: 0,
            suspects: Suspects::default(),
            vocabulary: None,
            certainties: CertaintyCache::default(),
            history: History::default(),
            last_edit: None,
            is_restore_due: true,
            dismissed_warnings: DismissedWarnings::default(),
            jobs: Jobs::default(),
            status_message: None,
            effect: None,
            requests: VecDeque::new(),
        }
    }

    /// The corpus and the systems that are being compared.
    pub(crate) fn comparison(&self) -> &SystemComparison {
        self.exploration.comparison()
    }

    /// The index of the selected sentence.
    pub(crate) fn sentence_index(&self) -> usize {
        self.exploration.analysis().index
    }

    /// The number of the selected word, unless only a prediction file has that word.
    pub(crate) fn selected_word(&self) -> Option<usize> {
        self.exploration.analysis().gold_word(self.exploration.slot())
    }

    /// The suspicions about the selected word that the user has not dismissed, with the strongest first.
    pub(crate) fn selected_suspects(&self) -> Vec<Suspect> {
        let (Some(list), Some(word)) = (&self.suspects.list, self.selected_word()) else { return Vec::new() };
        let mut suspects = list.at(self.comparison().document(), self.sentence_index(), word);
        suspects.retain(|suspect| !self.notes.as_ref().is_some_and(|notes| notes.dismisses(suspect)));
        suspects
    }

    /// The heads and tags that the user has fixed in the selected sentence.
    pub(crate) fn overrides(&self) -> &Overrides {
        self.comparison().overrides(self.sentence_index())
    }

    /// A word of the selected sentence, in quotation marks.
    pub(crate) fn quoted_word(&self, word: usize) -> String {
        format!("“{}”", self.exploration.sentence().map_or("", |sentence| sentence.form(word)))
    }

    /// Whether only the first part of the corpus has been read.
    pub(crate) fn is_loading(&self) -> bool {
        self.exploration.loading().is_some()
    }

    /// The latest matches or examples, unless what they depend on has changed since they were found.
    pub(crate) fn matches(&self) -> Option<&MatchCursor> {
        self.match_stack.last().filter(|matches| matches.is_current(&self.exploration))
    }

    /// The words and arcs that the latest matches highlight in the selected sentence.
    pub(crate) fn highlights(&self) -> Highlights {
        self.matches().map(|matches| matches.highlights(self.sentence_index())).unwrap_or_default()
    }

    /// The key to name for an action. If the action has none, this is the key of the command palette, which lists it.
    pub(crate) fn key(&self, action: Action) -> &str {
        let keymap = &self.settings.keymap;
        keymap.key(self.scope, action).or_else(|| keymap.key(self.scope, Action::Palette)).unwrap_or_default()
    }

    /// Shows a message on the bottom line.
    pub(crate) fn show_message(&mut self, message: impl Into<String>) {
        self.status_message = Some(StatusMessage::Note(message.into()));
    }

    /// Shows an error on the bottom line. An `anyhow::Error` is shown with its causes.
    pub(crate) fn show_error(&mut self, error: impl std::fmt::Display) {
        self.status_message = Some(StatusMessage::Failure(format!("{error:#}")));
    }

    /// Asks for a screen that steps through matches or examples.
    pub(crate) fn show_examples(&mut self, examples: Examples) {
        self.requests.push_back(Request::ShowExamples(Box::new(examples)));
    }

    /// Asks for a change to be made once the earlier requests have been carried out.
    pub(crate) fn defer(&mut self, change: impl FnOnce(&mut Self) + 'static) {
        self.requests.push_back(Request::Call(Box::new(change)));
    }

    /// Asks for every screen to be closed, except those that can stay open for this reason.
    pub(crate) fn close_screens(&mut self, reason: CloseReason) {
        self.requests.push_back(Request::CloseScreens(reason));
    }

    /// Asks for an action to be run next, as if its key had been pressed.
    pub(crate) fn run(&mut self, action: Action) {
        self.requests.push_back(Request::Run(action));
    }

    /// Starts `work` in the background for a component that keeps the job. `status` is what the bottom line calls it.
    pub(crate) fn spawn<T: Send + 'static>(
        &self,
        status: &str,
        work: impl FnOnce(&SystemComparison, Progress<'_>) -> anyhow::Result<T> + Send + 'static,
    ) -> Job<T> {
        let comparison = self.comparison().clone();
        Job::start(status, move |progress| work(&comparison, progress))
    }

    /// Starts `work` in the background, where it goes on whatever screen is open, and later gives
    /// its result to `on_done`.
    ///
    /// The job replaces an unfinished one of the same kind. If it fails, the bottom line shows the error.
    pub(crate) fn start_job<T: Send + 'static>(
        &mut self,
        kind: JobKind,
        work: impl FnOnce(&SystemComparison, Progress<'_>) -> anyhow::Result<T> + Send + 'static,
        on_done: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let job = self.spawn(kind.status(), move |comparison, progress| {
            let result = work(comparison, progress)?;
            let callback: Callback<Self> = Box::new(move |context| on_done(context, result));
            Ok(callback)
        });
        self.jobs.insert(kind, job);
    }

    /// Runs the callbacks of the jobs that have finished.
    pub(crate) fn finish_jobs(&mut self) {
        for kind in self.jobs.kinds() {
            match self.jobs.take_result(kind) {
                Some(Ok(callback)) => callback(self),
                Some(Err(error)) => self.show_error(error),
                None => {}
            }
        }
    }

    /// Cancels a job and says so. Returns true if it was running.
    pub(crate) fn stop_job(&mut self, kind: JobKind) -> bool {
        let was_running = self.jobs.is_running(kind);
        if was_running {
            self.jobs.cancel(kind);
            self.show_message(format!("stopped {}", kind.status()));
        }
        was_running
    }

    /// Cancels one piece of work that the user is waiting for, and says so. Returns true if there was any.
    pub(crate) fn stop_waiting(&mut self) -> bool {
        if self.stop_job(JobKind::Search) || self.stop_job(JobKind::Retag) || self.stop_job(JobKind::Copy) {
            return true;
        }
        let Some(activity) = self.exploration.stop() else { return false };
        self.show_message(format!("stopped {activity}"));
        true
    }

    /// The shared work that the user is waiting for, if there is any.
    pub(crate) fn activity(&self) -> Option<&str> {
        self.jobs.activity().or(self.exploration.activity())
    }

    /// Whether background work is about to move the selection. Finding the same matches again does not.
    pub(crate) fn is_about_to_move(&self) -> bool {
        let is_renewing_matches = !self.match_stack.is_empty() && self.matches().is_none();
        self.exploration.selected().has_pending_jump()
            || (self.jobs.is_running(JobKind::Search) && !is_renewing_matches)
    }

    /// Cancels the work that would move the selection, because a dialog or screen about that selection is opening.
    pub(crate) fn pin_selection(&mut self) {
        self.jobs.cancel(JobKind::Search);
        self.sentence_list.selects_first = false;
        self.exploration.jump_control().cancel();
    }
}
