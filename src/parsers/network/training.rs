//! Trains a network: shuffle the sentences, update the weights after each batch, and score each epoch on dev.

use std::path::Path;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::Network;
use super::checkpoint::{Checkpoint, fingerprint};
use super::examples::{Batch, NetworkExample, NumberedExample};
use super::inventory::Inventory;
use super::layers::Layers;
use super::recipe::Recipe;
use crate::learn::{Event, Tally, TrainingCallback, highest_class};
use crate::neural::{Dropout, Trainable, batches};
use crate::parsers::api::training::TrainError;
use crate::parsers::api::{NETWORK_SECTION, TagSource};
use crate::syntax::Tree;

/// With silver sentences, an epoch has each gold sentence this many times.
const GOLD_REPEATS: usize = 2;

/// A killed run loses at most this much work.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(20);

/// What a network is trained from.
pub(crate) struct NetworkTraining<'a> {
    /// The treebank's sentences.
    pub(crate) gold: &'a [NetworkExample<'a>],
    /// Further sentences, which a model has labelled.
    pub(crate) silver: &'a [NetworkExample<'a>],
    /// The sentences that each epoch is scored on. There may be none.
    pub(crate) dev: &'a [NetworkExample<'a>],
    /// The tags that the network is tuned for, and scored with. It accepts both kinds.
    pub(crate) tags: TagSource,
    /// Decides the first weights, the order of sentences, and dropout.
    pub(crate) seed: u64,
    /// The number of passes over the data, in place of the default.
    pub(crate) epochs: Option<usize>,
    /// The file from which the training resumes, and to which it saves its state. The caller removes it.
    pub(crate) checkpoint: Option<&'a Path>,
    /// Receives the progress, and can stop the training.
    pub(crate) callback: TrainingCallback<'a>,
}

impl NetworkTraining<'_> {
    /// Trains the network. The result is the same on any number of threads, and however often the run was resumed.
    pub(crate) fn run(&self) -> Result<Network, TrainError> {
        let inventory = Inventory::new(self.gold, self.silver)?;
        let gold = NumberedExample::all_of(self.gold, &inventory);
        let silver = NumberedExample::all_of(self.silver, &inventory);
        let gold_repeats = if silver.is_empty() { 1 } else { GOLD_REPEATS };
        let mut order: Vec<&NumberedExample<'_>> =
            std::iter::repeat_n(&gold, gold_repeats).flatten().chain(&silver).collect();

        let recipe = Recipe::new(order.iter().map(|example| example.tree.len()).sum(), self.epochs, self.tags);
        let epochs = recipe.epochs;
        let fingerprint = fingerprint(&format!("{recipe:?} {}", self.seed), [self.gold, self.silver]);
        let mut random = fastrand::Rng::with_seed(self.seed);
        let mut state = Checkpoint { updates: 0, layers: Layers::new(&inventory, recipe.sizes, &mut random) };
        if let Some(path) = self.checkpoint
            && let Some(saved) = Checkpoint::read(path, fingerprint)?
        {
            state = saved;
        }

        let total = epochs.saturating_mul(order.len());
        let mut done = 0;
        let mut batch_number = 0;
        let mut last_saved = Instant::now();
        for epoch in 1..=epochs {
            random.shuffle(&mut order);
            let updates_before = state.updates;
            for examples in batches(&order, recipe.batch_words, |example| example.tree.len()) {
                let mut random = random.fork();
                let progress = (done as f32 + examples.len() as f32 / 2.0) / total as f32;
                done += examples.len();
                batch_number += 1;
                // A resumed run passes over the batches that it has learnt from.
                if batch_number <= state.updates {
                    continue;
                }
                let batch = Batch::new(examples, recipe.masking, &mut random);
                state.layers.learn(&batch, &inventory.tags.columns, Dropout::new(recipe.dropout, &mut random));
                recipe.optimiser.update(state.layers.parameters(), state.updates, progress);
                state.updates += 1;

                let may_go_on = (self.callback)(NETWORK_SECTION, Event::Progress { done, total });
                if let Some(path) = self.checkpoint
                    && (may_go_on.is_err() || done == total || last_saved.elapsed() >= CHECKPOINT_INTERVAL)
                {
                    state.write(path, fingerprint)?;
                    last_saved = Instant::now();
                }
                may_go_on?;
            }
            if state.updates > updates_before {
                let network = Network { inventory: inventory.clone(), layers: state.layers.quantise() };
                let dev = labelled_attachment(&network, self.dev, self.tags).percent().map(|percent| ("LAS", percent));
                (self.callback)(NETWORK_SECTION, Event::Epoch { epoch, epochs, dev })?;
            }
        }
        (self.callback)(NETWORK_SECTION, Event::Finished)?;
        Ok(Network { layers: state.layers.quantise(), inventory })
    }
}

/// Counts the words that get the right head and label. Each word takes its likeliest head, so a decoder does
/// a little better than this.
fn labelled_attachment(network: &Network, examples: &[NetworkExample<'_>], tags: TagSource) -> Tally {
    /// The number of sentences that a thread takes at a time.
    const SENTENCES: usize = 128;
    let are_right = examples.par_chunks(SENTENCES).flat_map_iter(|examples| {
        let sentences: Vec<_> = examples.iter().map(|example| example.input(tags)).collect();
        network.encode(&sentences).into_iter().zip(examples).flat_map(|(encoding, NetworkExample { gold, .. })| {
            let heads: Vec<usize> = gold.words().map(|word| highest_class(encoding.arcs.heads_of(word))).collect();
            let mut tree = Tree::from_heads(&heads);
            network.label(&encoding, &mut tree);
            gold.words().map(move |word| tree.head(word) == gold.head(word) && tree.label(word) == gold.label(word))
        })
    });
    are_right.collect::<Vec<bool>>().into_iter().collect()
}
