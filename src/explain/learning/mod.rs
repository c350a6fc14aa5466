//! A perceptron that learns from zero weights, for the learning screen and for `trace --learn`.
//!
//! A *step* is one prediction: a transition, or a whole tree. If it is wrong, an update follows.

mod description;
mod figure;
mod run;
mod tables;
mod weights;

pub(crate) use self::description::{describe, verdict};
pub(crate) use self::figure::figure;
pub(crate) use self::run::{
    DEFAULT_EPOCHS, DEFAULT_FEATURES, LearningRun, LearningStep, MAX_EPOCHS, Moment, sentences_from,
};
pub(crate) use self::tables::tables;
pub(crate) use self::weights::{change_text, largest_weights, weight_text};

#[cfg(test)]
mod tests;
