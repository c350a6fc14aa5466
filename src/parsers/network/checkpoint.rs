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

/// Everything that a training has changed so far. Its random choices follow from the seed and the update's number.
#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    /// The number of updates that have been made.
    pub(super) updates: usize,
    pub(super) layers: Layers<Parameter>,
}

impl Checkpoint {
    /// The checkpoint in a file, if the file is whole and comes from the training with this [`fingerprint`].
    pub(super) fn read(path: &Path, fingerprint: u64) -> Option<Self> {
        let file = std::fs::read(path).ok()?;
        let (checksum, bytes) = file.split_first_chunk()?;
        if *checksum != checksum_of(bytes, fingerprint) {
            return None;
        }
        postcard::from_bytes(bytes).ok()
    }

    /// Replaces the file at `path`, atomically.
    pub(super) fn write(&self, path: &Path, fingerprint: u64) -> io::Result<()> {
        let bytes = postcard::to_stdvec(self).map_err(io::Error::other)?;
        write_private(path, |file| {
            file.write_all(&checksum_of(&bytes, fingerprint))?;
            file.write_all(&bytes)
        })
    }
}

fn checksum_of(bytes: &[u8], fingerprint: u64) -> [u8; 8] {
    (xxh3_64(bytes) ^ fingerprint).to_le_bytes()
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
