//! The training loop that every classifier shares: shuffle, learn, test, repeat; then prune.

use super::{AveragedWeights, Learner, Precision, Round, Tally, Weights, stable_hash};

/// Gradient descent multiplies every weight by this after each epoch, which acts as an L2 penalty.
const DECAY: f32 = 0.95;

/// A progress report from one training job.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// More examples have been learnt from. An example counts once in every epoch.
    Progress {
        /// The number of examples so far.
        done: usize,
        /// The number of examples in the whole job.
        total: usize,
    },
    /// A pass over the examples ended.
    Epoch {
        /// The epoch's number, from 1.
        epoch: usize,
        /// The number of epochs in the whole job.
        epochs: usize,
        /// The measure's name and its value on the development set, in percent.
        dev: Option<(&'static str, f64)>,
    },
    /// The job is done.
    Finished,
}

/// Training was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("training was cancelled")]
pub struct Cancelled;

/// Receives a training job's name and its events, from any thread. It stops the job by returning an error.
pub(crate) type TrainingCallback<'a> = &'a (dyn Fn(&str, Event) -> Result<(), Cancelled> + Sync);

/// How one classifier is trained.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    /// The learning rule.
    pub(crate) learner: Learner,
    /// The number of passes over the examples.
    pub(crate) epochs: usize,
    /// Whether each epoch takes the examples in a new random order.
    pub(crate) shuffles: bool,
    /// How far the right answer must lead a wrong one, in units of one update to one feature.
    pub(crate) margin: f32,
    /// The share of features hidden from each example, so that none is relied on alone.
    pub(crate) dropout: f32,
    /// The probability that an update adds a new feature to the table. Most features that are updated only once
    /// or twice then stay out, which keeps the table in the processor's cache.
    pub(crate) admission: f32,
    /// The most features to keep.
    pub(crate) features: usize,
    /// How exactly the weights are saved.
    pub(crate) precision: Precision,
}

impl Schedule {
    /// The perceptron as textbooks give it: examples in their own order, no margin, no dropout, and every feature kept.
    pub(crate) fn plain_perceptron(epochs: usize) -> Self {
        Self {
            learner: Learner::Perceptron,
            epochs,
            shuffles: false,
            margin: 0.0,
            dropout: 0.0,
            admission: 1.0,
            features: usize::MAX,
            precision: Precision::FULL,
        }
    }

    /// Roughly what the trained scores must be divided by to give log-odds.
    pub(crate) fn temperature(self) -> f32 {
        self.margin * super::learner::TEMPERATURE
    }

    /// This schedule with half the epochs and half the features, for an easier task.
    pub(crate) fn halved(self) -> Self {
        Self { epochs: self.epochs.div_ceil(2), features: self.features / 2, ..self }
    }
}

/// A task that can be learnt one example at a time.
pub(crate) trait TrainingTask {
    /// One example, usually a sentence.
    type Example;

    /// What [`TrainingTask::test`] measures.
    const MEASURE: &'static str;

    /// How many classes the weights tell apart.
    fn classes(&self) -> usize;

    /// Updates the weights from one example.
    fn learn(&mut self, example: &Self::Example, round: &mut Round<'_>);

    /// Tries the weights on one example.
    fn test(&mut self, example: &Self::Example, weights: &AveragedWeights) -> Tally;
}

/// One training job.
#[derive(Clone, Copy)]
pub(crate) struct Trainer<'a> {
    /// The job's name. With the seed it decides the order of examples, whatever else is running.
    pub(crate) name: &'a str,
    /// The user's seed.
    pub(crate) seed: u64,
    /// The learner, the number of epochs and the other hyperparameters.
    pub(crate) schedule: Schedule,
    /// The callback that receives the job's progress.
    pub(crate) callback: TrainingCallback<'a>,
}

impl Trainer<'_> {
    /// Trains on `examples`, testing on `dev` after each epoch. The weights are averaged, pruned and rounded.
    pub(crate) fn run<L: TrainingTask>(
        &self,
        task: &mut L,
        examples: &[L::Example],
        dev: &[L::Example],
    ) -> Result<Weights, Cancelled> {
        Ok(self.learn(task, examples, dev)?.finish(self.schedule.features, self.schedule.precision))
    }

    /// The training loop. It returns the weights as the last update left them.
    pub(crate) fn learn<L: TrainingTask>(
        &self,
        task: &mut L,
        examples: &[L::Example],
        dev: &[L::Example],
    ) -> Result<AveragedWeights, Cancelled> {
        let Schedule { learner, epochs, shuffles, margin, dropout, admission, .. } = self.schedule;
        let mut random = fastrand::Rng::with_seed(self.seed ^ stable_hash(self.name));
        let mut order: Vec<&L::Example> = examples.iter().collect();
        let mut weights = AveragedWeights::new(task.classes(), admission);
        for epoch in 1..=epochs {
            if shuffles {
                random.shuffle(&mut order);
            }
            for (done, example) in ((epoch - 1) * order.len()..).zip(&order) {
                if done % 64 == 0 {
                    (self.callback)(self.name, Event::Progress { done, total: epochs * order.len() })?;
                }
                let mut round = Round { weights: &mut weights, learner, epoch, margin, random: &mut random };
                task.learn(example, &mut round);
                // Later weights are better, so they count for more in the average.
                weights.end_example((epoch * epoch) as f32, dropout, &mut random);
            }
            if learner.is_gradient_descent() {
                weights.decay(DECAY);
            }
            let dev = evaluate(task, dev, &weights).map(|percent| (L::MEASURE, percent));
            (self.callback)(self.name, Event::Epoch { epoch, epochs, dev })?;
        }
        (self.callback)(self.name, Event::Finished)?;
        Ok(weights)
    }
}

/// The task's measure on some examples with the averaged weights, in percent.
fn evaluate<L: TrainingTask>(task: &mut L, examples: &[L::Example], weights: &AveragedWeights) -> Option<f64> {
    if examples.is_empty() {
        return None;
    }
    let averaged = weights.averaged();
    let mut tally = Tally::default();
    for example in examples {
        tally += task.test(example, &averaged);
    }
    tally.percent()
}
