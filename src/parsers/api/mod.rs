//! What every algorithm is written against: requests, tasks, steps, scores and the training context.
//!
//! This module imports no algorithm.

mod abilities;
pub mod algorithm;
mod arc_scores;
pub(crate) mod classifier;
mod constraints;
mod decoder;
mod encoding;
mod family;
mod fixed_heads;
mod implementation;
mod leaf;
mod load_context;
mod manual_parse;
mod parser_kind;
mod request;
pub(crate) mod request_checks;
mod root_position;
mod score_matrix;
mod scorer_kind;
mod settings;
pub mod steps;
#[cfg(test)]
pub(crate) mod testing;
mod trace;
pub(crate) mod training;
mod transition_notation;
mod tree_count;
pub mod words;
mod workspace;

pub use self::abilities::Abilities;
pub(crate) use self::algorithm::DecodedPhrases;
pub use self::algorithm::{Algorithm, Decode, DecodePhrases, Decoded, PhraseAlgorithm, PhraseTask, Task};
pub(crate) use self::arc_scores::ExplainArcs;
pub use self::arc_scores::{ArcScores, Feature};
pub(crate) use self::constraints::VoterPhraseTree;
pub use self::constraints::{
    Constraints, DependencyConstraints, OracleGuide, OracleKind, PhraseConstraints, VoterTree,
};
pub use self::decoder::Decoder;
pub(crate) use self::decoder::{GRAMMAR_SECTION, LABELLER_SECTION};
pub use self::encoding::Encoding;
pub use self::family::Family;
pub(crate) use self::fixed_heads::check_heads;
pub use self::implementation::Implementation;
pub use self::leaf::Leaf;
pub(crate) use self::leaf::leaf_tag;
pub use self::load_context::LoadContext;
pub use self::manual_parse::{DependencyState, ManualParse, OracleVerdict};
pub(crate) use self::manual_parse::{ManualDependencyParse, NewManualParse};
pub use self::parser_kind::ParserKind;
pub(crate) use self::parser_kind::SILVER_WORDS_SETTING;
pub use self::request::{Parse, ParseError, Request, TagSource};
pub use self::root_position::RootPosition;
pub use self::score_matrix::ScoreMatrix;
pub(crate) use self::scorer_kind::{MAX_NEURAL_WORDS, NETWORK_SECTION, check_neural_length};
pub use self::scorer_kind::{NeuralImplementation, ScorerKind};
pub(crate) use self::settings::MAX_BEAM;
pub use self::settings::{Combination, DecoderOption, OptionKind, Settings};
pub use self::steps::{
    Candidate, ChartItem, Chooser, CkyStep, ClimbStep, ConfigurationKind, Decision, EisnerStep, EnteringArc,
    Explanation, Hypothesis, Item, Link, MAX_EXPLAINED, Reason, ScoredArc, Shape, SpanningTreeStep, State, Step,
    Transition, TransitionStep, Vote, VoteStep, replay, scores_of,
};
pub(crate) use self::steps::{RunKind, format_probability};
pub use self::trace::{Trace, Untraced};
pub use self::training::{Part, Sharing};
pub(crate) use self::transition_notation::{LabelledTransition, NotationError, read_transitions};
pub(crate) use self::tree_count::count_trees;
pub(crate) use self::words::Subtree;
pub use self::workspace::Workspace;
