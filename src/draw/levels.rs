//! How far from the words each arc runs. Level 1 is the nearest, and 0 means that there is no line.
//!
//! Short arcs are placed first, each just beyond whatever already lies under it, so arcs cross on
//! the page only if they cross in the tree. The cost is the sum of the arcs' lengths.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Arc;

/// Levels for arcs that each have their own foot on a word.
pub(super) fn nested(arcs: &[Arc]) -> Vec<usize> {
    let mut order: Vec<(usize, usize)> = links(arcs).collect();
    order.sort_by_key(|&(head, slot)| head.abs_diff(slot));
    let (mut levels, mut over_gap) = (vec![0; arcs.len()], vec![0; arcs.len()]);
    for (head, slot) in order {
        let gaps = &mut over_gap[head.min(slot)..head.max(slot)];
        levels[slot] = gaps.iter().max().map_or(1, |highest| highest + 1);
        gaps.fill(levels[slot]);
    }
    levels
}

/// Levels for arcs that share one stem for each word.
///
/// Two rules keep a stem readable: no two arcs meet it at the same level, and the arc that enters
/// the word is the outermost. A cycle cannot keep the second, so its longest arc gets no line.
pub(super) fn stemmed(arcs: &[Arc]) -> Vec<usize> {
    let heads = heads_without_cycles(arcs);
    let mut waiting_for = vec![0; arcs.len()];
    heads.iter().flatten().for_each(|&head| waiting_for[head] += 1);
    let entry = |slot: usize| heads[slot].map(|head| Reverse((head.abs_diff(slot), slot, head)));
    let mut ready: BinaryHeap<_> = (0..arcs.len()).filter(|&slot| waiting_for[slot] == 0).filter_map(entry).collect();

    let (mut levels, mut beside) = (vec![0; arcs.len()], vec![0; arcs.len()]);
    let mut on_stem: Vec<Vec<usize>> = vec![Vec::new(); arcs.len()];
    while let Some(Reverse((_, slot, head))) = ready.pop() {
        let passed = if head < slot { head + 1..slot + 1 } else { slot..head };
        let mut level = beside[passed.clone()].iter().max().map_or(1, |highest| highest + 1);
        while on_stem[head].binary_search(&level).is_ok() {
            level += 1;
        }
        levels[slot] = level;
        beside[passed].fill(level);
        beside[head] = beside[head].max(level);
        let place = on_stem[head].partition_point(|&taken| taken < level);
        on_stem[head].insert(place, level);
        waiting_for[head] -= 1;
        if waiting_for[head] == 0 {
            ready.extend(entry(head));
        }
    }
    levels
}

/// Every `(head, dependent)` pair of two different slots.
fn links(arcs: &[Arc]) -> impl Iterator<Item = (usize, usize)> + '_ {
    let pairs = arcs.iter().enumerate().filter_map(|(slot, arc)| Some((arc.head_slot()?, slot)));
    pairs.filter(|&(head, slot)| head != slot && head < arcs.len())
}

fn heads_without_cycles(arcs: &[Arc]) -> Vec<Option<usize>> {
    let mut heads = vec![None; arcs.len()];
    links(arcs).for_each(|(head, slot)| heads[slot] = Some(head));
    let mut reached_from = vec![None; arcs.len()];
    for start in 0..arcs.len() {
        let mut path = Vec::new();
        let mut next = Some(start);
        while let Some(slot) = next.filter(|&slot| reached_from[slot].is_none()) {
            reached_from[slot] = Some(start);
            path.push(slot);
            next = heads[slot];
        }
        let cycle = path.into_iter().skip_while(|&slot| Some(slot) != next);
        if let Some(longest) = cycle.max_by_key(|&slot| heads[slot].map(|head| head.abs_diff(slot))) {
            heads[longest] = None;
        }
    }
    heads
}
