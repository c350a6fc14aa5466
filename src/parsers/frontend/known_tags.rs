//! Turns given and fixed tags into constraints on the tags that are predicted.

use std::sync::Arc;

use super::tag_set::TagSet;
use crate::parsers::api::{ParseError, Request};
use crate::parsers::tagger::TagConstraint;
use crate::syntax::{BLANK, Tag};

/// The tags that a scorer can predict. Only a constraint that one of them satisfies is of use.
pub(super) struct KnownTags<'t> {
    pub(super) tags: &'t [Arc<Tag>],
    pub(super) tag_set: &'t TagSet,
}

impl KnownTags<'_> {
    /// A constraint for each word, from the request's fixed tags. The list is empty if no tag is fixed.
    pub(super) fn fixed_tag_constraints<'a>(
        &self,
        request: &Request<'a>,
    ) -> Result<Vec<TagConstraint<'a>>, ParseError> {
        if request.fixed_tags.is_empty() {
            return Ok(Vec::new());
        }
        let mut constraints = vec![TagConstraint::default(); request.sentence.len()];
        for &(word, upos) in request.fixed_tags {
            let constraint = TagConstraint { upos: Some(upos), xpos: None };
            if !(1..=constraints.len()).contains(&word) || !self.can_satisfy(constraint) {
                let mut message = format!("word {word} cannot be tagged {upos}");
                if let Some(intended) = self.tag_set.upos_in_other_case(upos) {
                    message += &format!("; the model's tag is {intended}");
                }
                return Err(ParseError::Impossible(message));
            }
            constraints[word - 1] = constraint;
        }
        Ok(constraints)
    }

    /// The strongest constraint that follows from a given tag, and that one of the model's tags satisfies.
    pub(super) fn constraint_from<'a>(&self, [upos, xpos, _]: [&'a str; 3]) -> TagConstraint<'a> {
        let [upos, xpos] = [upos, xpos].map(|tag| (tag != BLANK).then_some(tag));
        let strongest_first =
            [TagConstraint { upos, xpos }, TagConstraint { upos, xpos: None }, TagConstraint { upos: None, xpos }];
        strongest_first
            .into_iter()
            .find(|&constraint| !constraint.is_empty() && self.can_satisfy(constraint))
            .unwrap_or_default()
    }

    fn can_satisfy(&self, constraint: TagConstraint<'_>) -> bool {
        self.tags.iter().any(|tag| constraint.allows(tag))
    }
}
