//! Turns a request's sentence into the tagged leaves that a phrase decoder sees.

use std::sync::Arc;

use super::{Frontend, Tags};
use crate::parsers::api::words::{Words, columns_of, tag_from};
use crate::parsers::api::{GRAMMAR_SECTION, Leaf, ParseError, Request, Workspace, leaf_tag};
use crate::parsers::tagger::TagConstraint;
use crate::syntax::BLANK;

/// Fills `words` for a phrase decoder, and returns the tags to show with the decoder's leaves.
/// A given tag is taken as it is, if the file has the model's tag set.
pub(crate) fn describe_leaves(
    frontend: &Frontend,
    request: &Request<'_>,
    words: &mut Words,
    workspace: &mut Workspace,
) -> Result<(Option<Tags>, Vec<Leaf>), ParseError> {
    let sentence = request.sentence;
    let scratch = frontend.scratch_for(sentence, workspace);
    let columns = frontend.tag_set.columns_for_phrases(sentence, request.tags);
    let known_tag = |word: usize| match request.fixed_tags.iter().find(|&&(fixed_word, _)| fixed_word == word) {
        Some(&(_, tag)) => Some(tag),
        None => Some(leaf_tag(columns.tag(sentence, word))).filter(|&tag| tag != BLANK),
    };
    let mut leaves = Vec::with_capacity(sentence.len());
    for word in sentence.words() {
        let tag = known_tag(word);
        let form = scratch.describer.normalisation.form(sentence, word);
        leaves.push(Leaf { form: form.into(), tag: tag.unwrap_or_default().into(), is_given: tag.is_some() });
    }

    let mut tags = None;
    if frontend.model.has(GRAMMAR_SECTION) {
        // A written grammar has no tagger. Its own tags replace these after parsing.
        tags = Some(std::iter::repeat_n(Arc::new(tag_from([BLANK; 3])), leaves.len()).collect());
    } else if !request.fixed_tags.is_empty() || leaves.iter().any(|leaf| !leaf.is_given) {
        let constraints: Vec<TagConstraint<'_>> =
            sentence.words().map(|word| TagConstraint { upos: None, xpos: known_tag(word) }).collect();
        let tagger = frontend.tagger()?;
        let predicted = tagger.tag(sentence, &constraints, &mut scratch.tagger);
        for (leaf, prediction) in leaves.iter_mut().zip(&predicted) {
            if !leaf.is_given {
                leaf.tag = leaf_tag(columns_of(prediction)).into();
            }
        }
        tags = Some(predicted.into_iter().cloned().collect());
    }
    scratch.describer.describe(sentence, leaves.iter().map(|leaf| [BLANK, &leaf.tag, BLANK]), false, words);
    Ok((tags, leaves))
}
