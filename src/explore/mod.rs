//! An exploration without a terminal.
//!
//! A [`Setup`] says what is compared: files, a model, and a [`Source`] for each side. It never
//! changes, so background jobs share it freely. A [`Study`] is one sentence under a setup, and a
//! [`Survey`] the whole corpus. An [`Exploration`] holds the selection and keeps the three in step.

pub mod editor;
mod exploration;
mod files;
mod jobs;
pub mod notes;
mod reading;
mod run;
mod samples;
mod search;
mod setup;
mod study;
mod survey;
pub mod watch;

pub use exploration::{Exploration, News, Opening};
pub use files::{Files, SystemFile};
pub use run::{Leader, Run, Stepping};
pub use samples::{SAMPLES, Sample};
pub use search::{Direction, Target, TextQuery};
pub use setup::{Setup, Source};
pub use study::{Attachment, Study};
pub use survey::{Summary, Survey};
