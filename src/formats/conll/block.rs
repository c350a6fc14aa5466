//! Checks the lines of one sentence and turns them into words.

use super::line::{Fault, Id, Line, LineError, shortened, wrong_width};
use crate::formats::columns::fields::{self, COLUMNS, FORM, HEAD, ID, LEMMA, SHORT_COLUMNS};
use crate::formats::diagnostic::Notice;
use crate::syntax::{BLANK, Column, ROOT, Row, Tree, is_single_rooted_tree};

/// The content of one line of a sentence.
pub(super) enum Entry<'a> {
    Word(Row<'a>),
    /// A comment, a multiword range or an empty node.
    Other(&'a str),
}

/// Something in a sentence that was repaired, or that is odd.
pub(super) struct Note {
    pub(crate) notice: Notice,
    pub(crate) line: usize,
    pub(crate) cause: String,
}

/// A sentence that has passed the checks.
#[derive(Default)]
pub(super) struct Block<'a> {
    /// The content of each line, with the line's number.
    pub(crate) entries: Vec<(usize, Entry<'a>)>,
    /// The first note of each kind.
    pub(crate) notes: Vec<Note>,
    /// How many words there are.
    pub(crate) words: usize,
    /// The last word of the latest multiword range, or 0 if there has been no range.
    range_end: usize,
    /// The line of the latest multiword range.
    range_line: usize,
}

impl<'a> Block<'a> {
    /// Checks the lines of a sentence. `allows_short_rows` permits CoNLL-X's eight columns.
    pub(crate) fn check(lines: &'a [Line<'_>], allows_short_rows: bool) -> Result<Self, LineError> {
        let mut block = Self { entries: Vec::with_capacity(lines.len()), ..Self::default() };
        for &Line { number, ref text, .. } in lines {
            let text = text.as_ref().map_err(|fault| fault.clone().on_line(number))?;
            let entry = block.entry(number, text, allows_short_rows).map_err(|fault| fault.on_line(number))?;
            block.entries.push((number, entry));
        }
        if block.range_end > block.words {
            let advice = "add its words, or the file is cut short";
            let cause = format!("the range runs to word {}, past the end of the sentence; {advice}", block.range_end);
            return Err(Fault::at(ID, cause).on_line(block.range_line));
        }
        if block.words == 0 {
            let last_line = lines.last().map_or(0, |line| line.number);
            return Err(Fault::at(ID, "the sentence has no words; add them, or delete it").on_line(last_line));
        }
        block.check_heads_exist()?;
        block.note_faulty_tree();
        Ok(block)
    }

    /// The row of each word, with the number of its line.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (usize, &Row<'a>)> + Clone {
        rows_of(&self.entries)
    }

    #[inline(always)]
    fn entry(&mut self, line: usize, text: &'a str, allows_short_rows: bool) -> Result<Entry<'a>, Fault> {
        if text.starts_with('#') {
            return Ok(Entry::Other(text));
        }
        let (fields, count) = fields::split_on_tabs(text);
        let expected = if allows_short_rows && count <= SHORT_COLUMNS { SHORT_COLUMNS } else { COLUMNS };
        if count != expected {
            return Err(wrong_width(text, count, expected));
        }
        if fields[FORM].is_empty() {
            return Err(Fault::at(FORM, "FORM is empty; write the word, or _"));
        }
        let next = self.words + 1;
        match Id::parse(fields[ID].trim_ascii())? {
            Id::Word(id) if id == next => self.word(line, fields).map(Entry::Word),
            Id::Range(first, last) if first == next && first <= last && first > self.range_end => {
                self.range_end = last;
                self.range_line = line;
                Ok(Entry::Other(text))
            }
            Id::EmptyNode { after } if after == self.words => Ok(Entry::Other(text)),
            id => Err(misplaced_id(id, fields[ID], next)),
        }
    }

    #[inline(always)]
    fn word(&mut self, line: usize, mut fields: [&'a str; COLUMNS]) -> Result<Row<'a>, Fault> {
        self.words += 1;
        for field in &mut fields[LEMMA..] {
            *field = field.trim_ascii();
            if field.is_empty() {
                *field = BLANK;
                self.note(Notice::EmptyField, line, "an empty field was read as _");
            }
        }
        let [_, form, lemma, upos, xpos, feats, head, deprel, deps, misc] = fields;
        let mut row = Row { columns: [form, lemma, upos, xpos, feats, deprel, deps, misc], head: parse_head(head)? };
        if repair_self_headed_root(&mut row, self.words) {
            self.note(Notice::SelfHeadedRoot, line, "a root that is its own head was read as head 0, relation root");
        }
        Ok(row)
    }

    fn check_heads_exist(&self) -> Result<(), LineError> {
        for (line, row) in self.rows() {
            if let Some(head) = row.head
                && head > self.words
            {
                let hint =
                    "heads count from the start of their sentence, not of the document, or the file is cut short";
                let cause = format!("HEAD {head} in a sentence of {} words; {hint}", self.words);
                return Err(Fault::at(HEAD, cause).on_line(line));
            }
        }
        Ok(())
    }

    /// Notes a second root, a word without a head, and a cycle.
    fn note_faulty_tree(&mut self) {
        if is_single_rooted_tree(self.rows().map(|(_, row)| row.head)) {
            return;
        }
        let tree: Tree = self.rows().map(|(_, row)| (row.head, BLANK)).collect();
        if let Some(word) = tree.words().filter(|&word| tree.head(word) == Some(ROOT)).nth(1) {
            self.note(Notice::SeveralRoots, self.line_of(word), "the sentence has more than one root");
        }
        let is_parsed = tree.arcs().next().is_some();
        if is_parsed && let Some(word) = tree.words().find(|&word| tree.head(word).is_none()) {
            self.note(Notice::MissingHead, self.line_of(word), "a word has no head");
        }
        if let Some(cycle) = tree.cycle() {
            let path: Vec<String> = cycle.iter().chain(cycle.first()).map(usize::to_string).collect();
            let cause = format!("heads form the cycle {}", shortened(&path.join(" → ")));
            self.note(Notice::Cycle, self.line_of(cycle[0]), &cause);
        }
    }

    fn line_of(&self, word: usize) -> usize {
        self.rows().nth(word - 1).map_or(0, |(line, _)| line)
    }

    fn note(&mut self, notice: Notice, line: usize, cause: &str) {
        if self.notes.iter().all(|note| note.notice != notice) {
            self.notes.push(Note { notice, line, cause: cause.to_owned() });
        }
    }
}

/// The row of each word among some entries, with the number of its line.
pub(super) fn rows_of<'a, 'b>(entries: &'a [(usize, Entry<'b>)]) -> impl Iterator<Item = (usize, &'a Row<'b>)> + Clone {
    entries.iter().filter_map(|(line, entry)| match entry {
        Entry::Word(row) => Some((*line, row)),
        Entry::Other(_) => None,
    })
}

