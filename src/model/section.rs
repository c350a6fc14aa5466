//! A section of a model, and how it is packed into bytes: serialised by postcard, and then deflated.

use std::io::{self, Read};

use flate2::bufread::DeflateDecoder;
use serde::Serialize;
use serde::de::DeserializeOwned;
use zlib_rs::{DeflateConfig, ReturnCode, Strategy};

use super::error::Fault;
use super::header::{Entry, unpacked_limit};

/// The size of deflate's window, as a power of two. The minus sign tells zlib to write no header and no checksum.
const RAW_WINDOW_BITS: i32 = -15;

/// Something that can be stored in a model.
pub trait Section: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The version of the section's layout. Fields are stored by position, so any change to them needs a new version.
    const VERSION: u32;

    /// The oldest version that the type's `Deserialize` reads. It is below [`Self::VERSION`] if the only change since
    /// is in a field that recognises its own earlier layout, as a table of weights does.
    const OLDEST_COMPATIBLE_VERSION: u32 = Self::VERSION;

    /// Reads the bytes of a still older version. A section whose fields have changed since a release must implement this.
    fn migrate(_version: u32, _bytes: &[u8]) -> Option<Self> {
        None
    }

    /// Whether the section's parts fit together, so that using it cannot go out of bounds.
    fn is_valid(&self) -> bool;
}

/// A section as it is stored: serialised and compressed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packed {
    pub(super) version: u32,
    pub(super) bytes: Vec<u8>,
}

impl Packed {
    /// Packs a section.
    pub(crate) fn new<S: Section>(section: &S) -> io::Result<Self> {
        let unpacked = postcard::to_stdvec(section).map_err(io::Error::other)?;
        let usual = DeflateConfig { window_bits: RAW_WINDOW_BITS, ..DeflateConfig::default() };
        // Weights repeat only by chance, so they pack best if deflate looks for nothing but runs of one byte.
        let only_runs = DeflateConfig { strategy: Strategy::Rle, ..usual };
        // A reader refuses a section that compresses too well, so such a section is stored uncompressed.
        let uncompressed = DeflateConfig { level: 0, ..usual };
        let smallest = [usual, only_runs, uncompressed]
            .into_iter()
            .filter_map(|config| deflate(&unpacked, config))
            .filter(|bytes| unpacked.len() <= unpacked_limit(bytes.len()))
            .min_by_key(Vec::len);
        let bytes = smallest.ok_or_else(|| io::Error::other("a section of the model is over 1 GiB"))?;
        Ok(Self { version: S::VERSION, bytes })
    }
}

/// Compresses some bytes. This calls zlib itself, because `flate2` offers no choice of strategy.
fn deflate(bytes: &[u8], config: DeflateConfig) -> Option<Vec<u8>> {
    let mut buffer = vec![0; zlib_rs::compress_bound(bytes.len())];
    let (deflated, code) = zlib_rs::compress_slice(&mut buffer, bytes, config);
    (code == ReturnCode::Ok).then(|| deflated.to_vec())
}

/// Unpacks and checks the section that an entry of the header describes.
pub(super) fn unpack<S: Section>(entry: &Entry, packed: &[u8]) -> Result<S, Fault> {
    if entry.version > S::VERSION {
        return Err(Fault::Newer);
    }
    let corrupt = || Fault::Corrupt(format!("section {} cannot be unpacked", entry.name));
    let limit = unpacked_limit(packed.len());
    let mut bytes = Vec::new();
    DeflateDecoder::new(packed).take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|_| corrupt())?;
    if bytes.len() > limit {
        return Err(Fault::Corrupt(format!("section {} unpacks to more than {limit} bytes", entry.name)));
    }
    let section = if entry.version >= S::OLDEST_COMPATIBLE_VERSION {
        postcard::from_bytes(&bytes).ok()
    } else {
        S::migrate(entry.version, &bytes)
    };
    section.filter(S::is_valid).ok_or_else(corrupt)
}
