//! Dependency trees.

use std::ops::RangeInclusive;

use compact_str::CompactString;
use smallvec::{SmallVec, smallvec};

use super::{BLANK, ROOT};

/// The stored head of a word that has none.
const NO_HEAD: u32 = u32::MAX;

/// A head as trees and corpora store it, in four bytes.
#[inline]
pub(super) fn stored_head(head: Option<usize>) -> u32 {
    head.and_then(|head| u32::try_from(head).ok()).unwrap_or(NO_HEAD)
}

/// The inverse of [`stored_head`].
#[inline]
pub(super) fn loaded_head(stored: u32) -> Option<usize> {
    (stored != NO_HEAD).then_some(stored as usize)
}

/// Takes the stored heads of one sentence, and removes those that lie past its end.
pub(super) fn drop_heads_outside(heads: &mut [u32]) {
    let words = heads.len();
    for head in heads {
        if *head as usize > words {
            *head = NO_HEAD;
        }
    }
}

/// A head and a label for each word of a sentence.
///
/// Files hold unfinished and faulty trees, so a word may lack a head, several may be roots, and
/// heads may form a cycle. Every head is [`ROOT`] or a word of the sentence.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tree {
    heads: Vec<u32>,
    labels: Vec<CompactString>,
}

/// A relation without its subtype: `obl` for `obl:agent`.
#[inline]
pub(crate) fn universal_relation(label: &str) -> &str {
    label.bytes().position(|byte| byte == b':').map_or(label, |colon| &label[..colon])
}

impl Tree {
    /// A tree of `words` words, none of which has a head yet.
    pub fn unattached(words: usize) -> Self {
        Self { heads: vec![NO_HEAD; words], labels: vec![CompactString::const_new(BLANK); words] }
    }

    /// An unlabelled tree from the heads of words 1, 2, and so on.
    pub fn from_heads(heads: &[usize]) -> Self {
        heads.iter().map(|&head| (Some(head), BLANK)).collect()
    }

    /// How many words the tree has.
    pub fn len(&self) -> usize {
        self.heads.len()
    }

    /// Whether the tree has no words.
    pub fn is_empty(&self) -> bool {
        self.heads.is_empty()
    }

    /// The positions of the tree's words.
    pub fn words(&self) -> RangeInclusive<usize> {
        1..=self.len()
    }

    /// A word's head. [`ROOT`], and a position outside the sentence, have none.
    #[inline]
    pub fn head(&self, word: usize) -> Option<usize> {
        loaded_head(*self.heads.get(word.wrapping_sub(1))?)
    }

    /// A word's relation to its head, or [`BLANK`].
    #[inline]
    pub fn label(&self, word: usize) -> &str {
        self.labels.get(word.wrapping_sub(1)).map_or(BLANK, CompactString::as_str)
    }

    /// Gives a word a head. Positions outside the sentence are ignored.
    pub fn attach(&mut self, head: usize, dependent: usize) {
        if head <= self.len() && self.words().contains(&dependent) {
            self.heads[dependent - 1] = head as u32;
        }
    }

    /// Gives a word a label. A position outside the sentence is ignored.
    pub fn set_label(&mut self, word: usize, label: &str) {
        if let Some(slot) = self.labels.get_mut(word.wrapping_sub(1)) {
            *slot = label.into();
        }
    }

    /// Every `(head, dependent)` pair, in order of the dependents.
    pub fn arcs(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> + '_ {
        self.words().filter_map(|word| Some((self.head(word)?, word)))
    }

    /// A word's head, that word's head, and so on up to [`ROOT`]. The iterator ends even on a cycle.
    pub fn ancestors(&self, word: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(self.head(word), |&above| self.head(above)).take(self.len())
    }

    /// Whether `word` is `ancestor` or lies below it.
    pub fn dominates(&self, ancestor: usize, word: usize) -> bool {
        word == ancestor || self.ancestors(word).any(|above| above == ancestor)
    }

    /// An index of each word's dependents.
    pub fn children(&self) -> Children {
        // This is a counting sort of the dependents by their heads.
        let mut bounds = vec![0; self.len() + 2];
        for (head, _) in self.arcs() {
            bounds[head] += 1;
        }
        for position in 1..bounds.len() {
            bounds[position] += bounds[position - 1];
        }
        let mut dependents = vec![0; bounds[self.len()]];
        for (head, dependent) in self.arcs().rev() {
            bounds[head] -= 1;
            dependents[bounds[head]] = dependent;
        }
        Children { bounds, dependents }
    }

    /// The words of one cycle of heads, each followed by its head, if there is any.
    pub fn cycle(&self) -> Option<Vec<usize>> {
        // For each word, the start of the first walk up the tree that reached it, or `ROOT` if none has.
        let mut reached_from = vec![ROOT; self.len() + 1];
        for start in self.words() {
            let mut word = start;
            while word != ROOT && reached_from[word] == ROOT {
                reached_from[word] = start;
                word = self.head(word).unwrap_or(ROOT);
            }
            if reached_from[word] == start {
                let rest = self.ancestors(word).take_while(|&above| above != word);
                return Some(std::iter::once(word).chain(rest).collect());
            }
        }
        None
    }

