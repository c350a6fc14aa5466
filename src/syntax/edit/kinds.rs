//! The kinds of edit.

use crate::syntax::{Column, Tree};

/// One change to a sentence. Words count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's comment describes its fields")]
pub enum Edit {
    /// Gives a word a head and a label. Head 0 means [`Edit::MakeRoot`], and the label is then not used.
    Attach { word: usize, head: usize, label: String },
    /// Sets one column of a word. An empty value means `_`. FEATS and DEPS are sorted.
    SetField { word: usize, field: Column, value: String },
    /// Makes a word the root. The old root then depends on it, with the label that the word had.
    MakeRoot { word: usize },
    /// Gives a word its head's arc, and makes the head depend on it, with the label that the word had.
    SwapWithHead { word: usize },
    /// Sets the head and the label of every word.
    SetTree { heads: Vec<Option<usize>>, labels: Vec<String> },
    /// Sets or removes the comment `# key = value`. An empty value gives `# key`, as in `# newpar`.
    /// A new `text` may differ from the tokens only in its spaces, which set `SpaceAfter`.
    SetMetadata { key: String, value: Option<String> },
    /// Replaces a word with several. The first keeps the annotation, and the others depend on it.
    SplitWord { word: usize, forms: Vec<String> },
    /// Joins a word with the next one. The one that is higher in the tree gives the annotation.
    JoinWords { word: usize },
    /// Makes a word a multiword token that holds new words: *zum* becomes *zu* and *dem*.
    SplitIntoMultiwordToken { word: usize, forms: Vec<String> },
    /// Makes the words from `first` to `last` one token. An empty form means their forms, written together.
    AddMultiwordToken { first: usize, last: usize, form: String },
    /// Removes the multiword token that holds a word. Each of its words becomes a token.
    RemoveMultiwordToken { word: usize },
    /// Sets FORM, FEATS or MISC of the multiword token that holds a word.
    SetMultiwordField { word: usize, field: Column, value: String },
}

impl Edit {
    /// The edit that gives a sentence the heads and labels of a tree.
    pub fn set_tree(tree: &Tree) -> Self {
        Self::SetTree {
            heads: tree.words().map(|word| tree.head(word)).collect(),
            labels: tree.words().map(|word| tree.label(word).to_owned()).collect(),
        }
    }
}
