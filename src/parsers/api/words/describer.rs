//! Turns a sentence and its tags into [`Words`].

use hashbrown::HashMap;

use super::{Morphology, Normalisation, Spelling, Words};
use crate::learn::stable_hash;
use crate::syntax::{BLANK, Sentence};

/// Builds [`Words`] for one sentence after another. It caches what it works out for each tag and each form.
#[derive(Default)]
pub(crate) struct Describer {
    /// The morphology of recent tags, by their fingerprints.
    morphologies: HashMap<u64, Morphology>,
    /// The spelling of recent forms and lemmas, by their hashes.
    spellings: HashMap<u64, Spelling>,
    /// The Unicode form in which the words are read.
    pub(crate) normalisation: Normalisation,
}

impl Describer {
    /// A cache is emptied when it has more entries than this.
    const CAPACITY: usize = 1 << 15;

    /// Fills `words` for a sentence whose words have these UPOS, XPOS and FEATS.
    pub(crate) fn describe<'a>(
        &mut self,
        sentence: Sentence<'_>,
        tags: impl Iterator<Item = [&'a str; 3]>,
        use_lemmas: bool,
        words: &mut Words,
    ) {
        // A glossary that remembers has to see every text.
        let capacity = if words.glossary.is_remembering() { 0 } else { Self::CAPACITY };
        if self.morphologies.len() > capacity {
            self.morphologies.clear();
        }
        if self.spellings.len() > capacity {
            self.spellings.clear();
        }
        words.clear();
        for (word, tag) in sentence.words().zip(tags) {
            let glossary = &mut words.glossary;
            let morphology = self.morphologies.entry(fingerprint(tag)).or_insert_with(|| Morphology::of(tag, glossary));
            let mut spelling_of =
                |text: &str| *self.spellings.entry(stable_hash(text)).or_insert_with(|| Spelling::of(text, glossary));
            let spelling = spelling_of(self.normalisation.form(sentence, word));
            let lemma = if use_lemmas { self.normalisation.lemma(sentence, word) } else { BLANK };
            let lemma = if lemma == BLANK { spelling.form } else { spelling_of(lemma).form };
            words.push(spelling, lemma, morphology);
        }
        words.add_context();
    }
}

fn fingerprint(tag: [&str; 3]) -> u64 {
    tag.into_iter().fold(0, |hash, column| hash.rotate_left(21) ^ stable_hash(column))
}
