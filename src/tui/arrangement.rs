//! Where everything goes. It is worked out after each change, so that drawing and the mouse only read it.

use ratatui::layout::{Margin, Rect};

use super::app::Screen;
use super::canvas::{Canvas, in_view};
use super::prose::Prose;
use super::{App, views};
use crate::draw::{Figure, Scene};

/// The narrowest window that has the sentence list beside the trees.
const LIST_FROM_WIDTH: u16 = 120;
/// The lowest pane in which a drawing has anything above and below it.
const TRIMMINGS_FROM_HEIGHT: u16 = 9;

/// A drawing with its text: what the main screen and every stepper have in common.
#[derive(Clone, Debug, Default)]
pub(super) struct Sheet {
    /// The two ends of the rule at the top.
    pub title: (Prose, Prose),
    pub above: Vec<Prose>,
    /// More for above, shown only if the drawing leaves room.
    pub aside: Vec<Prose>,
    pub figure: Figure,
    /// The slot to keep in view.
    pub focus: usize,
    /// The two ends of the rule under the drawing.
    pub subtitle: (Prose, Prose),
    pub below: Vec<Prose>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Arrangement {
    pub header: Rect,
    pub warnings: (Rect, Vec<Prose>),
    pub list_title: Rect,
    pub list: Rect,
    /// The index of the list's first sentence in view.
    pub list_top: usize,
    pub sheet: Sheet,
    pub title: Rect,
    pub above: Rect,
    pub canvas: Canvas,
    pub subtitle: Rect,
    pub below: Rect,
    pub footer: Rect,
}

fn take_top(area: &mut Rect, rows: usize) -> Rect {
    let taken = Rect { height: rows.min(area.height.into()) as u16, ..*area };
    (area.y, area.height) = (taken.bottom(), area.height - taken.height);
    taken
}

fn take_bottom(area: &mut Rect, rows: usize) -> Rect {
    let height = rows.min(area.height.into()) as u16;
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

/// The area less a column on each side.
pub(super) fn inset(area: Rect) -> Rect {
    Rect { y: area.y, height: area.height, ..Rect { height: 1, ..area }.inner(Margin::new(1, 0)) }
}

impl App {
    pub(super) fn arrange(&mut self) {
        let mut rest = self.window;
        self.arrangement.header = inset(take_top(&mut rest, 1));
        self.arrangement.footer = inset(take_bottom(&mut rest, 1));
        if let Some(dialog) = &mut self.dialog {
            dialog.arrange(rest);
        }
        let warnings = views::warnings(self);
        let rows = warnings.len().min(usize::from(rest.height) / 6);
        self.arrangement.warnings = (inset(take_top(&mut rest, rows)), warnings);

        let list_width = match self.screen() {
            Screen::List => rest.width,
            Screen::Trees if rest.width >= LIST_FROM_WIDTH => (rest.width - 80).min(rest.width / 3).min(60) - 4,
            Screen::Trees | Screen::Stepper => 0,
        };
        self.arrange_list(Rect { width: list_width, ..rest });
        if self.screen() != Screen::List {
            let taken = list_width + u16::from(list_width > 0);
            self.arrange_sheet(Rect { x: taken, width: rest.width - taken, ..rest });
        }
    }

    fn arrange_list(&mut self, mut area: Rect) {
        let arrangement = &mut self.arrangement;
        (arrangement.list_title, arrangement.list) = (take_top(&mut area, 1), area);
        let (index, count, rows) =
            (self.exploration.study().index, self.exploration.corpus().len(), area.height.into());
        arrangement.list_top = in_view(arrangement.list_top, index, 1, rows, 3).min(count.saturating_sub(rows));
    }

    fn arrange_sheet(&mut self, mut area: Rect) {
        let (width, height) = (usize::from(inset(area).width), usize::from(area.height));
        let has_trimmings = area.height >= TRIMMINGS_FROM_HEIGHT;
        let below_rows = if has_trimmings { (height / 4).clamp(2, 8) } else { 0 };
        let mut sheet = match self.screen() {
            Screen::Stepper => views::stepper_sheet(self, width, below_rows),
            Screen::Trees | Screen::List => views::trees_sheet(self, width, if height < 30 { 2 } else { 4 }),
        };
        let arrangement = &mut self.arrangement;
        arrangement.title = take_top(&mut area, usize::from(height > 3));
        arrangement.below = inset(take_bottom(&mut area, below_rows));
        arrangement.subtitle = take_bottom(&mut area, usize::from(has_trimmings));
        // With no drawing, the text says why, and gets all the room.
        let above_rows = if has_trimmings || sheet.figure.words.is_empty() { sheet.above.len() } else { 0 };
        let scene_rows = usize::from(area.height).saturating_sub(above_rows);
        let scene = Scene::fitted(&sheet.figure, self.layout, width, scene_rows);
        let aside_rows =
            if has_trimmings && scene.height + sheet.aside.len() < scene_rows { sheet.aside.len() } else { 0 };
        sheet.above.extend(sheet.aside.drain(..aside_rows));
        arrangement.above = inset(take_top(&mut area, above_rows + aside_rows));
        arrangement.canvas.show(scene, inset(area), self.exploration.study().index, sheet.focus);
        arrangement.sheet = sheet;
    }
}
