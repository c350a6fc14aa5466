//! The loop for annotating new text: retrain on the checked sentences, and go to the least certain of the others.

use crate::explain::counted;
use crate::explore::notes::Place;
use crate::explore::{Certainty, Progress, RETRAINED_DECODER, SystemComparison, SystemId, train_on_checked};
use crate::model::Model;
use crate::parsers::ParserKind;
use crate::tui::action::{Action, Side};
use crate::tui::context::{Context, JobKind};

/// Starts to train a model on the checked sentences, which replaces the open model when it is ready.
pub(crate) fn retrain(context: &mut Context) {
    let work = |comparison: &SystemComparison, progress: Progress<'_>| train_on_checked(comparison.corpus(), progress);
    context.start_job(JobKind::Training, work, use_model);
}

fn use_model(context: &mut Context, model: Model) {
    let sentences = counted(model.info().sentences, "checked sentence");
    let system = SystemId::of_parser(ParserKind::linear(RETRAINED_DECODER));
    match context.exploration.system_control().use_trained_model(model, system) {
        Ok(()) => {
            let key = context.key(Action::LeastCertain);
            context.show_message(format!("retrained on {sentences}; {key} goes to the least certain of the others"));
        }
        Err(error) => context.show_error(error),
    }
}

/// Says how to get a parser that gives probabilities, and returns true, if none is on the screen.
pub(crate) fn lacks_probabilities(context: &mut Context) -> bool {
    let is_lacking = context.comparison().system_with_confidence().is_none() || context.comparison().shows_phrases();
    if is_lacking {
        let palette = context.key(Action::Palette);
        let pick = context.key(Action::PickSource(Side::Right));
        context.show_message(format!(
            "this takes a model that suits: {palette}retrain trains one, {pick} shows a decoder"
        ));
    }
    is_lacking
}

/// Starts to look for the unchecked sentence of which the parser is least certain, and then selects its weakest word.
pub(crate) fn go_to_least_certain(context: &mut Context) {
    if lacks_probabilities(context) {
        return;
    }
    let cache = context.certainties.clone();
    context.start_job(
        JobKind::Search,
        move |comparison, progress| {
            let all = comparison.corpus().sentences().zip(cache.certainties(comparison, progress)?);
            let unchecked = all.filter(|(sentence, _)| !sentence.is_checked());
            Ok(unchecked.filter_map(|(sentence, certainty)| Some((sentence.index(), certainty?))).collect())
        },
        select_least_certain,
    );
}

fn select_least_certain(context: &mut Context, unchecked: Vec<(usize, Certainty)>) {
    let count = counted(unchecked.len(), "unchecked sentence");
    let Some((sentence, certainty)) = unchecked.into_iter().min_by(|(_, a), (_, b)| a.mean.total_cmp(&b.mean)) else {
        return context.show_message("every sentence that the model can parse is checked");
    };
    context.exploration.go_to(Place { sentence, word: Some(certainty.weakest_word) });
    let percent = 100.0 * certainty.mean;
    context.show_message(format!("least certain of {count}: {percent:.0}% sure of a head on average"));
}
