//! The file beside the output from which a stopped training of the network resumes.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Arguments;
use crate::cli::note;
use crate::cli::output::overwrite_error;
use crate::formats::{check_writable, find_overwrite};
use crate::model::Model;
use crate::parsers::{NETWORK_SECTION, ScorerKind};

/// The checkpoint's path, after a check that it can be written. There is none if no network is trained, or if the
/// output is a device.
pub(super) fn path(arguments: &Arguments, base: Option<&Model>) -> anyhow::Result<Option<PathBuf>> {
    let is_device = arguments.output.metadata().is_ok_and(|output| !output.is_file());
    if arguments.scorer == ScorerKind::Linear || is_device || base.is_some_and(|base| base.has(NETWORK_SECTION)) {
        return Ok(None);
    }
    let mut path = arguments.output.clone();
    path.as_mut_os_string().push(".checkpoint");
    if let Some(overwrite) = find_overwrite(&path, arguments.input_files()) {
        return Err(overwrite_error(&path, overwrite));
    }
    ensure!(!path.is_dir(), "{} is a folder", path.display());
    check_writable(&path).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(Some(path))
}

/// Tells the user if an earlier run has left a checkpoint.
pub(super) fn announce(path: Option<&Path>) {
    if let Some(path) = path
        && path.exists()
    {
        note(&format!("reading the checkpoint {}", path.display()));
    }
}

/// Removes the checkpoint. The model has been saved, so a failure is only noted.
pub(super) fn remove(path: Option<&Path>) {
    if let Some(path) = path
        && path.exists()
        && let Err(cause) = std::fs::remove_file(path)
    {
        note(&format!("cannot remove {}: {cause}", path.display()));
    }
}
