//! Feature templates as data.
//!
//! A template such as `s0.tag b0.form` is a conjunction of *atoms*, here two. Each atom reads one value from the
//! context of a decision, as the classifier's [`Schema`] defines it.
//!
//! A feature's key is the sum over its atoms of `(value + 1) × salt`, where the salt is a hash of
//! the atom's name. So each atom is multiplied once however many templates share it, a key costs
//! only additions, and part of a key can be computed ahead of the rest.

use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::schema::{BIAS, read_attribute};
use super::{Attributes, FeatureSet, Frame, Key, Schema, Source, stable_hash};

/// The most templates of one classifier. With more, a sum of 8-bit weights might not fit in 16 bits.
pub(super) const MAX_TEMPLATES: usize = 256;
const MAX_ATOMS: usize = 256;
const MAX_ARITY: usize = 6;

/// The context of one decision, with memory for computing its features.
#[derive(Clone, Debug)]
pub(crate) struct FeatureContext {
    /// The numbers that the classifier fills in.
    pub(crate) frame: Frame,
    /// The features that were computed last.
    pub(crate) keys: Vec<Key>,
    contributions: [Key; MAX_ATOMS],
}

impl Default for FeatureContext {
    fn default() -> Self {
        Self { frame: [0; 256], keys: Vec::new(), contributions: [0; MAX_ATOMS] }
    }
}

/// One atom of one template.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    /// The index of the template's key among all the keys.
    pub(crate) template: usize,
    /// Where the value comes from.
    pub(crate) source: Source,
    salt: u64,
}

impl Term {
    /// What the atom adds to the key when it has this value.
    #[inline]
    pub(crate) fn contribution(&self, value: u32) -> Key {
        contribution(value, self.salt)
    }
}

/// A template that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct TemplateError {
    /// The line of the template file.
    pub(crate) line: usize,
    /// What is wrong.
    pub(crate) cause: String,
}

#[derive(Clone, Debug)]
struct Atom {
    name: String,
    source: Source,
    salt: u64,
}

/// An atom in the compact form that the inner loop reads.
#[derive(Clone, Copy, Debug)]
struct CompactAtom {
    atom: u8,
    slot: u8,
    attribute: u8,
    salt: u64,
}

/// Templates checked against a [`Schema`]. They are saved as their text.
#[derive(Debug)]
pub(crate) struct Templates<S> {
    atoms: Vec<Atom>,
    /// The atoms that read an attribute. The two kinds are kept apart so that the inner loop has no branch.
    attributes: Vec<CompactAtom>,
    /// The atoms that read a slot's own value.
    values: Vec<CompactAtom>,
    /// The templates with one atom, those with two, and so on. Each is a run of indices into `atoms`.
    by_arity: [Vec<u8>; MAX_ARITY],
    count: usize,
    schema: PhantomData<fn() -> S>,
}

impl<S: Schema> Templates<S> {
    /// The templates in some groups of a feature set.
    pub(crate) fn from_groups(set: &FeatureSet, groups: &[&str]) -> Result<Self, TemplateError> {
        Self::compile(groups.iter().flat_map(|group| set.templates(group)))
    }

    fn compile<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Self, TemplateError> {
        let mut templates = Self {
            atoms: Vec::new(),
            attributes: Vec::new(),
            values: Vec::new(),
            by_arity: Default::default(),
            count: 0,
            schema: PhantomData,
        };
        for (line, text) in lines {
            templates.add(text).map_err(|cause| TemplateError { line, cause })?;
        }
        Ok(templates)
    }

    fn add(&mut self, text: &str) -> Result<(), String> {
        let names = text.split(|c: char| c.is_whitespace() || c == '&').filter(|name| !name.is_empty());
        let atoms = names.map(|name| self.atom_named(name)).collect::<Result<Vec<u8>, String>>()?;
        let arity = atoms.len();
        if !(1..=MAX_ARITY).contains(&arity) {
            return Err(format!("a template joins 1 to {MAX_ARITY} atoms"));
        }
        let same_arity = &mut self.by_arity[arity - 1];
        let is_duplicate = same_arity.chunks(arity).any(|other| other.iter().all(|atom| atoms.contains(atom)));
        if is_duplicate {
            return Ok(());
        }
        if self.count == MAX_TEMPLATES {
            return Err(format!("a classifier takes at most {MAX_TEMPLATES} templates"));
        }
        same_arity.extend(atoms);
        self.count += 1;
        Ok(())
    }

    fn atom_named(&mut self, name: &str) -> Result<u8, String> {
        if let Some(known) = self.atoms.iter().position(|atom| atom.name == name) {
            return Ok(known as u8);
        }
        let source = Source::named::<S>(name).ok_or_else(|| format!("{name} is not an atom of this group"))?;
        let index = u8::try_from(self.atoms.len()).map_err(|_| format!("more than {MAX_ATOMS} distinct atoms"))?;
        let salt = stable_hash(name) | 1;
        match source {
            Source::Attribute { slot, attribute } => {
                self.attributes.push(CompactAtom { atom: index, slot, attribute, salt })
            }
            Source::Value { slot, .. } => self.values.push(CompactAtom { atom: index, slot, attribute: 0, salt }),
        }
        self.atoms.push(Atom { name: name.to_owned(), source, salt });
        Ok(index)
    }
}

