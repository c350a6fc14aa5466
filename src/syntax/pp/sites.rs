//! Finds the words that a PP could attach to, by climbing from its neighbour through that word's heads.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::Pp;
use super::classified_tree::{ClassifiedTree, Relation, WordClass};
use super::crossings::Crossings;
use crate::syntax::ROOT;

/// A climb passes at most this many words, so that the sites of a very long chain of PPs take linear memory.
const MAX_CLIMB: usize = 100;

/// What is computed once for a tree, to find the sites of each of its PPs.
pub(super) struct SiteFinder<'a> {
    classified: &'a ClassifiedTree<'a>,
    /// It is built on first use. Most PPs have no other candidate than their head, and do not need it.
    crossings: OnceCell<Crossings>,
    positions: Vec<Position>,
}

/// What a climb has to know about one word.
#[derive(Clone, Copy, Default)]
struct Position {
    /// Whether a copula depends on the word.
    has_copula: bool,
    /// The word's first subject, auxiliary or subordinator.
    opener: Option<usize>,
    /// The PP whose climb last passed the word, so that a cycle is walked only once.
    climbed_by: usize,
}

impl<'a> SiteFinder<'a> {
    pub(crate) fn new(classified: &'a ClassifiedTree<'a>) -> Self {
        let tree = classified.tree;
        let mut positions = vec![Position::default(); tree.len() + 1];
        for (head, word) in tree.arcs().rev() {
            match classified.relation(word) {
                Relation::Copula => positions[head].has_copula = true,
                Relation::Subject | Relation::ClauseOpener => positions[head].opener = Some(word),
                _ => {}
            }
        }
        Self { classified, crossings: OnceCell::new(), positions }
    }

    /// The sites of a PP, left to right. There are none if its actual head is on the side where no sites are sought.
    pub(crate) fn sites(&mut self, pp: Pp) -> Vec<usize> {
        let classified = self.classified;
        let Some(head) = classified.tree.head(pp.word).filter(|&head| head != ROOT) else { return Vec::new() };
        let is_word = |&word: &usize| !classified.is_punctuation(word);
        let before = 1..pp.first;
        let after = pp.last + 1..classified.tree.len() + 1;
        let word_before = before.clone().rfind(is_word);
        let word_after = after.clone().find(is_word);
        // The sites of a preposition lie before its phrase, and those of a postposition after it.
        let is_preposition = pp.preposition < classified.object_of(pp.word);
        let (side, neighbour) = if is_preposition { (before, word_before) } else { (after, word_after) };
        // A phrase that opens the sentence seldom describes the subject after it.
        let opens_sentence = !is_preposition && word_before.is_none();

        let mut sites = Vec::new();
        let mut below = None;
        for word in self.climb(pp.word, neighbour) {
            let closes_clause = is_preposition && word > pp.last && self.closes_clause(word, below);
            // A head on this side is a site in any case, which saves the search for crossings.
            let is_sure = word == head && side.contains(&head);
            if (side.contains(&word) || closes_clause)
                && classified.takes_pps(word)
                && !(opens_sentence && classified.is_subject(word))
                && (is_sure || !self.would_cross(word, pp.word))
            {
                sites.push(word);
            }
            below = Some(word);
        }
        if !sites.contains(&head) {
            if !side.contains(&head) {
                return Vec::new();
            }
            sites.push(head);
        }
        sites.sort_unstable();
        sites
    }

    /// Whether an arc between two words would cross any arc but punctuation's.
    fn would_cross(&self, one: usize, other: usize) -> bool {
        let ClassifiedTree { tree, .. } = self.classified;
        let arcs = tree.arcs().filter(|&(_, word)| !self.classified.is_punctuation(word));
        self.crossings.get_or_init(|| Crossings::new(tree.len(), arcs)).would_cross(one, other)
    }

    /// `start` and its heads, up to the top of their clause or [`MAX_CLIMB`] words.
    fn climb(&mut self, pp: usize, start: Option<usize>) -> SmallVec<[usize; 8]> {
        let mut path = SmallVec::new();
        let mut next = start;
        while let Some(word) = next.filter(|&word| word != ROOT && self.positions[word].climbed_by != pp) {
            self.positions[word].climbed_by = pp;
            path.push(word);
            if path.len() == MAX_CLIMB || self.is_clause_top(word) {
                break;
            }
            next = self.classified.tree.head(word);
        }
        path
    }

    fn is_clause_top(&self, word: usize) -> bool {
        let classified = self.classified;
        (classified.class(word) == WordClass::Verb && classified.takes_pps(word))
            || classified.relation(word) == Relation::Parataxis
            || self.positions[word].has_copula
    }

    /// Whether `verb` ends a clause that began before its dependent `below`, as in German
    /// *hat den Mann mit dem Fernrohr gesehen*. English puts only subjects in that place.
    fn closes_clause(&self, verb: usize, below: Option<usize>) -> bool {
        let (Some(opener), Some(below)) = (self.positions[verb].opener, below) else { return false };
        let is_inside = opener < below && below < verb;
        self.classified.class(verb) == WordClass::Verb && is_inside && !self.classified.is_subject(below)
    }
}
