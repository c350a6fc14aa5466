//! A sentence's arc scores, together with their origin, so that any one score can be explained.
//!
//! Naming features is slow, so it is done only on demand, for one arc at a time.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Link, ScoreMatrix};
use crate::syntax::{ROOT, Tree};

/// A given score is shown with at most this many decimals.
const MAX_DECIMALS: usize = 4;

/// A model's scores are shown with one decimal if all are smaller than this, and otherwise with none.
const LARGE_SCORE: f32 = 50.0;

/// A named part of a score.
#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    /// The feature's name, such as `h.upos=VERB & d.upos=NOUN & dir=right`. It can quote words of the sentence.
    pub name: String,
    /// The amount that the feature adds to the score.
    pub weight: f32,
}

impl Feature {
    /// Each feature's weight in `own` minus its weight in `other`. Features with no difference are left out.
    pub(crate) fn margins(own: &[Self], other: &[Self]) -> Vec<Self> {
        let mut margins = own.to_vec();
        for Self { name, weight } in other {
            match margins.iter_mut().find(|margin| margin.name == *name) {
                Some(margin) => margin.weight -= weight,
                None => margins.push(Self { name: name.clone(), weight: -weight }),
            }
        }
        margins.retain(|margin| margin.weight != 0.0);
        margins
    }

    /// The sum of some features' weights.
    pub fn total(features: &[Self]) -> f32 {
        features.iter().map(|feature| feature.weight).sum()
    }
}

/// A model that has scored one sentence, and can explain each score.
pub(crate) trait ExplainArcs: Send + Sync {
    /// Whether the model scored an arc in full, instead of pruning it.
    fn is_candidate(&self, arc: Link) -> bool;

    /// The features whose weights add up to the arc's `score`.
    fn explain(&self, arc: Link, score: f32) -> Vec<Feature>;

    /// The sibling features that an arc adds to `tree` when its dependent takes that head.
    fn explain_siblings_in(&self, tree: &Tree, arc: Link) -> Vec<Feature>;

    /// The features of `outer` as the dependent of `head` that follows `inner`. For a first dependent, `inner` is the head.
    fn explain_siblings(&self, head: usize, inner: usize, outer: usize) -> Vec<Feature>;

    /// The score of two adjacent siblings, or `None` from a first-order model.
    fn sibling_score(&self, head: usize, inner: usize, outer: usize) -> Option<f32>;
}

/// The scores that a search ran on.
pub struct ArcScores {
    /// The score of every arc.
    pub arcs: ScoreMatrix,
    origin: Origin,
    /// How many decimals a score is shown with.
    decimals: usize,
}

enum Origin {
    Given,
    Votes,
    Model(Box<dyn ExplainArcs>),
    Network,
}

impl ArcScores {
    /// Scores that a user gave. They are shown with as many decimals as they need.
    pub(crate) fn given(arcs: ScoreMatrix) -> Self {
        let scores = Self { arcs, origin: Origin::Given, decimals: 0 };
        let are_enough = |&decimals: &usize| {
            let scale = 10_f64.powi(decimals as i32);
            scores.candidate_scores().all(|score| ((f64::from(score) * scale).round() / scale) as f32 == score)
        };
        Self { decimals: (0..MAX_DECIMALS).find(are_enough).unwrap_or(MAX_DECIMALS), ..scores }
    }

    /// Scores that are sums of votes.
    pub(crate) fn of_votes(votes: &ScoreMatrix) -> Self {
        Self::rounded(votes.clone(), Origin::Votes)
    }

    /// Scores that `model` gave.
    pub(crate) fn of_model(arcs: ScoreMatrix, model: impl ExplainArcs + 'static) -> Self {
        Self::rounded(arcs, Origin::Model(Box::new(model)))
    }

    /// Scores that the network gave. Each is the natural logarithm of the probability of a head, given the word.
    pub fn of_network(arcs: ScoreMatrix) -> Self {
        Self { arcs, origin: Origin::Network, decimals: 1 }
    }

    fn model(&self) -> Option<&dyn ExplainArcs> {
        match &self.origin {
            Origin::Model(model) => Some(model.as_ref()),
            Origin::Given | Origin::Votes | Origin::Network => None,
        }
    }

    fn rounded(arcs: ScoreMatrix, origin: Origin) -> Self {
        let scores = Self { arcs, origin, decimals: 0 };
        let decimals = usize::from(scores.candidate_scores().all(|score| score.abs() < LARGE_SCORE));
        Self { decimals, ..scores }
    }

    /// Whether a user gave the scores.
    pub(crate) fn is_given(&self) -> bool {
        matches!(self.origin, Origin::Given)
    }

    /// Whether the scores are sums of votes.
    pub(crate) fn is_votes(&self) -> bool {
        matches!(self.origin, Origin::Votes)
    }

    /// Whether the scores are the network's log-probabilities.
    pub fn is_neural(&self) -> bool {
        matches!(self.origin, Origin::Network)
    }

    /// Whether the scores are sums of feature weights.
    pub(crate) fn has_features(&self) -> bool {
        matches!(self.origin, Origin::Model(_))
    }

    /// Whether an arc is a candidate: it is not forbidden, pruned, or without a vote.
    pub(crate) fn is_candidate(&self, Link { head, dependent }: Link) -> bool {
        let score = self.arcs[(head, dependent)];
        if head == dependent || score <= ScoreMatrix::FORBIDDEN {
            return false;
        }
        match &self.origin {
            Origin::Given | Origin::Network => true,
            Origin::Votes => score > 0.0,
            Origin::Model(model) => model.is_candidate(Link { head, dependent }),
        }
    }

