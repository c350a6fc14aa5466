//! Splits a word, and joins two words.

use super::arcs::UNSPECIFIED_LABEL;
use super::enhanced::connect_enhanced_graph;
use super::entities::{self, ENTITY};
use super::fields::cleaned;
use super::multiword::dissolve_token_of_one_word;
use super::node::{Edge, Node, NodeId};
use super::renumbering::{empty_nodes_after, renumber};
use super::text::{AFTER_TOKEN, BEFORE_TOKEN, space_like};
use super::{EditError, EditWarning, EditableSentence};
use crate::syntax::{BLANK, Column, attributes};

/// UD's tag for a word whose part of speech is not known.
const UNSPECIFIED_UPOS: &str = "X";

pub(super) fn split_word(sentence: &mut EditableSentence, word: usize, forms: &[String]) -> Result<(), EditError> {
    sentence.check_word(word)?;
    let forms: Vec<String> = forms.iter().map(|form| cleaned(Column::Form, form)).collect::<Result<_, _>>()?;
    if forms.len() < 2 {
        return Err(EditError::TooFewForms);
    }
    let added = forms.len() - 1;
    let multiword_index = sentence.multiword_index(word);
    renumber(sentence, |id| {
        let is_after = id > NodeId::of_word(word);
        Some(if is_after { NodeId { word: id.word + added, ..id } } else { id })
    });
    let mut first = sentence.words[word - 1].clone();
    let old_form = first.get(Column::Form).to_owned();
    let mut parts: Vec<Node> = forms[1..].iter().map(|form| new_part(&first, word, form)).collect();
    if first.get(Column::Lemma) == old_form {
        first.set(Column::Lemma, &forms[0]);
    }
    first.set(Column::Form, &forms[0]);
    first.move_misc(&AFTER_TOKEN, &mut parts[added - 1]);
    entities::spread(&mut first, &mut parts[added - 1]);
    parts.insert(0, first);
    match multiword_index.map(|index| &mut sentence.multiword_tokens[index]) {
        Some(token) => token.last = token.last.max(word + added),
        None => space_like(&old_form, &mut parts),
    }
    sentence.words.splice(word - 1..word, parts);
    Ok(())
}

pub(super) fn join_words(
    sentence: &mut EditableSentence,
    word: usize,
    warnings: &mut Vec<EditWarning>,
) -> Result<(), EditError> {
    sentence.check_word(word)?;
    let next = word + 1;
    if next > sentence.len() {
        return Err(EditError::NoNextWord);
    }
    let multiword_index = sentence.multiword_index(word);
    if multiword_index != sentence.multiword_index(next) {
        let inside = if multiword_index.is_some() { word } else { next };
        return Err(EditError::InMultiwordToken(sentence.token(inside).get(Column::Form).to_owned()));
    }
    let has_graph = sentence.has_enhanced_graph();
    sentence.words[word - 1] = joined_word(sentence, word, warnings);
    sentence.words.remove(next - 1);
    let empty_nodes_between = empty_nodes_after(sentence, word);
    renumber(sentence, |id| {
        Some(if id.word == next && !id.is_word() {
            NodeId { word, empty: id.empty + empty_nodes_between }
        } else if id.word >= next {
            NodeId { word: id.word - 1, ..id }
        } else {
            id
        })
    });
    remove_loops(&mut sentence.words[word - 1], word);
    if let Some(index) = multiword_index.filter(|&index| sentence.multiword_tokens[index].last == word) {
        dissolve_token_of_one_word(sentence, index);
    }
    if has_graph {
        connect_enhanced_graph(sentence, warnings);
    }
    Ok(())
}

/// The word that a word and the next one make, with the IDs that the sentence has before they are joined.
fn joined_word(sentence: &EditableSentence, word: usize, warnings: &mut Vec<EditWarning>) -> Node {
    let first = &sentence.words[word - 1];
    let second = &sentence.words[word];
    let tree = sentence.tree();
    let depth = |word: usize| (tree.head(word).is_none(), tree.ancestors(word).count());
    let is_second_higher =
        !tree.dominates(word, word + 1) && (tree.dominates(word + 1, word) || depth(word + 1) < depth(word));
    let (higher, lower) = if is_second_higher { (second, first) } else { (first, second) };

    let has_space = sentence.multiword_index(word).is_none() && !first.gap().is_empty();
    let form = [first.get(Column::Form), second.get(Column::Form)].join(if has_space { " " } else { "" });
    let mut joined = higher.clone();
    if higher.get(Column::Lemma) == higher.get(Column::Form) {
        joined.set(Column::Lemma, &form);
    }
    joined.set(Column::Form, form);

    for name in BEFORE_TOKEN {
        joined.set_misc(name, first.misc(name));
    }
    for name in AFTER_TOKEN {
        joined.set_misc(name, second.misc(name));
    }
    let has_brackets = entities::merge(first, second, &mut joined);
    for item in attributes::items(lower.get(Column::Misc)) {
        let name = attributes::name_of(item);
        let is_done = BEFORE_TOKEN.contains(&name) || AFTER_TOKEN.contains(&name) || (name == ENTITY && has_brackets);
        if is_done || attributes::items(joined.get(Column::Misc)).any(|other| other == item) {
            continue;
        }
        match (joined.misc(name), lower.misc(name)) {
            (None, Some(value)) => joined.set_misc(name, Some(value)),
            _ => warnings.push(EditWarning::MiscDropped(item.to_owned())),
        }
    }
    joined
}

/// A word that was split off the word at `head`. It has a value in each column in which UD needs one.
fn new_part(whole: &Node, head: usize, form: &str) -> Node {
    let mut part = Node::of_form(form);
    if whole.get(Column::Lemma) != BLANK {
        part.set(Column::Lemma, form);
    }
    if whole.get(Column::Upos) != BLANK {
        part.set(Column::Upos, UNSPECIFIED_UPOS);
    }
    if whole.head.is_some() {
        part.head = Some(head);
        part.set(Column::Deprel, UNSPECIFIED_LABEL);
    }
    if whole.edges().is_some_and(|edges| !edges.is_empty()) {
        part.set_edges(vec![Edge::from_word(head, UNSPECIFIED_LABEL)]);
    }
    part
}

/// Removes the arcs from a joined word to itself.
fn remove_loops(node: &mut Node, word: usize) {
    if node.head == Some(word) {
        node.head = None;
    }
    if let Some(mut edges) = node.edges() {
        edges.retain(|edge| edge.head != NodeId::of_word(word));
        node.set_edges(edges);
    }
}
