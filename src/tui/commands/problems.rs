//! The list of what is wrong with the files: what their readers reported, and the rules of UD that the corpus breaks.

use std::collections::HashSet;

use crate::check::validation::{Problem, is_among_problems};
use crate::draw::Role;
use crate::explore::{
    Files, MatchList, PredictionFile, ProblemFilter, ProblemGroup, SystemComparison, corpus_problems,
};
use crate::formats::Diagnostic;
use crate::tui::component::Response;
use crate::tui::context::{Context, Examples};
use crate::tui::dialogs::{Deferred, Entry, Picker};
use crate::tui::panes::banners::severity;
use crate::tui::widgets::StyledText;

const NOTE: &str = "note  ";
const ERROR: &str = "error ";

/// The width of the word `warning` and a space.
const SEVERITY_WIDTH: usize = 8;

/// What choosing a line does.
#[derive(Clone, Copy)]
enum Choice {
    /// Goes to the sentence with this index.
    Sentence(usize),
    /// Steps through some of the problems.
    Problems(ProblemFilter),
}

/// Opens the list. What the readers reported is there at once, and the corpus is validated in the background.
pub(crate) fn open(context: &Context) -> Response {
    let mut entries = reader_entries(context.comparison(), &[]);
    if !context.comparison().corpus().has_heads() {
        if entries.is_empty() {
            entries.push(Entry::info(StyledText::of("Every sentence was read as it stands.", Role::Good)));
        }
        return Response::dialog(picker(entries, Vec::new(), context));
    }
    entries.push(Entry::info(StyledText::of("Validating…", Role::Muted)));
    let job = context.spawn("validating", |comparison, progress| corpus_problems(comparison.corpus(), progress));
    Response::dialog(Deferred::new(picker(entries, Vec::new(), context), job, context, |problems, _, context| {
        let mut entries = reader_entries(context.comparison(), &problems);
        entries.extend(rule_entries(&problems));
        Response::dialog(picker(entries, problems, context))
    }))
}

fn picker(entries: Vec<Entry<Choice>>, problems: Vec<Problem>, context: &Context) -> Picker<Choice> {
    let picker = Picker::new("Problems", entries, move |choice, context| {
        match choice {
            Choice::Sentence(sentence) => context.exploration.select(sentence, 0),
            Choice::Problems(filter) => {
                let match_list = MatchList::of_problems(&problems, filter, context.comparison());
                context.show_examples(Examples { match_list, first: 0, pair: None });
            }
        }
        Response::Close
    });
    picker.closing_on_reload(context)
}

/// A line for each group of problems, with its size and its first message.
fn rule_entries(problems: &[Problem]) -> Vec<Entry<Choice>> {
    let groups = ProblemGroup::all(problems);
    let count_width = groups.iter().map(|group| group.count.to_string().len()).max().unwrap_or(0);
    let name_width = groups.iter().map(|group| group.filter.name().len()).max().unwrap_or(0);
    let mut entries = Vec::new();
    if !problems.iter().any(Problem::is_error) {
        let verdict = "The sentences that were read have no errors at UD's levels 1 to 3.";
        entries.push(Entry::info(StyledText::of(verdict, Role::Good)));
    }
    for ProblemGroup { filter, count, first } in groups {
        let mut text = severity(first).padded(SEVERITY_WIDTH).then(format!("{count:>count_width$}  "), Role::Title);
        text = match filter {
            ProblemFilter::Rule(name) => text.plain(format!("{name:name_width$}  ")).muted(&first.message),
            ProblemFilter::Errors | ProblemFilter::Warnings => text.then(filter.name(), Role::Title),
        };
        entries.push(Entry::new(text, Choice::Problems(filter)));
    }
    entries
}

/// Every failure of an outside parser, difference of annotation scheme, broken sentence, reader's note and gap.
///
/// A note is left out if one of the validator's `problems` says the same.
fn reader_entries(comparison: &SystemComparison, problems: &[Problem]) -> Vec<Entry<Choice>> {
    let files = comparison.files();
    let failure = |(_, failure): (&str, String)| Entry::info(StyledText::of(ERROR, Role::WrongHead).plain(failure));
    let mut entries: Vec<Entry<Choice>> = comparison.outside().failures().map(failure).collect();
    entries.extend(scheme_differences(comparison));
    for diagnostic in &files.gold().diagnostics {
        if !is_among_problems(diagnostic, problems) {
            entries.push(Entry::new(describe(diagnostic), Choice::Sentence(diagnostic.sentence)));
        }
    }
    for system in &files.systems {
        entries.extend(prediction_problems(system, files));
    }
    entries
}

fn scheme_differences(comparison: &SystemComparison) -> Vec<Entry<Choice>> {
    let mut entries = Vec::new();
    for system in comparison.systems().all_runs().into_iter().map(|id| comparison.system(id)) {
        let Some(difference) = system.scheme_difference() else { continue };
        let heading = format!("{} follows another annotation scheme than gold", system.name());
        entries.push(Entry::info(StyledText::of(NOTE, Role::WrongLabel).plain(heading)));
        for line in difference.details() {
            entries.push(Entry::info(StyledText::default().padded(NOTE.len()).plain(line)));
        }
    }
    entries
}

/// The gaps in a prediction file, and then its other diagnostics.
fn prediction_problems(system: &PredictionFile, files: &Files) -> Vec<Entry<Choice>> {
    let mut entries = Vec::new();
    // A gap already reports the first broken sentence in it.
    let mut reported = HashSet::new();
    for gap in system.alignment.gaps() {
        let diagnostic = gap.diagnostic(files.gold(), &system.treebank);
        entries.push(Entry::new(describe(&diagnostic), Choice::Sentence(gap.gold.start)));
        reported.insert((diagnostic.line, diagnostic.cause));
    }
    for diagnostic in &system.treebank.diagnostics {
        if !reported.contains(&(diagnostic.line, diagnostic.cause.clone())) {
            entries.push(Entry::info(describe(diagnostic)));
        }
    }
    entries
}

fn describe(diagnostic: &Diagnostic) -> StyledText {
    let severity = if diagnostic.is_error() {
        StyledText::of(ERROR, Role::WrongHead)
    } else {
        StyledText::of(NOTE, Role::WrongLabel)
    };
    severity.plain(diagnostic.to_string())
}
