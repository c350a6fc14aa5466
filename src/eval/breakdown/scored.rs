//! One system's tree beside the gold tree: the input of the collectors that analyse a single system's errors.

use super::bins::{Bins, Row};
use crate::eval::brackets::{BracketVerdict, PhrasePrediction, compared_nodes, scored_label};
use crate::eval::dependency::Verdict;
use crate::eval::prediction::DependencyPrediction;
use crate::eval::sentence_trees::{Layer, SentenceTrees};
use crate::eval::table::Example;
use crate::syntax::phrase::{Node, PhraseTree};
use crate::syntax::{Column, ROOT, Sentence, Symbol};

/// A gold sentence with one system's dependency tree.
pub(super) struct ScoredDependencies<'a, 'corpus> {
    pub(crate) trees: &'a SentenceTrees<'corpus>,
    /// The layer that holds the system's tree.
    pub(crate) system: Layer,
    pub(crate) prediction: &'a DependencyPrediction,
    /// The scored words, from left to right. Most tables read them, so they are found once.
    words: Vec<ScoredWord>,
    /// The gold and the predicted relation of each word, from word 1.
    relations: Vec<(&'a str, &'a str)>,
}

/// A gold word that counts in the attachment scores.
#[derive(Clone, Copy)]
pub(super) struct ScoredWord {
    pub(crate) word: usize,
    pub(crate) verdict: Verdict,
    /// Holds the word, its gold head and its predicted head.
    pub(crate) example: Example,
}

impl<'a, 'corpus> ScoredDependencies<'a, 'corpus> {
    /// Returns `None` if the system with this index has no dependency tree.
    pub(crate) fn of(trees: &'a SentenceTrees<'corpus>, system: usize) -> Option<Self> {
        let prediction = trees.dependency_prediction(system)?;
        let mut words = Vec::with_capacity(trees.gold.len());
        for word in trees.gold.words() {
            let verdict = prediction.verdict(word);
            if verdict != Verdict::Unscored {
                let gold_head = trees.gold.head(word).unwrap_or(ROOT);
                let head = prediction.tree.head(word).unwrap_or(ROOT);
                words.push(ScoredWord {
                    word,
                    verdict,
                    example: Example::new(trees.gold.index(), [word, gold_head, head]),
                });
            }
        }
        let relation = |label: &'a str| prediction.convention.relation(label);
        let of_word = |word: usize| (relation(trees.gold.label(word)), relation(prediction.tree.label(word)));
        let relations = trees.gold.words().map(of_word).collect();
        Some(Self { trees, system: Layer::System(system), prediction, words, relations })
    }

    /// The scored words, from left to right.
    pub(crate) fn words(&self) -> impl Iterator<Item = ScoredWord> {
        self.words.iter().copied()
    }

    /// A word, unless it is unscored.
    pub(crate) fn word(&self, word: usize) -> Option<ScoredWord> {
        Some(self.words[self.words.binary_search_by_key(&word, |scored| scored.word).ok()?])
    }

    pub(crate) fn has_gold_label(&self, word: usize) -> bool {
        self.trees.gold.symbols(Column::Deprel)[word - 1] != Symbol::BLANK
    }

    /// The part of a word's gold label that the convention compares.
    pub(crate) fn gold_relation(&self, word: usize) -> &str {
        self.relations[word - 1].0
    }

    /// The row for a word's gold relation.
    pub(crate) fn gold_relation_row<'b>(&self, word: usize, bins: &'b mut Bins) -> &'b mut Row {
        let label = self.trees.gold.symbols(Column::Deprel)[word - 1];
        bins.row_by_key(label.index() as u64, || self.gold_relation(word))
    }

    /// A number for the gold tag of a word, of the root, or of no word. Different tags have different numbers.
    pub(crate) fn tag_key(&self, word: Option<usize>) -> u32 {
        match word {
            None => u32::MAX,
            Some(ROOT) => u32::MAX - 1,
            Some(word) => self.trees.tag_symbol(word).index() as u32,
        }
    }

    /// The part of a word's predicted label that the convention compares.
    pub(crate) fn predicted_relation(&self, word: usize) -> &str {
        self.relations[word - 1].1
    }

    /// The gold tag of the word's head in one layer.
    pub(crate) fn head_tag(&self, layer: Layer, word: usize) -> &str {
        match self.trees.head(layer, word) {
            None => "(none)",
            Some(ROOT) => "(root)",
            Some(head) => self.trees.tag(head),
        }
    }
}

/// A gold phrase tree with one system's phrase tree.
pub(super) struct ScoredPhrases<'a> {
    pub(crate) sentence: Sentence<'a>,
    pub(crate) gold: &'a PhraseTree,
    pub(crate) prediction: &'a PhrasePrediction,
    /// The nodes of the gold tree and of the predicted tree, by node index. Most tables read them, so they are found once.
    pub(crate) gold_nodes: Vec<ScoredNode<'a>>,
    pub(crate) predicted_nodes: Vec<ScoredNode<'a>>,
}

/// A node of either tree, with its verdict.
#[derive(Clone, Copy)]
pub(super) struct ScoredNode<'a> {
    pub(crate) node: &'a Node,
    /// The part of the node's label that is compared.
    pub(crate) label: &'a str,
    pub(crate) verdict: BracketVerdict,
    pub(crate) example: Example,
}

impl<'a> ScoredPhrases<'a> {
    /// Returns `None` unless both gold and the system with this index have a phrase tree.
    pub(crate) fn of(trees: &'a SentenceTrees<'_>, system: usize) -> Option<Self> {
        let sentence = trees.gold;
        let prediction = trees.phrase_prediction(system)?;
        let gold = trees.phrases()?;
        let scored_nodes = |tree: &'a PhraseTree, verdicts: &[BracketVerdict]| {
            let mut nodes = Vec::with_capacity(verdicts.len());
            for (node, &verdict) in compared_nodes(tree).zip(verdicts) {
                nodes.push(ScoredNode {
                    node,
                    label: scored_label(node),
                    verdict,
                    example: node_example(sentence, node),
                });
            }
            nodes
        };
        let gold_nodes = scored_nodes(gold, &prediction.comparison.gold);
        let predicted_nodes = scored_nodes(&prediction.tree, &prediction.comparison.predicted);
        Some(Self { sentence, gold, prediction, gold_nodes, predicted_nodes })
    }

    /// Each gold node that is matched or relabelled, with the predicted node over the same words.
    pub(crate) fn paired_nodes(&self) -> impl Iterator<Item = (&ScoredNode<'a>, &ScoredNode<'a>)> {
        let pairs = self.prediction.comparison.pairs.iter();
        pairs.map(|pair| (&self.gold_nodes[pair.gold], &self.predicted_nodes[pair.predicted]))
    }

    pub(crate) fn example(&self, node: &Node) -> Example {
        node_example(self.sentence, node)
    }
}

/// The example that points at a node of a sentence's phrase tree.
pub(super) fn node_example(sentence: Sentence<'_>, node: &Node) -> Example {
    Example::of_node(sentence.index(), node.span(), node.category())
}
