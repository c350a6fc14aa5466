//! Chooses a language and one of its treebanks, and gets a model from that in the background.

use std::path::PathBuf;

use crate::explain::counted;
use crate::explore::{OpenRequest, prepare_language_model};
use crate::fetch::{Cache, Remark, Server, Source, UdTreebank};
use crate::languages::{Language, ModelRequest, Recipe, Selection, cached_model};
use crate::tui::action::Action;
use crate::tui::component::Response;
use crate::tui::context::{Context, JobKind};
use crate::tui::dialogs::{Picker, Row};

/// What a line of the list of a language's treebanks stands for.
#[derive(Clone)]
enum ModelChoice {
    /// A model in the cache, or with `None` the bundled model.
    Open(Option<PathBuf>),
    /// A model to train. Its treebank is downloaded first, unless it is in the cache.
    Train(&'static UdTreebank, Recipe),
}

/// Stops the work on a language's model if there is any, and otherwise lists the languages.
pub(crate) fn pick_or_stop(context: &mut Context) -> Response {
    if context.stop_job(JobKind::Language) {
        return Response::Handled;
    }
    let cache = match cache(context) {
        Ok(cache) => cache,
        Err(error) => {
            context.show_error(error);
            return Response::Handled;
        }
    };
    // The filter keeps this order, so the likeliest languages come first.
    let of_text = context.comparison().open_model().language_to_suggest();
    let mut languages = Language::all();
    languages.sort_by_cached_key(|&language| (Some(language) != of_text, !has_model(language, &cache)));
    let rows = languages.into_iter().map(|language| language_row(language, &cache)).collect();
    let on_choose = move |language, _: &mut Context| Response::dialog(model_picker(language, cache.clone()));
    Response::dialog(Picker::of_rows("Choose a language, or type its name", rows, on_choose).with_filter(""))
}

fn cache(context: &Context) -> anyhow::Result<Cache> {
    match &context.settings.folder {
        Some(folder) => Ok(Cache::in_folder(folder.join("cache"))),
        None => Ok(Cache::required()?),
    }
}

fn has_model(language: Language, cache: &Cache) -> bool {
    language.is_bundled() || language.treebanks().iter().any(|treebank| cached_model(treebank, cache).is_some())
}

fn language_row(language: Language, cache: &Cache) -> Row<Language> {
    let state =
        if has_model(language, cache) { "ready".to_owned() } else { counted(language.treebanks().len(), "treebank") };
    Row::new(language.name(), format!("{:4} {state}", language.code), language)
}

/// A list of a language's models that are ready, and then of those that can be trained, the best treebank first.
fn model_picker(language: Language, cache: Cache) -> Picker<ModelChoice> {
    let mut ready = Vec::new();
    let mut trainable = Vec::new();
    if language.is_bundled() {
        ready.push(Row::new("open the bundled model", "", ModelChoice::Open(None)));
    }
    for treebank in language.treebanks() {
        let name = treebank.short_name();
        let mut next_recipe = Some(Recipe::Quick);
        if let Some((recipe, path)) = cached_model(treebank, &cache) {
            ready.push(Row::new(format!("open {name}"), format!("the {recipe} model"), ModelChoice::Open(Some(path))));
            next_recipe = (recipe == Recipe::Quick).then_some(Recipe::Better);
        }
        trainable.extend(next_recipe.and_then(|recipe| training_row(treebank, recipe, &cache)));
    }
    ready.append(&mut trainable);
    let title = format!("{}: a quick model trains in about a minute", language.name());
    Picker::of_rows(&title, ready, move |choice, context| {
        match choice {
            ModelChoice::Open(path) => context.exploration.file_control().open(OpenRequest::Model(path)),
            ModelChoice::Train(treebank, recipe) => start(treebank, recipe, cache.clone(), context),
        }
        Response::Close
    })
}

/// The row that says what training would download, and under which licence. A treebank without words has none.
fn training_row(treebank: &'static UdTreebank, recipe: Recipe, cache: &Cache) -> Option<Row<ModelChoice>> {
    let is_downloaded = cache.has(&Source::of_ud(treebank));
    if treebank.remark == Some(Remark::NoWords) && !is_downloaded {
        return None;
    }
    let download = if is_downloaded { "" } else { "download and " };
    let training = match recipe {
        Recipe::Quick => "train on",
        Recipe::Better => "train a better model, slowly, on",
    };
    let name = format!("{download}{training} {}", treebank.short_name());
    Some(Row::new(name, treebank.size_and_licence(), ModelChoice::Train(treebank, recipe)))
}

fn start(treebank: &'static UdTreebank, recipe: Recipe, cache: Cache, context: &mut Context) {
    let Some(mirror) = context.settings.mirror.clone() else {
        return context.show_message("this explorer has no server to download from");
    };
    context.start_job(
        JobKind::Language,
        move |_, progress| {
            let selection = Selection::Treebank(treebank);
            let request = ModelRequest { selection, recipe, cache: &cache, server: Server::at(&mirror) };
            prepare_language_model(&request, progress)
        },
        move |context, path| open_when_safe(path, Language::of(treebank), context),
    );
}

/// Opens a new model, unless that would disturb what the user has begun meanwhile.
fn open_when_safe(path: PathBuf, language: Language, context: &mut Context) {
    let exploration = &context.exploration;
    if context.is_loading()
        || exploration.inputs().is_opening_another_corpus()
        || exploration.edits().unsaved_count() > 0
    {
        let key = context.key(Action::PickModel);
        context.show_message(format!("the {} model is ready; {key} lists it under “language”", language.name()));
    } else {
        context.exploration.file_control().open(OpenRequest::Model(Some(path)));
    }
}
