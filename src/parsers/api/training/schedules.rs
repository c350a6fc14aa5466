//! How long and how each kind of classifier is trained. The values were tuned on the development set of English EWT.

use crate::learn::{Learner, Precision, Schedule};

/// The schedule of each kind of classifier.
#[derive(Clone, Copy, Debug)]
pub struct Schedules {
    /// The schedule for each of the segmenter's passes.
    pub(crate) segmenter: Schedule,
    /// The schedule for the tagger's first pass.
    pub(crate) tagger: Schedule,
    /// The schedule for the lemmatizer's classifier.
    pub(crate) lemmatizer: Schedule,
    /// The schedule for the labeller.
    pub(crate) labeller: Schedule,
    /// The schedule for greedy parsers with a static oracle.
    pub(crate) greedy: Schedule,
    /// The schedule for greedy parsers with a dynamic oracle.
    pub(crate) exploring: Schedule,
    /// The schedule for the easy-first parser.
    pub(crate) easy_first: Schedule,
    /// The schedule for beam search.
    pub(crate) beam: Schedule,
    /// The schedule for the graph parsers' pruner.
    pub(crate) pruner: Schedule,
    /// The schedule for first-order graph models.
    pub(crate) arcs: Schedule,
    /// The schedule for second-order graph models.
    pub(crate) siblings: Schedule,
    /// The schedule for the labels of a shift-reduce parser of phrases.
    pub(crate) phrase_labels: Schedule,
    /// The schedule for the transitions of a greedy shift-reduce parser.
    pub(crate) phrase_transitions: Schedule,
    /// The schedule for the transitions of a shift-reduce parser with a beam.
    pub(crate) phrase_beam: Schedule,
}

impl Schedules {
    /// The schedules when the decoders use `learner`. A `compact` model keeps fewer features, with coarser weights.
    pub(crate) fn new(learner: Learner, compact: bool) -> Self {
        // Memory-based learning has no weights, so a classifier that needs weights uses the perceptron.
        let learner = if learner == Learner::Memory { Learner::Perceptron } else { learner };
        // The number of features to keep, given in thousands for a full model and for a compact one.
        let keep = |full: usize, small: usize| 1000 * if compact { small } else { full };
        let perceptron = Schedule {
            learner: Learner::Perceptron,
            epochs: 8,
            shuffles: true,
            margin: 30.0,
            dropout: 0.1,
            admission: 0.25,
            features: 0,
            precision: if compact { Precision { levels: 31, ..Precision::FULL } } else { Precision::FULL },
        };
        let decoder = Schedule { learner, margin: 100.0, ..perceptron };
        // Checks are over half of a decoder's section. Halving them costs it less than 0.1 LAS.
        let check_bits = if compact { 8 } else { Precision::FULL.check_bits };
        let short_checks = Schedule { precision: Precision { check_bits, ..decoder.precision }, ..decoder };
        Self {
            segmenter: Schedule { margin: 20.0, admission: 0.5, features: keep(100, 22), ..perceptron },
            tagger: Schedule { epochs: 7, dropout: 0.15, features: keep(70, 60), ..perceptron },
            lemmatizer: Schedule { epochs: 4, admission: 1.0, features: keep(40, 8), ..perceptron },
            labeller: Schedule { epochs: 6, features: keep(45, 40), ..perceptron },
            greedy: Schedule { epochs: 9, margin: 80.0, features: keep(300, 70), ..short_checks },
            exploring: Schedule { epochs: 11, features: keep(150, 150), ..decoder },
            easy_first: Schedule { margin: 70.0, features: keep(300, 70), ..short_checks },
            beam: Schedule { epochs: 12, admission: 0.4, features: keep(600, 200), ..short_checks },
            pruner: Schedule {
                learner: Learner::Maxent,
                epochs: 2,
                margin: 15.0,
                dropout: 0.0,
                features: keep(50, 25),
                ..perceptron
            },
            arcs: Schedule { margin: 60.0, features: keep(500, 120), ..short_checks },
            siblings: Schedule { margin: 60.0, features: keep(700, 130), ..short_checks },
            phrase_labels: Schedule { epochs: 5, features: keep(40, 12), ..perceptron },
            phrase_transitions: Schedule { epochs: 7, features: keep(400, 110), ..decoder },
            phrase_beam: Schedule { epochs: 7, features: keep(600, 110), ..decoder },
        }
    }
}
