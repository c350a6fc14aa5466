//! Places and draws a [`FigurePage`]: a drawing between two rules, with text above and below it.

use ratatui::layout::{Constraint, Layout, Rect};

use crate::draw::{self, Figure, Role, Scene};
use crate::tui::action::{Action, Motion};
use crate::tui::component::Wheel;
use crate::tui::context::{Context, Settings};
use crate::tui::widgets::{FigurePage, Painter, StyledText, inset, take_top};

/// A lower pane has no text above and below its drawing.
const MIN_HEIGHT_FOR_TEXT: u16 = 9;
/// A lower pane has no title.
const MIN_HEIGHT_FOR_TITLE: u16 = 4;

/// The areas of a page, and its text. The drawing itself is on the context's canvas.
///
/// A screen first calls [`FigurePane::divide`], then makes a page that fits, and then calls [`FigurePane::show`].
#[derive(Default)]
pub(crate) struct FigurePane {
    page: FigurePage,
    area: Rect,
    title: Rect,
    above: Rect,
    subtitle: Rect,
    below: Rect,
}

impl FigurePane {
    /// Places the rules and `rows_below` rows of text in `area`, and returns the area between the rules.
    pub(crate) fn divide(&mut self, area: Rect, rows_below: usize) -> Rect {
        self.area = area;
        let title_rows = u16::from(area.height >= MIN_HEIGHT_FOR_TITLE);
        let (subtitle_rows, text_rows) =
            if self.has_text() { (1, rows_below.min(usize::from(area.height) - 2) as u16) } else { (0, 0) };
        let [title, middle, subtitle, below] = Layout::vertical([
            Constraint::Length(title_rows),
            Constraint::Fill(1),
            Constraint::Length(subtitle_rows),
            Constraint::Length(text_rows),
        ])
        .areas(area);
        self.title = title;
        self.subtitle = subtitle;
        self.below = inset(below);
        middle
    }

    fn has_text(&self) -> bool {
        self.area.height >= MIN_HEIGHT_FOR_TEXT
    }

    /// The width to which the page's text must be wrapped.
    pub(crate) fn text_width(&self) -> usize {
        inset(self.area).width.into()
    }

    /// How many lines fit under the drawing.
    pub(crate) fn rows_below(&self) -> usize {
        self.below.height.into()
    }

    /// The row of the rule under the drawing.
    pub(crate) fn subtitle_y(&self) -> u16 {
        self.subtitle.y
    }

    /// Lays out a page's drawing, and the text above it, in `area`.
    pub(crate) fn show(&mut self, mut page: FigurePage, mut area: Rect, context: &mut Context) {
        let figure = std::mem::take(&mut page.figure);
        // If there is no drawing, the text says why, so it is shown even in a low pane.
        if !self.has_text() && !figure.words.is_empty() {
            page.above.clear();
        }
        let scene_rows = usize::from(area.height).saturating_sub(page.above.len());
        let scene = lay_out(&figure, inset(area).width.into(), scene_rows, page.is_enlarged, &context.settings);
        if self.has_text() && scene.height + page.optional_above.len() < scene_rows {
            page.above.append(&mut page.optional_above);
        }
        self.above = inset(take_top(&mut area, page.above.len()));

        let sentence = context.sentence_index();
        context.canvas.show(figure, scene, inset(area), sentence, page.focus);
        self.mark_hidden_text(&mut page.below, context);
        self.page = page;
    }

    /// Marks the last visible line if some lines do not fit under the drawing, with the screen's key for the details.
    fn mark_hidden_text(&self, lines: &mut [StyledText], context: &Context) {
        let rows = self.rows_below();
        if rows == 0 || lines.len() <= rows {
            return;
        }
        let mut advice = StyledText::default();
        if context.settings.keymap.active(context.scope).any(|binding| binding.action == Action::Details) {
            advice = advice.then(context.key(Action::Details), Role::Accent).muted(" for more");
        }
        let ellipsis = StyledText::of(" … ", Role::Muted);
        let width = usize::from(self.below.width).saturating_sub(ellipsis.width() + advice.width());
        let last = &mut lines[rows - 1];
        *last = if last.width() > width {
            // A line that is cut ends in an ellipsis already.
            last.elided(width).muted(" ").and(advice)
        } else {
            last.clone().and(ellipsis).and(advice)
        };
    }

    /// Makes the mouse wheel scroll the drawing. If all of the drawing is in view, the wheel runs `otherwise`.
    pub(crate) fn turn_wheel(wheel: Wheel, otherwise: fn(Motion) -> Action, context: &mut Context) {
        let sign = if wheel.motion == Motion::Next { 1 } else { -1 };
        let overflow = context.canvas.overflow();
        let action = if overflow.y > 0 && !wheel.is_sideways {
            Action::Scroll { across: 0, down: 3 * sign }
        } else if overflow.x > 0 {
            Action::Scroll { across: 8 * sign, down: 0 }
        } else {
            otherwise(wheel.motion)
        };
        context.run(action);
    }

    pub(crate) fn render(&self, painter: &mut Painter<'_>, context: &Context) {
        let page = &self.page;
        painter.rule(self.title, &page.title.left, &page.title.right);
        painter.lines(self.above, &page.above);
        context.canvas.render(painter);
        painter.rule(self.subtitle, &page.subtitle.left, &page.subtitle.right);
        painter.lines(self.below, &page.below);
    }
}

/// The scene of a figure for a pane of `width` by `height`, in the layout that the settings ask for.
fn lay_out(figure: &Figure, width: usize, height: usize, is_enlarged: bool, settings: &Settings) -> Scene {
    let theme = &settings.theme;
    // A terminal that reorders a line of words by itself moves them away from their arcs.
    let needs_rows = !theme.reorders() && figure.has_right_to_left();
    let layout = if needs_rows { Some(draw::Layout::Rows) } else { settings.layout };

    let block_letters = settings.is_presenting && !theme.ascii;
    let wants_poster = (settings.is_presenting || is_enlarged) && layout != Some(draw::Layout::Rows);
    let poster = if wants_poster { Scene::for_projector(figure, width, height, block_letters) } else { None };
    let scene = poster.unwrap_or_else(|| Scene::fitted(figure, layout, width, height));
    if theme.reorders() { scene.with_visual_letters() } else { scene }
}
