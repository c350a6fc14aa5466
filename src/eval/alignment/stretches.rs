//! Finds the stretches of sentences in which two files spell the same text.
//!
//! Both texts are read in step until they differ. Then both are searched ahead, one sentence at a
//! time, for the nearest pair that begins alike. A search costs as many steps as it skips
//! sentences, so the whole is linear.

use std::ops::Range;

use hashbrown::HashMap;

use super::text::Text;

/// Sentences of both files, by index.
#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub gold: Range<usize>,
    pub system: Range<usize>,
}

/// What two sentences must share for reading to resume at them.
#[derive(Clone, Copy)]
enum Anchor {
    /// The text from their start on, wherever they end. It is long enough not to be misled by a
    /// stock sentence such as "Thanks".
    Opening,
    /// Their whole text. This recovers short sentences between two faults.
    Sentence,
}

impl Anchor {
    const OPENING_BYTES: usize = 48;

    /// The key of the first of some sentences.
    fn key<'a>(self, text: &'a Text<'_>, sentences: Range<usize>) -> Option<&'a [u8]> {
        (!sentences.is_empty()).then(|| match self {
            Self::Opening => text.of(sentences.clone()).chunks(Self::OPENING_BYTES).next().unwrap_or_default(),
            Self::Sentence => text.of(sentences.start..sentences.start + 1),
        })
    }
}

/// The stretches with the same text, and those between them, each in order.
pub(super) fn divide(gold: &Text<'_>, system: &Text<'_>) -> (Vec<Stretch>, Vec<Stretch>) {
    let whole = Stretch { gold: 0..gold.corpus.len(), system: 0..system.corpus.len() };
    let mut shared = shared_in(gold, system, whole.clone(), Anchor::Opening);
    for hole in holes(&whole, &shared) {
        shared.extend(shared_in(gold, system, hole, Anchor::Sentence));
    }
    shared.sort_by_key(|stretch| stretch.gold.start);
    let gaps = holes(&whole, &shared);
    (shared, gaps)
}

/// How many bytes two texts share at their start.
pub(super) fn common_prefix(one: &[u8], other: &[u8]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}

fn shared_in(gold: &Text<'_>, system: &Text<'_>, mut rest: Stretch, anchor: Anchor) -> Vec<Stretch> {
    let mut shared = Vec::new();
    loop {
        shared.extend(read_in_step(gold, system, &mut rest));
        let Some(start) = nearest_anchor(gold, system, &rest, anchor) else { return shared };
        (rest.gold.start, rest.system.start) = start;
        shared.extend(read_in_step(gold, system, &mut rest));
        if (rest.gold.start, rest.system.start) == start {
            // The two begin alike and end differently.
            (rest.gold.start, rest.system.start) = (start.0 + 1, start.1 + 1);
        }
    }
}

/// Moves `rest` on to the sentences in which the texts part, and returns what they share up to
/// the last place where both end a sentence.
fn read_in_step(gold: &Text<'_>, system: &Text<'_>, rest: &mut Stretch) -> Option<Stretch> {
    let start = (rest.gold.start, rest.system.start);
    let agreed = common_prefix(gold.of(rest.gold.clone()), system.of(rest.system.clone()));
    let next_end = |text: &Text<'_>, first: usize, rest: &Range<usize>| {
        (!rest.is_empty()).then(|| text.of(first..rest.start + 1).len()).filter(|&end| end <= agreed)
    };
    let mut shared = None;
    loop {
        match (next_end(gold, start.0, &rest.gold), next_end(system, start.1, &rest.system)) {
            (None, None) => return shared,
            (gold_end, system_end) if gold_end == system_end => {
                (rest.gold.start, rest.system.start) = (rest.gold.start + 1, rest.system.start + 1);
                shared = Some(Stretch { gold: start.0..rest.gold.start, system: start.1..rest.system.start });
            }
            (Some(gold_end), system_end) if system_end.is_none_or(|end| gold_end < end) => rest.gold.start += 1,
            _ => rest.system.start += 1,
        }
    }
}

fn nearest_anchor(gold: &Text<'_>, system: &Text<'_>, rest: &Stretch, anchor: Anchor) -> Option<(usize, usize)> {
    let (mut gold_seen, mut system_seen) = (HashMap::new(), HashMap::new());
    for step in 0..rest.gold.len().max(rest.system.len()) {
        let (in_gold, in_system) = (rest.gold.start + step, rest.system.start + step);
        if let Some(key) = anchor.key(gold, in_gold..rest.gold.end) {
            if let Some(&earlier) = system_seen.get(key) {
                return Some((in_gold, earlier));
            }
            gold_seen.entry(key).or_insert(in_gold);
        }
        if let Some(key) = anchor.key(system, in_system..rest.system.end) {
            if let Some(&earlier) = gold_seen.get(key) {
                return Some((earlier, in_system));
            }
            system_seen.entry(key).or_insert(in_system);
        }
    }
    None
}

/// What is left of `whole` around the `shared` stretches.
fn holes(whole: &Stretch, shared: &[Stretch]) -> Vec<Stretch> {
    let starts = [(whole.gold.start, whole.system.start)].into_iter();
    let starts = starts.chain(shared.iter().map(|stretch| (stretch.gold.end, stretch.system.end)));
    let ends = shared.iter().map(|stretch| (stretch.gold.start, stretch.system.start));
    let between = starts.zip(ends.chain([(whole.gold.end, whole.system.end)])).filter(|(start, end)| start != end);
    between.map(|(start, end)| Stretch { gold: start.0..end.0, system: start.1..end.1 }).collect()
}
