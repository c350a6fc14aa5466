//! The state of the screens.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::arrangement::Arrangement;
use super::dialog::Dialog;
use super::{Keymap, Scope, views};
use crate::draw::{Layout, Theme};
use crate::explore::{Exploration, News};

/// What fills the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Screen {
    Trees,
    List,
    Stepper,
}

/// What only the owner of the terminal can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    /// End the program.
    Quit,
    /// Stop until the shell resumes it.
    Suspend,
    /// Draw everything anew.
    Redraw,
}

/// The stepper's autoplay.
#[derive(Clone, Copy, Debug)]
pub(super) struct Player {
    pub pace: Duration,
    /// When the next step is due, while it plays.
    pub due: Option<Instant>,
}

/// The explorer. Events go in through [`App::handle`], and frames come out of [`App::frame`].
pub struct App {
    pub(super) exploration: Exploration,
    pub(super) theme: Theme,
    pub(super) keymap: Keymap,
    /// The screens opened over the trees. Going back closes the last.
    pub(super) screens: Vec<Screen>,
    pub(super) dialog: Option<Dialog>,
    /// It stands on the bottom line until the next key.
    pub(super) news: Option<News>,
    /// The layout that the user chose, if any.
    pub(super) layout: Option<Layout>,
    pub(super) player: Player,
    pub(super) window: Rect,
    pub(super) arrangement: Arrangement,
}

impl App {
    /// An explorer in a window of 80 by 24, until it hears of another size. It starts in the stepper
    /// if the exploration is already stepping.
    pub fn new(exploration: Exploration, theme: Theme, keymap: Keymap) -> Self {
        let screens = exploration.stepping().map(|_| Screen::Stepper).into_iter().collect();
        let mut app = Self {
            exploration,
            theme,
            keymap,
            screens,
            dialog: None,
            news: None,
            layout: None,
            player: Player { pace: Duration::from_millis(800), due: None },
            window: Rect::new(0, 0, 80, 24),
            arrangement: Arrangement::default(),
        };
        app.arrange();
        app
    }

    /// What is being explored.
    pub fn exploration(&self) -> &Exploration {
        &self.exploration
    }

    /// Whether something will change without a key.
    pub fn is_busy(&self) -> bool {
        self.exploration.is_busy() || self.player.due.is_some()
    }

    /// Takes in background work and autoplay, waiting at most `patience` for the selected
    /// sentence. Returns whether the frame may have changed.
    pub fn advance(&mut self, patience: Duration) -> bool {
        let mut changed = self.exploration.poll(patience) | self.autoplay();
        if let Some(news) = self.exploration.take_news() {
            (self.news, changed) = (Some(news), true);
        }
        if changed {
            self.arrange();
        }
        changed
    }

    /// What the window shows.
    pub fn frame(&self) -> Buffer {
        let mut frame = Buffer::empty(self.window);
        views::draw(self, &mut frame);
        frame
    }

    pub(super) fn screen(&self) -> Screen {
        self.screens.last().copied().unwrap_or(Screen::Trees)
    }

    /// The keys of the screen, whatever dialog lies over it.
    pub(super) fn screen_scope(&self) -> Scope {
        match self.screen() {
            Screen::Trees => Scope::Trees,
            Screen::List => Scope::List,
            Screen::Stepper => Scope::Stepper,
        }
    }

    pub(super) fn scope(&self) -> Scope {
        if self.dialog.is_some() { Scope::Dialog } else { self.screen_scope() }
    }

    pub(super) fn tell(&mut self, note: impl Into<String>) {
        self.news = Some(News::Note(note.into()));
    }
}
