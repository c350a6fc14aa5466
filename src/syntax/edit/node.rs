//! The lines of an editable sentence that have ten columns.

use std::fmt;
use std::ops::RangeInclusive;

use compact_str::CompactString;

use crate::syntax::{BLANK, Column, Row, attributes, has_space_after};

pub(super) const SPACE_AFTER: &str = "SpaceAfter";
pub(super) const SPACES_AFTER: &str = "SpacesAfter";

/// The ID of a word, such as `8`, or of an empty node, such as `8.1`. IDs sort in file order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NodeId {
    /// The word itself, or the word before the empty node.
    pub(super) word: usize,
    /// The number after the point, which is 0 for a word.
    pub(super) empty: usize,
}

impl NodeId {
    pub(super) fn of_word(word: usize) -> Self {
        Self { word, empty: 0 }
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let (word, empty) = text.split_once('.').unwrap_or((text, "0"));
        Some(Self { word: number(word)?, empty: number(empty)? })
    }

    pub(super) fn is_word(self) -> bool {
        self.empty == 0
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.empty {
            0 => write!(formatter, "{}", self.word),
            empty => write!(formatter, "{}.{empty}", self.word),
        }
    }
}

/// A number in an ID. It is small enough that adding the length of a sentence cannot overflow.
pub(super) fn number(text: &str) -> Option<usize> {
    text.parse::<u32>().ok().map(|number| number as usize)
}

/// One item of DEPS. Edges sort as DEPS must.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub(super) head: NodeId,
    pub(super) label: String,
}

impl Edge {
    pub(super) fn from_word(head: usize, label: &str) -> Self {
        Self { head: NodeId::of_word(head), label: label.to_owned() }
    }

    pub(super) fn parse(item: &str) -> Option<Self> {
        let (head, label) = item.split_once(':')?;
        Some(Self { head: NodeId::parse(head)?, label: label.to_owned() })
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.head, self.label)
    }
}

/// Every column of a line except its ID.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node {
    columns: [CompactString; 8],
    pub(super) head: Option<usize>,
}

impl Node {
    pub(super) fn of_row(row: Row<'_>) -> Self {
        Self { columns: row.columns.map(CompactString::from), head: row.head }
    }

    pub(super) fn of_form(form: &str) -> Self {
        Self::of_row(Row::of_form(form))
    }

    /// The ID and the other columns of a line of CoNLL-U.
    pub(super) fn parse(line: &str) -> Option<(&str, Self)> {
        let cells: Vec<&str> = line.split('\t').collect();
        let [id, form, lemma, upos, xpos, feats, head, deprel, deps, misc] = cells[..] else { return None };
        let head = if head == BLANK { None } else { Some(number(head)?) };
        Some((id, Self::of_row(Row { columns: [form, lemma, upos, xpos, feats, deprel, deps, misc], head })))
    }

    /// The node as a line of CoNLL-U.
    pub(super) fn line(&self, id: impl fmt::Display) -> String {
        let [form, lemma, upos, xpos, feats, deprel, deps, misc] = &self.columns;
        let head = self.head.map_or_else(|| BLANK.to_owned(), |head| head.to_string());
        format!("{id}\t{form}\t{lemma}\t{upos}\t{xpos}\t{feats}\t{head}\t{deprel}\t{deps}\t{misc}")
    }

    pub(super) fn row(&self) -> Row<'_> {
        Row { columns: self.columns.each_ref().map(CompactString::as_str), head: self.head }
    }

    pub(super) fn get(&self, column: Column) -> &str {
        &self.columns[column as usize]
    }

    pub(super) fn set(&mut self, column: Column, text: impl AsRef<str>) {
        self.columns[column as usize] = CompactString::new(text);
    }

    /// The value of an attribute in MISC.
    pub(super) fn misc(&self, name: &str) -> Option<&str> {
        attributes::value(self.get(Column::Misc), name)
    }

    /// Sets or removes an attribute in MISC.
    pub(super) fn set_misc(&mut self, name: &str, value: Option<&str>) {
        let misc = attributes::with_value(self.get(Column::Misc), name, value);
        self.set(Column::Misc, misc);
    }

    /// Moves the named attributes of MISC, where this node has them, to another node.
    pub(super) fn move_misc(&mut self, names: &[&str], to: &mut Self) {
        for name in names {
            if let Some(value) = self.misc(name) {
                to.set_misc(name, Some(value));
                self.set_misc(name, None);
            }
        }
    }

    /// Records in MISC whether a space follows the token.
    pub(super) fn set_space_after(&mut self, has_space: bool) {
        if has_space != has_space_after(self.get(Column::Misc)) {
            self.set_misc(SPACES_AFTER, None);
            self.set_misc(SPACE_AFTER, if has_space { None } else { Some("No") });
        }
    }

    /// The gap after the token, as the `text` comment writes it.
    pub(super) fn gap(&self) -> String {
        if !has_space_after(self.get(Column::Misc)) {
            return String::new();
        }
        let spaces = self.misc(SPACES_AFTER).map(|spaces| spaces.replace("\\s", " ").replace("\\u00A0", "\u{a0}"));
        let is_on_one_line = |spaces: &String| !spaces.is_empty() && spaces.trim().is_empty();
        spaces.filter(is_on_one_line).unwrap_or_else(|| " ".to_owned())
    }

    /// The edges in DEPS, unless the column holds something else, as it does in CoNLL-X.
    pub(super) fn edges(&self) -> Option<Vec<Edge>> {
        attributes::items(self.get(Column::Deps)).map(Edge::parse).collect()
    }

    /// Writes edges to DEPS, sorted and without repeats.
    pub(super) fn set_edges(&mut self, mut edges: Vec<Edge>) {
        edges.sort();
        edges.dedup();
        let items: Vec<String> = edges.iter().map(Edge::to_string).collect();
        self.set(Column::Deps, attributes::joined(&items));
    }
}

/// A token that holds several words, such as German *zum*.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct MultiwordToken {
    pub(super) first: usize,
    pub(super) last: usize,
    pub(super) node: Node,
}

impl MultiwordToken {
    pub(super) fn words(&self) -> RangeInclusive<usize> {
        self.first..=self.last
    }
}

/// A node of the enhanced graph that stands for an elided word.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct EmptyNode {
    pub(super) id: NodeId,
    pub(super) node: Node,
}
