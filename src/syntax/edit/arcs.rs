//! Edits of the basic tree. A tree may be unfinished or faulty, so only the arcs that change are checked.

use super::enhanced::{connect_enhanced_graph, follow_basic_arc};
use super::fields::cleaned;
use super::{EditError, EditWarning, EditableSentence};
use crate::syntax::{BLANK, Column, ROOT, Tree, universal_relation};

/// UD's label for the root word.
pub(super) const ROOT_LABEL: &str = "root";

/// UD's label for a relation that is not known.
pub(super) const UNSPECIFIED_LABEL: &str = "dep";

pub(super) fn is_root_label(label: &str) -> bool {
    universal_relation(label) == ROOT_LABEL
}

/// The words that depend on [`ROOT`].
pub(super) fn roots(tree: &Tree) -> impl Iterator<Item = usize> {
    tree.words().filter(|&word| tree.head(word) == Some(ROOT))
}

/// The label that a tree gives its root. Treebanks outside UD have their own.
pub(super) fn root_label(tree: &Tree) -> &str {
    roots(tree).map(|root| tree.label(root)).find(|label| *label != BLANK).unwrap_or(ROOT_LABEL)
}

pub(super) fn set_arc(tree: &mut Tree, word: usize, head: usize, label: &str) {
    tree.attach(head, word);
    tree.set_label(word, label);
}

pub(super) fn attach(
    sentence: &mut EditableSentence,
    word: usize,
    head: usize,
    label: &str,
    warnings: &mut Vec<EditWarning>,
) -> Result<(), EditError> {
    if head == ROOT {
        return make_root(sentence, word, warnings);
    }
    sentence.check_word(word)?;
    sentence.check_word(head)?;
    let mut tree = sentence.tree();
    set_arc(&mut tree, word, head, &cleaned(Column::Deprel, label)?);
    change_tree(sentence, &tree, warnings)
}

pub(super) fn relabel(
    sentence: &mut EditableSentence,
    word: usize,
    label: &str,
    warnings: &mut Vec<EditWarning>,
) -> Result<(), EditError> {
    if sentence.head(word) == Some(ROOT) && is_root_label(sentence.label(word)) && !is_root_label(label) {
        return Err(EditError::RootLabel);
    }
    let mut tree = sentence.tree();
    tree.set_label(word, label);
    change_tree(sentence, &tree, warnings)
}

pub(super) fn make_root(
    sentence: &mut EditableSentence,
    word: usize,
    warnings: &mut Vec<EditWarning>,
) -> Result<(), EditError> {
    sentence.check_word(word)?;
    let old = sentence.tree();
    let has_own_label = old.head(word) != Some(ROOT) && old.label(word) != BLANK && !is_root_label(old.label(word));
    let label = if has_own_label { old.label(word) } else { UNSPECIFIED_LABEL };
    let mut tree = old.clone();
    for root in roots(&old) {
        set_arc(&mut tree, root, word, label);
    }
    set_arc(&mut tree, word, ROOT, root_label(&old));
    change_tree(sentence, &tree, warnings)
}

pub(super) fn swap_with_head(
    sentence: &mut EditableSentence,
    word: usize,
    warnings: &mut Vec<EditWarning>,
) -> Result<(), EditError> {
    sentence.check_word(word)?;
    let Some(head) = sentence.head(word).filter(|&head| head != ROOT) else {
        return Err(EditError::NoHead(sentence.describe(word)));
    };
    let swapped_arc = |other: usize| {
        if other == word {
            (sentence.head(head), sentence.label(head))
        } else if other == head {
            (Some(word), sentence.label(word))
        } else {
            (sentence.head(other), sentence.label(other))
        }
    };
    let tree: Tree = sentence.words().map(swapped_arc).collect();
    change_tree(sentence, &tree, warnings)
}

pub(super) fn set_tree(
    sentence: &mut EditableSentence,
    heads: &[Option<usize>],
    labels: &[String],
    warnings: &mut Vec<EditWarning>,
) -> Result<(), EditError> {
    if let Some(length) = [heads.len(), labels.len()].into_iter().find(|&length| length != sentence.len()) {
        return Err(EditError::TreeLength { tree: length, sentence: sentence.len() });
    }
    let follows_ud = sentence.words().any(|word| is_root_label(sentence.label(word)));
    let mut tree = Tree::unattached(sentence.len());
    for (word, (&head, label)) in (1..).zip(heads.iter().zip(labels)) {
        tree.set_label(word, &cleaned(Column::Deprel, label)?);
        match head {
            Some(head) if head > sentence.len() => return Err(EditError::NoSuchWord(head)),
            // Another parser may call the root `ROOT`.
            Some(ROOT) if follows_ud && !is_root_label(label) => set_arc(&mut tree, word, ROOT, ROOT_LABEL),
            Some(head) => tree.attach(head, word),
            None => {}
        }
    }
    change_tree(sentence, &tree, warnings)
}

/// Takes a tree, unless it has a fault that the present tree does not have.
fn change_tree(sentence: &mut EditableSentence, tree: &Tree, warnings: &mut Vec<EditWarning>) -> Result<(), EditError> {
    let old = sentence.tree();
    let changed: Vec<(usize, usize)> = tree
        .arcs()
        .filter(|&(head, word)| Some(head) != old.head(word) || tree.label(word) != old.label(word))
        .collect();
    for &(head, word) in changed.iter().filter(|&&(head, word)| Some(head) != old.head(word)) {
        if head == word {
            return Err(EditError::OwnHead);
        }
        if tree.dominates(word, head) {
            return Err(EditError::Cycle { word: sentence.describe(word), head: sentence.describe(head) });
        }
    }
    if changed.iter().any(|&(head, word)| head != ROOT && is_root_label(tree.label(word))) {
        return Err(EditError::RootLabel);
    }
    if roots(tree).count() > roots(&old).count().max(1) {
        return Err(EditError::SeveralRoots);
    }
    if *tree != old {
        let has_graph = sentence.has_enhanced_graph();
        store_tree(sentence, tree, warnings);
        if has_graph {
            connect_enhanced_graph(sentence, warnings);
        }
    }
    Ok(())
}

/// Takes a tree without checking it. DEPS follows the arcs that change.
pub(super) fn store_tree(sentence: &mut EditableSentence, tree: &Tree, warnings: &mut Vec<EditWarning>) {
    let has_graph = sentence.has_enhanced_graph();
    for word in sentence.words() {
        if (sentence.head(word), sentence.label(word)) == (tree.head(word), tree.label(word)) {
            continue;
        }
        if has_graph {
            warnings.extend(follow_basic_arc(sentence, word, tree.head(word), tree.label(word)));
        }
        sentence.words[word - 1].head = tree.head(word);
        sentence.words[word - 1].set(Column::Deprel, tree.label(word));
    }
}
