//! A dependency tree whose tags and labels are reduced to the classes that matter for PPs.
//!
//! It understands UD, and the Stanford, CLEAR and CoNLL 2008 schemes.

use std::cell::LazyCell;
use std::sync::Arc;

use super::Pp;
use super::crossings::cover;
use crate::syntax::{Children, Column, ROOT, Sentence, Tag, Tree, universal_relation};

/// A part of speech, with only the distinctions that matter for PPs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WordClass {
    Verb,
    NounOrAdjective,
    /// A word that can be a `case` dependent without being an adposition, as *'s* and */* are.
    ParticleOrSymbol,
    Punctuation,
    Other,
}

impl WordClass {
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

/// A relation to a head, with only the distinctions that matter for PPs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Punctuation,
    Subject,
    Copula,
    /// An auxiliary or a subordinator.
    ClauseOpener,
    Case,
    /// Any other relation that keeps a word from heading a phrase of its own.
    NonPhrasal,
    /// A noun that makes a PP if it has an adposition. One that only describes a name takes no PPs itself.
    Modifier {
        takes_pps: bool,
    },
    /// The object of a preposition that heads its phrase. `PMOD` is also the second preposition of "out of".
    Object {
        may_follow: bool,
    },
    /// A conjunct, or the second preposition of "out of".
    Continuation,
    /// A clause that is only set beside another.
    Parataxis,
    Other,
}

impl Relation {
    fn of(label: &str) -> Self {
        match universal_relation(label) {
            "punct" | "P" => Self::Punctuation,
            "nsubj" | "csubj" | "nsubjpass" | "csubjpass" | "SBJ" => Self::Subject,
            "cop" => Self::Copula,
            "aux" | "mark" => Self::ClauseOpener,
            "case" => Self::Case,
            "det" | "cc" | "fixed" | "flat" | "compound" | "goeswith" | "amod" | "advmod" | "nummod" | "discourse"
            | "expl" | "reparandum" | "auxpass" | "nn" | "poss" | "hmod" | "NAME" => Self::NonPhrasal,
            "nmod" if label == "nmod:poss" => Self::NonPhrasal,
            "obl" | "nmod" => Self::Modifier { takes_pps: label != "nmod:desc" },
            "pobj" => Self::Object { may_follow: false },
            "PMOD" => Self::Object { may_follow: true },
            "conj" | "pcomp" | "CONJ" | "COORD" => Self::Continuation,
            "parataxis" | "list" => Self::Parataxis,
            _ => Self::Other,
        }
    }
}

/// A tree with the word class and the relation of each of its words.
pub(super) struct ClassifiedTree<'a> {
    pub(crate) tree: &'a Tree,
    pub(crate) children: Children,
    sentence: Sentence<'a>,
    /// The tags that replace the sentence's own.
    tags: Option<&'a [Arc<Tag>]>,
    /// The relation of the word at each position. Position 0 is the root.
    relations: Vec<Relation>,
}

impl<'a> ClassifiedTree<'a> {
    /// Returns `None` if the tree and the sentence differ in length, or if no label is that of an adposition or its object.
    pub(crate) fn new(sentence: Sentence<'a>, tree: &'a Tree, tags: Option<&'a [Arc<Tag>]>) -> Option<Self> {
        let mut relations = Vec::with_capacity(tree.len() + 1);
        relations.push(Relation::Other);
        relations.extend((1..tree.len() + 1).map(|word| Relation::of(tree.label(word))));
        let may_have_pp = relations.iter().any(|relation| matches!(relation, Relation::Case | Relation::Object { .. }));
        (may_have_pp && tree.len() == sentence.len()).then(|| Self {
            tree,
            children: tree.children(),
            sentence,
            tags,
            relations,
        })
    }

    pub(crate) fn class(&self, word: usize) -> WordClass {
        if word == ROOT {
            return WordClass::Other;
        }
        let Self { sentence, tags, .. } = self;
        let class = match tags.and_then(|tags| tags.get(word - 1)) {
            Some(tag) => WordClass::of(&tag.upos).or_else(|| WordClass::of(&tag.xpos)),
            None => WordClass::of(sentence.upos(word)).or_else(|| WordClass::of(sentence.field(Column::Xpos, word))),
        };
        class.unwrap_or(WordClass::Other)
    }

    pub(crate) fn relation(&self, word: usize) -> Relation {
        self.relations[word]
    }

    pub(crate) fn is_punctuation(&self, word: usize) -> bool {
        self.relation(word) == Relation::Punctuation || self.class(word) == WordClass::Punctuation
    }

    pub(crate) fn is_subject(&self, word: usize) -> bool {
        self.relation(word) == Relation::Subject
    }

    /// Whether a word is a noun, verb or adjective that heads a phrase of its own.
    pub(crate) fn takes_pps(&self, word: usize) -> bool {
        use Relation::{Case, ClauseOpener, Copula, Modifier, NonPhrasal, Punctuation};
        matches!(self.class(word), WordClass::Verb | WordClass::NounOrAdjective)
            && !matches!(
                self.relation(word),
                Punctuation | Copula | ClauseOpener | Case | NonPhrasal | Modifier { takes_pps: false }
            )
    }

    /// Every PP in the tree, in order of the word that attaches it.
    pub(crate) fn pps(&self) -> Vec<Pp> {
        let spans = LazyCell::new(|| self.spans());
        let pp = |word: usize| {
            let preposition = self.preposition_of(word)?;
            let (first, last) = spans[word];
            Some(Pp { word, preposition, first: first.min(preposition), last: last.max(preposition) })
        };
        self.tree.words().filter_map(pp).collect()
    }

    /// The first dependent of a preposition that heads its phrase, or else `word` itself.
    pub(crate) fn object_of(&self, word: usize) -> usize {
        let is_object = |&child: &usize| matches!(self.relation(child), Relation::Object { .. });
        self.children.of(word).iter().copied().find(is_object).unwrap_or(word)
    }

    /// The preposition of the PP that `word` attaches, if it attaches one.
    fn preposition_of(&self, word: usize) -> Option<usize> {
        if matches!(self.relation(word), Relation::Modifier { .. }) {
            let is_adposition = |&child: &usize| {
                self.relation(child) == Relation::Case && self.class(child) != WordClass::ParticleOrSymbol
            };
            return self.children.of(word).iter().copied().find(is_adposition);
        }
        // A conjunct, or the second preposition of "out of", attaches where the first one does.
        let follows_another =
            matches!(self.relation(word), Relation::Continuation | Relation::Object { may_follow: true });
        (!follows_another && self.object_of(word) != word).then_some(word)
    }

    /// The first and last word under each position, not counting punctuation.
    /// A word is added to its head once all its own dependents are done, so a cycle is never entered.
    fn spans(&self) -> Vec<(usize, usize)> {
        let positions = 0..=self.tree.len();
        let mut spans: Vec<(usize, usize)> = positions.clone().map(|word| (word, word)).collect();
        let mut unfinished_dependents: Vec<usize> = positions.map(|word| self.children.of(word).len()).collect();
        let mut finished: Vec<usize> = self.tree.words().filter(|&word| unfinished_dependents[word] == 0).collect();
        while let Some(word) = finished.pop() {
            let Some(head) = self.tree.head(word) else { continue };
            if !self.is_punctuation(word) {
                spans[head] = cover(spans[head], spans[word]);
            }
            unfinished_dependents[head] -= 1;
            if unfinished_dependents[head] == 0 {
                finished.push(head);
            }
        }
        spans
    }
}
