//! A run that builds a dependency tree.

use crate::draw::Word;
use crate::eval::{Comparison, Convention, Mark};
use crate::explain::common::attachment::left_over_arcs;
use crate::explain::common::figure::FinishedTree;
use crate::explain::common::loss::{LostArc, arcs_of, has_arc, list_losses};
use crate::explain::common::text::{RichText, counted};
use crate::explain::common::words::WordForms;
use crate::explain::transition::practice::Target;
use crate::explain::{arc_by_arc, beam, graph, transition};
use crate::parsers::training::learnable_tree;
use crate::parsers::{Decoder, Link, Parse, ParserKind, RunKind, ScorerKind, Step};
use crate::syntax::{ROOT, Sentence, Tree};

/// What a dependency decoder did on one sentence.
#[derive(Clone, Debug)]
pub struct DependencyRun {
    /// The steps. Labelling is left out: an arc is shown with the label that it ends up with.
    pub steps: Vec<Step>,
    /// The decoder that ran.
    pub(crate) decoder: &'static Decoder,
    /// The model's scorer. A run on a table of scores has none.
    pub(crate) scorer: Option<ScorerKind>,
    /// The gold arcs that a decoder without arc scores lost, in the order in which it lost them.
    pub losses: Vec<LostArc>,
    /// The words as figures show them.
    pub(crate) drawn_words: Vec<Word>,
    pub(crate) words: WordForms,
    /// Whether an oracle assessed each transition.
    pub(crate) has_oracle: bool,
    /// The finished tree.
    pub(super) tree: Tree,
    /// The gold heads, of which the sentence may have all, some or none.
    pub(super) gold: Tree,
    /// The error in each word's arc, if it has one, from the first word on.
    errors: Vec<Option<Mark>>,
}

impl DependencyRun {
    /// The run in which a decoder's `steps` led to `parse`. The convention decides which arcs count as errors.
    pub fn new(
        sentence: Sentence<'_>,
        decoder: &'static Decoder,
        parse: &Parse,
        mut steps: Vec<Step>,
        convention: Convention,
    ) -> Self {
        steps.retain(|step| !matches!(step, Step::Label { .. }));
        if steps.first().and_then(Step::beam).is_some() {
            // The winning hypothesis has built its arcs already, so reading them off shows nothing new.
            steps.retain(|step| !matches!(step, Step::Arc { .. }));
        }

        let tree = parse.analysis.dependencies().cloned().unwrap_or_else(|| Tree::unattached(sentence.len()));
        let comparison = Comparison::of_tree(sentence, &tree, parse.tags.as_deref(), convention);
        let errors: Vec<Option<Mark>> =
            sentence.words().map(|word| Mark::of_verdict(comparison.verdict(word))).collect();
        let gold = sentence.tree();
        let mut run = Self {
            steps,
            decoder,
            scorer: None,
            losses: Vec::new(),
            drawn_words: drawn_words(sentence, parse),
            words: WordForms::of(sentence),
            has_oracle: decoder.abilities.oracle && gold.is_complete(),
            tree,
            gold,
            errors,
        };
        run.losses = run.find_losses();
        run
    }

    /// The decoder with its scorer, if a model gave the scores.
    pub(crate) fn parser(&self) -> Option<ParserKind> {
        self.scorer.map(|scorer| ParserKind { decoder: self.decoder, scorer })
    }

    /// Whether the scores are the network's log-probabilities.
    pub(crate) fn is_neural(&self) -> bool {
        self.scorer == Some(ScorerKind::Neural)
    }

