//! Splits a transition's name and its label off the start of a text.

use crate::parsers::api::Transition;

/// A closing bracket is looked for this many characters ahead, so that a line is read in linear time.
const LONGEST_BRACKETS: usize = 200;

/// The short names that are not the start of a full name.
const ABBREVIATIONS: [(&str, Transition); 9] = [
    ("la", Transition::LeftArc),
    ("larc", Transition::LeftArc),
    ("arcleft", Transition::LeftArc),
    ("ra", Transition::RightArc),
    ("rarc", Transition::RightArc),
    ("arcright", Transition::RightArc),
    ("rd", Transition::Reduce),
    ("na", Transition::NoArc),
    ("pass", Transition::NoArc),
];

/// The signs that join the two parts of a name, or a name and its label.
const JOINERS: [char; 5] = ['-', '_', ':', '‐', '–'];

/// The arrows with which an arc is written.
const ARROWS: [&str; 4] = ["→", "←", "->", "<-"];

/// The letters at the start of a text, and the rest of it.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|character: char| !character.is_alphabetic()).unwrap_or(text.len()))
}

/// The transition whose name starts the text, and the rest of the text.
pub(super) fn split_name(text: &str) -> Option<(Transition, &str)> {
    let (first, rest) = split_word(text);
    let after_joiner = rest.strip_prefix(JOINERS).or_else(|| rest.strip_prefix(' '));
    if let Some((second, after_second)) = after_joiner.map(split_word)
        && first.len() > 1
        && !second.is_empty()
        && let Some(transition) = transition_named(&format!("{first}{second}"))
    {
        return Some((transition, after_second));
    }
    Some((transition_named(first)?, rest))
}

/// The transition for an abbreviation or for the start of a name. The first match wins, so `r` is Right-arc.
fn transition_named(letters: &str) -> Option<Transition> {
    let letters = letters.to_lowercase();
    if let Some(&(_, transition)) = ABBREVIATIONS.iter().find(|(abbreviation, _)| *abbreviation == letters) {
        return Some(transition);
    }
    let is_meant = |transition: &Transition| {
        !letters.is_empty() && transition.name().replace('-', "").to_lowercase().starts_with(&letters)
    };
    Transition::ALL.into_iter().find(is_meant)
}

/// The label in the text that follows a transition's name, and the rest of that text.
pub(super) fn split_label(transition: Transition, text: &str, is_first_on_line: bool) -> (Option<&str>, &str) {
    if let Some((inside, rest)) = split_brackets(text) {
        // Brackets may also hold a remark, such as the word that is shifted or the arc that is built.
        let is_label = transition.builds_arc() && is_label(inside);
        return (is_label.then_some(inside), rest);
    }
    if !transition.builds_arc() {
        return (None, text);
    }
    if text.starts_with(JOINERS) {
        return split_joined_label(text);
    }
    // Only a transition that is alone on its line may have a space before its label. Elsewhere that is a misspelling.
    let last_word = text.trim();
    if is_first_on_line && is_label(last_word) && is_free_word(last_word) && !last_word.contains(char::is_uppercase) {
        return (Some(last_word), "");
    }
    (None, text)
}

/// The text inside the brackets that follow a name, and the rest. `None` if there are none, or they hold transitions.
fn split_brackets(text: &str) -> Option<(&str, &str)> {
    let bracketed = text.trim_start_matches([' ', '\t', '_']);
    let closing = match bracketed.chars().next()? {
        '(' => ')',
        '[' => ']',
        '{' => '}',
        _ => return None,
    };
    let (end, _) = bracketed.char_indices().take(LONGEST_BRACKETS).find(|&(_, character)| character == closing)?;
    let inside = &bracketed[1..end];
    let rest = &bracketed[end + 1..];
    let inside = inside.trim_matches([' ', '"', '\'']);
    let follows_space = text.starts_with(char::is_whitespace);
    if follows_space && !is_free_word(inside) { None } else { Some((inside, rest)) }
}

/// The label in a text such as `-nmod:poss`, which ends where a separator or the next transition starts.
fn split_joined_label(text: &str) -> (Option<&str>, &str) {
    let mut rest = text;
    while let Some(part) = rest.strip_prefix(JOINERS)
        && part.starts_with(char::is_alphabetic)
    {
        // A subtype may look like a transition, as in `aux:pass`.
        let is_subtype = rest.len() < text.len() && rest.starts_with(':');
        if !is_subtype && !is_free_word(part) {
            break;
        }
        rest = part.trim_start_matches(|character: char| character.is_alphanumeric() || character == '@');
    }
    let label = text[..text.len() - rest.len()].strip_prefix(JOINERS);
    (label, rest)
}

/// Whether a text is two words with an arrow between them, and not two more transitions.
pub(super) fn is_arc(text: &str) -> bool {
    let Some((left, right)) = ARROWS.iter().find_map(|arrow| text.split_once(arrow)) else { return false };
    let words = [left, right].map(str::trim);
    words.iter().all(|word| !word.is_empty() && !word.contains(char::is_whitespace) && is_free_word(word))
}

/// Whether a text starts with something other than a transition or `Done`.
fn is_free_word(text: &str) -> bool {
    split_name(text).is_none() && !split_word(text).0.eq_ignore_ascii_case("done")
}

/// Whether a text could be the name of a relation.
fn is_label(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && !text.contains(|character: char| character.is_whitespace() || ",;<>←→()".contains(character))
}
