//! The registry entries of the graph-based parsers. Each joins a search to a trained model.

use std::sync::Arc;

use super::chu_liu_edmonds::ChuLiuEdmonds;
use super::eisner::Eisner;
use super::eisner_2::SecondOrderEisner;
use super::hill_climb::HillClimb;
use super::linear::{GraphModel, Order, train};
use super::parser::GraphParser;
use super::score_table::search_scores;
use super::{NeuralArcs, TreeSearch};
use crate::parsers::api::{Abilities, Decoder, Family, Part, Sharing};

/// The first-order model, trained on the gold trees.
pub(crate) const ARCS: Part =
    Part::new("arcs", |training, name| train::<ChuLiuEdmonds>(training, name, Order::First), 6);

/// The first-order model for a projective search. It is a model of its own only if crossing arcs are lifted.
pub(crate) const LIFTED_ARCS: Part = Part {
    stand_in: Some((&ARCS, Sharing::UnlessLifted)),
    ..Part::new("arcs-lifted", |training, name| train::<Eisner>(training, name, Order::First), 6)
};

/// The second-order model, trained on the gold trees.
const SIBLINGS: Part = Part::new("siblings", |training, name| train::<HillClimb>(training, name, Order::Second), 15);

/// The second-order model for a projective search. It is a model of its own only if crossing arcs are lifted.
const LIFTED_SIBLINGS: Part = Part {
    stand_in: Some((&SIBLINGS, Sharing::UnlessLifted)),
    ..Part::new("siblings-lifted", |training, name| train::<SecondOrderEisner>(training, name, Order::Second), 12)
};

/// Eisner's algorithm on the first-order model or on the network.
pub static EISNER: Decoder = Decoder {
    parts: &[LIFTED_ARCS],
    ..first_order::<Eisner>("eisner", "the best projective tree, by a chart of spans")
};

/// The Chu-Liu-Edmonds algorithm on the first-order model or on the network.
pub static CHU_LIU_EDMONDS: Decoder = Decoder {
    aliases: &["mst"],
    max_words: 2000,
    parts: &[ARCS],
    ..first_order::<ChuLiuEdmonds>("chu-liu-edmonds", "the best tree of all: a maximum spanning tree")
};

/// Second-order Eisner on the second-order model.
pub static EISNER_2: Decoder = Decoder {
    parts: &[LIFTED_SIBLINGS],
    ..decoder::<SecondOrderEisner>("eisner-2", "eisner, scoring neighbouring siblings too")
};

/// Hill climbing on the second-order model.
pub static HILL_CLIMB: Decoder = Decoder {
    parts: &[SIBLINGS],
    ..decoder::<HillClimb>("hill-climb", "eisner-2, then changes of head that may cross")
};

/// The registry entry for a search that needs only the scores of single arcs, which the network gives too.
const fn first_order<S: TreeSearch>(name: &'static str, summary: &'static str) -> Decoder {
    Decoder {
        abilities: Abilities { k_best: true, fixed_heads: true, ..Abilities::NONE },
        ..decoder::<S>(name, summary)
            .with_neural_scorer(|_| Ok(Box::new(GraphParser::<_, S>::new(Arc::new(NeuralArcs)))), None)
    }
}

/// The registry entry for the search `S`. The caller adds the model part.
const fn decoder<S: TreeSearch>(name: &'static str, summary: &'static str) -> Decoder {
    Decoder {
        abilities: Abilities { fixed_heads: true, ..Abilities::NONE },
        ..Decoder::new(name, Family::Graph, summary, |context| {
            Ok(Box::new(GraphParser::<GraphModel, S>::new(context.section()?)))
        })
        .with_score_search(search_scores::<S>)
        .projective_if(S::PROJECTIVE)
    }
}
