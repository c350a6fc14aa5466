//! The features of a single arc, for all n² arcs of a sentence.
//!
//! A key is a sum over atoms, so it splits into the head's part, the dependent's part, and a part for each
//! value of their relation, such as the distance. Each is computed once, and an arc's keys are then rows added together.
//!
//! The features follow McDonald, Crammer and Pereira (2005), "Online Large-Margin Training of
//! Dependency Parsers": the two words, their neighbours, and the tags between them.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::arc_schema::{ArcSchema, BETWEEN, DEPENDENT, HEAD, RELATION};
use super::template_group::TemplateGroup;
use crate::learn::key_group::{GROUP_SIZE, KeyGroup, NO_KEY, end_group};
use crate::learn::{Frame, Key, Scorer, Source, Templates, Term};
use crate::parsers::api::words::{Relation, Words};
use crate::parsers::api::{Feature, Link, ParseError, ScoreMatrix, Task};
use crate::syntax::ROOT;
use crate::vector::{set_bits, vectorised};

/// Arc templates, with their atoms grouped by what they depend on.
#[derive(Debug)]
pub(crate) struct ArcFeatures {
    templates: Templates<ArcSchema>,
    groups: Vec<TemplateGroup>,
    on_between: Vec<Term>,
}

/// The parts of keys that belong to the words of one sentence, and memory for scoring its arcs.
#[derive(Debug, Default)]
pub(crate) struct KeyScratch {
    /// A row of partial keys for each word as a head, and as a dependent.
    rows: [Vec<KeyGroup>; 2],
    /// The keys of the arcs that were asked for last.
    keys: Vec<KeyGroup>,
    /// The heads that are being scored, and their scores.
    heads: Vec<usize>,
    scores: Vec<f32>,
    /// For each position, the categories between it and the dependent that is being scored.
    between: Vec<u32>,
}

impl ArcFeatures {
    /// Groups the atoms, and computes the parts of the keys that do not depend on the words.
    pub(crate) fn new(templates: Templates<ArcSchema>) -> Self {
        let mut groups = vec![TemplateGroup::default(); templates.count().div_ceil(GROUP_SIZE).max(1)];
        for term in templates.terms() {
            groups[term.template / GROUP_SIZE].add(term);
        }
        let is_on_between = |term: &Term| matches!(term.source, Source::Value { slot: BETWEEN, .. });
        Self { on_between: templates.terms().filter(is_on_between).collect(), groups, templates }
    }

    /// Computes each word's part of every key.
    #[inline(always)]
    fn prepare(&self, words: &Words, scratch: &mut KeyScratch) {
        for (side, rows) in scratch.rows.iter_mut().enumerate() {
            rows.clear();
            for attributes in words.attributes() {
                for group in &self.groups {
                    rows.push(group.of_word(side, attributes));
                }
            }
        }
    }

