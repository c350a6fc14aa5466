//! The working of PARSEVAL: the brackets of both trees side by side, with a matched pair on one row.

use std::borrow::Cow;

use super::fractions::{CROSS, Fractions, TICK};
use crate::draw::measure::elide;
use crate::draw::{Column, Page, Role, Table, fits_line};
use crate::eval::brackets::{
    BracketConvention, BracketCounts, BracketVerdict, ListedBracket, Overlap, PhrasePrediction, deleted_words,
    list_brackets,
};
use crate::explain::common::text::join;
use crate::explain::common::words::{WordForms, quoted_words};
use crate::syntax::phrase::{Node, span_text};
use crate::syntax::{PhraseTree, Sentence};

/// In a narrow table, a word is shortened to this width.
const LONGEST_NARROW_FORM: usize = 10;

/// The numbered words, the brackets, the fractions, and what the convention leaves out.
pub(super) fn page(gold: Sentence<'_>, prediction: &PhrasePrediction, convention: BracketConvention) -> Page {
    let gold_tree = gold.phrases().unwrap_or_default();
    let words = WordForms::of(gold);
    let mut scored = Vec::new();
    let mut punctuation = Vec::new();
    for (word, is_deleted) in words.numbers().zip(deleted_words(&gold_tree)) {
        if is_deleted { punctuation.push(word) } else { scored.push(words.form(word)) }
    }

    let mut page = Page::default();
    let numbered = join(scored.iter().enumerate().map(|(index, form)| format!("{index} {form}")), " ");
    page.push_paragraph(&format!("Positions: {numbered} {}", scored.len()));
    let brackets = list_brackets(&gold_tree, prediction, convention);
    let table = bracket_table(&brackets, &scored, quoted_words);
    page.push_table(if fits_line(&table) { table } else { bracket_table(&brackets, &scored, narrow_words) });
    page.push_table(fractions(&prediction.comparison.counts));

    let mut notes = vec![format!("Convention {}: {}.", convention.name(), convention.summary())];
    notes.push("A word's tag is not a bracket.".to_owned());
    if !punctuation.is_empty() {
        notes.push(format!("Left out as punctuation: {}.", words.quoted_list(&punctuation)));
    }
    notes.extend(ignored_annotation([&gold_tree, &prediction.tree]).map(str::to_owned));
    if prediction.tree.is_empty() {
        notes.push("The system has no tree over these words, which counts as a failed parse.".to_owned());
    }
    page.push_paragraph(&notes.join(" "));
    page
}

/// The words of a bracket in little room.
fn narrow_words(forms: Vec<&str>) -> String {
    let mut shortened: Vec<Cow<'_, str>> = forms.into_iter().map(|form| elide(form, LONGEST_NARROW_FORM)).collect();
    if shortened.len() > 2 {
        shortened.splice(1..shortened.len() - 1, ["…".into()]);
    }
    shortened.join(" ")
}

/// A row for each bracket. `write_words` gives the text for the words of one.
fn bracket_table(brackets: &[ListedBracket], scored_words: &[&str], write_words: fn(Vec<&str>) -> String) -> Table {
    let mut table = Table::new(["gold", "", "system", "", "words"].map(Column::left).into());
    for bracket in brackets {
        let name = format!("{}{}", bracket.label, span_text(&bracket.span));
        let mut row = Vec::new();
        for verdict in [bracket.gold, bracket.predicted] {
            row.extend(match verdict {
                Some(BracketVerdict::Matched) => [name.clone(), TICK.to_owned()],
                Some(verdict) => [name.clone(), format!("{CROSS} {}", verdict.name())],
                None => Default::default(),
            });
        }
        row.push(scored_words.get(bracket.span.clone()).map(|forms| write_words(forms.to_vec())).unwrap_or_default());

        let role = match bracket.gold.or(bracket.predicted).unwrap_or_default() {
            BracketVerdict::Matched | BracketVerdict::Unscored => Role::Plain,
            BracketVerdict::Missing => Role::WrongHead,
            BracketVerdict::Extra => Role::Extra,
            BracketVerdict::Relabelled => Role::WrongLabel,
            BracketVerdict::Crossing => Role::NonProjective,
        };
        table.push_row_with_role(row, role);
    }
    table
}

fn fractions(counts: &BracketCounts) -> Table {
    let Overlap { matched, gold, predicted } = counts.labelled;
    let scores = counts.named_scores();
    let mut fractions = Fractions::new();
    for (name, definition, part, whole) in [
        ("Precision", "matched / system brackets", matched, predicted),
        ("Recall", "matched / gold brackets", matched, gold),
        ("F1", "2PR/(P + R) = 2 × matched / all", 2 * matched, gold + predicted),
    ] {
        let percent = scores.iter().find(|score| score.name == name).and_then(|score| score.value);
        fractions.push(name, definition, part, whole, percent);
    }
    fractions.into_table()
}

/// A sentence for each kind of annotation that the trees have and the scores ignore.
fn ignored_annotation(trees: [&PhraseTree; 2]) -> impl Iterator<Item = &'static str> {
    let any_node = |test: fn(&Node) -> bool| trees.iter().any(|tree| tree.root.descendants().any(test));
    let notes = [
        (any_node(|node| node.is_phrase() && node.category() != node.label), "Function tags and indices are left out."),
        (any_node(|node| node.trace().is_some()), "Empty elements are left out."),
        (any_node(|node| node.is_phrase() && node.category() == "PRT"), "PRT counts as ADVP."),
    ];
    notes.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| note)
}
