//! Lays out one moment of a training: what happens, a drawing, and a table of weights.
//!
//! A wide window has the table beside the rest. A narrow one has it below, and shows the drawing if room is left.

use ratatui::layout::Rect;

use super::table::WeightTablePane;
use super::weight_tables;
use crate::draw::Role;
use crate::explain::WordForms;
use crate::explain::learning::{LearningRun, LearningStep, Moment, describe, figure, verdict};
use crate::parsers::training::predictions::Prediction;
use crate::tui::context::Context;
use crate::tui::panes::FigurePane;
use crate::tui::widgets::{FigurePage, Painter, Rule, StyledText, inset, take_bottom, take_left, take_top};

/// From this width on, the table stands beside the drawing.
const WIDE_WINDOW: u16 = 130;
/// The width of the table in a wide window.
const TABLE_WIDTH: usize = 76;
/// A drawing is left out if it would get fewer rows than this.
const LEAST_DRAWING_ROWS: usize = 6;
/// The room before a bar for the epoch's number, and after it for the number of errors.
const BAR_MARGINS: usize = 16;
/// A bar and the gap above it take at most this many rows.
const MOST_ROWS_OF_BAR: usize = 3;

#[derive(Default)]
pub(crate) struct LearningView {
    pub(crate) table: WeightTablePane,
    figure: FigurePane,
    has_figure: bool,
    title: Rule,
    title_area: Rect,
    /// The text at the top, and the text under the drawing in a wide window.
    texts: Vec<(Rect, Vec<StyledText>)>,
}

impl LearningView {
    pub(crate) fn arrange(&mut self, mut area: Rect, run: &LearningRun, moment: Moment, context: &mut Context) {
        let is_wide = area.width >= WIDE_WINDOW;
        self.title = title(run, moment);
        self.title_area = take_top(&mut area, 1);
        let mut table_area = area;
        let table_width = if is_wide { TABLE_WIDTH } else { area.width.into() };
        let table = weight_tables::table(run, moment, table_width.saturating_sub(2));
        if is_wide && table.height() > 0 {
            area = take_left(&mut table_area, usize::from(area.width) - TABLE_WIDTH);
        }

        let width = usize::from(inset(area).width);
        let step = step_of(run, moment);
        let mut top = summary(run, moment, width);
        if step.is_none() {
            let rows = usize::from(if is_wide { area.height } else { area.height / 2 });
            let sentences = if is_wide { sentence_lines(run, moment, width) } else { Vec::new() };
            top.extend(error_bars(run, moment, width, rows.saturating_sub(top.len() + sentences.len())));
            top.extend(sentences);
        }
        self.texts = vec![(inset(take_top(&mut area, top.len())), top)];
        if is_wide && step.is_some() {
            let bars = error_bars(run, moment, width, usize::from(area.height) / 4);
            self.texts.push((inset(take_bottom(&mut area, bars.len())), bars));
        }

        if !is_wide {
            let has_room = step.is_some() && usize::from(area.height) >= table.height() + LEAST_DRAWING_ROWS;
            let rows = if has_room { table.height() } else { area.height.into() };
            table_area = take_bottom(&mut area, rows);
        }
        self.table.show(table, inset(table_area));

        self.has_figure = step.is_some() && area.height > 0;
        if let Some(step) = step {
            let drawn = figure(run, step);
            let page =
                FigurePage { figure: drawn.figure, focus: drawn.focus, is_enlarged: true, ..FigurePage::default() };
            self.figure.show(page, area, context);
        }
    }

    /// Whether some rows of the table or of the drawing are out of view.
    pub(crate) fn can_scroll(&self, context: &Context) -> bool {
        self.table.can_scroll() || (self.has_figure && context.canvas.overflow().y > 0)
    }

    pub(crate) fn render(&self, painter: &mut Painter<'_>, context: &Context) {
        painter.rule(self.title_area, &self.title.left, &self.title.right);
        for (area, lines) in &self.texts {
            painter.lines(*area, lines);
        }
        if self.has_figure {
            self.figure.render(painter, context);
        }
        self.table.render(painter);
    }
}

fn step_of(run: &LearningRun, moment: Moment) -> Option<&LearningStep> {
    match moment {
        Moment::Prediction(index) | Moment::Update(index) => Some(&run.steps[index]),
        Moment::EpochEnd(_) => None,
    }
}

