//! One line of a CoNLL file, and what can be wrong with it.

use std::borrow::Cow;

use crate::formats::columns::fields::{COLUMNS, HEAD, ID, SHORT_COLUMNS, number};
use crate::formats::lines::{BYTE_ORDER_MARK, line_end};

/// A message quotes at most this many characters of a field.
const MAX_QUOTED_CHARS: usize = 40;

/// A line of a file.
pub(super) struct Line<'a> {
    pub(crate) number: usize,
    /// The line as the file has it.
    pub(crate) raw: &'a [u8],
    /// The line as CoNLL-U, or why it cannot be made into that.
    pub(crate) text: Result<Cow<'a, str>, Fault>,
}

impl Line<'_> {
    pub(crate) fn is_comment(&self) -> bool {
        self.text.as_ref().is_ok_and(|text| text.starts_with('#'))
    }

    /// The line as CoNLL-U, or the empty string if it has a fault.
    pub(crate) fn text_or_empty(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    /// The line as CoNLL-U, unless it is a comment or has a fault.
    pub(crate) fn row(&self) -> Option<&str> {
        self.text.as_deref().ok().filter(|text| !text.starts_with('#'))
    }
}

/// What is wrong with a line, and how to repair it.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(crate) field: Field,
    pub(crate) cause: String,
}

/// A fault, with the number of its line.
pub(super) struct LineError {
    pub(crate) line: usize,
    pub(crate) fault: Fault,
}

/// The field that is at fault, counting from 0.
#[derive(Clone, Copy, Debug)]
pub(super) enum Field {
    /// An index into CoNLL-U's columns.
    Standard(usize),
    /// An index into the file's own columns.
    InFile(usize),
}

impl Fault {
    pub(crate) fn at(column: usize, cause: impl Into<String>) -> Self {
        Self { field: Field::Standard(column), cause: cause.into() }
    }

    pub(crate) fn in_file(position: usize, cause: impl Into<String>) -> Self {
        Self { field: Field::InFile(position), cause: cause.into() }
    }

    pub(crate) fn on_line(self, line: usize) -> LineError {
        LineError { line, fault: self }
    }
}

/// The fault of a line that has `count` columns in place of the `expected` number.
pub(super) fn wrong_width(text: &str, count: usize, expected: usize) -> Fault {
    let hint = match count {
        1 if [',', ';'].iter().any(|&mark| text.matches(mark).count() + 1 >= expected) => {
            "save the file with tabs between its columns, not as CSV"
        }
        1 if text.bytes().all(|byte| byte.is_ascii_digit()) => "the file may be cut short",
        1 => "put tabs between columns and # before a comment; plain text takes --input-format text",
        _ if count < expected => "the line may be cut short or hold a line break, and an empty field needs a _",
        _ => {
            "take any tab out of its fields; \
             more columns take a `# global.columns =` line, or --input-format conllu-extra"
        }
    };
    let plural = if count == 1 { "" } else { "s" };
    let position = if count == 1 { 0 } else { count.min(expected) };
    Fault::in_file(position, format!("{count} column{plural} where {expected} are expected; {hint}"))
}

/// What the first field says a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Id {
    Word(usize),
    Range(usize, usize),
    EmptyNode { after: usize },
}

impl Id {
    /// Reads an ID such as `3`, `3-4` or `3.1`.
    #[inline]
    pub(crate) fn parse(text: &str) -> Result<Self, Fault> {
        match number(text) {
            Some(word) => Ok(Self::Word(word)),
            None => Self::parse_pair(text),
        }
    }

    /// Reads the ID of a range or of an empty node.
    fn parse_pair(text: &str) -> Result<Self, Fault> {
        let pair = |separator: char| {
            let (first, second) = text.split_once(separator)?;
            Some((number(first)?, number(second)?))
        };
        if let Some((first, last)) = pair('-') {
            return Ok(Self::Range(first, last));
        }
        if let Some((after, _)) = pair('.') {
            return Ok(Self::EmptyNode { after });
        }
        let is_like_date = text.contains(['-', '/', '.']) && text.contains(|c: char| c.is_ascii_digit());
        let hint = if is_like_date {
            "a spreadsheet may have turned a range into a date, so import the column as text"
        } else {
            "write it as 3, 3-4 or 3.1, or put # before a comment"
        };
        Err(Fault::at(ID, format!("ID {} is not a number, range or empty node; {hint}", shortened(text))))
    }
}

/// Enough of a field to recognise it in a message.
pub(super) fn shortened(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None if text.is_empty() => "(empty)".into(),
        None => text.into(),
    }
}

/// The line with tabs for its runs of spaces, if that gives it exactly the columns it needs.
pub(super) fn spaces_to_tabs(line: &str) -> Option<String> {
    let fields: Vec<&str> = line.split_ascii_whitespace().collect();
    let is_short = || fields.len() == SHORT_COLUMNS && !line.contains('\t') && number(fields[HEAD]).is_some();
    (fields.len() == COLUMNS || is_short()).then(|| fields.join("\t"))
}

/// A line's fields as the file has them, for an error's excerpt.
pub(super) fn raw_fields(raw: &[u8]) -> Vec<&[u8]> {
    let raw = raw.strip_prefix(BYTE_ORDER_MARK).unwrap_or(raw).trim_ascii_end();
    let spaced = || raw.split(|&byte| byte == b' ').filter(|field| !field.is_empty());
    let is_spaced = !raw.contains(&b'\t') && spaced().count() == COLUMNS;
    if is_spaced { spaced().collect() } else { raw.split(|&byte| byte == b'\t').take(64).collect() }
}

/// The offset after the last blank line that follows a row. The lines are searched from the end.
pub(in crate::formats) fn last_sentence_end(bytes: &[u8]) -> Option<usize> {
    let mut line_ends = memchr::memrchr_iter(line_end(bytes), bytes);
    let mut end = line_ends.next()?;
    // The line below the current one and the offset after it, if that line is blank.
    let mut blank_below: Option<(&[u8], usize)> = None;
    for start in line_ends.map(|previous| previous + 1).chain([0]) {
        let line = &bytes[start..end];
        if let Some((blank, after)) = blank_below
            && ends_sentence(line, blank)
        {
            return Some(after);
        }
        blank_below = line.trim_ascii().is_empty().then_some((line, end + 1));
        end = start.saturating_sub(1);
    }
    None
}

/// Whether a line is the last row of a sentence, given the blank line below it.
fn ends_sentence(line: &[u8], blank: &[u8]) -> bool {
    let first = line.iter().find(|&&byte| byte.is_ascii_graphic() && byte != b'"');
    let is_row = first.is_some_and(|&first| first != b'#');
    // A row of few cells above a line with a tab may be the start of a row that holds line breaks.
    let may_continue = blank.contains(&b'\t') && memchr::memchr_iter(b'\t', line).count() <= 1;
    is_row && !may_continue
}
