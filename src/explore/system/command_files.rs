//! Notices when an outside parser's script or model changes, so that its trees are not taken for current ones.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use crate::explore::document::Watch;
use crate::outside::Definition;

/// The files that an outside parser's command names. They are watched from the parser's first run on.
#[derive(Default)]
pub(super) struct CommandFiles {
    watch: OnceLock<Mutex<Watch>>,
    has_changed: AtomicBool,
}

impl CommandFiles {
    /// Starts to watch the files, unless they are watched already. Call this before the parser runs.
    pub(super) fn start_watching(&self, definition: &Definition) {
        self.watch.get_or_init(|| Mutex::new(Watch::new(definition.named_files())));
    }

    /// Whether a file has changed since the parser first ran.
    pub(super) fn has_changed(&self) -> bool {
        self.has_changed.load(Ordering::Relaxed)
    }

    /// Checks the files, and returns true when it finds the first change.
    pub(super) fn poll(&self) -> bool {
        let Some(Ok(mut watch)) = self.watch.get().map(Mutex::lock) else { return false };
        let is_first_change = !self.has_changed() && watch.poll();
        if is_first_change {
            self.has_changed.store(true, Ordering::Relaxed);
        }
        is_first_change
    }
}
