//! The rules on which the standard scorers differ.

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::Metric;
use crate::syntax::universal_relation;

/// Whose rules decide what is scored and what counts as equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Convention {
    /// The UD scorer: punctuation counts, relation subtypes do not
    #[default]
    Ud,
    /// CoNLL-X eval.pl: punctuation is left out, whole labels must match
    Conllx,
}

impl Convention {
    /// Its name for a reader.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ud => "UD",
            Self::Conllx => "CoNLL-X",
        }
    }

    /// Its rules in a few words.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Ud => "punctuation counts, relation subtypes do not",
            Self::Conllx => "punctuation is left out, relation subtypes count",
        }
    }

    /// The metrics that it defines, in the order of a report.
    pub fn metrics(self) -> impl Iterator<Item = Metric> {
        use Metric::{Blex, Clas, Mlas, Sentences, Tokens, Words};
        let only_ud = |metric: &Metric| matches!(metric, Clas | Mlas | Blex | Tokens | Sentences | Words);
        Metric::ALL.into_iter().filter(move |metric| self == Self::Ud || !only_ud(metric))
    }

    /// The part of a label that is compared.
    pub fn relation(self, label: &str) -> &str {
        match self {
            Self::Ud => universal_relation(label),
            Self::Conllx => label,
        }
    }

    /// Whether the head and label of a word with this form are left out.
    pub fn skips(self, form: &str) -> bool {
        self == Self::Conllx
            && form.chars().all(|character| character.general_category_group() == GeneralCategoryGroup::Punctuation)
    }

    /// Whether two FEATS columns agree. Order never matters, and UD compares only its universal features.
    pub fn same_features(self, gold: &str, system: &str) -> bool {
        gold == system || self.features(gold) == self.features(system)
    }

    fn features(self, column: &str) -> Vec<&str> {
        let counts = |feature: &&str| {
            self == Self::Conllx || UNIVERSAL_FEATURES.contains(&feature.split('=').next().unwrap_or_default())
        };
        let mut features: Vec<&str> = column.split('|').filter(counts).collect();
        features.sort_unstable();
        features
    }
}

#[rustfmt::skip]
const UNIVERSAL_FEATURES: [&str; 21] = [
    "PronType", "NumType", "Poss", "Reflex", "Foreign", "Abbr", "Gender", "Animacy", "Number", "Case", "Definite",
    "Degree", "VerbForm", "Mood", "Tense", "Aspect", "Voice", "Evident", "Polarity", "Person", "Polite",
];

/// Whether a label attaches a content word, which CLAS, MLAS and BLEX score.
#[rustfmt::skip]
pub(super) fn is_content(label: &str) -> bool {
    matches!(
        universal_relation(label),
        "nsubj" | "obj" | "iobj" | "csubj" | "ccomp" | "xcomp" | "obl" | "vocative" | "expl" | "dislocated" | "advcl"
            | "advmod" | "discourse" | "nmod" | "appos" | "nummod" | "acl" | "amod" | "conj" | "fixed" | "flat"
            | "compound" | "list" | "parataxis" | "orphan" | "goeswith" | "reparandum" | "root" | "dep"
    )
}

/// Whether a label attaches a function word, which MLAS scores as part of its head.
pub(super) fn is_functional(label: &str) -> bool {
    matches!(universal_relation(label), "aux" | "cop" | "mark" | "det" | "clf" | "case" | "cc")
}
