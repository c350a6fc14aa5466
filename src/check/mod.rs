//! Checks of a treebank's annotation: what UD forbids, and what is valid but probably wrong.

pub(crate) mod consistency;
mod non_ud_values;
pub mod validation;

pub(crate) use self::non_ud_values::non_ud_value_notes;
