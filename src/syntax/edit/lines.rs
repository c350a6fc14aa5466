//! Sorts lines of CoNLL-U into the parts of a sentence, and puts those parts back in the order of a file.

use super::node::{EmptyNode, MultiwordToken, Node, NodeId, number};
use super::{EditError, EditableSentence};

/// One line of a sentence.
pub(super) enum Line<'a> {
    Word(usize, &'a Node),
    Other(String),
}

/// Reads the lines of one sentence. Empty lines are ignored.
pub(super) fn read_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<EditableSentence, EditError> {
    let mut sentence = EditableSentence::default();
    let mut non_word_lines: Vec<(usize, String)> = Vec::new();
    for line in lines {
        let line = line.as_ref();
        let id = line.split('\t').next().unwrap_or_default();
        if line.starts_with('#') || id.contains(['-', '.']) {
            non_word_lines.push((sentence.len(), line.to_owned()));
        } else if number(id) == Some(sentence.len() + 1)
            && let Some((_, node)) = Node::parse(line)
        {
            sentence.words.push(node);
        } else if !line.is_empty() {
            return Err(EditError::NotConllu(line.to_owned()));
        }
    }
    if let Some(head) = sentence.words.iter().filter_map(|node| node.head).find(|&head| head > sentence.len()) {
        return Err(EditError::NoSuchWord(head));
    }
    for (words_before, line) in non_word_lines {
        add_non_word_line(&mut sentence, &line, words_before);
    }
    Ok(sentence)
}

/// Adds a comment, a range or an empty node. All words must be there already.
pub(super) fn add_non_word_line(sentence: &mut EditableSentence, line: &str, words_before: usize) {
    if line.starts_with('#') {
        sentence.comments.push(line.to_owned());
    } else if add_node_line(sentence, line).is_none() {
        sentence.unknown_lines.push((words_before, line.to_owned()));
    }
}

/// Adds a range or an empty node, unless the line is neither or does not fit the sentence.
fn add_node_line(sentence: &mut EditableSentence, line: &str) -> Option<()> {
    let (id, node) = Node::parse(line)?;
    if let Some((first, last)) = id.split_once('-') {
        let token = MultiwordToken { first: number(first)?, last: number(last)?, node };
        let previous_end = sentence.multiword_tokens.last().map_or(0, |previous| previous.last);
        let fits = previous_end < token.first && token.first <= token.last && token.last <= sentence.len();
        return fits.then(|| sentence.multiword_tokens.push(token));
    }
    let id = NodeId::parse(id).filter(|id| !id.is_word() && id.word <= sentence.len())?;
    let place = sentence.empty_nodes.partition_point(|other| other.id <= id);
    sentence.empty_nodes.insert(place, EmptyNode { id, node });
    Some(())
}

/// Every line of a sentence, in the order of a file.
pub(super) fn lines_in_order(sentence: &EditableSentence) -> Vec<Line<'_>> {
    let mut lines: Vec<Line<'_>> = sentence.comments.iter().cloned().map(Line::Other).collect();
    let mut empty_nodes = sentence.empty_nodes.iter().peekable();
    let mut tokens = sentence.multiword_tokens.iter().peekable();
    let mut unknown_lines = sentence.unknown_lines.iter().peekable();
    for word in 1..=sentence.len() + 1 {
        while let Some(empty) = empty_nodes.next_if(|empty| empty.id.word < word) {
            lines.push(Line::Other(empty.node.line(empty.id)));
        }
        if let Some(token) = tokens.next_if(|token| token.first == word) {
            lines.push(Line::Other(token.node.line(format_args!("{}-{}", token.first, token.last))));
        }
        while let Some((_, text)) = unknown_lines.next_if(|(words_before, _)| *words_before < word) {
            lines.push(Line::Other(text.clone()));
        }
        lines.extend(sentence.node(word).map(|node| Line::Word(word, node)));
    }
    lines
}
