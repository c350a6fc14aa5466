//! Cuts a bracket file into blocks: comments, scores, and lines that hold trees.

use std::ops::Range;

use super::between_trees::{BlockKind, End, classify};
use super::look_ahead::LookAhead;
use super::tree_end::trees_end;
use crate::formats::lines::{BYTE_ORDER_MARK, count_line_ends};

/// A file that has scores, but no blank lines or headings, has no n-best lists.
/// After this many bytes, it may be cut after any tree.
const MAX_LIST_BYTES: usize = 16 << 20;

/// DOS ended its files with this byte.
const CONTROL_Z: u8 = 0x1A;

/// A comment or a score, or some lines that hold a tree or several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Block {
    pub(crate) bytes: Range<usize>,
    pub(crate) kind: BlockKind,
    pub(crate) follows_blank_line: bool,
    /// Whether the block ends here whatever text may follow.
    pub(crate) is_closed: bool,
}

/// The blocks of a text, in order.
pub(super) fn blocks(text: &[u8]) -> impl Iterator<Item = Block> {
    let mut offset = 0;
    let mut look_ahead = LookAhead::for_text(text);
    std::iter::from_fn(move || {
        let start = skip_blanks(text, offset)?;
        let gap = &text[offset..start];
        let (kind, end) = if text[start] == b'(' {
            let margin = gap.iter().rev().take_while(|byte| b" \t".contains(byte)).count();
            (BlockKind::Trees, trees_end(&text[start..], margin, &mut look_ahead))
        } else {
            classify(&text[start..])
        };
        let (End::Closed(length) | End::Open(length)) = end;
        offset = start + length;
        let follows_blank_line = count_line_ends(gap) > 1;
        Some(Block { bytes: start..offset, kind, follows_blank_line, is_closed: matches!(end, End::Closed(_)) })
    })
}

/// The offset of the next byte that is not blank, if there is one.
fn skip_blanks(text: &[u8], mut offset: usize) -> Option<usize> {
    loop {
        let byte = *text.get(offset)?;
        if byte.is_ascii_whitespace() || byte == CONTROL_Z {
            offset += 1;
        } else if text[offset..].starts_with(BYTE_ORDER_MARK) {
            offset += BYTE_ORDER_MARK.len();
        } else {
            return Some(offset);
        }
    }
}

/// The offset after the last tree that is sure to be whole. An n-best list is never divided.
pub(super) fn last_sentence_end(text: &[u8]) -> Option<usize> {
    // Lines are counted by their ends, so a carriage return must stay with any line feed after it.
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    let mut safe_end = None;
    let mut last_tree_end = None;
    let mut is_after_score = false;
    let mut has_headings = false;
    for block in blocks(text).take_while(|block| block.is_closed) {
        match block.kind {
            BlockKind::Comment => {}
            BlockKind::ListHeading(_) => {
                has_headings = true;
                safe_end = last_tree_end;
            }
            BlockKind::Score => {
                is_after_score = true;
                if block.follows_blank_line && !has_headings {
                    safe_end = last_tree_end;
                }
            }
            BlockKind::Trees => {
                last_tree_end = Some(block.bytes.end);
                if !is_after_score || text.len() > MAX_LIST_BYTES {
                    safe_end = last_tree_end;
                }
                is_after_score = false;
            }
        }
    }
    let end = safe_end?;
    let line_break_length = match text[end..] {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    };
    Some(end + line_break_length)
}
