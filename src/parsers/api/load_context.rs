//! What a decoder gets when it is loaded.

use std::sync::Arc;

use super::{Decoder, Settings};
use crate::model::{Model, ModelError, Section};

/// What a decoder is loaded from.
#[derive(Clone, Copy, Debug)]
pub struct LoadContext<'a> {
    /// The model that holds the decoder's weights.
    pub model: &'a Model,
    /// The decoder's own entry.
    pub decoder: &'static Decoder,
    /// The user's choices.
    pub settings: &'a Settings,
}

impl LoadContext<'_> {
    /// The section of the decoder's first part.
    pub fn section<S: Section>(&self) -> Result<Arc<S>, ModelError> {
        self.model.section(self.decoder.parts.first().map_or(self.decoder.name, |part| part.name))
    }

    /// The section that the decoder needs besides the network.
    pub(crate) fn neural_section<S: Section>(&self) -> Result<Arc<S>, ModelError> {
        let part = self.decoder.neural_implementation().and_then(|neural| neural.part);
        self.model.section(part.map_or(self.decoder.name, |part| part.name))
    }
}
