//! Turns a sentence into the network's input: its forms, and whatever is known of its tags.

use super::tag_set::TagSet;
use crate::parsers::api::words::tag_columns;
use crate::parsers::api::{Request, TagSource};
use crate::parsers::lexicon::Lexicon;
use crate::parsers::network::InputWord;
use crate::syntax::{BLANK, Sentence};

/// The words of a request, with the given tags that the model can use. A fixed UPOS replaces the whole of a word's tag.
pub(super) fn of_request<'a>(request: &Request<'a>, tag_set: &TagSet, lexicon: &Lexicon) -> Vec<InputWord<'a>> {
    let sentence = request.sentence;
    let columns = tag_set.columns_for_dependencies(sentence, request.tags);
    let normalisation = lexicon.normalisation_for(sentence.corpus());
    let has_given_tags = columns.source(sentence) == TagSource::Given;
    let input = |word: usize| {
        let fixed = request.fixed_tags.iter().rfind(|&&(fixed_word, _)| fixed_word == word);
        let tag = match fixed {
            Some(&(_, upos)) => [upos, BLANK, BLANK],
            None if has_given_tags => columns.tag(sentence, word),
            None => [BLANK; 3],
        };
        InputWord { form: normalisation.form(sentence, word), tag, is_fixed: fixed.is_some() }
    };
    sentence.words().map(input).collect()
}

/// The words of a training sentence, with all their tags.
pub(crate) fn of_training_sentence(sentence: Sentence<'_>) -> Vec<InputWord<'_>> {
    sentence
        .words()
        .map(|word| InputWord { form: sentence.form(word), tag: tag_columns(sentence, word), is_fixed: false })
        .collect()
}
