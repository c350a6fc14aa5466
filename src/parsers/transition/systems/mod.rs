//! The transition systems, one a file, each with the registry entries that use it.

pub mod arc_eager;
pub mod arc_standard;
pub mod covington;
pub mod covington_projective;
pub mod nivre_standard;
pub mod swap;
pub mod yamada_matsumoto;
