//! A dialog for opening a file. It lists what the partly typed path could lead to.

use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use ratatui::layout::Rect;

use crate::draw::Role;
use crate::explore::{OpenRequest, SAMPLES};
use crate::fetch::Cache;
use crate::tui::action::Action;
use crate::tui::component::{Component, Dialog, Hint, Input, PathPurpose, Response};
use crate::tui::context::{Context, JobKind};
use crate::tui::dialogs::{DialogSize, Entry, FieldChange, ListBox};
use crate::tui::widgets::{FieldKind, Painter, StyledText, TextField};

const LIST_ROWS: usize = 14;

/// The kind of file that is being looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Corpus,
    Predictions,
    Model,
}

#[derive(Clone)]
enum Choice {
    Open(OpenRequest),
    /// A folder to list, as the text for the field.
    Folder(String),
    /// The list of languages, or the end of the work on a language's model.
    Language,
}

pub(crate) struct FilePicker {
    kind: FileKind,
    list: ListBox<Choice>,
    /// The entry for languages, which is shown until something is typed, and its place in the list.
    language_entry: Option<(usize, Entry<Choice>)>,
}

impl FilePicker {
    pub(crate) fn new(kind: FileKind) -> Self {
        let purpose = match kind {
            FileKind::Corpus => "Open a corpus",
            FileKind::Predictions => "Add a prediction file",
            FileKind::Model => "Open a model",
        };
        let title = format!("{purpose}: choose, or type a path");
        let list = ListBox::new(&title, Some(TextField::new(FieldKind::Line)));
        let mut picker = Self { kind, list, language_entry: None };
        picker.list_files();
        picker
    }

    /// A picker of models, which also leads to the languages. That entry is first where a banner points to it.
    pub(crate) fn for_models(context: &Context) -> Self {
        let (place, name, description) = if context.jobs.is_running(JobKind::Language) {
            (0, "stop", "stop getting the language's model".to_owned())
        } else if let Some(language) = context.comparison().open_model().language_to_suggest() {
            (0, "language", format!("get a model for {} or another language", language.name()))
        } else {
            (1, "language", "get a model for another language".to_owned())
        };
        let entry = Entry::new(StyledText::of(name, Role::Plain).padded(9).muted(description), Choice::Language);
        let mut picker = Self { language_entry: Some((place, entry)), ..Self::new(FileKind::Model) };
        picker.list_files();
        picker
    }

    fn list_files(&mut self) {
        let mut entries = entries(self.kind, self.list.text());
        if let Some((place, entry)) = &self.language_entry
            && self.list.text().is_empty()
        {
            entries.insert(entries.len().min(*place), entry.clone());
        }
        self.list.set_entries(entries);
    }
}

impl Component for FilePicker {
    fn update(&mut self, action: Action, context: &mut Context) -> Response {
        match (action, self.list.selected().cloned()) {
            (Action::Accept, Some(Choice::Open(opening))) => {
                context.exploration.file_control().open(opening);
                Response::Close
            }
            (Action::Accept, Some(Choice::Folder(path))) => {
                self.list.set_text(&path, "");
                self.list_files();
                Response::Handled
            }
            (Action::Accept, Some(Choice::Language)) => {
                context.run(Action::PickLanguage);
                Response::Close
            }
            _ => self.list.navigate_choices(action, context),
        }
    }

    fn handle_input(&mut self, input: Input<'_>, context: &mut Context) -> Response {
        if self.list.handle_input(input, context) == FieldChange::Text {
            self.list_files();
        }
        Response::Handled
    }

    fn must_wait(&self, action: Action, context: &Context) -> bool {
        let adds_to_corpus = self.kind != FileKind::Corpus && matches!(self.list.selected(), Some(Choice::Open(_)));
        action == Action::Accept && adds_to_corpus && context.is_loading()
    }

    fn adjust_hint(&self, hint: &mut Hint, _context: &Context) {
        hint.is_shown = hint.action != Action::Complete;
    }

    fn arrange(&mut self, area: Rect, _context: &mut Context) {
        self.list.arrange(area, DialogSize::new(DialogSize::width_for([]), LIST_ROWS));
    }

    fn render(&self, painter: &mut Painter<'_>, _context: &Context) {
        self.list.render_choices(painter);
    }
}

impl Dialog for FilePicker {
    fn text_field(&self) -> Option<&TextField> {
        self.list.field.as_ref()
    }

    fn path_purpose(&self) -> Option<PathPurpose> {
        Some(PathPurpose::Open)
    }
}

