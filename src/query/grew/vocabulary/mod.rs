//! The tags, labels, features and words of a corpus, which serve to complete a query and to find slips in it.

mod completion;
mod slot;
mod spelling;

use std::borrow::Cow;

pub use self::completion::{Completion, Suggestion};
use super::field::ColumnPart;
use super::key::Key;
use super::query::Query;
use crate::eval::{Frequencies, Layer};
use crate::query::error::QueryError;
use crate::syntax::{Column, Corpus};

/// The values in a corpus that a query can ask for. It takes one pass to gather, and does not borrow the corpus.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// The values of each [`Column`].
    columns: [Frequencies; Column::ALL.len()],
    /// The keys of comments such as `# genre = news`.
    comment_keys: Frequencies,
}

impl Vocabulary {
    /// Counts the values in a corpus.
    pub fn of(corpus: &Corpus) -> Self {
        let keys = corpus.sentences().flat_map(|sentence| sentence.metadata_keys());
        Self {
            columns: Column::ALL.map(|column| Frequencies::of(corpus, column)),
            comment_keys: Frequencies::from_counts(keys.filter(|key| !key.contains(' ')).map(|key| (key, 1))),
        }
    }

    /// The suggestions for the byte offset `cursor` of a query. The letter case of what was typed does not matter.
    pub fn complete(&self, query: &str, cursor: usize) -> Completion {
        completion::complete(self, query, cursor)
    }

    /// A warning for each test that asks gold for a field or a value that the corpus does not have.
    pub fn warnings(&self, query: &Query) -> Vec<QueryError> {
        let mut warnings = Vec::new();
        for test in &query.parsed.tests {
            // The labels of enhanced edges are not among the values of DEPREL.
            let is_of_enhanced_edge = query.parsed.is_enhanced && test.field.attribute.is_of_arc();
            if test.field.layer == Layer::Gold
                && !is_of_enhanced_edge
                && let Some(message) = spelling::check_test(self, test)
            {
                warnings.push(QueryError::new(test.span.clone(), message));
            }
        }
        warnings
    }

    /// Advice for a search without a match, if its `text` is a label or a tag. On its own, that is searched for as a word.
    pub(crate) fn suggest_field(&self, text: &str) -> Option<String> {
        let fields = [("deprel", Column::Deprel), ("upos", Column::Upos), ("xpos", Column::Xpos)];
        let (name, _) =
            fields.into_iter().find(|&(_, column)| self.column(column).values().any(|value| value == text))?;
        Some(format!("no word has this form; try {name}={text}"))
    }

    /// Fails if a key names a field that the corpus does not have. A feature that UD defines is always accepted.
    pub(crate) fn check_key(&self, key: &Key) -> Result<(), QueryError> {
        match key.attribute().and_then(|attribute| spelling::check_attribute(self, attribute)) {
            Some(message) => Err(QueryError::new(0..key.name().len(), message)),
            None => Ok(()),
        }
    }

    /// The values that a part of a column has in the corpus.
    fn values(&self, part: &ColumnPart) -> Cow<'_, Frequencies> {
        if let ColumnPart::Whole(column) = part {
            return Cow::Borrowed(self.column(*column));
        }
        let texts = part.columns().iter().flat_map(|&column| self.column(column).iter());
        Cow::Owned(Frequencies::from_counts(texts.filter_map(|(text, count)| Some((part.extract(text)?, count)))))
    }

    /// The names of the features in FEATS and MISC.
    fn feature_names(&self) -> Frequencies {
        let texts = self.column(Column::Feats).iter().chain(self.column(Column::Misc).iter());
        Frequencies::from_counts(texts.flat_map(|(text, count)| {
            let names = text.split('|').map(|feature| feature.split_once('=').map_or(feature, |(name, _)| name));
            names.map(move |name| (name, count))
        }))
    }

    fn column(&self, column: Column) -> &Frequencies {
        &self.columns[column as usize]
    }
}
