//! The command palette, which finds a command by the words of its summary and by their synonyms, in any order.

use super::elsewhere;
use super::synonyms::synonyms;
use crate::draw::Role;
use crate::tui::action::Action;
use crate::tui::component::Response;
use crate::tui::context::Context;
use crate::tui::dialogs::{Entry, Picker};
use crate::tui::keymap::{Binding, Keymap, Scope};
use crate::tui::widgets::StyledText;

/// Words that a command need not have in order to be found.
const STOP_WORDS: &[&str] = &["a", "an", "as", "for", "how", "i", "in", "my", "of", "show", "the", "this", "to"];

/// The width of the column of keys.
const KEY_WIDTH: usize = 10;

/// A list of the current screen's actions, which runs the one that is chosen.
pub(crate) fn palette(context: &Context) -> Picker<Binding> {
    let mut listed = vec![Action::Palette];
    let mut entries = Vec::new();
    for binding in context.settings.keymap.active(context.scope) {
        if !listed.contains(&binding.action) {
            listed.push(binding.action);
            let key = binding.keys.first().map_or("", String::as_str);
            let text = StyledText::of(format!("{key} "), Role::Accent).padded(KEY_WIDTH).plain(binding.summary);
            entries.push(Entry::new(text, binding.clone()));
        }
    }
    let picker = Picker::new("Commands", entries, |binding, context| {
        context.run(binding.action);
        Response::Close
    });
    let keymap = context.settings.keymap.clone();
    let scope = context.scope;
    let advise = move |query: &str| elsewhere::advice(&matches_elsewhere(query, scope, &keymap), scope, &keymap);
    picker.ranked_by(cost).advising_when_empty(advise).with_filter("")
}

/// The commands of the other screens that fit a query, the best first. Each is listed once.
fn matches_elsewhere<'a>(query: &str, current: Scope, keymap: &'a Keymap) -> Vec<&'a Binding> {
    let mut matches: Vec<&Binding> = Vec::new();
    for binding in &keymap.bindings {
        let is_elsewhere = !binding.scope.covers(current) && binding.scope != Scope::Dialog;
        let is_listed = matches.iter().any(|earlier| earlier.action == binding.action);
        if is_elsewhere && !is_listed && cost(binding, query).is_some() {
            matches.push(binding);
        }
    }
    matches.sort_by_key(|binding| cost(binding, query));
    matches
}

/// How badly a command fits a query, or `None` if it lacks one of the query's words.
fn cost(binding: &Binding, query: &str) -> Option<usize> {
    let line = format!("{} {}", binding.summary, binding.keys.join(" ")).to_lowercase();
    let query = query.to_lowercase();
    let (main_synonyms, other_synonyms) = synonyms(binding.action);
    let main_words: Vec<&str> = words(&line).take(1).chain(words(main_synonyms)).collect();
    let other_words: Vec<&str> = words(&line).chain(words(other_synonyms)).collect();

    let mut total = 0;
    for typed in words(&query) {
        let is_typed = |word: &&str| singular(word) == singular(typed);
        let starts_as_typed = |word: &&str| word.starts_with(typed);
        total += if main_words.iter().any(is_typed) {
            0
        } else if other_words.iter().any(is_typed) {
            1
        } else if main_words.iter().any(starts_as_typed) {
            2
        } else if other_words.iter().any(starts_as_typed) {
            3
        } else if line.contains(typed) || STOP_WORDS.contains(&typed) {
            4
        } else {
            return None;
        };
    }
    Some(total)
}

/// The words of a text, without the punctuation after them. A sign that stands alone may be a key, and is kept.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().map(|word| if word.len() > 1 { word.trim_end_matches([',', ':', ';', '?']) } else { word })
}

/// A word without a plural's `s`. Short words such as "las" and "pos" stay whole.
fn singular(word: &str) -> &str {
    if word.len() > 3 { word.strip_suffix('s').unwrap_or(word) } else { word }
}
