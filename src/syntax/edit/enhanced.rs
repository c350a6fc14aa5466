//! Keeps the enhanced graph, in the DEPS column, in step with edits.

use std::collections::{HashMap, HashSet};

use super::arcs::{ROOT_LABEL, UNSPECIFIED_LABEL, is_root_label, roots};
use super::node::{Edge, Node, NodeId};
use super::{EditError, EditWarning, EditableSentence};
use crate::syntax::{BLANK, Column, ROOT, attributes, universal_relation};

/// Within each group, relations take the same case markers in the enhanced graph, as `obl:in` and `nmod:in` do.
const SAME_MARKERS: [[&str; 2]; 2] = [["nmod", "obl"], ["acl", "advcl"]];

/// The index of the edge that copies the basic arc, perhaps with a case marker after the label.
fn copy_of_basic_arc(node: &Node, edges: &[Edge]) -> Option<usize> {
    let head = NodeId::of_word(node.head?);
    let label = node.get(Column::Deprel);
    let exact = edges.iter().position(|edge| edge.head == head && edge.label == label);
    exact.or_else(|| edges.iter().position(|edge| edge.head == head && marker(&edge.label, label).is_some()))
}

/// What an enhanced label adds to a basic label: `in` for `obl:in` and `obl`.
fn marker<'a>(enhanced: &'a str, basic: &str) -> Option<&'a str> {
    enhanced.strip_prefix(basic)?.strip_prefix(':')
}

/// The enhanced label of an arc whose basic label changes from `old` to `new`.
fn followed_label(enhanced: &str, old: &str, new: &str) -> String {
    let relations = [old, new].map(universal_relation);
    let is_in = |group: &[&str; 2]| relations.iter().all(|relation| group.contains(relation));
    let keeps_marker = old == new || SAME_MARKERS.iter().any(is_in);
    match marker(enhanced, old) {
        Some(marker) if keeps_marker => format!("{new}:{marker}"),
        _ => new.to_owned(),
    }
}

/// Flags each word that has a marker in DEPS, as in `obl:in`, and whose function words are not as in `before`.
pub(super) fn stale_markers(sentence: &EditableSentence, before: &EditableSentence) -> Vec<EditWarning> {
    if sentence.len() != before.len() {
        return Vec::new();
    }
    let markers = marker_words(sentence);
    let old_markers = marker_words(before);
    let mut heads: Vec<usize> = markers.symmetric_difference(&old_markers).map(|&(head, _)| head).collect();
    heads.sort_unstable();
    heads.dedup();
    let has_marker = |word: usize| {
        let edges = sentence.words[word - 1].edges().unwrap_or_default();
        edges.iter().any(|edge| marker(&edge.label, sentence.label(word)).is_some())
    };
    let deps = |word: usize| sentence.field(Column::Deps, word).to_owned();
    let stale = heads.into_iter().filter(|&head| head != ROOT && has_marker(head));
    stale.map(|word| EditWarning::StaleMarker { word: sentence.describe(word), deps: deps(word) }).collect()
}

/// The head and the lemma of each word whose lemma can be a marker in its head's DEPS.
fn marker_words(sentence: &EditableSentence) -> HashSet<(usize, &str)> {
    let words =
        sentence.words().filter(|&word| matches!(universal_relation(sentence.label(word)), "case" | "mark" | "cc"));
    words.filter_map(|word| Some((sentence.head(word)?, sentence.field(Column::Lemma, word)))).collect()
}

/// Moves the copy of a word's basic arc to the arc that the word is about to get.
pub(super) fn follow_basic_arc(
    sentence: &mut EditableSentence,
    word: usize,
    head: Option<usize>,
    label: &str,
) -> Option<EditWarning> {
    let node = &mut sentence.words[word - 1];
    let mut edges = node.edges()?;
    let copy = copy_of_basic_arc(node, &edges).map(|index| edges.remove(index));
    let has_other_edges = !edges.is_empty();
    if let Some(head) = head
        && label != BLANK
    {
        match copy {
            Some(copy) => {
                edges.push(Edge::from_word(head, &followed_label(&copy.label, node.get(Column::Deprel), label)));
            }
            None if !has_other_edges => edges.push(Edge::from_word(head, label)),
            None => {}
        }
    }
    node.set_edges(edges);
    let deps = node.get(Column::Deps).to_owned();
    let is_copy = node.edges().is_some_and(|edges| {
        matches!(edges.as_slice(), [edge] if Some(edge.head) == head.map(NodeId::of_word) && edge.label == label)
    });
    (has_other_edges && !is_copy).then(|| EditWarning::DepsDiffer { word: sentence.describe(word), deps })
}

