//! Reads transitions from tables with a configuration in each row, as in textbooks and on worksheets.
//!
//! The columns may be in any order, and in plain text, Markdown, LaTeX or a spreadsheet's export. The stack is the
//! first cell with ROOT in it. Only the transitions are marked, because they decide all the other cells.

use std::sync::LazyLock;

use regex::Regex;

use super::lines::{Name, Sequence, known_name};
use crate::grade::key::TreeKey;
use crate::parsers::{LabelledTransition, read_transitions};

/// What stands between two cells. Lists in square brackets need only a space.
static SEPARATOR: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"[\t|│&;]| {2,}|\] | \[").ok());

/// LaTeX's commands, and the braces around a hyphen or an argument.
static MARKUP: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"\\[a-zA-Z]+|[{}]").ok());

/// A line with several cells, of which one is a stack or a transition.
struct Row {
    /// The number of items on the stack, with ROOT.
    stack_size: Option<usize>,
    transition: Option<LabelledTransition>,
}

impl Row {
    fn read(cells: &[String]) -> Option<Self> {
        if cells.len() < 2 {
            return None;
        }
        let stack = cells.iter().position(|cell| is_stack(cell));
        // A buffer such as “left” reads as a transition, so the cell that is furthest from the buffer is taken.
        let (before_stack, rest) = cells.split_at(stack.unwrap_or(0));
        let transition = before_stack.iter().chain(rest.iter().rev()).find_map(|cell| only_transition(cell));
        let stack_size = stack.map(|column| words(&cells[column]).count());
        (stack_size.is_some() || transition.is_some()).then_some(Self { stack_size, transition })
    }
}

/// Whether a text has a row with a transition, and with a word beside ROOT on the stack.
pub(in crate::grade) fn has_table(text: &str) -> bool {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let mut rows = lines.filter_map(|line| Row::read(&cells(line)));
    rows.any(|row| row.transition.is_some() && row.stack_size > Some(1))
}

/// A sequence for each table. A table begins below a heading, or with ROOT alone on the stack after a blank line.
pub(super) fn read(text: &str, key: &TreeKey) -> Vec<Sequence> {
    let mut tables: Vec<Table> = Vec::new();
    let mut name_above = None;
    let mut is_below_heading = true;
    let mut is_below_blank_line = false;
    for (line, content) in (1..).zip(text.lines()) {
        let cells = cells(content);
        let Some(row) = Row::read(&cells) else {
            let name = heading_name(content, key);
            is_below_heading |= name.is_some() || cells.iter().any(|cell| is_one_word(cell, "stack"));
            is_below_blank_line |= content.trim().is_empty();
            name_above = name_above.or(name);
            continue;
        };
        if is_below_heading || (is_below_blank_line && row.stack_size == Some(1)) {
            let by_buffer = || cells.iter().find_map(|cell| key.only_with_text(cell)).map(Name::Sentence);
            tables.push(Table::new(line, name_above.take().or_else(by_buffer)));
        }
        if let Some(table) = tables.last_mut() {
            table.add(row, line);
        }
        is_below_heading = false;
        is_below_blank_line = false;
    }
    let sequences = tables.into_iter().map(|table| table.sequence);
    sequences.filter(|sequence| !sequence.transitions.is_empty() || sequence.error.is_some()).collect()
}

/// The rows of one table so far.
struct Table {
    sequence: Sequence,
    /// A line without a transition. Only the initial and the final configuration need none.
    line_without_transition: Option<usize>,
}

impl Table {
    fn new(line: usize, name: Option<Name>) -> Self {
        let sequence = Sequence { line, blank_lines_before: 0, name, transitions: Vec::new(), error: None };
        Self { sequence, line_without_transition: None }
    }

    fn add(&mut self, row: Row, line: usize) {
        match (row.transition, self.line_without_transition) {
            (Some(transition), None) => self.sequence.transitions.push(transition),
            (Some(_), Some(gap)) => {
                self.sequence.error = Some(format!("the row on line {gap} has no transition that can be read"));
            }
            (None, None) if line > self.sequence.line => self.line_without_transition = Some(line),
            (None, _) => {}
        }
    }
}

/// The cells of a line that are not empty, without LaTeX's markup.
fn cells(line: &str) -> Vec<String> {
    let (Some(separator), Some(markup)) = (&*SEPARATOR, &*MARKUP) else { return Vec::new() };
    let cells = separator.split(line).map(|cell| markup.replace_all(cell, "").into_owned());
    cells.filter(|cell| cell.contains(char::is_alphanumeric)).collect()
}

fn words(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_one_word(cell: &str, word: &str) -> bool {
    cell.trim_matches(|sign: char| !sign.is_alphanumeric()).eq_ignore_ascii_case(word)
}

/// Whether a cell lists ROOT, and is neither an arc from ROOT nor some transitions that end with the label `root`.
fn is_stack(cell: &str) -> bool {
    words(cell).any(|word| word.eq_ignore_ascii_case("root"))
        && !cell.contains(['→', '←', '>', '('])
        && read_transitions(cell).is_err_and(|error| error.read.len() < 2)
}

/// The transition in a cell that holds exactly one. A list in square brackets is a buffer.
fn only_transition(cell: &str) -> Option<LabelledTransition> {
    let is_list = cell.trim_start().starts_with('[') || (cell.trim_end().ends_with(']') && !cell.contains('['));
    match read_transitions(cell).ok()?.as_slice() {
        [transition] if !is_list => Some(transition.clone()),
        _ => None,
    }
}

/// The sentence that a heading names, as in `Sentence 2: Owls hunt` or `# sent_id = s2`. Its text decides first.
fn heading_name(line: &str, key: &TreeKey) -> Option<Name> {
    let heading = line.trim_matches(['#', '*', ' ']);
    let parts = || heading.splitn(2, [':', '=']).map(str::trim);
    let by_text = [heading].into_iter().chain(parts()).find_map(|part| key.only_with_text(part));
    by_text.map(Name::Sentence).or_else(|| parts().find_map(|part| known_name(part, key)))
}
