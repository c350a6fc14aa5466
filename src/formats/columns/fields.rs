//! The ten fields of a row of CoNLL-U.

use crate::syntax::BLANK;

/// How many columns CoNLL-U has.
pub(crate) const COLUMNS: usize = 10;

/// CoNLL-X files often leave out PHEAD and PDEPREL, and have this many columns.
pub(crate) const SHORT_COLUMNS: usize = 8;

pub(crate) const NAMES: [&str; COLUMNS] =
    ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"];

// The index of each column.
pub(crate) const ID: usize = 0;
pub(crate) const FORM: usize = 1;
pub(crate) const LEMMA: usize = 2;
pub(crate) const UPOS: usize = 3;
pub(crate) const XPOS: usize = 4;
pub(crate) const FEATS: usize = 5;
pub(crate) const HEAD: usize = 6;
pub(crate) const DEPREL: usize = 7;
pub(crate) const DEPS: usize = 8;
pub(crate) const MISC: usize = 9;

/// Reads a number of one to nine digits. Unlike `str::parse`, it takes no sign.
pub(crate) fn number(text: &str) -> Option<usize> {
    if !(1..=9).contains(&text.len()) {
        return None;
    }
    let mut value = 0;
    for byte in text.bytes() {
        if !byte.is_ascii_digit() {
            return None;
        }
        value = value * 10 + usize::from(byte - b'0');
    }
    Some(value)
}

/// Whether a cell could be a HEAD: a number, or `_`.
pub(crate) fn is_head(cell: &str) -> bool {
    cell == BLANK || number(cell).is_some()
}

/// Whether an ID is that of a word, and not of a range or an empty node.
pub(crate) fn is_word_id(id: &str) -> bool {
    !id.contains(['-', '.'])
}

/// The first ten fields of a line, with `_` for those that it lacks.
pub(crate) fn first_ten(line: &str) -> [&str; COLUMNS] {
    split_on_tabs(line).0
}

/// How many fields a line has.
pub(crate) fn count(line: &str) -> usize {
    memchr::memchr_iter(b'\t', line.as_bytes()).count() + 1
}

/// The first ten fields of a line, and how many it has in all.
///
/// The lengths of fields cannot be predicted, so the tabs are found as bits, with no branch for each of them.
#[inline]
pub(crate) fn split_on_tabs(line: &str) -> ([&str; COLUMNS], usize) {
    let mut ends = [0; 2 * COLUMNS];
    let mut tab_count = 0;
    for (index, block) in line.as_bytes().chunks(64).enumerate() {
        let mut tabs = tab_bits(block);
        let found = tabs.count_ones() as usize;
        // Ten places are always written. Those beyond the last tab are overwritten, or never read.
        for end in &mut ends[tab_count.min(COLUMNS)..][..COLUMNS] {
            *end = 64 * index + tabs.trailing_zeros() as usize;
            // This clears the lowest bit that is set.
            tabs &= tabs.wrapping_sub(1);
        }
        tab_count += found;
    }
    ends[tab_count.min(COLUMNS)] = line.len();

    let mut fields = [BLANK; COLUMNS];
    let mut start = 0;
    for (field, &end) in fields.iter_mut().zip(&ends).take(tab_count + 1) {
        *field = &line[start..end];
        start = end + 1;
    }
    (fields, tab_count + 1)
}

/// A bit for each of up to 64 bytes, which is set if that byte is a tab.
#[inline]
fn tab_bits(block: &[u8]) -> u64 {
    let Some(&last) = block.last_chunk::<8>() else {
        return block.iter().rev().fold(0, |bits, &byte| bits << 1 | u64::from(byte == b'\t'));
    };
    // The last eight bytes may overlap the groups before them.
    let mut bits = tab_bits_of_group(last) << (block.len() - 8);
    for (index, &group) in block.as_chunks::<8>().0.iter().enumerate() {
        bits |= tab_bits_of_group(group) << (8 * index);
    }
    bits
}

/// Tests eight bytes at once (Warren, Hacker's Delight, section 6-1). The multiplication gathers the eight results.
#[inline]
fn tab_bits_of_group(bytes: [u8; 8]) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7F; 8]);
    let zero_at_tabs = u64::from_le_bytes(bytes) ^ u64::from_le_bytes([b'\t'; 8]);
    let high_bit_at_tabs = !(((zero_at_tabs & LOW_BITS) + LOW_BITS) | zero_at_tabs | LOW_BITS);
    high_bit_at_tabs.wrapping_mul(0x0002_0408_1020_4081) >> 56
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splitting_agrees_with_the_standard_library() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..3000 {
            let rarity = 1 + round % 30;
            let character = |_| if random.usize(..rarity) == 0 { '\t' } else { ['a', 'é', 'उ'][random.usize(..3)] };
            let line: String = (0..round % 151).map(character).collect();
            let expected: Vec<&str> = line.split('\t').collect();
            let (fields, count) = split_on_tabs(&line);
            assert_eq!(count, expected.len());
            assert!(fields.into_iter().eq(expected.into_iter().chain([BLANK; COLUMNS]).take(COLUMNS)), "{line:?}");
        }
    }
}
