//! A sentence as parsers see it: each word's attributes, hashed once, and perhaps the network's encoding.
//! No gold head or label is among them.
//!
//! Saved weights depend on what these attributes mean, so an attribute may be added but never changed.

mod category;
mod context;
mod describer;
mod glossary;
mod morphology;
mod relation;
mod spelling;
mod subtree;
mod tag_columns;

use std::sync::Arc;

pub use self::category::Category;
pub(crate) use self::category::show_categories;
pub(crate) use self::describer::Describer;
pub use self::glossary::Glossary;
pub(crate) use self::morphology::Morphology;
pub use self::relation::Relation;
use self::spelling::Spelling;
pub(crate) use self::spelling::{Normalisation, is_punctuation, normalise, prefix, shape, suffix};
pub(crate) use self::subtree::Subtree;
pub(crate) use self::tag_columns::{columns_of, tag_columns, tag_from};
use super::{Encoding, ParseError};
use crate::learn::Attributes;

/// Declares an enum of attributes together with the names that templates use for them.
macro_rules! attributes {
    ($(#[$about:meta])* $visibility:vis $kind:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $kind { $($(#[$doc])* $variant,)* }

        impl $kind {
            /// The names that templates use, in order.
            pub(crate) const NAMES: &[&str] = &[$($name),*];
        }
    };
}
pub(crate) use attributes;

attributes! {
    /// What a parser's templates can ask about a word.
    pub Attribute {
        /// The word in lower case, with every digit as 0.
        Form = "form",
        /// The word's lemma, or its form where lemmas are not in use.
        Lemma = "lemma",
        /// The word's universal part of speech.
        Upos = "upos",
        /// The universal part of speech with the case, the verb form, and whether the word is relative or interrogative.
        Tag = "tag",
        /// The universal and the treebank's part of speech together.
        Xpos = "xpos",
        /// The universal part of speech with all the features.
        Feats = "feats",
        /// The word's morphological case.
        Case = "case",
        /// The lemma of a function word, or the [`Tag`](Self::Tag) of any other word. This is called the word's *key*.
        Key = "key",
        /// The word's last three letters.
        Suffix = "suffix",
        /// The word's pattern of capitals, digits and marks.
        Shape = "shape",
        /// The key of the word before.
        PreviousKey = "prevkey",
        /// The key of the word after.
        NextKey = "nextkey",
        /// The universal tag of the word before.
        PreviousUpos = "prevupos",
        /// The universal tag of the word after.
        NextUpos = "nextupos",
        /// The key of the word that seems to introduce this word's phrase, such as a preposition.
        Opener = "opener",
        /// The postpositions that follow the word, or else the key of the word after its run of nouns.
        Closer = "closer",
        /// The tag of the next word that could head a phrase, which may be this word.
        Ahead = "ahead",
        /// The lemma of the next word that could head a phrase.
        AheadLemma = "aheadlemma",
        /// The key of the next verb, conjunction or punctuation mark after the word.
        Stop = "stop",
        /// How many verbs come before the word, up to two.
        VerbsBefore = "before",
        /// How many verbs come after the word, up to two.
        VerbsAfter = "after",
    }
}

/// The words of one sentence. Position 0 stands for the root, and for no word at all.
#[derive(Clone, Debug, Default)]
pub struct Words {
    attributes: Vec<Attributes>,
    details: Vec<Details>,
    /// The text behind the hashes, while a run is being traced.
    pub glossary: Glossary,
    /// What the network computed for the sentence, if the parser's scorer is neural.
    pub(crate) encoding: Option<Arc<Encoding>>,
}

/// What is known of a word besides its hashed attributes.
#[derive(Clone, Copy, Debug, Default)]
struct Details {
    morphology: Morphology,
    /// Whether the form consists of punctuation marks.
    has_punctuation_form: bool,
    /// How many words of each category there are up to and including this one.
    category_counts: [u16; Category::COUNT],
}

impl Words {
    /// A sentence of `count` words about which nothing is known.
    pub fn unknown(count: usize) -> Self {
        Self {
            attributes: vec![Attributes::default(); count + 1],
            details: vec![Details::default(); count + 1],
            ..Self::default()
        }
    }

    /// Removes every word.
    fn clear(&mut self) {
        self.attributes.clear();
        self.attributes.push(Attributes::default());
        self.details.clear();
        self.details.push(Details::default());
    }

    /// Adds a word, with the attributes that do not depend on other words.
    #[inline]
    fn push(&mut self, spelling: Spelling, lemma: u32, morphology: &Morphology) {
        let word = self.attributes.len();
        self.attributes.push(Attributes::default());
        let has_punctuation_form = spelling.is_punctuation;
        self.details.push(Details { morphology: *morphology, has_punctuation_form, ..Details::default() });
        self.set(word, Attribute::Form, spelling.form);
        self.set(word, Attribute::Shape, spelling.shape);
        self.set(word, Attribute::Suffix, spelling.suffix);
        self.set(word, Attribute::Lemma, lemma);
        self.set(word, Attribute::Upos, morphology.upos);
        self.set(word, Attribute::Tag, morphology.tag);
        self.set(word, Attribute::Xpos, morphology.xpos);
        self.set(word, Attribute::Feats, morphology.feats);
        self.set(word, Attribute::Case, morphology.case());
        self.set(word, Attribute::Key, if morphology.category.is_function_word() { lemma } else { morphology.tag });
    }

    /// Sets the attributes that depend on other words, once all words have been added.
    fn add_context(&mut self) {
        context::add_left_context(self);
        context::add_right_context(self);
    }

    #[inline]
    fn set(&mut self, word: usize, attribute: Attribute, value: u32) {
        self.attributes[word][attribute as usize] = value;
    }

    /// The features of the word `to` as seen from the word `from`. They are all zero if either is position 0.
    #[inline(always)]
    pub fn relation(&self, from: usize, to: usize) -> Relation {
        Relation::between(self, from, to)
    }

    /// How many words there are.
    pub fn count(&self) -> usize {
        self.attributes.len().saturating_sub(1)
    }

    /// What the network computed for the sentence. Fails if the words were prepared for the linear scorer.
    pub(crate) fn encoding(&self) -> Result<&Encoding, ParseError> {
        self.encoding
            .as_deref()
            .ok_or_else(|| ParseError::Impossible("the network has not read the sentence".to_owned()))
    }

    /// The attributes of every position.
    pub fn attributes(&self) -> &[Attributes] {
        &self.attributes
    }

    /// One attribute of a word.
    #[inline]
    pub fn get(&self, word: usize, attribute: Attribute) -> u32 {
        self.attributes[word][attribute as usize]
    }

    /// A word's broad class.
    #[inline]
    pub fn category(&self, word: usize) -> Category {
        self.details[word].morphology.category
    }

    /// Whether a word is punctuation, by its tag or by its form.
    pub fn is_punctuation(&self, word: usize) -> bool {
        self.category(word) == Category::PUNCT || self.details[word].has_punctuation_form
    }
}
