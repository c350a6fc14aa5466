//! What if a word had another tag: the list of tags with the tagger's scores, or with the network's probabilities.

use anyhow::Context as _;

use crate::draw::Role;
use crate::explain::percentage;
use crate::explore::ModelProbe;
use crate::parsers::ScorerKind;
use crate::tui::action::Action;
use crate::tui::commands::what_if::{Requirement, ask_about_word, questioned_arc, set_overrides};
use crate::tui::component::Response;
use crate::tui::context::{Context, JobKind, SentenceVersion};
use crate::tui::dialogs::{Deferred, Entry, Picker, Prompt};
use crate::tui::widgets::StyledText;

/// The length of the best tag's bar.
const MAX_BAR_LENGTH: f32 = 20.0;

const REQUIREMENT: Requirement =
    Requirement { action: Action::OverrideTag, is_met: |_| true, description: "parse again" };

/// Opens a prompt at once, which becomes a list when the tags have been scored.
pub(crate) fn open(context: &mut Context) -> Response {
    ask_about_word(&REQUIREMENT, context, |word, context| {
        let title = format!("What if {} were tagged…", context.quoted_word(word));
        let prompt = Prompt::new(&title, move |typed, context| {
            apply_typed_tag(word, typed.to_owned(), context);
            Response::Close
        });
        let sentence = context.sentence_index();
        let job =
            context.spawn("parsing", move |comparison, _| ModelProbe::new(comparison, sentence)?.tag_scores(word));
        Response::dialog(Deferred::new(prompt.accepting_on_complete(), job, context, move |tags, typed, context| {
            Response::dialog(picker(&title, word, &tags, context).with_filter(typed))
        }))
    })
}

/// A list of tags and their scores, which come with the best first.
fn picker(title: &str, word: usize, tags: &[(String, f32)], context: &Context) -> Picker<String> {
    let gold = context.exploration.sentence().map(|sentence| sentence.upos(word));
    let current = questioned_arc(word, context).and_then(|arc| arc.upos.as_deref());
    let scorer = context.comparison().parsers().scorer();
    let best = tags.first().map_or(0.0, |(_, score)| *score);
    let worst = tags.last().map_or(0.0, |(_, score)| *score);

    let mut entries = Vec::new();
    for (tag, score) in tags {
        let (number, share) = match scorer {
            ScorerKind::Linear => (format!("{score:+.1}"), (score - worst) / (best - worst)),
            ScorerKind::Neural => (percentage(*score), *score),
        };
        let bar = "▆".repeat((MAX_BAR_LENGTH * share) as usize);
        let line = StyledText::of(tag, Role::Plain)
            .padded(7)
            .plain(format!("{number:>7}  "))
            .then(bar, Role::Accent)
            .padded(38)
            .plain(if current == Some(tag) { "now  " } else { "" })
            .then(if gold == Some(tag) { "✓ gold" } else { "" }, Role::Good);
        entries.push(Entry::new(line, tag.clone()));
    }
    let numbers = match scorer {
        ScorerKind::Linear => "linear scores",
        ScorerKind::Neural => "neural probabilities",
    };
    let picker = Picker::new(&format!("{title} ({numbers})"), entries, move |tag, context| {
        apply_tag(word, &tag, context);
        Response::Close
    });
    picker.closing_on_reload(context)
}

/// Applies the best tag that starts with a text that was entered before the list was ready.
fn apply_typed_tag(word: usize, typed: String, context: &mut Context) {
    let version = SentenceVersion::of(&context.exploration);
    let sentence = context.sentence_index();
    context.start_job(
        JobKind::Retag,
        move |comparison, _| {
            let prefix = typed.to_lowercase();
            let mut tags = ModelProbe::new(comparison, sentence)?.tag_scores(word)?.into_iter().map(|(tag, _)| tag);
            tags.find(|tag| tag.to_lowercase().starts_with(&prefix)).with_context(|| format!("there is no tag {typed}"))
        },
        move |context, tag| {
            if version.is_current(&context.exploration) {
                apply_tag(word, &tag, context);
            }
        },
    );
}

fn apply_tag(word: usize, tag: &str, context: &mut Context) {
    set_overrides(context.overrides().clone().with_tag(word, tag), context);
}
