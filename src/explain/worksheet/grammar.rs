//! Worksheets for CKY and Earley's algorithm: the grammar is given, and the chart is empty.

use super::exercise::{Exercise, NUMBER_GAP, WORD_GAP, question, table_with_gaps};
use crate::draw::chart::ChartFigure;
use crate::draw::{Column, Page, Table};
use crate::explain::common::text::join;
use crate::explain::{cky, earley};
use crate::parsers::steps::cky::format_log_probability;
use crate::parsers::steps::earley::DottedRule;
use crate::parsers::{CkyStep, Step};
use crate::syntax::phrase::span_text;

/// A grammar with more lines than this is not printed whole.
const MAX_GRAMMAR_LINES: usize = 150;
/// The most rows for one of Earley's state sets.
const MAX_ROWS_IN_SET: usize = 40;
/// The length of a gap for a dotted rule or a tree.
const RULE_GAP: usize = 28;

const PART_OF_GRAMMAR: &str = "The whole grammar is too large to work by hand, so use only these rules of it. They \
                               give the same best tree, but the answer sheet has more items.";

/// The rules of a grammar, as a worksheet prints them.
struct Rules {
    heading: String,
    lines: Vec<String>,
    /// Whether these are all the rules, and not only those of the best tree.
    is_whole_grammar: bool,
}

impl Rules {
    /// The rules in a grammar's text, unless there are too many. The first line of the text names the start symbol.
    fn of_text(text: &str, name: &str) -> Option<Self> {
        let (first_line, rules) = text.split_once('\n')?;
        let lines: Vec<String> = rules.lines().map(|line| line.replacen(" ->", " →", 1)).collect();
        let start = first_line.strip_prefix("%start ").map(|start| format!(", with the start symbol {start}"));
        let heading = format!("{name}{}:", start.unwrap_or_default());
        (lines.len() <= MAX_GRAMMAR_LINES).then_some(Self { heading, lines, is_whole_grammar: true })
    }

    /// Some rules of a large grammar. They are sorted, so that their order says nothing about the tree.
    fn of_part(mut lines: Vec<String>) -> Self {
        lines.sort_unstable();
        lines.dedup();
        Self { heading: "Rules:".to_owned(), lines, is_whole_grammar: false }
    }

    /// Whether the rules are printed with probabilities, as in `S → NP VP [0.8]`.
    fn has_probabilities(&self) -> bool {
        self.lines.iter().any(|line| line.ends_with(']'))
    }

    fn push_to(&self, page: &mut Page) {
        if !self.is_whole_grammar {
            page.push_paragraph(PART_OF_GRAMMAR);
        }
        let mut table = Table::new(vec![Column::left(&self.heading)]);
        for line in &self.lines {
            table.push_row([line]);
        }
        page.push_table(table);
    }
}

/// The worksheet for CKY: the grammar in the form that the chart uses, and an empty box for each span.
pub(super) fn cky(exercise: &Exercise<'_>) -> Page {
    let written = exercise.grammar.and_then(|grammar| grammar.normal_form_text().ok());
    let rules = written.and_then(|text| Rules::of_text(&text, "The grammar in Chomsky normal form"));
    let rules = rules.unwrap_or_else(|| Rules::of_part(rules_of_best_tree(exercise)));

    let mut page = Page::default();
    let what = if rules.has_probabilities() { ", with the probability of its best derivation" } else { "" };
    page.push_paragraph(&format!(
        "Fill in the CKY chart. In each box, write every category that the grammar gives those words{what}."
    ));
    rules.push_to(&mut page);
    let words = exercise.words.all().to_vec();
    for scene in cky::paper_scenes(&ChartFigure { words, ..ChartFigure::default() }) {
        page.push_drawing(scene);
    }
    push_questions(&mut page, &rules);
    page
}

/// The rules that CKY's best tree uses, each with its probability if it has one.
fn rules_of_best_tree(exercise: &Exercise<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    for step in exercise.steps {
        let Step::Cky(CkyStep::Cell(cell)) = step else { continue };
        for derived in cell.items.iter().filter(|item| item.used).map(|item| &item.derived) {
            let Some(best) = derived.derivations.first() else { continue };
            let children = if best.parts.is_empty() {
                format!("'{}'", exercise.words.form_at(cell.start))
            } else {
                join(best.parts.iter().map(|part| &part.name), " ")
            };
            let probability = best.rule.map(|rule| format!(" [{}]", format_log_probability(rule)));
            lines.push(format!("{} → {children}{}", derived.item.name, probability.unwrap_or_default()));
        }
    }
    lines
}

/// The worksheet for Earley's algorithm. Every state set has as many rows as the largest needs.
pub(super) fn earley(exercise: &Exercise<'_>) -> Page {
    let mut states: Vec<&DottedRule> = exercise.steps.iter().filter_map(Step::earley_state).collect();
    let written = exercise.grammar.and_then(|grammar| grammar.rules_text().ok());
    let rules = written.and_then(|text| Rules::of_text(&text, "The grammar")).unwrap_or_else(|| {
        states.retain(|state| state.in_best);
        let completed = states.iter().filter(|state| state.wanted.is_empty());
        Rules::of_part(completed.map(|state| format!("{} → {}", state.parent, join(&state.found, " "))).collect())
    });

    let mut page = Page::default();
    page.push_paragraph(
        "Fill in Earley's chart. For each state, write the dotted rule, its span, and the operation that adds it: \
         predict, scan or complete. A rule for a single word is scanned without being predicted. The first state is \
         given. You may not need every row.",
    );
    rules.push_to(&mut page);

    let largest_set = states.chunk_by(|a, b| a.set == b.set).map(<[_]>::len).max().unwrap_or(1);
    let gaps = [("state", RULE_GAP), ("span", NUMBER_GAP), ("operation", WORD_GAP)];
    let mut table = table_with_gaps(vec![Column::left("chart")], &gaps);
    for set in 0..=exercise.words.count() {
        let mut first_row = vec![earley::set_name(set)];
        if let (0, Some(first)) = (set, states.first()) {
            first_row.extend([first.text(), span_text(&first.span()), first.operation.name().to_owned()]);
        }
        table.push_row(first_row);
        for _ in 1..largest_set.min(MAX_ROWS_IN_SET) {
            table.push_row([""]);
        }
    }
    page.push_table(table);
    push_questions(&mut page, &rules);
    page
}

fn push_questions(page: &mut Page, rules: &Rules) {
    if rules.is_whole_grammar {
        page.push_table(question("How many parses does the sentence have?"));
    }
    page.push_paragraph(if rules.has_probabilities() {
        "Draw the most probable parse, if there is one."
    } else {
        "Draw a parse, if there is one."
    });
}
