//! Finds where a tree ends, so that one with a bracket too few or too many spoils no other.
//!
//! A tree ends where its brackets balance. One that is still open when a line starts with a top
//! wrapper has lost a bracket. Where trees have no wrapper, only the margin shows the next tree.
//! The margin is the indentation of the tree's first line.

use super::between_trees::{End, label_at, starts_comment};
use super::look_ahead::LookAhead;
use crate::syntax::phrase::{MAX_DEPTH, is_wrapper};

/// No phrase has more children than this that each start a line at the margin. So many lines are trees.
const MAX_CHILDREN_AT_MARGIN: usize = 40;

/// A line of trees is cut after this many bytes, so that it need not be held whole.
const LONG_LINE: usize = 16 << 10;

/// Where the trees at the start of `text` end. `margin` is the indentation of their first line.
pub(super) fn trees_end(text: &[u8], margin: usize, look_ahead: &mut LookAhead) -> End {
    let mut scanner = Scanner {
        text,
        margin,
        may_look_ahead: look_ahead.is_allowed(),
        scanned: 0,
        is_wrapped: opens_wrapper(text),
        depth: 0,
        has_closed_bracket: false,
        is_one_line: true,
        possible_next_tree: None,
        margin_lines: MarginLines::default(),
    };
    let end = scanner.scan();
    let (End::Closed(length) | End::Open(length)) = end;
    look_ahead.spend(scanner.scanned.saturating_sub(length));
    end
}

/// Whether a text starts with a top wrapper around another bracket.
pub(super) fn opens_wrapper(text: &[u8]) -> bool {
    let Some(rest) = text.strip_prefix(b"(").map(<[u8]>::trim_ascii_start) else { return false };
    let label = label_at(rest);
    str::from_utf8(label).is_ok_and(is_wrapper) && rest[label.len()..].trim_ascii_start().starts_with(b"(")
}

struct Scanner<'a> {
    text: &'a [u8],
    margin: usize,
    /// Whether the scan may go past a line that could be the next tree.
    may_look_ahead: bool,
    /// The offset that the scan has reached.
    scanned: usize,
    /// Whether the tree starts with a top wrapper.
    is_wrapped: bool,
    /// How many brackets are open. It is negative if too many have been closed.
    depth: isize,
    has_closed_bracket: bool,
    /// Whether the scan is still on the tree's first line.
    is_one_line: bool,
    possible_next_tree: Option<PossibleTree>,
    margin_lines: MarginLines,
}

/// The first line inside an open tree that starts with a bracket at the margin. It may be the next tree.
struct PossibleTree {
    /// The offset of the line break before the line.
    offset: usize,
    /// How many brackets were open there.
    depth: isize,
    /// How many lines at the margin have started at that depth.
    lines: usize,
}

