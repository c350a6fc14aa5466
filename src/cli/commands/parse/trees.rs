//! Prints the trees of one sentence, and keeps the input's tags unless the user asked to replace them.

use std::sync::Arc;

use crate::formats::conll::{Annotation, ParsedOptions, write_parsed_with};
use crate::parsers::Parse;
use crate::syntax::{Analysis, BLANK, Column, PhraseTree, Sentence, Symbol, Tag};

/// How trees are printed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TreeOptions {
    /// Whether each tree gets a rank, as in a k-best list.
    pub(crate) ranked: bool,
    /// Whether predicted tags replace the input's tags, features and lemmas.
    pub(crate) replace_tags: bool,
    /// Whether the input is CoNLL-U. Other formats often repeat XPOS in the UPOS column.
    pub(crate) is_conllu: bool,
}

/// Appends each tree of a parse to `text`, from the best down.
pub(crate) fn write_trees(text: &mut String, sentence: Sentence<'_>, parse: Parse, options: TreeOptions) {
    let Parse { analysis: best, next_best, mut tags, mut lemmas, mut confidence } = parse;
    if !options.replace_tags {
        tags = tags.and_then(|predicted| fill_empty_columns(sentence, predicted, options.is_conllu));
        if sentence.has_lemmas() {
            lemmas = None;
        }
    }
    let analyses = std::iter::once((best, 0.0)).chain(next_best);
    for (rank, (analysis, behind_best)) in (1..).zip(analyses) {
        if options.ranked {
            text.push_str(&format!("# rank = {rank}\n# behind_best = {behind_best:.2}\n"));
        }
        match analysis {
            Analysis::Phrase(mut tree) => {
                if !options.replace_tags {
                    restore_leaf_tags(&mut tree, sentence);
                }
                text.push_str(&format!("{}\n", tree.with_words(sentence.leaf_texts())));
            }
            Analysis::Dependency(tree) => {
                // Only the best tree has confidences.
                let confidence = confidence.take();
                let annotation = Annotation {
                    tree: &tree,
                    tags: tags.as_deref(),
                    lemmas: lemmas.as_deref(),
                    confidence: confidence.as_deref(),
                };
                let parsed = ParsedOptions { keep_lemmas: !options.replace_tags, rank: options.ranked.then_some(rank) };
                write_parsed_with(text, sentence, annotation, parsed);
            }
        }
    }
}

/// Combines the predicted tags with the sentence's own, so that none of its own are lost. Returns `None`
/// if the prediction has nothing to add.
///
/// A sentence without tags gets every column that it lacks. A sentence that has only XPOS gets UPOS.
fn fill_empty_columns(sentence: Sentence<'_>, predicted: Vec<Arc<Tag>>, is_conllu: bool) -> Option<Vec<Arc<Tag>>> {
    let is_empty = |column: Column| sentence.symbols(column).iter().all(|&value| value == Symbol::BLANK);
    let is_tagged = sentence.is_tagged();
    if !is_tagged && is_empty(Column::Feats) {
        return Some(predicted);
    }
    let upos_repeats_xpos = !is_conllu && sentence.symbols(Column::Upos) == sentence.symbols(Column::Xpos);
    let can_replace_upos = upos_repeats_xpos && predicted.iter().all(|tag| tag.upos != BLANK);
    if !is_empty(Column::Upos) && !can_replace_upos {
        return None;
    }
    let mut tags = Vec::with_capacity(predicted.len());
    for (word, tag) in sentence.words().zip(predicted) {
        let row = sentence.row(word);
        let xpos = if is_tagged { row.get(Column::Xpos) } else { &tag.xpos };
        let feats = row.get(Column::Feats);
        tags.push(Arc::new(Tag { upos: tag.upos.clone(), xpos: xpos.to_owned(), feats: feats.to_owned() }));
    }
    Some(tags)
}

/// Gives a tree the tags of a bracketed input again, because the decoder may have had to predict its own.
fn restore_leaf_tags(tree: &mut PhraseTree, sentence: Sentence<'_>) {
    if !sentence.has_phrases() || sentence.is_parsed() {
        return;
    }
    tree.root.change_words(&mut |leaf| {
        let word = leaf.start + 1;
        if sentence.symbols(Column::Xpos).get(leaf.start).is_some_and(|&tag| tag != Symbol::BLANK) {
            leaf.label = sentence.field(Column::Xpos, word).into();
        }
    });
}
