//! What the classifier sees of a configuration.

use crate::parsers::api::ScoreMatrix;
use crate::parsers::transition::{Configuration, Focus, List, Store};
use crate::syntax::ROOT;

/// The number of words whose vectors the classifier reads.
pub(super) const WORDS: usize = 4;

/// The number of probabilities that it reads for each of the two words in focus.
const PROBABILITIES: usize = 7;

/// The number of values that it reads besides the vectors: each probability as it is and as a logarithm.
pub(super) const ARC_FEATURES: usize = 2 * 2 * PROBABILITIES;

/// The classifier's input for one configuration.
#[derive(Clone, Copy, Debug)]
pub(super) struct ClassifierInput {
    /// The positions of the four words, from the left. A missing word has ROOT's position.
    pub(super) words: [usize; WORDS],
    /// What the network's arc scores say about the two words in focus.
    pub(super) arc_features: [f32; ARC_FEATURES],
}

impl ClassifierInput {
    pub(super) fn new(focus: Focus, at: Configuration, store: &Store, arcs: &ScoreMatrix) -> Self {
        let [left, right] = focus.lists(at, store);
        let below = store.rest(left);
        let ahead = if focus == Focus::Stack { at.buffer } else { store.rest(at.buffer) };
        let mut arc_features = [0.0; ARC_FEATURES];
        let features = arc_features.as_chunks_mut::<2>().0;
        let probabilities = [[left, right], [right, left]]
            .into_iter()
            .flat_map(|[word, other]| arc_probabilities(word, store.word(other), [below, ahead], store, arcs));
        for (feature, probability) in features.iter_mut().zip(probabilities) {
            // The logarithm tells small probabilities apart. It is scaled to lie between about 0 and 2.
            *feature = [probability.min(2.0), (1.0 + 1000.0 * probability).ln() / 4.0];
        }
        Self { words: [below, left, right, ahead].map(|list| store.word(list)), arc_features }
    }
}

/// How likely the first word of `list` is to have each kind of head, and dependents that it has yet to collect.
/// `other` is the other word in focus. The words `below` and `ahead` are the rest of the stack and of the buffer.
fn arc_probabilities(
    list: List,
    other: usize,
    [below, ahead]: [List; 2],
    store: &Store,
    arcs: &ScoreMatrix,
) -> [f32; PROBABILITIES] {
    let word = store.word(list);
    if word == ROOT {
        return [0.0; PROBABILITIES];
    }
    let has_head_in = |others: List| store.iter(others).map(|head| arcs[(head.position(), word)].exp()).sum();
    let has_dependents_in = |others: List| {
        let unattached = store.iter(others).filter(|dependent| !dependent.has_head());
        unattached.map(|dependent| arcs[(word, dependent.position())].exp()).sum()
    };
    [
        f32::from(store.top(list).has_head()),
        arcs[(ROOT, word)].exp(),
        arcs[(other, word)].exp(),
        has_head_in(below),
        has_head_in(ahead),
        has_dependents_in(below),
        has_dependents_in(ahead),
    ]
}
