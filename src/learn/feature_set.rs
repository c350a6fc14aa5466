//! Files of feature templates: `[group]` headings, then templates separated by commas or lines.

use std::collections::BTreeMap;

use super::TemplateError;

/// Feature templates, as text, for each kind of classifier.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FeatureSet {
    /// Each template with the line on which it stands.
    groups: BTreeMap<String, Vec<(usize, String)>>,
}

impl FeatureSet {
    /// Reads a template file. `#` starts a comment.
    pub fn parse(text: &str) -> Result<Self, TemplateError> {
        let mut set = Self::default();
        let mut group: Option<&mut Vec<(usize, String)>> = None;
        for (line, text) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            let text = text.split('#').next().unwrap_or_default().trim();
            if let Some(name) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                group = Some(set.groups.entry(name.trim().to_owned()).or_default());
            } else if !text.is_empty() {
                let cause = "a template needs a [group] heading above it".to_owned();
                let templates = text.split(',').map(str::trim).filter(|template| !template.is_empty());
                let group = group.as_mut().ok_or(TemplateError { line, cause })?;
                group.extend(templates.map(|template| (line, template.to_owned())));
            }
        }
        Ok(set)
    }

    /// This set, with any group that it lacks taken from `defaults`.
    pub fn over(self, mut defaults: Self) -> Self {
        defaults.groups.extend(self.groups);
        defaults
    }

    /// The names of its groups.
    pub fn groups(&self) -> impl Iterator<Item = &str> {
        self.groups.keys().map(String::as_str)
    }

    /// The templates of one group, each with its line.
    pub fn templates(&self, group: &str) -> impl Iterator<Item = (usize, &str)> {
        self.groups.get(group).into_iter().flatten().map(|(line, template)| (*line, template.as_str()))
    }
}
