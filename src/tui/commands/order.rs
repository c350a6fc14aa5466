//! Sorts and filters the list of sentences, in the background.

use std::collections::HashSet;
use std::sync::Arc;

use strum::IntoEnumIterator;

use super::annotation::lacks_probabilities;
use super::systems::explain_missing_systems;
use crate::explore::{Filter, Order, Sort};
use crate::tui::component::Response;
use crate::tui::context::{ComparisonVersion, Context, JobKind, OrderInputs};
use crate::tui::dialogs::{Picker, Row};

/// A list of the sorts and filters that the open systems allow.
pub(crate) fn picker(context: &Context) -> Picker<(Sort, Filter)> {
    let list = &context.sentence_list;
    let systems = context.comparison().systems().len();
    let marker = |is_current: bool| if is_current { "● now" } else { "" };

    let mut rows = Vec::new();
    for sort in Sort::iter() {
        let lacks_certainty = sort == Sort::Uncertain && context.comparison().system_with_confidence().is_none();
        if sort.systems_needed() <= systems && !lacks_certainty {
            rows.push(Row::new(format!("sort  {}", sort.name()), marker(sort == list.sort), (sort, list.filter)));
        }
    }
    for filter in Filter::iter() {
        let lacks_matches = filter == Filter::Matches && context.matches().is_none();
        if filter.systems_needed() <= systems && !lacks_matches {
            rows.push(Row::new(format!("keep  {}", filter.name()), marker(filter == list.filter), (list.sort, filter)));
        }
    }
    let picker = Picker::of_rows("Sort and filter the sentences", rows, |(sort, filter), context| {
        apply(sort, filter, context);
        Response::Close
    });
    picker.needing_whole_corpus_for(|_| true)
}

/// Asks for an order. Its first sentence is selected once it has been computed.
pub(crate) fn apply(sort: Sort, filter: Filter, context: &mut Context) {
    let systems_needed = sort.systems_needed().max(filter.systems_needed());
    if systems_needed > context.comparison().systems().len() {
        return explain_missing_systems(systems_needed, context);
    }
    if sort == Sort::Uncertain && lacks_probabilities(context) {
        return;
    }
    context.jobs.cancel(JobKind::Sort);
    context.sentence_list.reset(sort, filter);
    context.sentence_list.selects_first = true;
}

/// Starts to compute the order, if it is new or anything that it depends on has changed.
pub(crate) fn renew_stale_order(context: &mut Context) {
    if context.sentence_list.filter == Filter::Matches && context.match_stack.is_empty() {
        context.jobs.cancel(JobKind::Sort);
        context.sentence_list.drop_filter();
    }
    let sort = context.sentence_list.sort;
    let filter = context.sentence_list.filter;
    let is_file_order = sort == Sort::File && filter == Filter::All;
    let awaits_notes = filter == Filter::Notes && context.notes.is_none();
    let awaits_matches = filter == Filter::Matches && context.matches().is_none();
    if is_file_order || awaits_notes || awaits_matches {
        return;
    }
    let inputs = Some(order_inputs(context));
    if context.sentence_list.inputs == inputs {
        return;
    }
    context.sentence_list.inputs = inputs;

    let is_picked = noted_or_matched(filter, context);
    let cache = context.certainties.clone();
    let summaries = (context.comparison().tree_kinds().has_phrases() && sort != Sort::Uncertain)
        .then(|| context.exploration.corpus_summary().map(|summary| summary.sentences.clone()).unwrap_or_default());
    context.start_job(
        JobKind::Sort,
        move |comparison, progress| match summaries {
            Some(summaries) => Order::by_marks(comparison, (sort, filter), is_picked, &summaries, progress),
            None if sort == Sort::Uncertain => {
                Order::new(comparison, (sort, filter), is_picked, &cache.certainties(comparison, progress)?, progress)
            }
            None => Order::new(comparison, (sort, filter), is_picked, &[], progress),
        },
        receive_order,
    );
}

fn order_inputs(context: &Context) -> OrderInputs {
    let filter_version = match context.sentence_list.filter {
        Filter::Matches => context.matches().map_or(0, |matches| Arc::as_ptr(&matches.match_list).addr()),
        Filter::Notes => context.notes.as_ref().map_or(0, |notes| notes.all().len()),
        _ => 0,
    };
    OrderInputs {
        comparison: ComparisonVersion::without_edits(&context.exploration),
        shown_systems: context.comparison().systems().shown().len(),
        filter_version,
    }
}

/// A test of a sentence's index: whether it has a note, for the filter on notes, or else whether it has a match.
fn noted_or_matched(filter: Filter, context: &Context) -> impl Fn(usize) -> bool + Send + Sync + use<> {
    let notes = context.notes.iter().flat_map(|notes| notes.all());
    let noted: HashSet<usize> = notes.filter_map(|note| Some(note.location.place()?.sentence)).collect();
    let match_list = context.matches().map(|matches| Arc::clone(&matches.match_list));
    move |index| match filter {
        Filter::Notes => noted.contains(&index),
        _ => match_list.as_ref().is_some_and(|match_list| !match_list.in_sentence(index).is_empty()),
    }
}

fn receive_order(context: &mut Context, order: Order) {
    let first = order.sentences().first().copied();
    let filter = context.sentence_list.filter;
    if first.is_none() && filter != Filter::All {
        context.show_message(format!("no sentence passes the filter “{}”, so all are listed", filter.name()));
        return context.sentence_list.drop_filter();
    }
    let list = &mut context.sentence_list;
    list.order = Some(order);
    if std::mem::take(&mut list.selects_first) {
        list.select(first.unwrap_or(0), &mut context.exploration);
    }
}