    /// The keys of one arc of the sentence that was scored last.
    pub(crate) fn keys<'a>(
        &self,
        words: &Words,
        scratch: &'a mut KeyScratch,
        head: usize,
        dependent: usize,
    ) -> &'a [Key] {
        let KeyScratch { rows, keys, between, .. } = scratch;
        self.find_categories_between(words, dependent, between);
        let count = self.key_count(between[head]);
        keys.resize(count.div_ceil(GROUP_SIZE).max(1), KeyGroup::default());
        self.write_keys(words, rows, Link { head, dependent }, between[head], keys);
        &keys.as_flattened()[..count]
    }

    /// The features of one arc that have any weight, by name.
    pub(crate) fn explain(&self, words: &Words, weights: &impl Scorer, arc: Link) -> Vec<Feature> {
        let (names, keys) = self.names_and_keys(words, arc);
        weighted_features(names, &keys, weights)
    }

    /// The names of one arc's features, and their keys in the same order.
    pub(crate) fn names_and_keys(&self, words: &Words, Link { head, dependent }: Link) -> (Vec<String>, Vec<Key>) {
        let Relation(relation) = words.relation(head, dependent);
        let mut frame: Frame = [0; 256];
        frame[usize::from(HEAD)] = head as u32;
        frame[usize::from(DEPENDENT)] = dependent as u32;
        frame[usize::from(RELATION)..][..relation.len()].copy_from_slice(&relation);
        let mut describe = |between: u32| {
            frame[usize::from(BETWEEN)] = between;
            self.templates.describe(&frame, words.attributes(), |hash| words.glossary.text(hash))
        };
        let mut names = describe(0);
        let mut scratch = KeyScratch::default();
        self.prepare(words, &mut scratch);
        let keys = self.keys(words, &mut scratch, head, dependent).to_vec();
        let between = scratch.between[head];
        for term in &self.on_between {
            names[term.template] = names[term.template].replace("between={}", "between=any");
            let categories = (0..u32::BITS).map(|bit| 1 << bit).filter(|category| between & category != 0);
            names.extend(categories.map(|category| describe(category).swap_remove(term.template)));
        }
        (names, keys)
    }

    /// Fills a matrix with the scores of the `wanted` arcs.
    pub(crate) fn score(
        &self,
        task: &Task<'_>,
        weights: &impl Scorer,
        wanted: impl Fn(usize, usize) -> bool,
        scratch: &mut KeyScratch,
        matrix: &mut ScoreMatrix,
    ) -> Result<(), ParseError> {
        matrix.reset(task.words.count());
        vectorised(
            #[inline(always)]
            || {
                self.prepare(task.words, scratch);
                for dependent in 1..=task.words.count() {
                    task.check_cancelled()?;
                    // Every head is written to the list, and only a wanted one is kept. This needs no branch.
                    scratch.heads.resize(task.words.count() + 1, ROOT);
                    let mut count = 0;
                    for head in 0..scratch.heads.len() {
                        scratch.heads[count] = head;
                        count += usize::from((head != dependent) & wanted(head, dependent));
                    }
                    scratch.heads.truncate(count);
                    self.score_heads(task.words, weights, dependent, scratch, matrix.heads_of_mut(dependent));
                }
                Ok(())
            },
        )
    }

    /// Scores the arcs from the heads in `scratch` to one word. Looking up all their keys together is quickest.
    #[inline(always)]
    fn score_heads(
        &self,
        words: &Words,
        weights: &impl Scorer,
        dependent: usize,
        scratch: &mut KeyScratch,
        scores_by_head: &mut [f32],
    ) {
        let KeyScratch { rows, keys, heads, scores, between } = scratch;
        self.find_categories_between(words, dependent, between);
        let most_keys = self.key_count(heads.iter().fold(0, |all, &head| all | between[head]));
        let groups_per_arc = most_keys.div_ceil(GROUP_SIZE).max(1);
        let length = heads.len() * groups_per_arc;
        if keys.len() < length {
            keys.resize(length, KeyGroup::default());
        }
        for (&head, keys) in heads.iter().zip(keys.chunks_exact_mut(groups_per_arc)) {
            self.write_keys(words, rows, Link { head, dependent }, between[head], keys);
        }
        scores.resize(heads.len(), 0.0);
        weights.totals(&keys[..length], scores);
        for (&head, &score) in heads.iter().zip(scores.iter()) {
            scores_by_head[head] = score;
        }
    }

    /// Finds the set of categories between each position and `dependent`, as bits, if any template needs it.
    #[inline(always)]
    fn find_categories_between(&self, words: &Words, dependent: usize, between: &mut Vec<u32>) {
        between.clear();
        between.resize(words.count() + 1, 0);
        if self.on_between.is_empty() {
            return;
        }
        for head in (1..dependent.saturating_sub(1)).rev() {
            between[head] = between[head + 1] | words.category(head + 1).bit();
        }
        for head in dependent + 2..between.len() {
            between[head] = between[head - 1] | words.category(head - 1).bit();
        }
    }

    /// How many keys an arc has, given the set of categories `between` its words.
    #[inline(always)]
    fn key_count(&self, between: u32) -> usize {
        self.templates.count() + self.on_between.len() * between.count_ones() as usize
    }

    /// Writes the keys of an arc, given the set of categories `between` its words. The rest of `keys` is padding.
    #[inline(always)]
    fn write_keys(&self, words: &Words, rows: &[Vec<KeyGroup>; 2], arc: Link, between: u32, keys: &mut [KeyGroup]) {
        let relation = words.relation(arc.head, arc.dependent);
        let length = self.groups.len();
        let of_head = &rows[usize::from(HEAD)][arc.head * length..][..length];
        let of_dependent = &rows[usize::from(DEPENDENT)][arc.dependent * length..][..length];
        let (of_templates, rest) = keys.split_at_mut(length);
        for (index, group) in self.groups.iter().enumerate() {
            of_templates[index] = group.of_arc(of_head[index], &of_dependent[index], relation);
            end_group();
        }
        for group in rest {
            *group = [NO_KEY; GROUP_SIZE];
            end_group();
        }

        // A template's own key has no category, and acts as its bias. Each category adds one more key.
        let keys = keys.as_flattened_mut();
        let mut next = self.templates.count();
        for term in &self.on_between {
            let without_category = keys[term.template];
            keys[term.template] = without_category.wrapping_add(term.contribution(0));
            for category in set_bits(between.into()) {
                keys[next] = without_category.wrapping_add(term.contribution(1 << category));
                next += 1;
            }
        }
    }
}

/// Pairs each feature's name with the weight of its key, and leaves out the features that have no weight.
pub(crate) fn weighted_features(names: Vec<String>, keys: &[Key], weights: &impl Scorer) -> Vec<Feature> {
    let features = names.into_iter().zip(keys).map(|(name, &key)| Feature { name, weight: weights.total(&[key]) });
    features.filter(|feature| feature.weight != 0.0).collect()
}

impl Serialize for ArcFeatures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.templates.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ArcFeatures {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Templates::deserialize(deserializer).map(Self::new)
    }
}
