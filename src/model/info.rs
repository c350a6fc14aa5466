//! The record that a model keeps of its training.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::dev_score::DevScore;

/// How a model was trained.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Info {
    /// The release of arcscope that trained the model.
    pub trained_by: String,
    /// The name of the training file, without its folder.
    pub treebank: String,
    /// Whose work the training data is, and its licence.
    pub credit: Option<String>,
    /// How many sentences the training data had.
    pub sentences: usize,
    /// How many words the training data had.
    pub words: usize,
    /// The training options, by name.
    pub settings: BTreeMap<String, String>,
    /// Each decoder's score on a development set, if there was one. A model's first training holds all its scores.
    /// The key is the decoder's name, followed by `/neural` for its score with the neural scorer.
    pub dev: BTreeMap<String, DevScore>,
    /// The sections that this training made. The first training lists none: it made all that no other lists.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<String>,
    /// The other trainings that sections of the model came from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub additions: Vec<Info>,
}

impl Info {
    /// The record of the training that made a section.
    pub fn training_of(&self, section: &str) -> &Self {
        self.additions.iter().find(|added| added.sections.iter().any(|name| name == section)).unwrap_or(self)
    }

    /// Records another training. The sections that it made are removed from the lists of earlier trainings.
    pub fn add(&mut self, addition: Self) {
        for earlier in &mut self.additions {
            earlier.sections.retain(|name| !addition.sections.contains(name));
        }
        self.additions.retain(|earlier| !earlier.sections.is_empty());
        self.additions.push(addition);
    }
}