pub(super) fn set_deps(sentence: &mut EditableSentence, word: usize, deps: &str) -> Result<(), EditError> {
    let mut edges = Vec::new();
    for item in attributes::items(deps) {
        let edge = Edge::parse(item).filter(|edge| can_have_edge(sentence, word, edge));
        let edge = edge.ok_or_else(|| EditError::NotEnhancedEdge(item.to_owned()))?;
        if (edge.head == NodeId::of_word(ROOT)) != is_root_label(&edge.label) {
            return Err(EditError::RootLabel);
        }
        edges.push(edge);
    }
    let was_connected = unreachable_nodes(sentence).is_empty();
    sentence.words[word - 1].set_edges(edges);
    match unreachable_nodes(sentence).first() {
        Some(id) if was_connected => Err(EditError::Unreachable(id.to_string())),
        _ => Ok(()),
    }
}

fn can_have_edge(sentence: &EditableSentence, word: usize, edge: &Edge) -> bool {
    let has_head = edge.head == NodeId::of_word(ROOT) || sentence.nodes().any(|(id, _)| id == edge.head);
    has_head && edge.head != NodeId::of_word(word) && !edge.label.is_empty()
}

/// Adds edges until every node can be reached from the root. A word gets its basic arc.
/// Words that have no basic arc yet stay as they are.
pub(super) fn connect_enhanced_graph(sentence: &mut EditableSentence, warnings: &mut Vec<EditWarning>) {
    while let Some((id, edge)) = missing_edge(sentence) {
        let Some((_, node)) = sentence.nodes_mut().find(|(other, _)| *other == id) else { return };
        let Some(mut edges) = node.edges().filter(|edges| !edges.contains(&edge)) else { return };
        if !edges.is_empty() || !id.is_word() {
            warnings.push(EditWarning::DepsAdded { node: id.to_string(), edge: edge.to_string() });
        }
        edges.push(edge);
        node.set_edges(edges);
    }
}

/// A node that cannot be reached, and an edge to it from a node that can.
fn missing_edge(sentence: &EditableSentence) -> Option<(NodeId, Edge)> {
    let unreachable = unreachable_nodes(sentence);
    let is_reachable = |word: usize| unreachable.binary_search(&NodeId::of_word(word)).is_err();
    if let Some(root) = roots(&sentence.tree()).find(|&root| !is_reachable(root)) {
        return Some((NodeId::of_word(root), Edge::from_word(ROOT, ROOT_LABEL)));
    }
    let from_root = |id: NodeId| Some((id, Edge::from_word(roots(&sentence.tree()).next()?, UNSPECIFIED_LABEL)));
    // An empty node without any head comes before the words, because its dependents then need nothing.
    if let Some(headless) = sentence.empty_nodes.iter().find(|empty| empty.node.get(Column::Deps) == BLANK) {
        return from_root(headless.id);
    }
    for &id in unreachable.iter().filter(|id| id.is_word()) {
        let label = sentence.label(id.word);
        if let Some(head) = sentence.head(id.word).filter(|&head| label != BLANK && is_reachable(head)) {
            return Some((id, Edge::from_word(head, label)));
        }
    }
    from_root(*unreachable.iter().find(|id| !id.is_word())?)
}

/// The nodes to which no path of enhanced dependencies leads from the root, in order.
fn unreachable_nodes(sentence: &EditableSentence) -> Vec<NodeId> {
    let mut dependents: HashMap<NodeId, Vec<NodeId>> = HashMap::new();
    for (id, node) in sentence.nodes() {
        for edge in node.edges().unwrap_or_default() {
            dependents.entry(edge.head).or_default().push(id);
        }
    }
    let mut reached: HashSet<NodeId> = HashSet::new();
    let mut stack = vec![NodeId::of_word(ROOT)];
    while let Some(id) = stack.pop() {
        reached.insert(id);
        stack.extend(dependents.remove(&id).unwrap_or_default());
    }
    let mut unreachable: Vec<NodeId> = sentence.nodes().map(|(id, _)| id).filter(|id| !reached.contains(id)).collect();
    unreachable.sort();
    unreachable
}