    /// The scores of the candidate arcs.
    pub(crate) fn candidate_scores(&self) -> impl Iterator<Item = f32> {
        let words = self.arcs.words();
        let all = (1..=words).flat_map(move |dependent| (ROOT..=words).map(move |head| Link { head, dependent }));
        all.filter(|&arc| self.is_candidate(arc)).map(|arc| self.arcs.of(Some(arc)))
    }

    /// One of these scores, or a sum of them, as it is printed. A sum with a forbidden arc is printed as ∞.
    pub(crate) fn text(&self, score: f32) -> String {
        let is_forbidden = score.abs() > -ScoreMatrix::FORBIDDEN / 2.0;
        let magnitude = if is_forbidden { "∞".to_owned() } else { format!("{:.*}", self.decimals, score.abs()) };
        let is_rounded_to_zero = magnitude.chars().all(|digit| matches!(digit, '0' | '.'));
        if score < 0.0 && !is_rounded_to_zero { format!("−{magnitude}") } else { magnitude }
    }

    /// A score as it is printed, always with a sign.
    pub(crate) fn signed(&self, score: f32) -> String {
        format!("+{}", self.text(score)).replace("+−", "−")
    }

    /// A sum of scores as it is printed, such as `12 + 30 − 4`.
    pub(crate) fn sum_text(&self, terms: impl IntoIterator<Item = f32>) -> String {
        terms.into_iter().map(|term| self.text(term)).collect::<Vec<String>>().join(" + ").replace("+ −", "− ")
    }

    /// The sign between a sum and its total: `=`, or `≈` if the rounded terms do not add up to the rounded total.
    pub(crate) fn equals(&self, terms: impl IntoIterator<Item = f32>, total: f32) -> &'static str {
        let printed = |score: f32| (f64::from(score) * 10_f64.powi(self.decimals as i32)).round_ties_even();
        if terms.into_iter().map(printed).sum::<f64>() == printed(total) { "=" } else { "≈" }
    }

    /// The best head for an arc's dependent, apart from the arc's own head. The leftmost wins a tie.
    pub(crate) fn best_other_head(&self, arc: Link) -> Option<usize> {
        let scores = self.arcs.heads_of(arc.dependent);
        let is_allowed =
            |&head: &usize| head != arc.head && head != arc.dependent && scores[head] > ScoreMatrix::FORBIDDEN;
        (ROOT..scores.len()).rev().filter(is_allowed).max_by(|&a, &b| scores[a].total_cmp(&scores[b]))
    }

    fn is_in_sentence(&self, Link { head, dependent }: Link) -> bool {
        head != dependent && head <= self.arcs.words() && (1..=self.arcs.words()).contains(&dependent)
    }

    /// The features whose weights add up to an arc's score. Nothing for an arc outside the sentence.
    pub fn explain(&self, arc @ Link { head, dependent }: Link) -> Vec<Feature> {
        if !self.is_in_sentence(arc) {
            return Vec::new();
        }
        let score = self.arcs[(head, dependent)];
        let single_feature = |name: &str| vec![Feature { name: name.to_owned(), weight: score }];
        match &self.origin {
            _ if score <= ScoreMatrix::FORBIDDEN => single_feature("ruled out"),
            Origin::Given => single_feature("given"),
            Origin::Votes => single_feature("votes"),
            Origin::Network => single_feature("log-probability"),
            Origin::Model(model) => model.explain(arc, score),
        }
    }

    /// The features of `outer` as the dependent of `head` that follows `inner`. A first-order model has none.
    pub fn explain_siblings(&self, head: usize, inner: usize, outer: usize) -> Vec<Feature> {
        self.model().map(|model| model.explain_siblings(head, inner, outer)).unwrap_or_default()
    }

    /// Everything that an arc adds to `tree` when its dependent takes that head: its own features and its sibling features.
    pub fn explain_in(&self, tree: &Tree, arc: Link) -> Vec<Feature> {
        let mut features = self.explain(arc);
        if let Some(model) = self.model()
            && self.is_in_sentence(arc)
            && tree.len() == self.arcs.words()
        {
            features.extend(model.explain_siblings_in(tree, arc));
        }
        features
    }

    /// Whether a tree's score has a part for siblings, besides the scores of its arcs.
    pub(crate) fn scores_siblings(&self) -> bool {
        self.arcs.words() > 1 && self.sibling_score(1, 1, 2).is_some()
    }

    /// The sum of [`explain_siblings`](Self::explain_siblings), or `None` if siblings are not scored.
    pub(crate) fn sibling_score(&self, head: usize, inner: usize, outer: usize) -> Option<f32> {
        self.model()?.sibling_score(head, inner, outer)
    }
}

impl PartialEq for ArcScores {
    fn eq(&self, other: &Self) -> bool {
        self.arcs == other.arcs
    }
}

impl fmt::Debug for ArcScores {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.arcs.fmt(formatter)
    }
}

/// The JSON has a row for each head, from the root. A row has a score for each word, or null for an impossible arc.
impl Serialize for ArcScores {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let words = self.arcs.words();
        let cell = |head: usize, word: usize| {
            Some(self.arcs[(head, word)]).filter(|&score| head != word && score > ScoreMatrix::FORBIDDEN)
        };
        let rows: Vec<Vec<Option<f32>>> =
            (ROOT..=words).map(|head| (1..=words).map(|word| cell(head, word)).collect()).collect();
        let mut fields = serializer.serialize_struct("ArcScores", 1)?;
        fields.serialize_field("by_head", &rows)?;
        fields.end()
    }
}
