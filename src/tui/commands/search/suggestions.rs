//! The lines under the search prompt: earlier searches, sample queries and completions.

use crate::draw::Role;
use crate::query::Vocabulary;
use crate::syntax::TreeKind;
use crate::tui::context::Context;
use crate::tui::dialogs::Entry;
use crate::tui::widgets::{StyledText, TextField};

/// A new text for the prompt, divided at the caret.
#[derive(Clone)]
pub(crate) struct Replacement {
    pub(crate) before: String,
    pub(crate) after: String,
}

/// A query to start from.
struct Sample {
    query: &'static str,
    systems_needed: usize,
    /// What the query finds.
    description: &'static str,
}

const fn sample(query: &'static str, systems_needed: usize, description: &'static str) -> Sample {
    Sample { query, systems_needed, description }
}

const DEPENDENCY_SAMPLES: &[Sample] = &[
    sample("with a", 0, "words in a row, or any piece of text"),
    sample("upos=VERB Tense=Past", 0, "a word by its fields"),
    sample("obl>nmod", 1, "gold has obl, the system nmod"),
    sample("wrong-head upos=NOUN", 1, "a noun with the wrong head"),
    sample("systems-disagree", 2, "a word on which the systems differ"),
    sample("ambiguous-pp", 0, "a PP with several sites"),
    sample("V [upos=VERB]; V -[obl]-> N", 0, "a pattern, as in Grew-match"),
];

const PHRASE_SAMPLES: &[Sample] = &[
    sample("with a", 0, "words in a row, or any piece of text"),
    sample("@VP < (@NP $+ @PP)", 0, "a pattern, as in Tregex"),
    sample("@NP <# /^NNP/", 0, "a phrase by its head"),
    sample("@PP{ambiguous}", 0, "a PP with several sites"),
    sample("@PP{missing}", 1, "a gold PP that the system lacks"),
    sample("pred: @NP{wrong} < CC", 1, "a wrong NP in the system's tree"),
    sample("{broken}", 2, "a bracket that the second system lost"),
];

/// Completions of a dependency query.
pub(super) fn suggestions(field: &TextField, context: &Context) -> Vec<Entry<Replacement>> {
    match &context.vocabulary {
        Some(vocabulary) if !context.comparison().tree_kinds().searches_phrases() => completions(field, vocabulary),
        _ => Vec::new(),
    }
}

/// The entry for a query that replaces all of the prompt's text.
pub(crate) fn whole_query(query: &str, description: &str) -> Entry<Replacement> {
    Entry::new(line(query, description), Replacement { before: query.to_owned(), after: String::new() })
}

/// Earlier searches and sample queries.
pub(super) fn history_and_samples(context: &Context) -> Vec<Entry<Replacement>> {
    let mut entries: Vec<_> =
        context.history.searches.iter().rev().map(|query| whole_query(query, "earlier")).collect();

    let (kind, samples) = if context.comparison().tree_kinds().searches_phrases() {
        (TreeKind::Phrase, PHRASE_SAMPLES)
    } else {
        (TreeKind::Dependency, DEPENDENCY_SAMPLES)
    };
    let systems = context.comparison().systems().ids_for(kind).len();
    for sample in samples {
        if sample.systems_needed <= systems {
            entries.push(whole_query(sample.query, sample.description));
        }
    }
    entries
}

fn completions(field: &TextField, vocabulary: &Vocabulary) -> Vec<Entry<Replacement>> {
    let text = field.text();
    let completion = vocabulary.complete(text, field.caret());
    let mut entries = Vec::new();
    for suggestion in &completion.suggestions {
        let count = suggestion.count.map(|count| count.to_string()).unwrap_or_default();
        let before = format!("{}{}", &text[..completion.span.start], suggestion.text);
        let after = text[completion.span.end..].to_owned();
        entries.push(Entry::new(line(&suggestion.text, &count), Replacement { before, after }));
    }
    entries
}

fn line(text: &str, description: &str) -> StyledText {
    StyledText::of(text, Role::Plain).padded(28).muted(format!("  {description}"))
}