impl<S> Templates<S> {
    /// How many templates there are, and so how many keys a context has.
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The features of a context. Slots must point inside `items`.
    #[inline]
    pub(crate) fn keys<'a>(&self, context: &'a mut FeatureContext, items: &[Attributes]) -> &'a [Key] {
        let FeatureContext { frame, keys, contributions } = context;
        for &CompactAtom { atom, slot, attribute, salt } in &self.attributes {
            contributions[usize::from(atom)] = contribution(read_attribute(frame, items, slot, attribute), salt);
        }
        for &CompactAtom { atom, slot, salt, .. } in &self.values {
            contributions[usize::from(atom)] = contribution(frame[usize::from(slot)], salt);
        }
        keys.clear();
        let [one, two, three, four, five, six] = &self.by_arity;
        push_keys::<1>(one, contributions, keys);
        push_keys::<2>(two, contributions, keys);
        push_keys::<3>(three, contributions, keys);
        push_keys::<4>(four, contributions, keys);
        push_keys::<5>(five, contributions, keys);
        push_keys::<6>(six, contributions, keys);
        keys
    }

    /// Every atom of every template, for a caller that sums keys in parts.
    pub(crate) fn terms(&self) -> impl Iterator<Item = Term> {
        self.atoms_of_each_template().enumerate().flat_map(|(template, atoms)| {
            atoms.map(move |atom| Term { template, source: atom.source, salt: atom.salt })
        })
    }

    /// The names of the features of a context, in the order of their keys.
    /// `name_of` gives the text behind a hashed attribute.
    pub(crate) fn describe(&self, frame: &Frame, items: &[Attributes], name_of: impl Fn(u32) -> String) -> Vec<String> {
        let describe = |atom: &Atom| match atom.source {
            _ if atom.name == BIAS => atom.name.clone(),
            Source::Attribute { slot, attribute } => {
                format!("{}={}", atom.name, name_of(read_attribute(frame, items, slot, attribute)))
            }
            Source::Value { slot, show } => format!("{}={}", atom.name, show(frame[usize::from(slot)])),
        };
        self.atoms_of_each_template().map(|atoms| atoms.map(describe).collect::<Vec<String>>().join(" & ")).collect()
    }

    fn atoms_of_each_template(&self) -> impl Iterator<Item = impl Iterator<Item = &Atom>> {
        let templates = (1..).zip(&self.by_arity).flat_map(|(arity, atoms)| atoms.chunks(arity));
        templates.map(|atoms| atoms.iter().map(|&atom| &self.atoms[usize::from(atom)]))
    }
}

/// What an atom with this value and salt adds to a key.
#[inline(always)]
pub(crate) fn contribution(value: u32, salt: u64) -> Key {
    (u64::from(value) + 1).wrapping_mul(salt)
}

/// Appends the key of each template with `ARITY` atoms. A constant arity lets the compiler unroll the sum.
#[inline]
fn push_keys<const ARITY: usize>(atoms: &[u8], contributions: &[Key; MAX_ATOMS], keys: &mut Vec<Key>) {
    let sum = |template: &[u8; ARITY]| {
        template.iter().fold(0, |key: Key, &atom| key.wrapping_add(contributions[usize::from(atom)]))
    };
    keys.extend(atoms.as_chunks().0.iter().map(sum));
}

impl<S> Serialize for Templates<S> {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        let texts = self
            .atoms_of_each_template()
            .map(|atoms| atoms.map(|atom| atom.name.as_str()).collect::<Vec<&str>>().join(" "));
        texts.collect::<Vec<String>>().serialize(serializer)
    }
}

impl<'de, S: Schema> Deserialize<'de> for Templates<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let texts = Vec::<String>::deserialize(deserializer)?;
        Self::compile((1..).zip(texts.iter().map(String::as_str))).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::Slot;

    #[derive(Debug)]
    struct Toy;

    impl Schema for Toy {
        const ATTRIBUTES: &'static [&'static str] = &["colour"];

        fn slot(name: &str) -> Option<Slot> {
            [("a", Slot::Item(0)), ("b", Slot::Item(1)), ("gap", Slot::Value(2, |gap| gap.to_string()))]
                .into_iter()
                .find_map(|(known, slot)| (known == name).then_some(slot))
        }
    }

    fn compile(text: &str) -> Result<Templates<Toy>, TemplateError> {
        Templates::from_groups(&FeatureSet::parse(text)?, &["toy"])
    }

    #[test]
    fn keys_depend_on_the_slot_and_descriptions_follow_their_order() {
        let templates = compile("[toy]\na.colour b.colour, bias\ngap & a.colour # note\nb.colour a.colour").unwrap();
        let items = [[7; 32], [9; 32]];
        let mut context = FeatureContext::default();
        context.frame[..3].copy_from_slice(&[1, 0, 3]);
        let swapped = templates.keys(&mut context, &items).to_vec();
        context.frame.swap(0, 1);
        let keys = templates.keys(&mut context, &items);
        assert!(keys[0] == swapped[0] && keys[1] != swapped[1]);
        let described = templates.describe(&context.frame, &items, |value| format!("#{value}"));
        assert_eq!(described, ["bias", "a.colour=#7 & b.colour=#9", "gap=3 & a.colour=#7"]);
    }

    #[test]
    fn an_unknown_atom_is_located() {
        assert_eq!(compile("[toy]\n\na.size").unwrap_err().to_string(), "line 3: a.size is not an atom of this group");
    }
}