fn parse_head(text: &str) -> Result<Option<usize>, Fault> {
    let head = fields::number(text);
    if head.is_none() && text != BLANK {
        let advice = "write the head's ID, 0 for the root, or _";
        return Err(Fault::at(HEAD, format!("HEAD {} is not a word's number; {advice}", shortened(text))));
    }
    Ok(head)
}

/// The fault of an ID that is written as `text`, and is where the word `next` is expected.
fn misplaced_id(id: Id, text: &str, next: usize) -> Fault {
    let cause = match id {
        Id::Word(id) if next == 1 && id > 1 => {
            let advice = "take out any blank line inside the sentence, or number its words from 1";
            format!("ID {id} where word 1 is expected; {advice}")
        }
        Id::Word(id) => {
            let advice = "number the words 1, 2, 3, and put a blank line between sentences";
            format!("ID {id} where word {next} is expected; {advice}")
        }
        Id::Range(..) | Id::EmptyNode { .. } => {
            let advice = "a range goes above its first word, and node 3.1 below word 3";
            format!("ID {} is out of place before word {next}; {advice}", shortened(text))
        }
    };
    Fault::at(ID, cause)
}

/// Gives head 0 to a root that names itself as its head. Returns true if the row was such a root.
pub(super) fn repair_self_headed_root(row: &mut Row<'_>, word: usize) -> bool {
    let heads_itself = row.head == Some(word) && row.get(Column::Deprel).eq_ignore_ascii_case("root");
    if heads_itself {
        *row = Row { head: Some(ROOT), ..row.with(Column::Deprel, "root") };
    }
    heads_itself
}
