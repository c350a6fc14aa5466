//! The words of the training data, as a blocked Bloom filter (Bloom 1970).
//!
//! The filter is small and quick, and holds no text. Now and then it takes an unknown word for a known one.

use hashbrown::HashSet;
use serde::{Deserialize, Serialize};

use crate::learn::mix;

/// With this many entries in a block, about one unknown word in 300 passes for known.
const ENTRIES_PER_BLOCK: usize = 3;

/// How many bits of its block an entry sets.
const BITS_PER_ENTRY: u64 = 5;

/// How a word occurred in the training data.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Usage {
    /// In any way.
    Word,
    /// With a capital letter, and not at the start of its sentence.
    Name,
    /// With a small first letter.
    Common,
}

/// The filter's entry for the word with this hash, in one usage.
pub(crate) fn entry(word: u64, usage: Usage) -> u64 {
    mix(word, usage as u64)
}

/// A set of [entries](entry).
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Vocabulary {
    /// Blocks of 64 bits, in little-endian order.
    blocks: Vec<[u8; 8]>,
}

impl Vocabulary {
    pub(crate) fn of(entries: impl Iterator<Item = u64>) -> Self {
        let entries: HashSet<u64> = entries.collect();
        let mut vocabulary = Self { blocks: vec![[0; 8]; entries.len() / ENTRIES_PER_BLOCK + 1] };
        for entry in entries {
            let (block, bits) = vocabulary.locate(entry);
            vocabulary.blocks[block] = (u64::from_le_bytes(vocabulary.blocks[block]) | bits).to_le_bytes();
        }
        vocabulary
    }

    /// Whether a stored vocabulary is safe to use.
    pub(crate) fn is_valid(&self) -> bool {
        !self.blocks.is_empty()
    }

    /// Whether the word with this hash occurred in this usage.
    #[inline]
    pub(crate) fn has(&self, word: u64, usage: Usage) -> bool {
        let (block, bits) = self.locate(entry(word, usage));
        u64::from_le_bytes(self.blocks[block]) & bits == bits
    }

    /// A feature value with one bit for "known as a name" and one for "known as a common word".
    #[inline]
    pub(crate) fn capitalisation(&self, word: u64) -> u64 {
        u64::from(self.has(word, Usage::Name)) + 2 * u64::from(self.has(word, Usage::Common))
    }

    /// An entry's block, which its high half chooses, and its bits in that block, which its low half chooses.
    #[inline]
    fn locate(&self, entry: u64) -> (usize, u64) {
        let block = ((entry >> 32) * self.blocks.len() as u64) >> 32;
        let mut bits = 0;
        for nth in 0..BITS_PER_ENTRY {
            bits |= 1 << ((entry >> (6 * nth)) % 64);
        }
        (block as usize, bits)
    }
}
