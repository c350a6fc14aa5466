//! One line of a CoNLL file, cut into fields.

use std::borrow::Cow;

use crate::syntax::BLANK;

pub(super) const COLUMNS: usize = 10;

/// CoNLL-X files often leave out PHEAD and PDEPREL.
pub(super) const SHORT_COLUMNS: usize = 8;

pub(super) const HEAD: usize = 6;
pub(super) const DEPREL: usize = 7;

/// What the first field says a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Id {
    Word(usize),
    Range(usize, usize),
    EmptyNode { after: usize },
}

impl Id {
    pub fn parse(text: &str) -> Result<Self, String> {
        let pair = |separator: char| {
            let (first, second) = text.split_once(separator)?;
            Some((number(first)?, number(second)?))
        };
        number(text)
            .map(Self::Word)
            .or_else(|| pair('-').map(|(first, last)| Self::Range(first, last)))
            .or_else(|| pair('.').map(|(after, _)| Self::EmptyNode { after }))
            .ok_or_else(|| {
                let like_a_date = text.contains(['-', '/', '.']) && text.contains(|c: char| c.is_ascii_digit());
                let hint = if like_a_date { "; a spreadsheet may have turned a range into a date" } else { "" };
                format!("ID {} is not a number, range or empty node{hint}", excerpt(text))
            })
    }
}

/// Digits alone: `str::parse` would also take a sign.
pub(super) fn number(text: &str) -> Option<usize> {
    let digits = (1..=9).contains(&text.len()).then_some(text.bytes())?;
    digits.into_iter().try_fold(0, |value, byte| byte.is_ascii_digit().then(|| value * 10 + usize::from(byte - b'0')))
}

/// Enough of a field to recognise it in a message.
pub(super) fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None if text.is_empty() => "(empty)".into(),
        None => text.into(),
    }
}

/// The first ten fields of a line, and how many it has in all.
pub(super) fn split_on_tabs(line: &str) -> ([&str; COLUMNS], usize) {
    let mut fields = [BLANK; COLUMNS];
    let (mut count, mut start) = (0, 0);
    let mut end_field = |end: usize| {
        if let Some(field) = fields.get_mut(count) {
            *field = &line[start..end];
        }
        (count, start) = (count + 1, end + 1);
    };
    // Fields are a few bytes long, so eight bytes at a time beat a call to memchr for each.
    let (words, rest) = line.as_bytes().as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        const LOW_BITS: u64 = u64::from_le_bytes([0x7F; 8]);
        let others = u64::from_le_bytes(*word) ^ u64::from_le_bytes([b'\t'; 8]);
        let mut tabs = !(((others & LOW_BITS) + LOW_BITS) | others | LOW_BITS);
        while tabs != 0 {
            end_field(8 * index + tabs.trailing_zeros() as usize / 8);
            tabs &= tabs - 1;
        }
    }
    (8 * words.len()..).zip(rest).filter(|&(_, &byte)| byte == b'\t').for_each(|(end, _)| end_field(end));
    end_field(line.len());
    (fields, count)
}

/// The line with tabs for its runs of spaces, if that gives it exactly the columns it needs.
pub(super) fn spaces_to_tabs(line: &str) -> Option<String> {
    let fields: Vec<&str> = line.split_ascii_whitespace().collect();
    (fields.len() == COLUMNS).then(|| fields.join("\t"))
}

/// Whether a spreadsheet saved this text: it pads short rows with tabs, and quotes some comments.
pub(super) fn from_spreadsheet(text: &[u8]) -> bool {
    let contains = |needle: &[u8]| memchr::memmem::find(text, needle).is_some();
    contains(&[b'\t'; SHORT_COLUMNS - 1]) || contains(b"\n\"#") || contains(b"\n\"1\"\t") || text.starts_with(b"\"")
}

/// The line without the quotes that a spreadsheet put around its cells.
pub(super) fn unquote_cells(line: &str) -> String {
    let unquote = |cell: &str| match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if !inner.replace("\"\"", "").contains('"') => inner.replace("\"\"", "\""),
        _ => cell.to_owned(),
    };
    line.split('\t').map(unquote).collect::<Vec<String>>().join("\t")
}
