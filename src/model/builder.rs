//! Puts a model file together.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::header::{Entry, Header};
use super::{Info, Model, Section};

/// A section as it is stored: serialised and compressed.
#[derive(Clone, Debug)]
pub struct Packed {
    version: u32,
    bytes: Vec<u8>,
}

impl Packed {
    /// Packs a section.
    pub fn new<S: Section>(section: &S) -> io::Result<Self> {
        let mut deflater = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::default());
        deflater.write_all(&postcard::to_stdvec(section).map_err(io::Error::other)?)?;
        Ok(Self { version: S::VERSION, bytes: deflater.finish()? })
    }
}

/// The sections of a model to be. They are written in order of name, however they arrived.
#[derive(Clone, Debug, Default)]
pub struct ModelBuilder {
    sections: BTreeMap<String, Packed>,
}

impl ModelBuilder {
    /// Starts with every section of an existing model.
    pub fn from_model(model: &Model) -> Self {
        let packed = |entry: &Entry| Packed { version: entry.version, bytes: model.packed(entry).to_vec() };
        Self { sections: model.header.sections.iter().map(|entry| (entry.name.clone(), packed(entry))).collect() }
    }

    /// Adds a section, in place of any of the same name.
    pub fn add(&mut self, name: &str, section: Packed) {
        self.sections.insert(name.to_owned(), section);
    }

    /// The finished model, which messages call `name`.
    pub fn finish(&self, name: &str, info: Info) -> io::Result<Model> {
        let (mut body, mut sections) = (Vec::new(), Vec::new());
        for (name, Packed { version, bytes }) in &self.sections {
            sections.push(Entry { name: name.clone(), version: *version, offset: body.len(), length: bytes.len() });
            body.extend_from_slice(bytes);
        }
        Model::from_bytes(name, Header { info, sections }.write(&body)?).map_err(io::Error::other)
    }
}
