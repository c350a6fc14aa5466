//! Features of a word's spelling: its normalised form, its shape and its affixes.
//!
//! The functions that build text write it into the caller's buffer, so that they do not allocate.

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::Glossary;
use crate::syntax::{Column, Sentence};

/// The Unicode form in which a model reads words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Normalisation {
    /// NFC, in which models are trained.
    #[default]
    Composed,
    /// The file's own spelling, for a model that learnt its words from a treebank that is not in NFC.
    AsWritten,
}

impl Normalisation {
    /// A word's form.
    #[inline]
    pub(crate) fn form(self, sentence: Sentence<'_>, word: usize) -> &str {
        match self {
            Self::Composed => sentence.form(word),
            Self::AsWritten => sentence.written_form(word),
        }
    }

    /// A word's lemma.
    pub(crate) fn lemma(self, sentence: Sentence<'_>, word: usize) -> &str {
        match self {
            Self::Composed => sentence.field(Column::Lemma, word),
            Self::AsWritten => sentence.row(word).get(Column::Lemma),
        }
    }
}

/// What depends on a word's spelling alone. [`Attribute`](super::Attribute) describes the three hashes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spelling {
    pub(super) form: u32,
    pub(super) shape: u32,
    pub(super) suffix: u32,
    /// Whether the word consists of punctuation marks.
    pub(super) is_punctuation: bool,
}

impl Spelling {
    pub(super) fn of(word: &str, glossary: &mut Glossary) -> Self {
        let mut buffer = String::new();
        let shape = glossary.hash(shape(word, &mut buffer));
        let form = normalise(word, &mut buffer);
        Self {
            form: glossary.hash(form),
            shape,
            suffix: glossary.hash(suffix(form, 3)),
            is_punctuation: is_punctuation(word),
        }
    }
}

/// The word in lower case, with every digit as 0 and curly quotes straightened.
pub(crate) fn normalise<'a>(word: &str, buffer: &'a mut String) -> &'a str {
    buffer.clear();
    if word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_digit()) {
        buffer.push_str(word);
        buffer.make_ascii_lowercase();
        return buffer;
    }
    for character in word.chars() {
        match character {
            '0'..='9' => buffer.push('0'),
            '\0'..='\x7f' => buffer.push(character.to_ascii_lowercase()),
            '‘' | '’' => buffer.push('\''),
            '“' | '”' => buffer.push('"'),
            _ => buffer.extend(character.to_lowercase()),
        }
    }
    buffer
}

/// The word's runs of capitals, small letters and digits, as in `Xx-0` for `Covid-19`.
pub(crate) fn shape<'a>(word: &str, buffer: &'a mut String) -> &'a str {
    const MAX_LENGTH: usize = 5;
    buffer.clear();
    let mut previous = ' ';
    for character in word.chars() {
        let kind = shape_character(character);
        if kind != previous && buffer.len() < MAX_LENGTH {
            buffer.push(kind);
        }
        previous = kind;
    }
    buffer
}

/// The character that stands for `character` in a shape. An ASCII mark stands for itself.
fn shape_character(character: char) -> char {
    if character.is_lowercase() {
        'x'
    } else if character.is_uppercase() {
        'X'
    } else if character.is_numeric() {
        '0'
    } else if character.is_ascii() {
        character
    } else {
        'x'
    }
}

/// Whether every character of the word is a punctuation mark.
pub(crate) fn is_punctuation(word: &str) -> bool {
    word.chars().all(|character| match character {
        '\0'..='\x7f' => character.is_ascii_punctuation(),
        _ => character.general_category_group() == GeneralCategoryGroup::Punctuation,
    })
}

/// The first `letters` characters, or all of a shorter word.
pub(crate) fn prefix(word: &str, letters: usize) -> &str {
    word.char_indices().nth(letters).map_or(word, |(end, _)| &word[..end])
}

/// The last `letters` characters, or all of a shorter word.
pub(crate) fn suffix(word: &str, letters: usize) -> &str {
    word.char_indices().rev().take(letters).last().map_or("", |(start, _)| &word[start..])
}
