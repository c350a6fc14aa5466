//! What every ensemble does: run its voters, add up their votes for each arc, and vote on the labels.

use std::marker::PhantomData;

use crate::model::{DevScore, ModelError};
use crate::parsers::api::{
    Abilities, Algorithm, Decode, Decoded, Decoder, DecoderOption, Family, LoadContext, ParseError, ParserKind,
    ScoreMatrix, Step, Task, Trace, Untraced, Vote, VoteStep, Workspace,
};
use crate::parsers::dependency::labeller::{self, Labeller};
use crate::parsers::dependency::pipeline::Pipeline;
use crate::parsers::dependency::roots;
use crate::parsers::graph::{CHU_LIU_EDMONDS, HILL_CLIMB};
use crate::parsers::transition::{ARC_EAGER, ARC_STANDARD, BEAM_MERGE, EASY_FIRST};
use crate::syntax::{ROOT, Tree};

/// The decoders that vote unless the user names others: accurate ones of different kinds.
static DEFAULT_VOTERS: &[&Decoder] =
    &[&BEAM_MERGE, &HILL_CLIMB, &EASY_FIRST, &ARC_EAGER, &ARC_STANDARD, &CHU_LIU_EDMONDS];

/// One voter's tree, with the weight of its votes.
pub(crate) struct WeightedTree<'a> {
    /// The voter's name.
    pub(crate) voter: &'a str,
    /// The weight of each of its votes.
    pub(crate) weight: f32,
    /// The tree that it votes for.
    pub(crate) tree: Tree,
}

/// A method that turns the votes for arcs into a tree.
pub(crate) trait VotingMethod: 'static {
    /// Builds the tree. `votes` holds the total weight for each arc, and `proposals` has the highest weight first.
    fn combine<T: Trace>(votes: &ScoreMatrix, proposals: &[WeightedTree<'_>], trace: &mut T) -> Tree;
}

/// Each voter's weight is lowered by this share for each voter ahead of it, so the earlier voter wins a tie.
const TIE_BREAK: f32 = 1e-4;

/// The registry entry of an ensemble.
pub(crate) const fn decoder<C: VotingMethod>(name: &'static str, summary: &'static str) -> Decoder {
    Decoder {
        abilities: Abilities { voter_trees: true, ..Abilities::NONE },
        options: &[DecoderOption::VOTERS],
        bases: DEFAULT_VOTERS,
        ..Decoder::new(name, Family::Ensemble, summary, Ensemble::<C>::load).non_projective()
    }
}

struct Ensemble<C> {
    /// Each voter with its UAS on the development set, if that is known.
    voters: Vec<(Pipeline, Option<f32>)>,
    /// Whether the model was trained on trees with several roots.
    several_roots: bool,
    method: PhantomData<fn() -> C>,
}

impl<C: VotingMethod> Ensemble<C> {
    fn load(context: &LoadContext<'_>) -> Result<Box<dyn Decode>, ModelError> {
        let LoadContext { model, decoder, settings } = *context;
        let voter = |&voter: &&'static Decoder| {
            let uas = match model.info().dev.get(voter.name) {
                Some(&DevScore::Dependency { uas, .. }) => Some(uas as f32),
                _ => None,
            };
            Ok((Pipeline::load(model, ParserKind::linear(voter), &settings.without_voters())?, uas))
        };
        let voters =
            settings.voters.as_deref().unwrap_or(decoder.bases).iter().map(voter).collect::<Result<_, ModelError>>()?;
        let several_roots = model.section::<Labeller>(labeller::PART.name)?.gives_several_roots();
        Ok(Box::new(Self { voters, several_roots, method: PhantomData }))
    }

    /// Every voter's tree, the highest weight first. A voter without a known weight gets the average.
    fn proposals<'a>(&self, task: &Task<'a>, workspace: &mut Workspace) -> Result<Vec<WeightedTree<'a>>, ParseError> {
        let outside = task.constraints.voter_trees;
        let weights = self.voters.iter().map(|&(_, weight)| weight).chain(outside.iter().map(|voter| voter.weight));
        let known: Vec<f32> = weights.flatten().collect();
        let average = if known.is_empty() { 1.0 } else { known.iter().sum::<f32>() / known.len() as f32 };

        let mut proposals = Vec::new();
        for (pipeline, weight) in &self.voters {
            let unconstrained = Task { cancel: task.cancel, ..Task::new(task.words) };
            let tree = pipeline.run(&unconstrained, workspace, &mut Untraced)?.best;
            proposals.push(WeightedTree { voter: pipeline.decoder.name, weight: weight.unwrap_or(average), tree });
        }
        for given in outside {
            let weight = given.weight.unwrap_or(average);
            proposals.push(WeightedTree { voter: given.voter, weight, tree: given.tree.clone() });
        }
        if self.several_roots {
            // The vote on heads chooses one root, and the vote on labels then decides on the others.
            for proposal in proposals.iter_mut().filter(|proposal| proposal.tree.is_complete()) {
                proposal.tree = roots::join(&proposal.tree);
            }
        }
        proposals.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        Ok(proposals)
    }
}

impl<C: VotingMethod> Algorithm for Ensemble<C> {
    fn run<T: Trace>(&self, task: &Task<'_>, workspace: &mut Workspace, trace: &mut T) -> Result<Decoded, ParseError> {
        let proposals = self.proposals(task, workspace)?;
        let mut votes = ScoreMatrix::new(task.words.count());
        for (rank, WeightedTree { weight, tree, .. }) in proposals.iter().enumerate() {
            for arc in tree.arcs() {
                votes[arc] += weight * (1.0 - TIE_BREAK * rank as f32);
            }
        }
        let mut tree = C::combine(&votes, &proposals, trace);
        for (head, word) in tree.clone().arcs() {
            // The voters who chose this head decide the label. If none did, those decide who agree on whether it is the root.
            let label = best_label(&proposals, word, |proposed| proposed == head)
                .or_else(|| best_label(&proposals, word, |proposed| (proposed == ROOT) == (head == ROOT)));
            if let Some(label) = label {
                tree.set_label(word, label);
            }
        }
        Ok(tree.into())
    }
}

/// The label for a word with the most weight, among the voters whose head for it `counts`. The earlier voter wins a tie.
fn best_label<'a>(proposals: &'a [WeightedTree<'_>], word: usize, counts: impl Fn(usize) -> bool) -> Option<&'a str> {
    let voters = || proposals.iter().filter(|proposal| proposal.tree.head(word).is_some_and(&counts));
    let support = |label: &str| -> f32 {
        voters().filter(|voter| voter.tree.label(word) == label).map(|voter| voter.weight).sum()
    };
    voters().rev().map(|voter| voter.tree.label(word)).max_by(|a, b| support(a).total_cmp(&support(b)))
}

/// The step that shows the votes on one word.
pub(crate) fn votes_on(word: usize, proposals: &[WeightedTree<'_>]) -> Step {
    let vote = |proposal: &WeightedTree<'_>| {
        Some(Vote { voter: proposal.voter.into(), head: proposal.tree.head(word)?, weight: proposal.weight })
    };
    Step::Vote(VoteStep::Votes { word, votes: proposals.iter().filter_map(vote).collect() })
}
