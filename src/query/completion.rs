//! Completes the piece of a query before the cursor. An unfinished query does not parse, so the
//! signs just before that piece say what belongs there.

use std::ops::Range;

use super::Vocabulary;
use super::field::{Attribute, SHAPES, Text, WORD_FIELDS};
use crate::syntax::Column;

const MOST_SUGGESTIONS: usize = 100;
const KEYWORDS: [&str; 4] = ["pattern", "with", "without", "global"];
/// Besides spaces, what ends a name or a bare value.
const SIGNS: &str = ",;|[]{}()\"=<>!^";

/// What could stand at the cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completion {
    /// The bytes that a suggestion replaces.
    pub span: Range<usize>,
    /// Built-in names first, and then the corpus's own, commonest first.
    pub suggestions: Vec<Suggestion>,
}

/// One way to go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    /// The text to put in, with quotes if it needs them. It is not yet safe for a terminal.
    pub text: String,
    /// How often the corpus has it; none for a built-in name.
    pub count: Option<usize>,
}

/// What belongs at a spot.
enum Slot {
    Value(Text),
    Label,
    /// The predicted side of `obl>nmod`.
    Relation,
    Field,
    Global,
    Keyword,
    Tree,
    /// A piece of a one-line query.
    Term,
    Nothing,
}

impl Vocabulary {
    /// The suggestions at a byte offset of a query. Upper and lower case are alike in what was typed.
    pub fn complete(&self, query: &str, cursor: usize) -> Completion {
        let Some((before, after)) = query.split_at_checked(cursor) else { return Completion::default() };
        let (plain, open_quote) = without_strings(before);
        let mut start = open_quote.unwrap_or_else(|| plain.trim_end_matches(is_bare).len());
        let mut slot = slot(&plain[..start]);
        if let (Some(dot), None, false) = (plain[start..].rfind('.'), open_quote, matches!(slot, Slot::Value(_))) {
            slot = if plain[start..].starts_with("meta.") { Slot::Global } else { Slot::Field };
            start += dot + 1;
        }
        let typed = before[start..].trim_start_matches('"').to_lowercase();
        let needs_quotes = |text: &str| {
            let is_value = matches!(slot, Slot::Value(_) | Slot::Label);
            open_quote.is_some() || (is_value && (text.starts_with(['/', '%', '*']) || !text.chars().all(is_bare)))
        };
        let (built_in, own) = self.offers(&slot);
        let own = own.into_iter().map(|(text, count)| (text, Some(count)));
        let offers = built_in.into_iter().map(|text| (text, None)).chain(own);
        let starts_as_typed = |text: &str| {
            let mut lower = text.chars().flat_map(char::to_lowercase);
            typed.chars().all(|letter| lower.next() == Some(letter))
        };
        let suggestions = offers.filter(|(text, _)| starts_as_typed(text)).map(|(text, count)| {
            let quoted = || format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
            Suggestion { text: if needs_quotes(text) { quoted() } else { text.to_owned() }, count }
        });
        let closing_quote = usize::from(open_quote.is_some() && after.starts_with('"'));
        Completion { span: start..cursor + closing_quote, suggestions: suggestions.take(MOST_SUGGESTIONS).collect() }
    }

    /// The built-in names and the corpus's own that fit a slot.
    fn offers(&self, slot: &Slot) -> (Vec<&str>, Vec<(&str, usize)>) {
        let fields = WORD_FIELDS.iter().map(|&(name, _)| name).chain(["pred"]);
        match slot {
            Slot::Value(text) => (vec![], self.values(text)),
            Slot::Label => (vec![], self.values(&Text::Column(Column::Deprel))),
            Slot::Relation => (vec![], self.values(&Text::Relation)),
            Slot::Field => (fields.collect(), self.features()),
            Slot::Global => (SHAPES.iter().map(|&(name, ..)| name).collect(), self.comments()),
            Slot::Keyword => (KEYWORDS.to_vec(), vec![]),
            Slot::Tree => (vec!["pred", "pred2", "gold"], vec![]),
            Slot::Term => {
                let own = [self.features(), self.values(&Text::Relation)].concat();
                (["pattern", "sent_id", "text"].into_iter().chain(fields).collect(), own)
            }
            Slot::Nothing => (vec![], vec![]),
        }
    }
}

fn is_bare(character: char) -> bool {
    !character.is_whitespace() && !SIGNS.contains(character)
}

/// The text with each byte of a string made a letter, and the place of the quote that is still open, if one is.
fn without_strings(text: &str) -> (String, Option<usize>) {
    let (mut plain, mut open, mut escaped) = (String::new(), None, false);
    for (at, character) in text.char_indices() {
        if open.is_none() && character != '"' {
            plain.push(character);
            continue;
        }
        plain.push_str(&"x".repeat(character.len_utf8()));
        if character == '"' && !escaped {
            open = open.xor(Some(at));
        }
        escaped = character == '\\' && !escaped;
    }
    (plain, open)
}

/// What belongs after `before`, which holds no strings.
fn slot(before: &str) -> Slot {
    let mut lead = before.trim_end();
    while let Some(earlier) = lead.strip_suffix('|') {
        lead = earlier.trim_end().trim_end_matches(is_bare).trim_end();
    }
    let is_open = |open: char, close: char| lead.matches(open).count() > lead.matches(close).count();
    if let Some(field) = ["!=", "<>", "="].iter().find_map(|sign| lead.strip_suffix(sign)) {
        return match Attribute::of_word(last_name(field.trim_end())) {
            Attribute::Text(text) => Slot::Value(text),
            _ => Slot::Nothing,
        };
    }
    match lead.rsplit_once('{') {
        _ if lead.trim_end_matches('^').ends_with("-[") => Slot::Label,
        _ if is_open('[', ']') => Slot::Field,
        _ if lead.ends_with(" in") && lead.contains("->") => Slot::Tree,
        Some((outside, _)) if is_open('{', '}') && outside.trim_end().ends_with("global") => Slot::Global,
        Some(_) if !is_open('{', '}') => Slot::Keyword,
        _ if lead.contains('{') || lead.contains("->") => Slot::Nothing,
        _ if lead.ends_with('>') => Slot::Relation,
        _ => Slot::Term,
    }
}

/// The field that a text ends with, less its owner: `Number[psor]` for `N.Number[psor]`.
fn last_name(text: &str) -> &str {
    let base = text.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')).map_or(text, |(base, _)| base);
    &text[base.trim_end_matches(|character: char| character != '.' && is_bare(character)).len()..]
}
