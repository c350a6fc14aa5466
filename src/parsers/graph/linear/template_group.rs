//! Computes the keys of a few arc templates at once, from parts that are prepared ahead.

use super::arc_schema::{BETWEEN, RELATION};
use crate::learn::key_group::{GROUP_SIZE, KeyGroup, added, end_group};
use crate::learn::{Attributes, Source, Term, contribution};
use crate::parsers::api::words::Relation;

/// The templates whose keys make one [`KeyGroup`].
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct TemplateGroup {
    /// For each value of each part of a [`Relation`], what it adds to the keys. Each row is one cache line.
    on_relation: [[KeyGroup; Relation::MAX_VALUES]; Relation::NAMES.len()],
    /// For the head and for the dependent, each attribute that the templates read, with each template's salt for it.
    on_words: [Vec<(usize, KeyGroup)>; 2],
}

impl TemplateGroup {
    /// Adds an atom of one of the group's templates.
    pub(super) fn add(&mut self, term: Term) {
        let lane = term.template % GROUP_SIZE;
        let add = |keys: &mut KeyGroup, value: u32| keys[lane] = keys[lane].wrapping_add(term.contribution(value));
        match term.source {
            Source::Attribute { slot, attribute } => {
                let salts = &mut self.on_words[usize::from(slot)];
                let known = salts.iter().position(|&(known, _)| known == usize::from(attribute));
                let index = known.unwrap_or_else(|| {
                    salts.push((attribute.into(), KeyGroup::default()));
                    salts.len() - 1
                });
                // The contribution of the value 0 is the salt itself.
                add(&mut salts[index].1, 0);
            }
            Source::Value { slot: slot @ ..BETWEEN, .. } => {
                for (value, keys) in (0..).zip(&mut self.on_relation[usize::from(slot - RELATION)]) {
                    add(keys, value);
                }
            }
            // `between` has several values for one arc, so its keys are made later.
            Source::Value { slot: BETWEEN, .. } => {}
            // The bias is the same for every arc. Any one table can hold it.
            Source::Value { .. } => {
                for keys in &mut self.on_relation[0] {
                    add(keys, 0);
                }
            }
        }
    }

    /// A word's part of the keys. `slot` says whether the word is the head or the dependent.
    #[inline(always)]
    pub(super) fn of_word(&self, slot: usize, attributes: &Attributes) -> KeyGroup {
        let mut keys = KeyGroup::default();
        for &(attribute, salts) in &self.on_words[slot] {
            for (key, salt) in keys.iter_mut().zip(salts) {
                *key = key.wrapping_add(contribution(attributes[attribute], salt));
            }
            end_group();
        }
        keys
    }

    /// The keys of an arc, given its two words' parts.
    #[inline(always)]
    pub(super) fn of_arc(&self, head: KeyGroup, dependent: &KeyGroup, Relation(values): Relation) -> KeyGroup {
        let mut keys = added(head, dependent);
        for (table, value) in self.on_relation.iter().zip(values) {
            keys = added(keys, &table[value as usize]);
        }
        keys
    }
}
