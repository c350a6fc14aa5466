//! The lines under the header, which say what the user must know to trust the screen.

use crate::draw::Role;
use crate::explain::counted;
use crate::explore::SystemId;
use crate::outside::MissingTags;
use crate::tui::action::{Action, Side};
use crate::tui::component::Screen;
use crate::tui::context::{Context, JobKind, WarningKey};
use crate::tui::panes::banners::{key_advice, notice};
use crate::tui::widgets::StyledText;

/// The columns that the advice to dismiss a warning takes.
const ROOM_FOR_DISMISS: usize = 11;

/// Some lines under the header.
struct Banner {
    lines: Vec<StyledText>,
    /// The key by which the banner can be dismissed, if it is a warning.
    key: Option<WarningKey>,
}

impl Banner {
    /// A warning that stays away once it is dismissed, unless its text changes.
    fn warning(lines: Vec<StyledText>) -> Self {
        let key = lines.first().map(|_| WarningKey::Lasting(words_of(&lines)));
        Self { lines, key }
    }

    /// A warning that stays away once it is dismissed, even if its text changes.
    fn named_warning(name: &str, line: StyledText) -> Self {
        Self { lines: vec![line], key: Some(WarningKey::Lasting(name.to_owned())) }
    }
}

/// The text of some lines without its spaces, which is the same however it is wrapped.
fn words_of(lines: &[StyledText]) -> String {
    lines.iter().map(StyledText::text).collect::<String>().split_whitespace().collect()
}

/// The warnings about the files and the model that are not dismissed, with the screen's own banners among them.
pub(crate) fn lines(screen: &dyn Screen, context: &mut Context) -> Vec<StyledText> {
    let width = usize::from(context.window.width).saturating_sub(2).max(1);
    let sentence = context.sentence_index();
    context.dismissed_warnings.visit(sentence);
    let mut banners = banners(screen, width, context);
    let keys: Vec<&WarningKey> = banners.iter().filter_map(|banner| banner.key.as_ref()).collect();
    context.dismissed_warnings.set_current(&keys);
    banners.retain(|banner| !banner.key.as_ref().is_some_and(|key| context.dismissed_warnings.contains(key)));

    let advice = key_advice(Action::DismissWarning, "dismiss", context);
    let first_warning = banners.iter_mut().find(|banner| banner.key.is_some());
    if let Some(last_line) = first_warning.and_then(|banner| banner.lines.last_mut())
        && last_line.width() + advice.width() <= width
    {
        *last_line = last_line.clone().and(advice);
    }
    banners.into_iter().flat_map(|banner| banner.lines).collect()
}

fn banners(screen: &dyn Screen, width: usize, context: &Context) -> Vec<Banner> {
    let mut banners = Vec::new();
    if let Some(failure) = context.exploration.loading().and_then(|loading| loading.failure()) {
        banners.push(Banner::warning(vec![warning(format!("only the first part is open: {failure}"))]));
    }
    for text in context.exploration.inputs().disk_warnings() {
        banners.push(Banner { lines: warning(&text).wrapped(width), key: Some(WarningKey::Disk(text)) });
    }
    banners.push(Banner { lines: screen.banners(context), key: None });
    banners.push(Banner { lines: conflict_warning(context).into_iter().collect(), key: None });
    banners.extend(outside_parser_warnings(width, context));
    if let Some(missing) = context.comparison().missing_forms() {
        banners.push(Banner::warning(warning(format!("the corpus {missing}")).wrapped(width)));
    }
    banners.push(Banner::warning(scheme_warnings(context)));
    let language_progress = context.jobs.status(JobKind::Language);
    if let Some(progress) = language_progress {
        let line = notice(progress).and(key_advice(Action::PickModel, "stop", context));
        banners.push(Banner { lines: vec![line], key: None });
    }
    if let Some(progress) = context.jobs.status(JobKind::Training) {
        let line = notice(progress).and(key_advice(Action::CrossValidate, "stop", context));
        banners.push(Banner { lines: vec![line], key: None });
    } else if screen.shows_model_warning() && language_progress.is_none() {
        banners.push(Banner::warning(model_warning(width, context)));
    }
    banners.extend(training_data_warning(context).map(|line| Banner::named_warning("training data", line)));
    banners.extend(problems_warning(context).map(|line| Banner::warning(vec![line])));
    banners
}

fn warning(text: impl AsRef<str>) -> StyledText {
    StyledText::of("▲ ", Role::WrongLabel).hanging().plain(text)
}

