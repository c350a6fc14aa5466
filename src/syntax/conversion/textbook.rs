//! The labels of textbook grammars and of the Charniak parser, which head rules know by their Penn Treebank names.

use std::borrow::Cow;

use super::word_classes::is_among;
use crate::syntax::Sentence;
use crate::syntax::phrase::{HeadRules, Node, PhraseTree};

/// Each label of the Penn Treebank, with the names that textbooks give it.
const PENN_NAMES: [(&str, &[&str]); 12] = [
    ("VB", &["V", "Verb", "IV", "TV"]),
    ("VBG", &["AUXG"]),
    ("NN", &["N", "Noun"]),
    ("NNP", &["PN", "PropN", "Name"]),
    ("PRP", &["Pro", "Pron", "Pronoun"]),
    ("DT", &["D", "Det", "Art"]),
    ("IN", &["P", "Prep"]),
    ("JJ", &["A", "Adj"]),
    ("RB", &["Adv"]),
    ("MD", &["Aux"]),
    ("CC", &["Conj"]),
    ("NML", &["Nom", "Nominal"]),
];

/// The Charniak parser tags these words `AUX`, even where they are main verbs. Any other `AUX` is taken for a modal.
const AUXILIARIES: [(&str, &str); 6] = [
    ("VB", "be"),
    ("VBP", "am are 'm 're ’m ’re ai have 've ’ve do need get"),
    ("VBZ", "is 's ’s has does needs gets"),
    ("VBD", "was were had 'd ’d did got"),
    ("VBN", "been done"),
    ("VBG", "being having doing"),
];

/// The Penn Treebank's name for a node's label, if that differs and the head rules do not know the label as it is.
pub(super) fn penn_name(node: &Node, sentence: Sentence<'_>, rules: &HeadRules) -> Option<&'static str> {
    let label = node.label.as_str();
    let name = if label == "AUX" && node.is_word() {
        let form = sentence.form(node.end);
        AUXILIARIES.into_iter().find(|(_, forms)| is_among(form, forms)).map_or("MD", |(tag, _)| tag)
    } else {
        PENN_NAMES.into_iter().find(|(_, names)| names.contains(&label))?.0
    };
    (!rules.mentions(label)).then_some(name)
}

/// The tree with the Penn Treebank's names for its labels. The tree must be over the words of the sentence.
pub(crate) fn with_penn_labels<'a>(
    tree: &'a PhraseTree,
    sentence: Sentence<'_>,
    rules: &HeadRules,
) -> Cow<'a, PhraseTree> {
    fn rename(node: &mut Node, sentence: Sentence<'_>, rules: &HeadRules) {
        if let Some(name) = penn_name(node, sentence, rules) {
            node.label = name.into();
        }
        for child in &mut node.children {
            rename(child, sentence, rules);
        }
    }
    let mut tree = Cow::Borrowed(tree);
    if tree.root.descendants().any(|node| penn_name(node, sentence, rules).is_some()) {
        rename(&mut tree.to_mut().root, sentence, rules);
    }
    tree
}
