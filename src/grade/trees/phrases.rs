//! Scores a student's phrase tree by its labelled brackets. Tags and punctuation do not count.
//!
//! Either tree may leave out the tags. The bracket in `[NP Goats]` is then a phrase, although the one in `[N Goats]`
//! is a tag. So both trees are first rewritten with a tag at every word.

use std::cmp::Reverse;

use compact_str::CompactString;
use hashbrown::HashSet;

use super::words::WordAlignment;
use crate::eval::Tally;
use crate::eval::brackets::{BracketComparison, BracketVerdict, compared_nodes, is_deleted_punctuation};
use crate::explain::WordForms;
use crate::grade::marks::{Outcome, SentenceMark};
use crate::grade::text::is_punctuation;
use crate::syntax::phrase::{Node, category, is_wrapper};
use crate::syntax::script::is_sentence_final;
use crate::syntax::{Corpus, PhraseTree, Sentence};

/// The labels that textbooks give to phrases, and never to words.
const USUAL_PHRASES: [&str; 17] = [
    "S", "SBAR", "NP", "VP", "PP", "AP", "ADJP", "ADVP", "DP", "TP", "IP", "CP", "QP", "WHNP", "WHADVP", "NOM",
    "NOMINAL",
];

/// The tags of a rewritten tree. They say only whether a word is left out of the spans as punctuation.
const PUNCTUATION_TAG: &str = ".";
const WORD_TAG: &str = "X";

/// Decides whether a bracket around a single word is a phrase or a tag.
pub(super) struct PhraseLabels(HashSet<CompactString>);

impl PhraseLabels {
    /// The usual labels of phrases, and those of the key. If the key tags every word, its tags stay tags.
    pub(super) fn of(key: &Corpus) -> Self {
        let mut phrases = HashSet::new();
        let mut tags = HashSet::new();
        for tree in key.sentences().filter_map(Sentence::phrases) {
            phrases.extend(tree.phrases().map(plain_label));
            tags.extend(tree.root.words().map(plain_label));
        }
        if !tags.contains("") {
            phrases.retain(|label| !tags.contains(label));
        }
        phrases.extend(USUAL_PHRASES.map(CompactString::from));
        Self(phrases)
    }

    /// A sentence's tree over the key's words. `gold_word` gives the key's word for each of the sentence's own.
    fn rewrite(&self, sentence: Sentence<'_>, gold_word: &dyn Fn(usize) -> Option<usize>) -> PhraseTree {
        let top_nodes = sentence.phrases().map(|tree| tree.root.children).unwrap_or_default();
        let mut nodes: Vec<Node> = top_nodes.iter().filter_map(|node| self.rewrite_node(node, gold_word)).collect();
        // A wrapper in small letters, as in `[root …]`, was read as a phrase.
        if let [wrapper] = nodes.as_mut_slice()
            && is_wrapper(&wrapper.label)
        {
            nodes = std::mem::take(&mut wrapper.children);
        }
        PhraseTree::new(nodes)
    }

    fn rewrite_node(&self, node: &Node, gold_word: &dyn Fn(usize) -> Option<usize>) -> Option<Node> {
        let label = plain_label(node);
        if node.is_word() {
            let tag = if is_unscored(node) { PUNCTUATION_TAG } else { WORD_TAG };
            let word = Node::word(tag, gold_word(node.end)? - 1);
            return Some(if self.0.contains(&label) { Node::phrase(&label, vec![word]) } else { word });
        }
        let children: Vec<Node> =
            node.children.iter().filter_map(|child| self.rewrite_node(child, gold_word)).collect();
        (!children.is_empty()).then(|| Node::phrase(&label, children))
    }
}

/// Whether a word is punctuation. Its tag decides, as in evalb, but a full stop is punctuation under any tag.
fn is_unscored(word: &Node) -> bool {
    if word.label.is_empty() {
        return is_punctuation(&word.text);
    }
    is_deleted_punctuation(word) || word.text.chars().all(is_sentence_final)
}

/// A label in capitals, without function tags and indices, and without the marks of a subscript as in `[_{NP} …]`.
fn plain_label(node: &Node) -> CompactString {
    CompactString::from(category(node.label.trim_matches(['_', '{', '}']))).to_uppercase()
}

/// Marks a tree by the brackets that it shares with the key's.
pub(super) fn mark(gold: Sentence<'_>, answer: Sentence<'_>, labels: &PhraseLabels) -> SentenceMark {
    let alignment = WordAlignment::new(gold, answer);
    let gold_tree = labels.rewrite(gold, &Some);
    let answer_tree = labels.rewrite(answer, &|word| alignment.gold_word(word));
    let comparison = BracketComparison::of(&gold_tree, &answer_tree);

    let brackets = comparison.counts.labelled;
    let tally = Tally { correct: brackets.matched, gold: brackets.gold, system: brackets.predicted };
    let mark = SentenceMark::right_tree(gold, tally);
    let forms = WordForms::of(gold);
    let Some(reason) = first_error(&forms, &gold_tree, &answer_tree, &comparison) else { return mark };
    match gold.words().find(|&word| !alignment.has_gold_word(word) && !is_punctuation(gold.form(word))) {
        Some(word) => mark.with_error(Outcome::WrongTree, &format!("{} is left out, and {reason}", forms.quoted(word))),
        None => mark.with_error(Outcome::WrongTree, &reason),
    }
}

/// Describes the leftmost bracket that only one of the trees has. Of those that start together, it takes the widest.
fn first_error(
    forms: &WordForms,
    gold: &PhraseTree,
    answer: &PhraseTree,
    comparison: &BracketComparison,
) -> Option<String> {
    let gold_nodes: Vec<&Node> = compared_nodes(gold).collect();
    let missing = gold_nodes.iter().copied().zip(&comparison.gold).enumerate();
    let missing = missing.filter(|(_, (_, verdict))| **verdict == BracketVerdict::Missing);
    let wrong = compared_nodes(answer).zip(&comparison.predicted).enumerate();
    let wrong = wrong.filter(|(_, (_, verdict))| verdict.is_error());
    let (index, (node, verdict)) = missing.chain(wrong).min_by_key(|(_, (node, _))| (node.start, Reverse(node.end)))?;

    let label = &node.label;
    let words = forms.quoted_span(node.span());
    Some(match verdict {
        BracketVerdict::Missing => format!("the {label} {words} is missing"),
        BracketVerdict::Crossing => format!("the {label} {words} crosses a phrase of the key"),
        BracketVerdict::Relabelled => {
            let pair = comparison.pairs.iter().find(|pair| pair.predicted == index)?;
            format!("{words} should be {}, not {label}", gold_nodes[pair.gold].label)
        }
        BracketVerdict::Extra | BracketVerdict::Matched | BracketVerdict::Unscored => {
            format!("the key has no {label} {words}")
        }
    })
}
