//! What a breakdown has counted, sorted by the name of a row and the name of a bin.

use compact_str::CompactString;
use hashbrown::HashMap;

use crate::eval::table::Example;
use crate::syntax::Symbols;

/// The name of a bin that a table's definition refers to.
pub(super) type BinName = &'static str;

/// A table remembers two to this power of the keys of its rows.
const RECENT_BITS: u32 = 10;

/// The two bins behind an accuracy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ratio {
    /// The bin with all the items.
    pub(crate) items: BinName,
    /// The bin with the wrong ones among them.
    pub(crate) errors: BinName,
}

/// The bins of every row of a table.
#[derive(Clone, Debug)]
pub(super) struct Bins {
    names: Symbols,
    /// The rows, by the index of their name's symbol.
    rows: Vec<Option<Row>>,
    /// Recent keys of [`Self::row_by_key`], each with the index of its row. A key's hash chooses its place.
    recent: Vec<Option<(u64, usize)>>,
    keeps_examples: bool,
}

impl Bins {
    /// Empty bins. If they do not keep their examples, they only count them, which takes no memory.
    pub(crate) fn new(keeps_examples: bool) -> Self {
        Self { names: Symbols::default(), rows: Vec::new(), recent: vec![None; 1 << RECENT_BITS], keeps_examples }
    }

    /// The row with a name. It is added if it is new.
    #[inline]
    pub(crate) fn row(&mut self, name: &str) -> &mut Row {
        let index = self.names.intern(name).index();
        self.row_at(index)
    }

    /// The row with a name, found more quickly by a key. Within a table, equal keys must stand for equal names.
    #[inline]
    pub(crate) fn row_by_key<Name: AsRef<str>>(&mut self, key: u64, name: impl FnOnce() -> Name) -> &mut Row {
        let place = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - RECENT_BITS)) as usize;
        let index = match self.recent[place] {
            Some((known, index)) if known == key => {
                debug_assert_eq!(self.names.find(name().as_ref()).map(|symbol| symbol.index()), Some(index));
                index
            }
            _ => {
                let index = self.names.intern(name().as_ref()).index();
                self.recent[place] = Some((key, index));
                index
            }
        };
        self.row_at(index)
    }

    /// The row for a range of lengths or depths. Each such name is a string of its own, so its address is its key.
    #[inline]
    pub(crate) fn range_row(&mut self, name: &'static str) -> &mut Row {
        self.row_by_key(name.as_ptr().addr() as u64, || name)
    }

    #[inline(always)]
    fn row_at(&mut self, index: usize) -> &mut Row {
        if index >= self.rows.len() {
            self.rows.resize(index + 1, None);
        }
        self.rows[index].get_or_insert_with(|| Row { keeps_examples: self.keeps_examples, ..Row::default() })
    }

    /// The row with a name, if there is one.
    pub(crate) fn get(&self, name: &str) -> Option<&Row> {
        self.rows.get(self.names.find(name)?.index())?.as_ref()
    }

    /// Every row with its name.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (&str, &Row)> {
        self.names.iter().zip(&self.rows).filter_map(|((_, name), row)| Some((name, row.as_ref()?)))
    }

    /// Adds the bins of later sentences.
    pub(crate) fn append(&mut self, later: Self) {
        for (row_name, later_row) in later.rows() {
            let row = self.row(row_name);
            for (name, bin) in &later_row.fixed {
                row.fixed_bin(name).append(bin);
            }
            for (name, bin) in &later_row.by_label {
                row.by_label.entry(name.clone()).or_default().append(bin);
            }
        }
    }
}

/// The bins of one row, by their names.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// The few bins that the table's definition names. They are found by the address of that name, which is quick.
    /// Equal names can have different addresses, so a name may be here more than once.
    fixed: Vec<(BinName, Bin)>,
    /// The bins whose names come from the corpus.
    by_label: HashMap<CompactString, Bin>,
    keeps_examples: bool,
}

impl Row {
    /// Counts an example in a bin that the table's definition names.
    #[inline]
    pub(crate) fn add(&mut self, bin: BinName, example: Example) {
        let kept = self.keeps_examples.then_some(example);
        self.fixed_bin(bin).add(kept);
    }

    /// Counts an example in the bin for a label, as in a confusion matrix.
    pub(crate) fn add_to_label(&mut self, label: &str, example: Example) {
        self.by_label.entry_ref(label).or_default().add(self.keeps_examples.then_some(example));
    }

    #[inline(always)]
    fn fixed_bin(&mut self, name: BinName) -> &mut Bin {
        let index = self.fixed.iter().position(|&(known, _)| std::ptr::eq(known, name)).unwrap_or_else(|| {
            self.fixed.push((name, Bin::default()));
            self.fixed.len() - 1
        });
        &mut self.fixed[index].1
    }

    /// Every bin with its name. Bins that share a name belong together.
    pub(crate) fn bins(&self) -> impl Iterator<Item = (&str, &Bin)> {
        let by_label = self.by_label.iter().map(|(name, bin)| (name.as_str(), bin));
        self.fixed.iter().map(|(name, bin)| (*name, bin)).chain(by_label)
    }

    /// Counts an item in an accuracy.
    #[inline(always)]
    pub(crate) fn add_item(&mut self, ratio: Ratio, example: Example, is_wrong: bool) {
        if self.keeps_examples {
            self.add(ratio.items, example);
            if is_wrong {
                self.add(ratio.errors, example);
            }
        } else {
            // Errors cannot be predicted, so counting them without a branch is quicker.
            self.fixed_bin(ratio.items).count += 1;
            self.fixed_bin(ratio.errors).count += usize::from(is_wrong);
        }
    }

    /// The number of examples in a bin.
    pub(crate) fn count(&self, bin: &str) -> usize {
        self.bins().filter(|&(name, _)| name == bin).map(|(_, bin)| bin.count).sum()
    }
}

/// A number of examples, with the examples themselves if they are kept.
#[derive(Clone, Debug, Default)]
pub(super) struct Bin {
    pub(crate) count: usize,
    pub(crate) examples: Vec<Example>,
}

impl Bin {
    #[inline]
    fn add(&mut self, kept: Option<Example>) {
        self.count += 1;
        if let Some(example) = kept {
            self.examples.push(example);
        }
    }

    pub(crate) fn append(&mut self, other: &Self) {
        self.count += other.count;
        self.examples.extend_from_slice(&other.examples);
    }
}
