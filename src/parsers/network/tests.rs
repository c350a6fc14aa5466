use std::sync::atomic::{AtomicUsize, Ordering};

use super::examples::{Batch, NumberedExample};
use super::recipe::{Masking, Sizes};
use super::*;
use crate::learn::{Cancelled, Event, TrainingCallback};
use crate::neural::gradient_check::check_loss;
use crate::neural::{Dropout, Matrix};
use crate::parsers::api::TagSource;
use crate::parsers::api::training::TrainError;

/// An example from words that are written as `form/UPOS/head/label`.
fn example(text: &'static str) -> NetworkExample<'static> {
    let fields: Vec<Vec<&str>> = text.split(' ').map(|word| word.split('/').collect()).collect();
    let heads: Vec<usize> = fields.iter().map(|word| word[2].parse().unwrap()).collect();
    let mut gold = Tree::from_heads(&heads);
    for (word, fields) in (1..).zip(&fields) {
        gold.set_label(word, fields[3]);
    }
    let words =
        fields.iter().map(|word| InputWord { form: word[0], tag: [word[1], "_", word[3]], is_fixed: false }).collect();
    NetworkExample { words, gold }
}

fn examples() -> Vec<NetworkExample<'static>> {
    vec![
        example("owls/NOUN/2/nsubj hunt/VERB/0/root mice/NOUN/2/obj"),
        example("mice/NOUN/2/nsubj hide/VERB/0/root"),
        example("the/DET/2/det owls/NOUN/3/nsubj hide/VERB/0/root the/DET/5/det mice/NOUN/3/obj"),
        example("hunt/VERB/0/root"),
    ]
}

fn train(
    seed: u64,
    checkpoint: Option<&std::path::Path>,
    callback: TrainingCallback<'_>,
) -> Result<Network, TrainError> {
    NetworkTraining {
        gold: &examples(),
        silver: &[],
        dev: &[],
        tags: TagSource::Predicted,
        seed,
        epochs: Some(60),
        checkpoint,
        callback,
    }
    .run()
}

fn bytes(network: &Network) -> Vec<u8> {
    postcard::to_stdvec(network).unwrap()
}

#[test]
fn the_gradients_of_the_whole_network_match_finite_differences() {
    let examples = examples();
    let inventory = Inventory::new(&examples, &[]).unwrap();
    let numbered = NumberedExample::all_of(&examples, &inventory);
    let mut random = fastrand::Rng::with_seed(1);
    let batch = Batch::new(
        &numbered.iter().collect::<Vec<_>>(),
        Masking { word_dropout: 0.1, tagged_sentences: 0.5 },
        &mut random,
    );
    let sizes = Sizes { form: 2, features: 2, depth: 2, lstm: 2, tag: 3, arc: 3, label: 2 };
    let dropout = Dropout::new(0.2, &mut random);
    check_loss(Layers::new(&inventory, sizes, &mut random), &Matrix::default(), |layers, _| {
        (layers.learn(&batch, &inventory.tags.columns, dropout), Matrix::default())
    });
}

#[test]
fn a_network_learns_its_sentences_and_reads_each_alike_in_any_batch() {
    let network = train(1, None, &|_, _| Ok(())).unwrap();
    assert!(network.is_valid());
    let examples = examples();
    let sentences: Vec<_> = examples.iter().map(|example| example.input(TagSource::Predicted)).collect();
    for (example, encoding) in examples.iter().zip(network.encode(&sentences)) {
        let heads: Vec<usize> = example.gold.words().map(|word| highest_class(encoding.arcs.heads_of(word))).collect();
        let mut tree = Tree::from_heads(&heads);
        network.label(&encoding, &mut tree);
        assert_eq!(tree, example.gold);
        for (word, input) in (1..).zip(&example.words) {
            assert_eq!(network.best_tag(&encoding, word, |_| true).unwrap().upos, input.tag[0]);
        }
        let alone = network.encode(&[example.input(TagSource::Predicted)]).remove(0);
        assert_eq!((alone.vectors, alone.arcs), (encoding.vectors, encoding.arcs));
    }
}

#[test]
fn a_resumed_run_gives_the_same_network_and_no_other_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let updates = AtomicUsize::new(0);
    let stop_at_seven = |_: &str, event: Event| match event {
        Event::Progress { .. } if updates.fetch_add(1, Ordering::Relaxed) + 1 == 7 => Err(Cancelled),
        _ => Ok(()),
    };
    assert!(matches!(train(1, Some(&path), &stop_at_seven), Err(TrainError::Cancelled(_))));
    let resumed = train(1, Some(&path), &stop_at_seven).unwrap();
    assert_eq!(updates.load(Ordering::Relaxed), 60);

    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let whole = one_thread.install(|| train(1, None, &|_, _| Ok(()))).unwrap();
    assert!(bytes(&resumed) == bytes(&whole));

    let saved = std::fs::read(&path).unwrap();
    let cut_short = saved[..saved.len() - 1].to_vec();
    for (seed, file, cause) in [(2, saved, "other data"), (1, cut_short, "damaged"), (1, b"notes".to_vec(), "not a")] {
        std::fs::write(&path, &file).unwrap();
        let error = train(seed, Some(&path), &|_, _| Ok(())).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
        assert!(std::fs::read(&path).unwrap() == file);
    }
}

#[test]
fn a_column_that_silver_sentences_lack_teaches_nothing() {
    let mut gold = examples();
    gold[0].words[0].tag[2] = "_";
    let mut silver = examples();
    for word in silver.iter_mut().flat_map(|example| &mut example.words) {
        word.tag[2] = "_";
    }
    let inventory = Inventory::new(&gold, &silver).unwrap();
    let has_target = |examples: &[NetworkExample<'_>]| {
        let numbered = NumberedExample::all_of(examples, &inventory);
        let masking = Masking { word_dropout: 0.0, tagged_sentences: 0.0 };
        let target = Batch::new(&[&numbered[0]], masking, &mut fastrand::Rng::with_seed(1)).targets[0];
        [0, 2].map(|column| target.tag_class(column).is_some())
    };
    assert_eq!(has_target(&gold), [true, true]);
    assert_eq!(has_target(&silver), [true, false]);
}