fn title(run: &LearningRun, moment: Moment) -> Rule {
    let errors = run.errors_until(moment);
    let phase = match moment {
        Moment::Prediction(index) => format!("step {}: predict", index + 1),
        Moment::Update(index) => format!("step {}: update", index + 1),
        Moment::EpochEnd(_) => "end of the epoch".to_owned(),
    };
    let mut parts = vec![StyledText::of(format!("epoch {}", errors.len()), Role::Title)];
    if let Some(step) = step_of(run, moment) {
        parts.push(StyledText::of(format!("sentence {}", run.sentences[step.sentence].number), Role::Title));
    }
    parts.push(StyledText::of(phase, Role::Accent.strong()));
    let right = StyledText::of(format!("perceptron · {}", run.decoder.name), Role::Plain);
    Rule { left: StyledText::joined(parts, " · "), right }
}

/// The configuration if there is one, the verdict, and what happens at the moment.
fn summary(run: &LearningRun, moment: Moment, width: usize) -> Vec<StyledText> {
    let mut lines = Vec::new();
    if let Some(step) = step_of(run, moment) {
        if let Prediction::Transition(choice) = &step.prediction {
            lines.extend(configuration(run.words(step), &choice.stack, &choice.buffer, width));
        }
        let mut line = StyledText::from(verdict(&step.prediction));
        if run.sentences[step.sentence].is_gold_changed {
            line = line.muted("  (the nearest tree that can be built)");
        }
        lines.push(line);
    }
    lines.extend(StyledText::of(describe(run, moment), Role::Plain).wrapped(width));
    lines
}

/// The stack and the buffer. A long stack loses its bottom, and a long buffer its end.
fn configuration(words: &WordForms, stack: &[usize], buffer: &[usize], width: usize) -> [StyledText; 2] {
    let line = |name: &str, text: String| StyledText::of(name, Role::Title).then(text, Role::Accent.strong());
    let mut stack_line = line("stack   ", words.joined(stack, "  "));
    for hidden in 1..stack.len() {
        if stack_line.width() > width {
            stack_line = line("stack   ", format!("… {}", words.joined(&stack[hidden..], "  ")));
        }
    }
    [stack_line, line("buffer  ", words.joined(buffer, "  "))]
}

/// A bar for the errors of each epoch so far, in at most `rows` rows. The latest epochs are shown if not all fit.
fn error_bars(run: &LearningRun, moment: Moment, width: usize, rows: usize) -> Vec<StyledText> {
    let errors = run.errors_until(moment);
    let most = run.epochs.iter().map(|epoch| epoch.errors).fold(1, usize::max);
    let longest_bar = width.saturating_sub(BAR_MARGINS);
    let heading = StyledText::of(format!("wrong {}s in each epoch", run.answer_name()), Role::Title);
    let mut lines = vec![StyledText::default(), heading];

    let free_rows = rows.saturating_sub(lines.len() + 1);
    let shown_epochs = free_rows.min(run.epochs.len());
    let rows_of_each = (free_rows / run.epochs.len()).clamp(1, MOST_ROWS_OF_BAR);
    // A bar that has several rows keeps one of them empty, to stand apart from the next.
    let (glyph, thickness) = if rows_of_each > 1 { ("█", rows_of_each - 1) } else { ("■", 1) };
    for (epoch, &count) in (1..).zip(&errors).skip(errors.len().saturating_sub(shown_epochs)) {
        let bar = StyledText::of(glyph.repeat((count * longest_bar).div_ceil(most)), Role::WrongHead);
        let label = StyledText::of(format!("epoch {epoch:<3}"), Role::Plain).then(format!("{count:>4} "), Role::Title);
        let further_row = StyledText::default().padded(label.width()).and(bar.clone());
        lines.extend(vec![StyledText::default(); rows_of_each - thickness]);
        lines.push(label.and(bar));
        lines.extend(vec![further_row; thickness - 1]);
    }
    if step_of(run, moment).is_some() {
        // The rows of later epochs are kept free, so that the drawing above stays in its place.
        lines.resize(2 + shown_epochs * rows_of_each, StyledText::default());
    }
    lines.push(StyledText::default());
    lines
}

/// Each sentence with its errors in the epoch that ends at a moment.
fn sentence_lines(run: &LearningRun, moment: Moment, width: usize) -> Vec<StyledText> {
    let Moment::EpochEnd(epoch) = moment else { return Vec::new() };
    let mut lines = vec![StyledText::default(), StyledText::of("errors in each sentence in this epoch", Role::Title)];
    for (index, sentence) in run.sentences.iter().enumerate() {
        let steps = run.steps.iter().filter(|step| step.epoch == epoch && step.sentence == index);
        let count = match steps.map(|step| step.prediction.errors()).sum() {
            0 => StyledText::of("✓", Role::Good.strong()),
            errors @ 1_usize.. => StyledText::of(format!("✗ {errors}"), Role::WrongHead.strong()),
        };
        let text = sentence.words.all().join(" ");
        lines.push(StyledText::default());
        lines.push(count.padded(6).muted(format!("{} ", sentence.number)).plain(text).elided(width));
    }
    lines
}
