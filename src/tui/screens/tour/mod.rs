//! The guided tour: a panel under the screens. Each page sets up the explorer, which the user is then free to use.

mod example;
mod pages;

use ratatui::layout::Rect;

use self::pages::{PAGES, Page};
use crate::draw::Role;
use crate::explore::{SystemComparison, SystemId};
use crate::parsers::transition::BEAM;
use crate::tui::action::{Action, Motion};
use crate::tui::component::{BottomPanel, Component, Response};
use crate::tui::context::{CloseReason, Context, JobKind};
use crate::tui::widgets::{Painter, StyledText, inset, take_top};

/// The width of the beam in the tour, whose hypotheses must all fit on the page.
const BEAM_WIDTH: usize = 3;

pub(crate) struct TourPanel {
    page_index: usize,
    /// What every page starts from, whatever the user has opened since.
    comparison: SystemComparison,
    area: Rect,
}

impl TourPanel {
    /// Opens the first page. The context must have the English sample and the bundled model.
    pub(crate) fn start(context: &mut Context) -> Self {
        let tour = Self { page_index: 0, comparison: context.comparison().clone(), area: Rect::ZERO };
        tour.set_up_page(context);
        tour
    }

    fn page(&self) -> &'static Page {
        &PAGES[self.page_index]
    }

    /// Closes every screen, opens the page's example with its decoder, and runs its opening actions.
    fn set_up_page(&self, context: &mut Context) {
        let page = self.page();
        let (mut comparison, place) = match page.example.open(&self.comparison) {
            Ok(opened) => opened,
            Err(error) => return context.show_error(error),
        };
        if page.system.and_then(SystemId::decoder) == Some(&BEAM) {
            comparison.settings.beam = Some(BEAM_WIDTH);
        }
        comparison.right = page.system;

        context.jobs.cancel(JobKind::Search);
        context.settings.layout = None;
        context.close_screens(CloseReason::TourPage);
        context.defer(move |context| context.exploration.file_control().replace_comparison(comparison, place));
        for &action in page.opening_actions {
            context.run(action);
        }
    }

    /// The page's text with the user's own keys in it, wrapped for a panel in `area`.
    fn lines(&self, area: Rect, context: &Context) -> Vec<StyledText> {
        let mut text = StyledText::default();
        let mut actions = self.page().keys.iter();
        for words in self.page().text.split("{}") {
            text = text.plain(words);
            if let Some(&action) = actions.next() {
                text = text.then(context.key(action), Role::Accent.strong());
            }
        }
        text.wrapped(inset(area).width.into())
    }

    /// The keys that turn the page.
    fn page_keys(&self, context: &Context) -> StyledText {
        let key = |motion: Motion, label: &str| {
            StyledText::of(context.key(Action::TourPage(motion)), Role::Accent.strong()).plain(format!(" {label}"))
        };
        let is_last_page = self.page_index + 1 == PAGES.len();
        let forward = key(Motion::Next, if is_last_page { "end the tour" } else { "next" });
        if self.page_index == 0 { forward } else { StyledText::joined([key(Motion::Previous, "back"), forward], "  ") }
    }
}

impl Component for TourPanel {
    fn update(&mut self, action: Action, context: &mut Context) -> Response {
        let Action::TourPage(motion) = action else { return Response::Ignored };
        let page_index = motion.apply(self.page_index, PAGES.len() + 1, 1);
        if page_index == PAGES.len() {
            let help = context.key(Action::Help);
            let quit = context.key(Action::Quit);
            context.show_message(format!("the tour is over; {help} lists every key, and {quit} quits"));
            return Response::Close;
        }
        self.page_index = page_index;
        self.set_up_page(context);
        Response::Handled
    }

    fn arrange(&mut self, area: Rect, _context: &mut Context) {
        self.area = area;
    }

    fn render(&self, painter: &mut Painter<'_>, context: &Context) {
        let title = format!("Tour {}/{}: {}", self.page_index + 1, PAGES.len(), self.page().title);
        let mut area = self.area;
        painter.rule(take_top(&mut area, 1), &StyledText::of(title, Role::Good.strong()), &self.page_keys(context));
        painter.lines(inset(area), &self.lines(area, context));
    }
}

impl BottomPanel for TourPanel {
    fn height(&self, area: Rect, context: &Context) -> usize {
        (self.lines(area, context).len() + 1).min(usize::from(area.height) / 2)
    }
}
