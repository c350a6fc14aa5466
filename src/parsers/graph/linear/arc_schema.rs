//! The names that arc templates can use.

use crate::learn::{Schema, Slot};
use crate::parsers::api::words::{Attribute, Relation, show_categories};

// The slots of a frame: the two words, their relation, and the categories between them.
pub(super) const HEAD: u8 = 0;
pub(super) const DEPENDENT: u8 = 1;
pub(super) const RELATION: u8 = 2;
pub(super) const BETWEEN: u8 = RELATION + Relation::NAMES.len() as u8;

/// The names that `[arcs]` templates can use: `h`, `d`, their relation, and `between`, which makes
/// a template fire once for each category of word between the two.
#[derive(Debug)]
pub(crate) struct ArcSchema;

impl Schema for ArcSchema {
    const ATTRIBUTES: &'static [&'static str] = Attribute::NAMES;

    fn slot(name: &str) -> Option<Slot> {
        match name {
            "h" => Some(Slot::Item(HEAD)),
            "d" => Some(Slot::Item(DEPENDENT)),
            "between" => Some(Slot::Value(BETWEEN, show_categories)),
            _ => Relation::slot(name, RELATION),
        }
    }
}
