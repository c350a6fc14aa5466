//! The user's selection, and the background work that follows it.
//!
//! An [`Exploration`] joins three parts, each of which owns its state and its jobs: the open files (`Inputs`), the
//! `SelectedSentence` and the corpus `Summaries`. It hands out a handle for each group of operations: `FileControl`,
//! `SystemControl`, `Editing`, `JumpControl`, `NodeCursor` and [`StepperControl`].

mod analysis_job;
mod editing;
mod file_control;
mod jump_control;
mod node_cursor;
mod selected_sentence;
mod selection;
mod state;
mod status_message;
mod stepper_control;
mod stepper_job;
mod summaries;
mod system_control;

use self::editing::Editing;
use self::file_control::FileControl;
use self::jump_control::JumpControl;
pub(crate) use self::node_cursor::NodeCursor;
pub use self::state::Exploration;
pub(crate) use self::status_message::StatusMessage;
pub use self::stepper_control::StepperControl;
use self::system_control::SystemControl;
