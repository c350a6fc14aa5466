//! The help page and the command palette.

mod elsewhere;
mod legend;
mod main_keys;
mod palette;
mod synonyms;
mod topics;

use strum::IntoEnumIterator;

use self::legend::legend_lines;
use self::main_keys::main_keys;
pub(crate) use self::palette::palette;
use self::topics::Topic;
use crate::draw::{Role, TextStyle};
use crate::tui::context::Context;
use crate::tui::dialogs::TextPage;
use crate::tui::keymap::{Binding, Scope};
use crate::tui::widgets::StyledText;

/// The width of the help's first column, which has keys and symbols.
const KEY_WIDTH: usize = 18;

/// The main keys of the current screen, the legend, all of the screen's keys by topic, and the other screens' keys.
pub(crate) fn page(context: &Context) -> TextPage {
    let keymap = &context.settings.keymap;
    let mut lines = main_key_lines(context);
    lines.push(StyledText::default());
    lines.extend(legend_lines(context));
    for topic in Topic::iter() {
        let bindings = keymap.active(context.scope).filter(|binding| Topic::of(binding.action) == topic);
        lines.extend(section(topic.title(), bindings));
    }
    for scope in Scope::all().filter(|scope| !scope.covers(context.scope)) {
        lines.extend(section(&format!("Elsewhere: {}", scope.title()), keymap.section(scope)));
    }
    TextPage::new("Help", lines)
}

fn main_key_lines(context: &Context) -> Vec<StyledText> {
    let title = StyledText::of(format!("{}: the main keys", context.scope.title()), Role::Title);
    let mut lines = vec![title.muted("   (all keys are below the legend)")];
    for (actions, meaning) in main_keys(context.scope) {
        let keymap = &context.settings.keymap;
        let mut keys = Vec::new();
        for &action in *actions {
            let binding = keymap.active(context.scope).find(|binding| binding.action == action);
            keys.extend(binding.and_then(|binding| binding.keys.first()).map(String::as_str));
        }
        // A config file can leave an action without a key.
        if !keys.is_empty() {
            lines.push(entry(&keys.join(" "), Role::Accent, meaning));
        }
    }
    lines
}

/// A blank line, a heading and a line for each binding, or nothing if there are no bindings.
fn section<'a>(title: &str, bindings: impl Iterator<Item = &'a Binding>) -> Vec<StyledText> {
    let entries: Vec<StyledText> = bindings.map(binding_entry).collect();
    if entries.is_empty() {
        return entries;
    }
    [vec![StyledText::default(), StyledText::of(title, Role::Title)], entries].concat()
}

fn binding_entry(binding: &Binding) -> StyledText {
    if binding.keys.is_empty() {
        entry("(by name)", Role::Muted, binding.summary)
    } else {
        entry(&binding.keys.join(" "), Role::Accent, binding.summary)
    }
}

fn entry(symbol: &str, style: impl Into<TextStyle>, meaning: &str) -> StyledText {
    StyledText::of(format!("  {symbol}"), style).padded(KEY_WIDTH).hanging().plain(meaning)
}
