//! Compares a decoder's tree under the user's overrides with its tree without them.

use crate::explore::comparison::{ModelProbe, SystemComparison, SystemRunner, capable_decoders};
use crate::explore::system::{DependencyOutput, Overrides, SystemId};
use crate::syntax::{ROOT, Sentence};

/// The effect of the heads and tags that the user has fixed in a sentence.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WhatIf {
    /// The heads and tags that were fixed.
    pub(crate) overrides: Overrides,
    /// Each word that changed as a consequence, with a description of what it has become.
    pub(crate) changes: Vec<(usize, String)>,
    /// The sentence's LAS without and with the overrides, if it has a gold tree.
    pub(crate) las: Option<(f64, f64)>,
    /// The rise in the sum of the tree's arc scores, if the model has an arc scorer.
    pub(crate) gain: Option<f32>,
}

impl WhatIf {
    /// Parses a sentence under its overrides, and compares the tree with `before`, which was parsed without them.
    pub(super) fn parse(
        runner: &mut SystemRunner<'_>,
        source: SystemId,
        sentence: Sentence<'_>,
        before: &DependencyOutput,
    ) -> Result<(DependencyOutput, Self), String> {
        let comparison = runner.comparison();
        let probe = ModelProbe::new(comparison, sentence.index()).map_err(|error| error.to_string())?;
        let overrides = probe.overrides;
        if !overrides.heads.is_empty() {
            check_keeps_heads(comparison, source)?;
        }

        let parse = runner.parse_with_overrides(source, sentence, overrides, 1)?;
        let mut after = DependencyOutput::of_parse(sentence, &parse, comparison.convention)?;
        // Confidences are computed without the overrides, so they would mislead.
        after.confidence = None;

        let score_after = probe.arc_score(&after.tree, overrides);
        let score_before = probe.arc_score(&before.tree, Overrides::NONE);
        let change = |word| Some((word, describe_change(sentence, word, before, &after, overrides)?));
        let what_if = Self {
            overrides: overrides.clone(),
            changes: sentence.words().filter_map(change).collect(),
            las: before.las().zip(after.las()),
            gain: score_after.zip(score_before).map(|(after, before)| after - before),
        };
        Ok((after, what_if))
    }

    /// Describes the changes in LAS and in the arc score.
    pub(crate) fn effect(&self) -> String {
        let mut parts = Vec::new();
        if let Some((before, after)) = self.las {
            parts.push(format!("LAS {before:.1} → {after:.1}"));
        }
        if let Some(gain) = self.gain {
            parts.push(format!("arc score {gain:+.1}"));
        }
        parts.join(" · ")
    }

    /// Describes what changed besides the fixed heads and tags.
    pub(crate) fn consequences(&self) -> String {
        let changes: Vec<&str> = self.changes.iter().map(|(_, description)| description.as_str()).collect();
        if changes.is_empty() { "nothing else changed".to_owned() } else { changes.join("; ") }
    }
}

/// Fails if a decoder cannot keep a fixed head. The message names one that can, if there is any.
fn check_keeps_heads(comparison: &SystemComparison, source: SystemId) -> Result<(), String> {
    if source.decoder().is_none_or(|decoder| decoder.abilities.fixed_heads) {
        return Ok(());
    }
    let name = comparison.systems().short_name(source);
    Err(match capable_decoders(comparison, |abilities| abilities.fixed_heads).first() {
        Some(&other) => format!("{name} cannot keep a fixed head; {} can", comparison.system_name(other)),
        None => format!("{name} cannot keep a fixed head"),
    })
}

/// Describes a word's new tag and arc, leaving out what is unchanged and what the user fixed.
fn describe_change(
    sentence: Sentence<'_>,
    word: usize,
    before: &DependencyOutput,
    after: &DependencyOutput,
    overrides: &Overrides,
) -> Option<String> {
    let mut parts = Vec::new();
    let tag = &after.words[word - 1].upos;
    if *tag != before.words[word - 1].upos && !overrides.has_tag(word) {
        parts.push(tag.to_string());
    }
    if !after.has_same_arc(before, word) && !overrides.has_head(word) {
        parts.push(match after.tree.head(word) {
            Some(ROOT) | None => "the root".to_owned(),
            Some(head) => format!("{} of “{}”", after.tree.label(word), sentence.form(head)),
        });
    }
    if parts.is_empty() { None } else { Some(format!("“{}” is {}", sentence.form(word), parts.join(" and "))) }
}
