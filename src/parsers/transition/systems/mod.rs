//! The transition systems, one a file, each with the registry entries that use it.

pub mod arc_eager;
pub mod arc_standard;
