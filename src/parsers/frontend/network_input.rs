//! Turns sentences into the network's input: their forms, and whatever is known of their tags.
//!
//! A UPOS alone is often too weak to overrule a familiar word, as in "Water/VERB plants". So where only a part of a
//! tag is given, a first pass predicts the rest, and the network then reads the sentence again with the whole tag.
//! A fixed UPOS needs no second pass, because the network gives it more weight.

use super::tag_set::TagSet;
use crate::parsers::api::words::{columns_of, tag_columns};
use crate::parsers::api::{Encoding, Request, TagSource};
use crate::parsers::lexicon::Lexicon;
use crate::parsers::network::{InputWord, Network};
use crate::parsers::tagger::TagConstraint;
use crate::syntax::{BLANK, Sentence};

/// One sentence as the network reads it.
pub(super) struct NetworkInput<'a> {
    words: Vec<InputWord<'a>>,
    /// The words, counting from 1, for which the file gives only a part of the tag.
    partly_tagged: Vec<usize>,
}

impl<'a> NetworkInput<'a> {
    /// The words of a request, with the given tags that the model can use. A fixed UPOS replaces a word's whole tag.
    pub(super) fn new(request: &Request<'a>, tag_set: &TagSet, lexicon: &Lexicon) -> Self {
        let sentence = request.sentence;
        let columns = tag_set.columns_for_dependencies(sentence, request.tags);
        let has_given_tags = columns.source(sentence) == TagSource::Given;
        let normalisation = lexicon.normalisation_for(sentence.corpus());
        let mut input = Self { words: Vec::with_capacity(sentence.len()), partly_tagged: Vec::new() };
        for word in sentence.words() {
            let mut tag = if has_given_tags { columns.tag(sentence, word) } else { [BLANK; 3] };
            let fixed = request.fixed_tags.iter().rfind(|&&(fixed_word, _)| fixed_word == word);
            if let Some(&(_, upos)) = fixed {
                tag = [upos, BLANK, BLANK];
            } else if tag != [BLANK; 3] && !tag_set.is_complete(tag, columns) {
                input.partly_tagged.push(word);
            }
            input.words.push(InputWord { form: normalisation.form(sentence, word), tag, is_fixed: fixed.is_some() });
        }
        input
    }

    /// The words, with the empty columns of each partial tag filled from the `first_pass`.
    fn completed(&self, network: &'a Network, first_pass: &Encoding) -> Vec<InputWord<'a>> {
        let mut words = self.words.clone();
        for &word in &self.partly_tagged {
            let tag = &mut words[word - 1].tag;
            let [upos, xpos, _] = tag.map(|column| (column != BLANK).then_some(column));
            let constraint = TagConstraint { upos, xpos };
            let Some(predicted) = network.best_tag(first_pass, word, |tag| constraint.allows(tag)) else { continue };
            for (column, prediction) in tag.iter_mut().zip(columns_of(predicted)) {
                if *column == BLANK {
                    *column = prediction;
                }
            }
        }
        words
    }
}

/// Runs the network on some sentences, and a second time on those with partial tags.
pub(super) fn encode(network: &Network, inputs: &[NetworkInput<'_>]) -> Vec<Encoding> {
    let mut encodings = network.encode(&inputs.iter().map(|input| input.words.clone()).collect::<Vec<_>>());
    let places: Vec<usize> = (0..inputs.len()).filter(|&place| !inputs[place].partly_tagged.is_empty()).collect();
    let completed: Vec<_> = places.iter().map(|&place| inputs[place].completed(network, &encodings[place])).collect();
    for (place, encoding) in places.into_iter().zip(network.encode(&completed)) {
        encodings[place] = encoding;
    }
    encodings
}

/// The words of a training sentence, with all their tags.
pub(crate) fn of_training_sentence(sentence: Sentence<'_>) -> Vec<InputWord<'_>> {
    sentence
        .words()
        .map(|word| InputWord { form: sentence.form(word), tag: tag_columns(sentence, word), is_fixed: false })
        .collect()
}
