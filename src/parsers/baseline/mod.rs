//! Baselines: parsers that show how far very little can go.

mod dz;
mod head_final;
mod rules;

pub use dz::DZ;
pub use head_final::HEAD_FINAL;
pub use rules::RULES;