    /// Whether every word has a head and reaches [`ROOT`] through it.
    pub fn is_complete(&self) -> bool {
        all_reach_root(self.heads.iter().map(|&head| loaded_head(head)))
    }

    /// Whether the tree is complete and has exactly one root word.
    pub fn is_single_rooted(&self) -> bool {
        is_single_rooted_tree(self.heads.iter().map(|&head| loaded_head(head)))
    }
}

/// Whether the heads of words 1, 2, and so on make a complete tree with exactly one root word.
pub(crate) fn is_single_rooted_tree(heads: impl Iterator<Item = Option<usize>> + Clone) -> bool {
    heads.clone().filter(|&head| head == Some(ROOT)).count() == 1 && all_reach_root(heads)
}

/// Whether every word reaches [`ROOT`] through these heads.
///
/// This is pointer jumping: each round replaces every word's ancestor with the ancestor of that one, so it at least
/// doubles their distance. It takes O(n log n) steps, but has no branch that the processor could mispredict.
fn all_reach_root(heads: impl Iterator<Item = Option<usize>>) -> bool {
    let mut ancestors: SmallVec<[usize; 64]> = smallvec![ROOT];
    ancestors.extend(heads.map(|head| head.unwrap_or(usize::MAX)));
    let ancestors = ancestors.as_mut_slice();
    if ancestors.iter().any(|&head| head >= ancestors.len()) {
        return false;
    }
    for _ in 0..=ancestors.len().ilog2() {
        let mut have_reached_root = true;
        for word in 1..ancestors.len() {
            ancestors[word] = ancestors[ancestors[word]];
            have_reached_root &= ancestors[word] == ROOT;
        }
        if have_reached_root {
            return true;
        }
    }
    false
}

impl<'a> FromIterator<(Option<usize>, &'a str)> for Tree {
    fn from_iter<I: IntoIterator<Item = (Option<usize>, &'a str)>>(words: I) -> Self {
        let words = words.into_iter();
        let (fewest, most) = words.size_hint();
        let mut heads = Vec::with_capacity(most.unwrap_or(fewest));
        let mut labels = Vec::with_capacity(heads.capacity());
        for (head, label) in words {
            heads.push(stored_head(head));
            labels.push(CompactString::new(label));
        }
        drop_heads_outside(&mut heads);
        Self { heads, labels }
    }
}

/// The dependents of every word of a [`Tree`].
#[derive(Clone, Debug)]
pub struct Children {
    /// The dependents of `head` are `dependents[bounds[head]..bounds[head + 1]]`.
    bounds: Vec<usize>,
    dependents: Vec<usize>,
}

impl Children {
    /// The dependents of a word or of [`ROOT`], left to right.
    pub fn of(&self, head: usize) -> &[usize] {
        match self.bounds.get(head..head.saturating_add(2)) {
            Some(&[start, end]) => &self.dependents[start..end],
            _ => &[],
        }
    }

    /// The words below `head`, level by level: each comes after its own head.
    pub(crate) fn below(&self, head: usize) -> Vec<usize> {
        let mut order = Vec::with_capacity(self.dependents.len());
        let mut parent = head;
        let mut visited = 0;
        loop {
            // Only through `head` itself could a cycle be entered again.
            order.extend(self.of(parent).iter().filter(|&&child| child != head));
            let Some(&next) = order.get(visited) else { return order };
            parent = next;
            visited += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn children_are_listed_left_to_right_and_level_by_level() {
        let children = Tree::from_heads(&[2, 0, 4, 2, 2]).children();
        assert_eq!(children.of(2), [1, 4, 5]);
        assert_eq!(children.of(5), [0; 0]);
        assert_eq!(children.below(ROOT), [2, 1, 4, 5, 3]);
    }

    #[test]
    fn a_tree_is_complete_exactly_when_it_has_no_cycle() {
        let mut random = fastrand::Rng::with_seed(1);
        for words in (0..2000).map(|round| round % 70) {
            // The words form one chain in a random order, which is the deepest tree. Then one head is changed.
            let mut order: Vec<usize> = (1..=words).collect();
            random.shuffle(&mut order);
            let mut tree = Tree::unattached(words);
            for (&head, &word) in [ROOT].iter().chain(&order).zip(&order) {
                assert!(!tree.is_complete());
                tree.attach(head, word);
            }
            assert!(tree.is_complete());
            tree.attach(random.usize(..=words), random.usize(..=words));
            assert_eq!(tree.is_complete(), tree.cycle().is_none());
        }
    }

    #[test]
    fn walks_end_on_a_cycle() {
        let tree = Tree::from_heads(&[2, 0, 4, 3, 4]);
        assert_eq!(tree.cycle(), Some(vec![3, 4]));
        assert!(!tree.dominates(2, 5));
        assert_eq!(tree.children().below(3), [4, 5]);
        assert!(!tree.is_complete());
    }
}