/// What is in the folder that `typed` names and has the rest of `typed` in its name. Built-in data comes first.
fn entries(kind: FileKind, typed: &str) -> Vec<Entry<Choice>> {
    let (folder, fragment) = typed.split_at(typed.rfind(is_separator).map_or(0, |separator| separator + 1));
    let mut entries = Vec::new();
    if folder.is_empty() {
        entries.extend(built_in_entries(kind, fragment));
        // A file that is named exactly must not lose its place to a download.
        if kind == FileKind::Corpus && !Path::new(fragment).exists() {
            entries.extend(downloaded_entries(fragment));
        }
    }

    let items = match list_folder(&expand_home(folder), fragment) {
        Ok(items) => items,
        Err(error) => {
            return vec![Entry::info(StyledText::of(format!("cannot read {folder}: {error}"), Role::WrongHead))];
        }
    };
    for FolderItem { name, path, is_folder } in items {
        entries.push(if is_folder {
            let name = format!("{name}{MAIN_SEPARATOR}");
            Entry::new(StyledText::of(&name, Role::Accent), Choice::Folder(format!("{folder}{name}")))
        } else {
            Entry::new(StyledText::of(name, Role::Plain), Choice::Open(opening(kind, path)))
        });
    }
    entries
}

fn opening(kind: FileKind, path: PathBuf) -> OpenRequest {
    // As `./-`, a file named `-` is not taken for standard input.
    let path = if path == Path::new("-") { Path::new(".").join(path) } else { path };
    match kind {
        FileKind::Corpus => OpenRequest::Corpus(path),
        FileKind::Predictions => OpenRequest::System(path),
        FileKind::Model => OpenRequest::Model(Some(path)),
    }
}

/// The samples or the model that the program has inside it.
fn built_in_entries(kind: FileKind, fragment: &str) -> Vec<Entry<Choice>> {
    let built_in = match kind {
        FileKind::Corpus => SAMPLES.iter().map(|sample| (sample.name, "sample", OpenRequest::Sample(sample))).collect(),
        FileKind::Predictions => Vec::new(),
        FileKind::Model => vec![("bundled", "English", OpenRequest::Model(None))],
    };
    let mut entries = Vec::new();
    for (name, description, opening) in built_in {
        if contains_ignoring_case(name, fragment) {
            let text = StyledText::of(name, Role::Plain).padded(13).muted(description);
            entries.push(Entry::new(text, Choice::Open(opening)));
        }
    }
    entries
}

/// The corpora that `arcscope get` has fetched.
fn downloaded_entries(fragment: &str) -> Vec<Entry<Choice>> {
    let mut entries = Vec::new();
    for corpus in Cache::for_user().map(|cache| cache.corpora()).unwrap_or_default() {
        if contains_ignoring_case(&corpus.name, fragment) || contains_ignoring_case(&corpus.origin, fragment) {
            let text = StyledText::of(corpus.name + "  ", Role::Plain).padded(28).muted(corpus.origin);
            entries.push(Entry::new(text, Choice::Open(OpenRequest::Corpus(corpus.path))));
        }
    }
    entries
}

struct FolderItem {
    name: String,
    path: PathBuf,
    is_folder: bool,
}

/// The items of a folder that have `fragment` in their name: an exact match, then the files, and then the folders.
///
/// Hidden items are listed only if `fragment` starts with a dot.
fn list_folder(folder: &Path, fragment: &str) -> io::Result<Vec<FolderItem>> {
    let file_names = Path::new(".").join(folder).read_dir()?.flatten().map(|entry| entry.file_name());
    let mut items = Vec::new();
    for file_name in file_names.chain(["..".into()]) {
        let name = file_name.to_string_lossy().into_owned();
        let is_hidden = name.starts_with('.') && name != ".." && !fragment.starts_with('.');
        if !is_hidden && contains_ignoring_case(&name, fragment) {
            let path = folder.join(file_name);
            items.push(FolderItem { name, is_folder: path.is_dir(), path });
        }
    }
    items.sort_by_cached_key(|item| (item.name != fragment, item.is_folder, item.name.to_lowercase()));
    Ok(items)
}

fn contains_ignoring_case(text: &str, fragment: &str) -> bool {
    text.to_lowercase().contains(&fragment.to_lowercase())
}

/// A typed path, with a leading `~` replaced by the home folder.
pub(crate) fn expand_home(typed: &str) -> PathBuf {
    match (Path::new(typed).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(typed),
    }
}
