//! What the explanations of several kinds of run have in common.

pub(super) mod attachment;
pub(super) mod boxes;
pub(super) mod candidates;
pub(super) mod figure;
pub(super) mod history;
pub(super) mod loss;
pub(super) mod practice;
pub(super) mod probability;
pub(super) mod subtrees;
pub(super) mod table;
pub(super) mod text;
pub(super) mod weights;
pub(super) mod words;