impl Scanner<'_> {
    fn scan(&mut self) -> End {
        let text = self.text;
        for (offset, &byte) in text.iter().enumerate() {
            self.scanned = offset;
            match byte {
                b'(' if !is_literal_opening(text, offset) => self.depth += 1,
                b')' if !is_literal_closing(text, offset) => {
                    self.depth -= 1;
                    self.has_closed_bracket = true;
                    if self.depth == 0 && self.is_one_line && offset > LONG_LINE {
                        return End::Closed(offset + 1);
                    }
                }
                b'<' if self.depth == 0 => return End::Closed(self.balanced_end(offset)),
                b'\n' | b'\r' => {
                    if let Some(end) = self.end_at_line_break(offset) {
                        return End::Closed(end);
                    }
                }
                _ => {}
            }
        }
        End::Open(if self.depth <= 0 { self.balanced_end(text.len()) } else { self.unbalanced_end(text.len()) })
    }

    /// Where the trees end, if the line after the line break at `offset` shows that.
    fn end_at_line_break(&mut self, offset: usize) -> Option<usize> {
        // Without a wrapper, one bracket too many can close a tree on its first line, so the next line decides.
        if self.depth <= 0 && self.is_one_line && self.is_wrapped {
            return Some(offset);
        }
        if self.text[offset..].starts_with(b"\r\n") {
            return None;
        }
        let after_break = &self.text[offset + 1..];
        let indent = after_break.iter().take_while(|byte| b" \t".contains(byte)).count();
        let line = &after_break[indent..];
        let first = *line.first()?;
        self.is_one_line = false;
        let is_blank = matches!(first, b'\r' | b'\n');
        let is_at_margin = indent <= self.margin;
        if self.depth <= 0 && (is_blank || (is_at_margin && first != b')')) {
            return Some(self.balanced_end(offset));
        }
        if !is_at_margin {
            return None;
        }
        self.margin_lines.add(&self.text[..offset], line);
        if self.has_closed_bracket && (opens_wrapper(line) || starts_comment(line)) {
            return Some(self.unbalanced_end(offset));
        }
        if !self.may_look_ahead && first == b'(' && (!self.is_wrapped || opens_wrapper(line)) {
            return Some(offset);
        }
        if first == b'(' { self.count_bracket_at_margin(offset) } else { None }
    }

    /// Counts a line that starts with a bracket at the margin. If there are too many for one tree,
    /// it returns the offset before the first of them.
    fn count_bracket_at_margin(&mut self, offset: usize) -> Option<usize> {
        let first = self.possible_next_tree.get_or_insert(PossibleTree { offset, depth: self.depth, lines: 0 });
        if self.depth == first.depth {
            first.lines += 1;
        }
        (first.lines > MAX_CHILDREN_AT_MARGIN || self.depth > MAX_DEPTH as isize).then_some(first.offset)
    }

    /// Where the first tree ends, given that the brackets balance at `offset`.
    fn balanced_end(&self, offset: usize) -> usize {
        if self.margin_lines.are_children() { offset } else { self.unbalanced_end(offset) }
    }

    /// Where the first tree ends if it has lost a bracket, given that it cannot go past `offset`.
    fn unbalanced_end(&self, offset: usize) -> usize {
        match &self.possible_next_tree {
            Some(next) if !self.is_wrapped => next.offset,
            _ => offset,
        }
    }
}

/// Whether the `(` at `offset` is part of Negra's tag `$(`, or is a word that should have been escaped.
fn is_literal_opening(text: &[u8], offset: usize) -> bool {
    let (before, rest) = text.split_at(offset);
    (before.ends_with(b"($") && rest.starts_with(b"( ")) || (before.ends_with(b"(-LRB- ") && rest.starts_with(b"()"))
}

/// Whether the `)` at `offset` is a word that should have been escaped.
fn is_literal_closing(text: &[u8], offset: usize) -> bool {
    let (before, rest) = text.split_at(offset);
    before.ends_with(b"(-RRB- ") && rest.starts_with(b"))")
}

/// The evidence from the lines that start at the margin inside an open tree. They are taken for trees of
/// their own after a tree that has lost a bracket, unless they show that the file indents nothing.
#[derive(Default)]
struct MarginLines {
    /// Some line follows an open label, or starts with a closing bracket.
    has_sure_child: bool,
    /// Some line is a word, a VP or a PP, which is seldom a whole tree.
    has_likely_child: bool,
    /// Some line has the label that the open tree has.
    has_top_label: bool,
}

impl MarginLines {
    /// Records a line, given the text of the open `tree` so far.
    fn add(&mut self, tree: &[u8], line: &[u8]) {
        if let Some(inside) = line.strip_prefix(b"(") {
            let is_leaf = inside.iter().find(|byte| b"()".contains(byte)) == Some(&b')');
            self.has_sure_child |= !tree.trim_ascii_end().ends_with(b")");
            self.has_likely_child |= is_leaf || inside.starts_with(b"VP") || inside.starts_with(b"PP");
            self.has_top_label |= label_at(inside) == label_at(tree.get(1..).unwrap_or_default());
        } else {
            self.has_sure_child |= line.starts_with(b")");
        }
    }

    /// Whether the lines belong to the open tree.
    fn are_children(&self) -> bool {
        self.has_sure_child || (self.has_likely_child && !self.has_top_label)
    }
}
