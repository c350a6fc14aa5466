//! The list of metrics for dependency trees, tags and tokenization.

use strum::{EnumCount, VariantArray};

use crate::eval::headline::Headline;

/// One of the scores in a report on dependency trees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumCount, VariantArray)]
pub enum Metric {
    /// Unlabelled attachment score: words with the right head.
    Uas,
    /// Labelled attachment score: words with the right head and label.
    Las,
    /// Words with the right label.
    Label,
    /// Words with the right head, among those that are not roots in gold.
    Dependency,
    /// Gold roots that the system also makes roots, less one for each root that it has beyond the number in gold.
    Root,
    /// Sentences with every head right.
    Complete,
    /// Sentences with every head and label right.
    LabelledComplete,
    /// Content-word labelled attachment score: LAS over content words.
    Clas,
    /// Morphology-aware LAS: as CLAS, but the tags and the attached function words must be right too.
    Mlas,
    /// Bilexical dependency score: as CLAS, but the lemma must be right too.
    Blex,
    /// Words with the right universal tag.
    Upos,
    /// Words with the right treebank-specific tag.
    Xpos,
    /// Words with the right morphological features.
    Feats,
    /// Words with the right lemma.
    Lemmas,
    /// Tokens that cover the same characters in both files.
    Tokens,
    /// Sentences that cover the same characters in both files.
    Sentences,
    /// Words that are aligned with a word of the other file.
    Words,
}

impl Metric {
    /// Every metric, in the order of a report.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// The name that a report shows.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Uas => "UAS",
            Self::Las => "LAS",
            Self::Label => "Label accuracy",
            Self::Dependency => "Non-root accuracy",
            Self::Root => "Root accuracy",
            Self::Complete => "Complete match",
            Self::LabelledComplete => "Labelled match",
            Self::Clas => "CLAS",
            Self::Mlas => "MLAS",
            Self::Blex => "BLEX",
            Self::Upos => "UPOS",
            Self::Xpos => "XPOS",
            Self::Feats => "Features",
            Self::Lemmas => "Lemmas",
            Self::Tokens => "Token F1",
            Self::Sentences => "Sentence F1",
            Self::Words => "Word F1",
        }
    }

    /// Which headline score the metric is, if it is one.
    pub(crate) fn headline(self) -> Option<Headline> {
        match self {
            Self::Uas => Some(Headline::Uas),
            Self::Las => Some(Headline::Las),
            _ => None,
        }
    }

    /// The key in JSON output.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Uas => "uas",
            Self::Las => "las",
            Self::Label => "label_accuracy",
            Self::Dependency => "dependency_accuracy",
            Self::Root => "root_accuracy",
            Self::Complete => "complete_match",
            Self::LabelledComplete => "labelled_complete_match",
            Self::Clas => "clas",
            Self::Mlas => "mlas",
            Self::Blex => "blex",
            Self::Upos => "upos",
            Self::Xpos => "xpos",
            Self::Feats => "feats",
            Self::Lemmas => "lemmas",
            Self::Tokens => "tokens",
            Self::Sentences => "sentences",
            Self::Words => "words",
        }
    }
}
