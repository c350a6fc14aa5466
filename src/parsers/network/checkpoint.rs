//! The state of a training, which is saved now and then so that a killed run can resume.

use std::hash::{Hash, Hasher};
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::examples::NetworkExample;
use super::layers::Layers;
use crate::formats::write_private;
use crate::neural::Parameter;
use crate::parsers::api::training::TrainError;

/// The start of a checkpoint file. The fingerprint, a checksum and the state follow.
const MAGIC: &[u8] = b"arcscope checkpoint\n";

/// Everything that a training has changed so far. Its random choices follow from the seed and the update's number.
#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    /// The number of updates that have been made.
    pub(super) updates: usize,
    pub(super) layers: Layers<Parameter>,
}

impl Checkpoint {
    /// The checkpoint in a file, or `None` if there is no file.
    ///
    /// It fails unless the file comes from the training with this [`fingerprint`], so no other file is ever replaced.
    pub(super) fn read(path: &Path, fingerprint: u64) -> Result<Option<Self>, TrainError> {
        let refusal = |cause: &str| TrainError::Checkpoint { path: path.to_owned(), cause: cause.to_owned() };
        let file = match std::fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(|error| refusal(&format!("cannot be read ({error})")))?,
        };
        let rest = file.strip_prefix(MAGIC).ok_or_else(|| refusal("is not a checkpoint"))?;
        let rest = rest
            .strip_prefix(&fingerprint.to_le_bytes())
            .ok_or_else(|| refusal("is from a training with other data or options"))?;
        let checkpoint = match rest.split_first_chunk() {
            Some((checksum, bytes)) if *checksum == xxh3_64(bytes).to_le_bytes() => postcard::from_bytes(bytes).ok(),
            _ => None,
        };
        checkpoint.map(Some).ok_or_else(|| refusal("is damaged"))
    }

    /// Replaces the file at `path`, atomically.
    pub(super) fn write(&self, path: &Path, fingerprint: u64) -> io::Result<()> {
        let bytes = postcard::to_stdvec(self).map_err(io::Error::other)?;
        let parts = [MAGIC, &fingerprint.to_le_bytes(), &xxh3_64(&bytes).to_le_bytes(), &bytes];
        write_private(path, |file| parts.iter().try_for_each(|part| file.write_all(part)))
    }
}

/// A hash of all that decides a training's result: the program's version, the `settings` and the sentences.
pub(super) fn fingerprint(settings: &str, corpora: [&[NetworkExample<'_>]; 2]) -> u64 {
    let mut hasher = Xxh3::new();
    (env!("CARGO_PKG_VERSION"), settings).hash(&mut hasher);
    for examples in corpora {
        examples.len().hash(&mut hasher);
        for example in examples {
            example.words.hash(&mut hasher);
            for (head, word) in example.gold.arcs() {
                (head, example.gold.label(word)).hash(&mut hasher);
            }
        }
    }
    hasher.finish()
}
