//! Gives nodes new IDs, wherever a sentence refers to them.

use super::EditableSentence;
use super::node::{Edge, Node, NodeId, number};
use crate::syntax::{BLANK, Column, ROOT};

/// An attribute of MISC that refers to nodes. Its value is a list with commas, and each item begins with an ID.
struct Reference {
    name: &'static str,
    /// The value that says that the node is not in this sentence, if the attribute has one.
    elsewhere: Option<&'static str>,
}

const REFERENCES: [Reference; 2] =
    [Reference { name: "CopyOf", elsewhere: Some("-1") }, Reference { name: "CxnElt", elsewhere: None }];

/// Gives a node's new ID, or nothing if the node has left the sentence.
type NewId<'a> = &'a dyn Fn(NodeId) -> Option<NodeId>;

/// Changes the IDs of ranges and empty nodes, and every reference to a node. The caller moves the words.
/// A reference to a node that has left the sentence is removed.
pub(super) fn renumber(sentence: &mut EditableSentence, new_id: impl Fn(NodeId) -> Option<NodeId>) {
    let new_id = |id: NodeId| if id == NodeId::of_word(ROOT) { Some(id) } else { new_id(id) };
    let new_word = |word: usize| new_id(NodeId::of_word(word)).map(|id| id.word);
    for (_, node) in sentence.nodes_mut() {
        node.head = node.head.and_then(new_word);
        renumber_deps(node, &new_id);
        renumber_misc(node, &new_id);
    }
    for empty in &mut sentence.empty_nodes {
        empty.id = new_id(empty.id).unwrap_or(empty.id);
    }
    for token in &mut sentence.multiword_tokens {
        token.first = new_word(token.first).unwrap_or(token.first);
        token.last = new_word(token.last).unwrap_or(token.last);
    }
    for (words_before, _) in &mut sentence.unknown_lines {
        *words_before = new_word(*words_before).unwrap_or(ROOT);
    }
}

/// How many empty nodes follow a word.
pub(super) fn empty_nodes_after(sentence: &EditableSentence, word: usize) -> usize {
    sentence.empty_nodes.iter().filter(|empty| empty.id.word == word).map(|empty| empty.id.empty).max().unwrap_or(0)
}

fn renumber_deps(node: &mut Node, new_id: NewId<'_>) {
    if let Some(edges) = node.edges() {
        let moved = |edge: &Edge| Some(Edge { head: new_id(edge.head)?, label: edge.label.clone() });
        let renumbered: Vec<Edge> = edges.iter().filter_map(moved).collect();
        if renumbered != edges {
            node.set_edges(renumbered);
        }
    } else if let Some(projective_head) = number(node.get(Column::Deps)) {
        // CoNLL-X has PHEAD in this column.
        let head = new_id(NodeId::of_word(projective_head));
        node.set(Column::Deps, head.map_or_else(|| BLANK.to_owned(), |head| head.to_string()));
    }
}

fn renumber_misc(node: &mut Node, new_id: NewId<'_>) {
    for Reference { name, elsewhere } in REFERENCES {
        let Some(value) = node.misc(name) else { continue };
        let mut items: Vec<String> = value.split(',').filter_map(|item| renumbered_item(item, new_id)).collect();
        items.dedup();
        let value = items.join(",");
        node.set_misc(name, if items.is_empty() { elsewhere } else { Some(&value) });
    }
}

/// An item such as `6:Conditional.Apodosis` with its new ID. An item that begins with no ID stays as it is.
fn renumbered_item(item: &str, new_id: NewId<'_>) -> Option<String> {
    let (id, rest) = item.split_at(item.find(':').unwrap_or(item.len()));
    match NodeId::parse(id) {
        Some(id) => Some(format!("{}{rest}", new_id(id)?)),
        None => Some(item.to_owned()),
    }
}
