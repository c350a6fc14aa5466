//! What tags and labels mean for PPs, in UD and in the Stanford, CLEAR and CoNLL 2008 schemes.

use std::sync::Arc;

use super::Pp;
use crate::syntax::{Children, Column, Sentence, Tag, Tree, universal_relation};

/// A part of speech, as finely as the rule needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Verb,
    NounOrAdjective,
    /// Can be a `case` dependent without being an adposition, as *'s* and */* are.
    ParticleOrSymbol,
    Punctuation,
    Other,
}

impl Class {
    /// Reads a universal or a Penn Treebank tag.
    fn of(tag: &str) -> Option<Self> {
        Some(match tag {
            "VERB" => Self::Verb,
            "NOUN" | "PROPN" | "ADJ" => Self::NounOrAdjective,
            "PART" | "SYM" | "POS" => Self::ParticleOrSymbol,
            "PUNCT" | "," | "." | ":" | "``" | "''" | "-LRB-" | "-RRB-" | "HYPH" => Self::Punctuation,
            "ADP" | "ADV" | "AUX" | "CCONJ" | "DET" | "INTJ" | "NUM" | "PRON" | "SCONJ" | "X" => Self::Other,
            _ if tag.starts_with("VB") => Self::Verb,
            _ if tag.starts_with("NN") || tag.starts_with("JJ") => Self::NounOrAdjective,
            _ => return None,
        })
    }
}

/// A tree with the class of each of its words.
pub(super) struct Reading<'a> {
    pub tree: &'a Tree,
    pub children: Children,
    /// Indexed by position.
    classes: Vec<Class>,
}

impl<'a> Reading<'a> {
    /// There is none if the tree is not one of this sentence.
    pub fn new(sentence: Sentence<'_>, tree: &'a Tree, tags: Option<&[Arc<Tag>]>) -> Option<Self> {
        let class = |word: usize| {
            let (upos, xpos) = match tags.and_then(|tags| tags.get(word - 1)) {
                Some(tag) => (tag.upos.as_str(), tag.xpos.as_str()),
                None => (sentence.upos(word), sentence.field(Column::Xpos, word)),
            };
            Class::of(upos).or_else(|| Class::of(xpos)).unwrap_or(Class::Other)
        };
        let classes = std::iter::once(Class::Other).chain(sentence.words().map(class)).collect();
        (tree.len() == sentence.len()).then(|| Self { tree, children: tree.children(), classes })
    }

    pub fn class(&self, word: usize) -> Class {
        self.classes[word]
    }

    pub fn relation(&self, word: usize) -> &str {
        universal_relation(self.tree.label(word))
    }

    pub fn is_punctuation(&self, word: usize) -> bool {
        self.class(word) == Class::Punctuation || matches!(self.relation(word), "punct" | "P")
    }

    pub fn is_subject(&self, word: usize) -> bool {
        matches!(self.relation(word), "nsubj" | "csubj" | "nsubjpass" | "csubjpass" | "SBJ")
    }

    /// Whether a word is a noun, verb or adjective that heads a phrase of its own.
    pub fn takes_pps(&self, word: usize) -> bool {
        #[rustfmt::skip]
        const DEPENDENT_ROLES: [&str; 22] = [
            "aux", "cop", "det", "case", "mark", "cc", "fixed", "flat", "compound", "goeswith", "amod", "advmod",
            "nummod", "punct", "discourse", "expl", "reparandum", "auxpass", "nn", "poss", "hmod", "NAME",
        ];
        matches!(self.class(word), Class::Verb | Class::NounOrAdjective)
            && !DEPENDENT_ROLES.contains(&self.relation(word))
            && !matches!(self.tree.label(word), "nmod:poss" | "nmod:desc")
    }

    pub fn pps(&self) -> Vec<Pp> {
        let spans = self.spans();
        let pp = |word: usize| {
            let preposition = self.preposition_of(word)?;
            let (first, last) = spans[word];
            Some(Pp { word, preposition, first: first.min(preposition), last: last.max(preposition) })
        };
        self.tree.words().filter_map(pp).collect()
    }

    /// The first dependent of a preposition that heads its phrase, or else `word` itself.
    pub fn object_of(&self, word: usize) -> usize {
        let is_object = |&child: &usize| matches!(self.relation(child), "pobj" | "PMOD");
        self.children.of(word).iter().copied().find(is_object).unwrap_or(word)
    }

    /// The preposition of the PP that `word` attaches, if it attaches one.
    fn preposition_of(&self, word: usize) -> Option<usize> {
        if matches!(self.relation(word), "obl" | "nmod") && self.tree.label(word) != "nmod:poss" {
            let is_adposition =
                |&child: &usize| self.relation(child) == "case" && self.class(child) != Class::ParticleOrSymbol;
            return self.children.of(word).iter().copied().find(is_adposition);
        }
        // A conjunct, or the second preposition of "out of", attaches where the first one does.
        let follows_another = matches!(self.relation(word), "conj" | "pcomp" | "CONJ" | "COORD" | "PMOD");
        (!follows_another && self.object_of(word) != word).then_some(word)
    }

    /// The first and last word under each position, punctuation aside. Leaves hand theirs up to
    /// their heads, which then become leaves, so a cycle is never entered.
    fn spans(&self) -> Vec<(usize, usize)> {
        let positions = 0..=self.tree.len();
        let mut spans: Vec<(usize, usize)> = positions.clone().map(|word| (word, word)).collect();
        let mut waiting: Vec<usize> = positions.map(|word| self.children.of(word).len()).collect();
        let mut leaves: Vec<usize> = self.tree.words().filter(|&word| waiting[word] == 0).collect();
        while let Some(word) = leaves.pop() {
            let Some(head) = self.tree.head(word) else { continue };
            if !self.is_punctuation(word) {
                spans[head] = (spans[head].0.min(spans[word].0), spans[head].1.max(spans[word].1));
            }
            waiting[head] -= 1;
            if waiting[head] == 0 {
                leaves.push(head);
            }
        }
        spans
    }
}