    /// The finished tree with its errors, from which the figure of each step is made.
    pub(super) fn finished_tree(&self) -> FinishedTree<'_> {
        FinishedTree { words: &self.drawn_words, tree: &self.tree, errors: &self.errors }
    }

    /// The gold tree, if the sentence has a complete one.
    pub(crate) fn complete_gold(&self) -> Option<&Tree> {
        self.gold.is_complete().then_some(&self.gold)
    }

    /// The gold tree, if an oracle assessed each transition by it.
    pub(crate) fn oracle_gold(&self) -> Option<&Tree> {
        self.has_oracle.then_some(&self.gold)
    }

    /// The nearest tree to gold that the decoder can build. A projective decoder cannot build crossing arcs.
    pub(crate) fn reachable_gold(&self) -> Option<Tree> {
        Some(learnable_tree(self.complete_gold()?, self.decoder.is_projective()))
    }

    /// Whether `arc` is in the gold tree. Only a complete gold tree counts.
    pub(crate) fn is_gold(&self, arc: Link) -> bool {
        self.complete_gold().is_some_and(|gold| has_arc(gold, arc))
    }

    /// Whether there is a gold tree that the decoder cannot build.
    pub(crate) fn is_gold_unreachable(&self) -> bool {
        self.reachable_gold().is_some_and(|reachable| reachable != self.gold)
    }

    /// The tree that a student is asked to build in My turn.
    pub(crate) fn practice_target(&self) -> Target {
        let mut target = Target::new(self.complete_gold(), &self.tree, self.decoder.is_projective());
        target.root_arc_is_optional = left_over_arcs(&self.steps).any(|arc| arc.head == ROOT);
        target
    }

    /// Whether the finished tree gives a word the wrong head or the wrong label.
    pub(super) fn error_of(&self, word: usize) -> Option<Mark> {
        self.errors.get(word.wrapping_sub(1)).copied().flatten()
    }

    /// How many words of the finished tree have one kind of error.
    pub(super) fn count_errors(&self, mark: Mark) -> usize {
        self.errors.iter().filter(|&&error| error == Some(mark)).count()
    }

    /// The number of errors of each kind that the finished tree has.
    pub(super) fn error_summary(&self) -> Vec<RichText> {
        let mut summary = Vec::new();
        for mark in [Mark::WrongHead, Mark::WrongLabel] {
            let count = self.count_errors(mark);
            if count > 0 {
                summary.push(RichText::marked(mark, &counted(count, mark.name())));
            }
        }
        summary
    }

    /// The arcs in place before the step at `position`, oldest first.
    ///
    /// A beam's step shows the hypotheses after their transitions, so there the arcs are those of its best hypothesis.
    pub(crate) fn arcs_at(&self, position: usize) -> Vec<Link> {
        let through_current = &self.steps[..self.steps.len().min(position + 1)];
        let of_beam = beam::best_lineage(through_current).into_iter().filter_map(|hypothesis| hypothesis.arc);
        of_beam.chain(self.steps.iter().take(position).filter_map(Step::arc)).collect()
    }

    /// The position of the first step that goes wrong.
    ///
    /// That is where the oracle rejects the model's transition, where the gold hypothesis leaves the
    /// beam, or else where the first gold arc is lost.
    pub fn first_mistake(&self) -> Option<usize> {
        if graph::is_graph_run(&self.steps) {
            return graph::first_loss(&self.steps, &self.gold);
        }
        let is_mistake = |step: &Step| {
            step.transition().is_some_and(transition::is_mistake) || step.beam().is_some_and(beam::has_lost_gold)
        };
        self.steps.iter().position(is_mistake).or(self.losses.first().map(|loss| loss.position))
    }

    /// The gold arcs that have been lost up to `position`, the latest first. `None` if the run loses none at all.
    pub(crate) fn losses_up_to(&self, position: usize) -> Option<RichText> {
        let named: Vec<_> = self.losses.iter().map(|loss| (loss.position, self.words.arrow(loss.arc))).collect();
        list_losses(&named, position)
    }

    fn find_losses(&self) -> Vec<LostArc> {
        let Some(reachable) = self.reachable_gold() else { return Vec::new() };
        let Some(kind) = self.steps.first().and_then(Step::run_kind) else { return Vec::new() };
        let lost_by_transitions = transition::losing_steps(&self.steps, self.words.count());

        let mut losses = Vec::new();
        // An arc that is used in place of a crossing one is not a gold arc.
        for arc in arcs_of(&reachable).filter(|&arc| has_arc(&self.gold, arc)) {
            let position = match kind {
                RunKind::Transition => lost_by_transitions[arc.dependent],
                RunKind::Beam | RunKind::ArcByArc if has_arc(&self.tree, arc) => None,
                RunKind::Beam => Some(beam::losing_step(&self.steps, arc)),
                RunKind::ArcByArc => arc_by_arc::losing_step(&self.steps, self.words.count(), arc),
                // These searches can regain an arc, so they are asked about one arc at a time: see `step_that_lost`.
                RunKind::Eisner | RunKind::SpanningTree | RunKind::Climb | RunKind::Vote => None,
                RunKind::Cky | RunKind::Earley | RunKind::ShiftReduce | RunKind::PhraseByPhrase => None,
            };
            losses.extend(position.map(|position| LostArc { position, arc }));
        }
        losses.sort_by_key(|loss| loss.position);
        losses
    }
}

/// The sentence's words, with the tags that the parser saw.
pub(crate) fn drawn_words(sentence: Sentence<'_>, parse: &Parse) -> Vec<Word> {
    let mut words: Vec<Word> = sentence.words().map(|word| Word::of(sentence, word)).collect();
    for (word, tag) in words.iter_mut().zip(parse.tags.iter().flatten()) {
        word.retag(&tag.upos);
    }
    words
}
