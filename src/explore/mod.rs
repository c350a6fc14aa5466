//! The explorer's state and background work, without a terminal and without drawing.
//!
//! A [`Document`] is the corpus as it was read, and a [`System`] is anything that gives its sentences trees.
//! A [`SystemComparison`] holds the document, the model and the user's choice of systems. Background
//! [`Job`]s work on clones of it. They produce a [`SentenceAnalysis`] of one sentence, and a [`CorpusSummary`],
//! [`Report`]s, [`MatchList`] or an [`Order`] of the whole corpus. An [`Exploration`] adds the user's selection,
//! and starts the jobs that a change calls for.
//!
//! Each module imports only from those before it in this order: `editor`, `jobs`, `navigation`, `document`,
//! `notes`, `system`, `comparison`, `analysis`, `stepper`, `questions`, `corpus`, `search`,
//! `dashboard`, `editing`, `input`, `exploration`.

mod analysis;
mod comparison;
mod corpus;
mod dashboard;
mod document;
pub(crate) mod editing;
pub(crate) mod editor;
mod exploration;
mod input;
mod jobs;
mod navigation;
pub(crate) mod notes;
mod questions;
mod search;
mod stepper;
mod system;

pub use self::analysis::{AlignedNode, DependencyAnalysis, MarkedArc, MarkedTree, SentenceAnalysis, SlotWord};
pub(crate) use self::analysis::{
    Attachment, MAX_WORDS, MarkedNode, MarkedPhraseTree, PhraseAnalysis, PhraseAttachment, PhraseOutput, SlotHead,
    Trees, WhatIf,
};
pub use self::comparison::SystemComparison;
pub(crate) use self::comparison::{
    ModelProbe, capable_decoders, cross_validate, head_probability_note, initial_parser,
};
pub(crate) use self::corpus::{Certainty, CertaintyCache};
pub(crate) use self::corpus::{
    CorpusScores, DisagreementCache, ExamplePart, Filter, Order, Report, ReportSystem, Sort, SuspectList,
};
pub use self::corpus::{CorpusSummary, SentenceSummary};
pub(crate) use self::dashboard::{Dashboard, DashboardTables, suggested_score_fields};
pub use self::document::{Document, Files, NamedFile, SAMPLES, Sample};
pub(crate) use self::document::{OpenPaths, PredictionFile, Revision, SentenceKey};
pub(crate) use self::exploration::StatusMessage;
pub use self::exploration::{Exploration, StepperControl};
pub(crate) use self::input::OpenRequest;
pub use self::input::{FIRST_WORDS, Loading, ModelFile};
pub(crate) use self::jobs::{Job, Progress, discard};
pub use self::navigation::{Direction, Target};
pub(crate) use self::questions::{Alternative, Alternatives, Changes, score_working};
pub use self::questions::{DecisionExplanation, Evidence, LikelyCandidate, WeightComparison};
pub(crate) use self::search::{MatchList, ProblemFilter, ProblemGroup, SearchRequest, corpus_problems};
pub use self::stepper::{Decisions, ForcedDecision, Policy, Stepping};
pub(crate) use self::stepper::{MyTurn, NO_MANUAL_PARSE, Practice};
pub(crate) use self::system::{FOLDS, RETRAINED_DECODER, prepare_language_model, train_on_checked};
pub use self::system::{OutsideSystems, Overrides, SystemId};
