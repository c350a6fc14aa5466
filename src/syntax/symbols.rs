//! Interned strings: a corpus stores each distinct text once.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::BLANK;

/// Stands for a string of one [`Symbols`] table. Equal symbols of a table mean equal text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(u32);

impl Symbol {
    /// The symbol of [`BLANK`] in every table.
    pub const BLANK: Self = Self(0);

    /// A number below [`Symbols::count`], for indexing tables of one's own.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of strings, packed end to end.
#[derive(Clone, Debug)]
pub struct Symbols {
    text: String,
    /// Symbol `n` is `text[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<usize>,
    table: HashTable<Symbol>,
    hasher: RandomState,
}

impl Default for Symbols {
    fn default() -> Self {
        Self {
            text: BLANK.to_owned(),
            bounds: vec![0, BLANK.len()],
            table: HashTable::with_capacity(1024),
            hasher: RandomState::default(),
        }
    }
}

impl Symbols {
    /// The symbol for `text`, which is added if it is new.
    #[inline]
    pub fn intern(&mut self, text: &str) -> Symbol {
        self.find(text).unwrap_or_else(|| self.add(text))
    }

    fn add(&mut self, text: &str) -> Symbol {
        let symbol = Symbol(self.count() as u32);
        self.text.push_str(text);
        self.bounds.push(self.text.len());
        self.table.insert_unique(self.hasher.hash_one(text), symbol, |old| {
            self.hasher.hash_one(&self.text[self.bounds[old.index()]..self.bounds[old.index() + 1]])
        });
        symbol
    }

    /// The symbol for `text`, if the table holds it.
    #[inline]
    pub fn find(&self, text: &str) -> Option<Symbol> {
        if text == BLANK {
            return Some(Symbol::BLANK);
        }
        self.table.find(self.hasher.hash_one(text), |&symbol| self.bytes(symbol) == text.as_bytes()).copied()
    }

    /// The string behind a symbol of this table.
    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        &self.text[self.bounds[symbol.index()]..self.bounds[symbol.index() + 1]]
    }

    #[inline]
    fn bytes(&self, symbol: Symbol) -> &[u8] {
        &self.text.as_bytes()[self.bounds[symbol.index()]..self.bounds[symbol.index() + 1]]
    }

    /// How many strings the table holds.
    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Every symbol with its text, in order of [`Symbol::index`].
    pub fn iter(&self) -> impl Iterator<Item = (Symbol, &str)> {
        (0..self.count() as u32).map(|index| (Symbol(index), self.text(Symbol(index))))
    }
}
