//! Phrase trees in the Penn Treebank's brackets, on one line or many. They are written one to a line.
//!
//! `blocks` cuts a file into comments and blocks of trees, `trees` reads each block, and `reader` adds
//! the trees to a corpus. `square` first rewrites trees that are in square brackets.

mod between_trees;
mod blocks;
mod look_ahead;
mod n_best;
mod reader;
mod square;
mod tree_end;
mod trees;

use self::between_trees::BlockKind;
use self::blocks::blocks;
use self::trees::{is_discontinuous, read_trees};
use super::codec::{Codec, Input, Output, Stage, TreeReader};
use super::sample::Sample;
use crate::syntax::phrase::{Node, category};
use crate::syntax::{PhraseTree, Sentence};

pub(super) static CODEC: Codec = Codec {
    extensions: &["mrg", "ptb", "tree", "trees", "penn", "parse", "psd", "prd", "fid"],
    reader: Some(TreeReader {
        stage: Stage::Brackets,
        recognises,
        last_sentence_end,
        may_declare_columns: false,
        read,
    }),
    write,
};

fn write(out: &mut String, sentence: Sentence<'_>) {
    out.push_str(sentence.brackets().as_deref().unwrap_or(PhraseTree::FAILED_PARSE));
    out.push('\n');
}

fn recognises(sample: &Sample<'_>) -> bool {
    starts_with_tree(format!("{}\n\n", sample.text).as_bytes()) || square::recognises(sample)
}

fn last_sentence_end(text: &[u8]) -> Option<usize> {
    if !square::is_square(text) {
        return blocks::last_sentence_end(text);
    }
    let round = square::with_round_brackets(text);
    square::original_offset(text, &round, blocks::last_sentence_end(&round)?)
}

fn read(input: &Input<'_>, output: &mut Output<'_>) {
    if !square::is_square(input.bytes) {
        return reader::read(input, output);
    }
    let earlier_diagnostics = output.diagnostics.len();
    reader::read(&Input { bytes: &square::with_round_brackets(input.bytes), ..*input }, output);
    for diagnostic in &mut output.diagnostics[earlier_diagnostics..] {
        diagnostic.cause = square::with_square_brackets(&diagnostic.cause);
    }
}

/// Whether the first thing after any comments is a whole tree, and not a remark in brackets.
pub(super) fn starts_with_tree(text: &[u8]) -> bool {
    let Some(Ok(trees)) = first_block(text).map(read_trees) else { return false };
    // Parsing with a written grammar may leave words without tags, and puts this comment above the trees.
    let is_from_grammar = memchr::memmem::find(text, b"\n# grammatical: ").is_some();
    is_from_grammar || trees.iter().all(|(_, tree)| is_plausible(tree))
}

/// Whether brackets look like a tree: every word has a tag, or there are several phrases with labels in capitals.
fn is_plausible(tree: &PhraseTree) -> bool {
    let phrases = tree.phrases().count();
    let is_tagged = tree.root.words().all(|word| !word.label.is_empty());
    let has_capitals = |node: &Node| category(&node.label).bytes().all(|byte| byte.is_ascii_uppercase());
    (is_tagged && (tree.wrapped || phrases > 0)) || (phrases > 1 && tree.phrases().all(has_capitals))
}

pub(super) fn starts_with_discontinuous_tree(sample: &Sample<'_>) -> bool {
    let text = format!("{}\n\n", sample.text);
    let Some(Ok(block)) = first_block(text.as_bytes()).map(str::from_utf8) else { return false };
    PhraseTree::read(block).is_ok_and(|(tree, _)| is_discontinuous(&tree))
}

/// The first block that is where a tree is expected, if it is whole.
fn first_block(text: &[u8]) -> Option<&[u8]> {
    let block = blocks(text).find(|block| block.kind == BlockKind::Trees)?;
    block.is_closed.then(|| &text[block.bytes])
}
