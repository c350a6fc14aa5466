//! Hashes the text of attributes. In a traced run it also remembers the text, so that features can be named.

use hashbrown::HashMap;

use crate::learn::stable_hash;

/// Makes the hash of every attribute, and can keep a table from each hash back to its text.
#[derive(Clone, Debug, Default)]
pub struct Glossary {
    texts: Option<HashMap<u32, String>>,
}

impl Glossary {
    /// A glossary that remembers what it hashes. The default one does not.
    pub(crate) fn remembering() -> Self {
        Self { texts: Some(HashMap::new()) }
    }

    pub(super) fn is_remembering(&self) -> bool {
        self.texts.is_some()
    }

    /// The hash of some text.
    #[inline]
    pub(crate) fn hash(&mut self, text: &str) -> u32 {
        let hash = stable_hash(text) as u32;
        if let Some(texts) = &mut self.texts {
            texts.entry(hash).or_insert_with(|| text.to_owned());
        }
        hash
    }

    /// The hash of two texts joined together, given the hash of each.
    #[inline]
    pub(crate) fn join(&mut self, first: u32, second: u32) -> u32 {
        let hash = first.rotate_left(5).wrapping_mul(0x9E37_79B1) ^ second;
        if self.texts.is_some() {
            let text = format!("{}+{}", self.text(first), self.text(second));
            self.texts.get_or_insert_default().entry(hash).or_insert(text);
        }
        hash
    }

    /// The text behind a hash. Zero is the absence of a value, and small numbers stand for themselves.
    pub(crate) fn text(&self, hash: u32) -> String {
        if let Some(text) = self.texts.as_ref().and_then(|texts| texts.get(&hash)) {
            return text.clone();
        }
        if hash == 0 { "none".to_owned() } else { hash.to_string() }
    }
}
