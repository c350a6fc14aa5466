//! The bottom line: a status message, the progress of slow work, or else the keys that apply now.

use ratatui::layout::Rect;

use crate::draw::Role;
use crate::explore::StatusMessage;
use crate::tui::action::Action;
use crate::tui::component::Hint;
use crate::tui::compositor::Compositor;
use crate::tui::context::Context;
use crate::tui::keymap::Binding;
use crate::tui::widgets::{Painter, StyledText};

/// In a window narrower than this, only the help has a fixed place at the right, and the command palette has none.
const NARROW_WIDTH: u16 = 36;
/// A message that needs more lines than this is cut to one.
const MAX_MESSAGE_LINES: usize = 4;
const HINT_SEPARATOR: &str = "  ";

/// Draws what a waiting action is waiting for, and the key that cancels it.
pub(crate) fn render_waiting(area: Rect, painter: &mut Painter<'_>, compositor: &Compositor, context: &Context) {
    let awaited = if context.exploration.selected().stepper.is_tracing() {
        "parsing"
    } else if context.is_loading() {
        "waiting until the whole corpus is read"
    } else {
        compositor.activity().or(context.activity()).unwrap_or("placing notes")
    };
    let cancel = StyledText::of(context.key(Action::Back), Role::Accent.strong()).plain(" cancel");
    painter.ends(area, &StyledText::of(format!("{awaited}…"), Role::Plain), " ", &cancel);
}

pub(crate) fn render(area: Rect, painter: &mut Painter<'_>, compositor: &Compositor, context: &Context) {
    if let Some(message) = &context.status_message {
        let text = match message {
            StatusMessage::Note(note) => StyledText::of(note, Role::Plain),
            StatusMessage::Failure(failure) => StyledText::of(failure, Role::WrongHead),
        };
        return render_message(&text, area, painter);
    }

    let has_fixed_place = |hint: &BoundHint<'_>| match hint.binding.action {
        Action::Help => true,
        Action::Palette => context.window.width >= NARROW_WIDTH,
        _ => false,
    };
    let (fixed, others): (Vec<_>, Vec<_>) = shown_hints(compositor, context).into_iter().partition(has_fixed_place);
    let fixed = StyledText::joined(hint_texts(&fixed), HINT_SEPARATOR);
    let has_dialog = compositor.dialog.is_some();

    if !has_dialog && let Some(activity) = compositor.activity().or(context.activity()) {
        painter.ends(area, &StyledText::of(format!("{activity}…"), Role::Muted), " ", &fixed);
    } else if !has_dialog && context.settings.is_presenting && compositor.panel.is_none() {
        let reminder = format!("{} leaves presentation mode", context.key(Action::TogglePresentation));
        painter.ends(area, &StyledText::default(), " ", &StyledText::of(reminder, Role::Muted));
    } else {
        let width = usize::from(area.width).saturating_sub(fixed.width());
        painter.ends(area, &as_many_as_fit(hint_texts(&others), width), " ", &fixed);
    }
}

/// Draws a message on the bottom line. A long one covers the lines above that too, until the next key.
fn render_message(text: &StyledText, area: Rect, painter: &mut Painter<'_>) {
    let lines = text.wrapped(usize::from(area.width).max(1));
    let rows_above = lines.len().saturating_sub(1) as u16;
    if lines.len() > MAX_MESSAGE_LINES || rows_above == 0 || rows_above > area.y / 4 {
        return painter.ends(area, text, " ", &StyledText::default());
    }
    let covered = Rect { y: area.y - rows_above, height: rows_above + 1, ..area };
    painter.clear(Rect { x: 0, width: covered.right() + covered.x, ..covered });
    painter.lines(covered, &lines);
}

/// A binding, and its hint as the active components have adjusted it.
struct BoundHint<'a> {
    binding: &'a Binding,
    hint: Hint,
}

/// The hints of the keys that would do something now, the most useful first.
fn shown_hints<'a>(compositor: &Compositor, context: &'a Context) -> Vec<BoundHint<'a>> {
    let mut seen_actions = Vec::new();
    let mut hints = Vec::new();
    for binding in context.settings.keymap.active(compositor.scope(context)) {
        // A screen's own binding for an action hides the one that every screen has.
        if seen_actions.contains(&binding.action) {
            continue;
        }
        seen_actions.push(binding.action);

        let Some(label) = binding.hint else { continue };
        let mut hint = Hint { action: binding.action, label, is_shown: true, rank: 0 };
        match &compositor.dialog {
            Some(dialog) => dialog.adjust_hint(&mut hint, context),
            None => {
                for component in compositor.components().rev() {
                    component.adjust_hint(&mut hint, context);
                }
            }
        }
        if hint.is_shown && !binding.keys.is_empty() {
            hints.push(BoundHint { binding, hint });
        }
    }
    hints.sort_by_key(|bound| bound.hint.rank);
    hints
}

/// The text of each hint. Neighbours with the same label share one text, as in `←→ sentence`.
fn hint_texts(hints: &[BoundHint<'_>]) -> Vec<StyledText> {
    let mut texts = Vec::new();
    for group in hints.chunk_by(|a, b| a.binding.hint == b.binding.hint) {
        let keys: Vec<&str> = group.iter().filter_map(|bound| bound.binding.keys.first()).map(String::as_str).collect();
        let separator = if keys.iter().all(|key| key.chars().count() == 1) { "" } else { "/" };
        texts.push(StyledText::of(keys.join(separator), Role::Accent.strong()).plain(" ").plain(group[0].hint.label));
    }
    texts
}

fn as_many_as_fit(texts: Vec<StyledText>, width: usize) -> StyledText {
    let mut fitting = Vec::new();
    let mut used = 0;
    for text in texts {
        used += text.width() + HINT_SEPARATOR.len();
        if used > width {
            break;
        }
        fitting.push(text);
    }
    StyledText::joined(fitting, HINT_SEPARATOR)
}
