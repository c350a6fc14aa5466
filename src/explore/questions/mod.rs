//! Questions to a decoder about one sentence: which other trees it considered, why it chose this one, and how
//! that is scored.

mod alternative;
mod alternatives;
mod evidence;
mod explanation;
mod head_explanation;
mod why;
mod working;

pub(crate) use self::alternative::{Alternative, Changes};
pub(crate) use self::alternatives::Alternatives;
pub use self::evidence::{Evidence, LikelyCandidate, WeightComparison};
pub use self::explanation::DecisionExplanation;
pub(crate) use self::working::score_working;