/// The warnings that an outside parser has changed, has failed or went without tags, each with what to do about it.
fn outside_parser_warnings(width: usize, context: &Context) -> Vec<Banner> {
    let comparison = context.comparison();
    let line = |text: &str, advice: StyledText| {
        let room = width.saturating_sub(advice.width() + ROOM_FOR_DISMISS);
        vec![warning(text).elided(room).and(advice)]
    };
    let rerun = || key_advice(Action::RerunParsers, "rerun", context);

    let mut banners = Vec::new();
    for system in comparison.systems().ids().into_iter().map(|id| comparison.system(id)) {
        if system.is_out_of_date() {
            let text = format!("{} has changed on disk since it gave these trees", system.name());
            banners.push(Banner { lines: line(&text, rerun()), key: Some(WarningKey::Disk(text)) });
        }
        if let Some(missing) = system.missing_tags() {
            let advice = match missing {
                MissingTags::NotSent => key_advice(Action::PickTags, "send the given tags", context),
                MissingTags::ReadsText => StyledText::default(),
            };
            banners.push(Banner::warning(line(&missing.describe(system.name()), advice)));
        }
    }
    for (name, failure) in comparison.outside().failures() {
        // The page of a sentence gives its own failure in full.
        let is_on_page = context.exploration.analysis().errors.contains(&failure);
        let text = if is_on_page { format!("{name} failed") } else { failure };
        banners.push(Banner::warning(line(&text, key_advice(Action::Problems, "details", context).and(rerun()))));
    }
    banners
}

fn conflict_warning(context: &Context) -> Option<StyledText> {
    let count = context.exploration.edits().conflict_count();
    let text = format!("{} that you edited changed on disk too", counted(count, "sentence"));
    (count > 0).then(|| warning(text).and(key_advice(Action::Save, "choose a version", context)))
}

/// One line for each prediction file or outside parser that follows another annotation scheme than gold.
fn scheme_warnings(context: &Context) -> Vec<StyledText> {
    let comparison = context.comparison();
    let mut lines = Vec::new();
    for source in comparison.systems().all_runs() {
        if comparison.system(source).scheme_difference().is_some() {
            let max_width = usize::from(context.window.width) / 3;
            let name = StyledText::of(comparison.system_name(source), Role::Plain).elided(max_width);
            let text = warning("").and(name).plain(" and gold follow different schemes");
            lines.push(text.and(key_advice(Action::Problems, "labels", context)));
        }
    }
    lines
}

/// The warning that the model does not suit the corpus, with what to do about it.
///
/// While the model is off, the warning only explains that, so it ends when the user goes on to another sentence.
fn model_warning(width: usize, context: &Context) -> Vec<StyledText> {
    let comparison = context.comparison();
    let lacks_forms = comparison.missing_forms().is_some_and(|missing| missing.is_total());
    let compares_only_files = comparison.right.is_some() && !comparison.shown_ids().any(SystemId::uses_model);
    let is_only_browsing = comparison.right.is_none()
        && !comparison.left.uses_model()
        && !comparison.files().is_plain_text()
        && context.dismissed_warnings.has_left_opening_sentence();
    if lacks_forms || compares_only_files || is_only_browsing {
        return Vec::new();
    }
    let Some(mismatch) = comparison.model_mismatch() else { return Vec::new() };

    let other_model = match comparison.open_model().language_to_suggest() {
        Some(language) => format!("model for {} (--lang {})", language.name(), language.code),
        None => "open another model".to_owned(),
    };
    let mut advice = key_advice(Action::PickModel, &other_model, context);
    if !comparison.files().is_plain_text() {
        advice = key_advice(Action::CrossValidate, "train a parser on this corpus", context).and(advice);
    } else if comparison.right.is_none() {
        advice = advice.and(key_advice(Action::PickSource(Side::Right), "parse it anyway", context));
    }

    let warning = warning(mismatch);
    if warning.width() + advice.width() <= width {
        return vec![warning.and(advice)];
    }
    let mut lines = warning.wrapped(width);
    lines.push(advice);
    lines
}

/// The warning that more than a tenth of the scored sentences were in the decoder's training data.
fn training_data_warning(context: &Context) -> Option<StyledText> {
    let summary = context.exploration.corpus_summary()?;
    let seen = summary.trained_on.sentences;
    if seen * 10 <= summary.sentences.len() {
        return None;
    }
    Some(warning(format!("the decoder was trained on {seen} of these sentences, so it scores too high")))
}

/// The numbers of broken sentences, gaps and the reader's notes, if there are any.
fn problems_warning(context: &Context) -> Option<StyledText> {
    let files = context.comparison().files();
    let broken = files.diagnostics().filter(|diagnostic| diagnostic.is_error()).count();
    let notes = files.diagnostics().count() - broken;
    let gaps = files.gap_count();

    let mut parts = Vec::new();
    if broken > 0 {
        parts.push(counted(broken, "broken sentence"));
    }
    if gaps > 0 {
        parts.push(format!("{} in the predictions", counted(gaps, "gap")));
    }
    if notes > 0 {
        parts.push(format!("{} from the reader", counted(notes, "note")));
    }
    if parts.is_empty() {
        return None;
    }
    Some(warning(parts.join(", ")).and(key_advice(Action::Problems, "list", context)))
}
