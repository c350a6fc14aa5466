//! Lets the user choose between their version of a sentence and one that somebody else has saved.

use crate::draw::Role;
use crate::explore::editing::{Conflict, KeptVersion};
use crate::syntax::edit::{EditableSentence, value_changes};
use crate::tui::action::Action;
use crate::tui::component::Response;
use crate::tui::context::Context;
use crate::tui::dialogs::{Entry, Picker};
use crate::tui::widgets::StyledText;

/// The choice for the first conflict, if there is one. It selects the sentence. Saving goes on after the choice.
pub(super) fn picker(context: &mut Context) -> Option<Picker<KeptVersion>> {
    let count = context.exploration.edits().conflict_count();
    if count > 0 {
        context.exploration.file_control().leave_typed();
    }
    let conflict = context.exploration.edits().first_conflict(context.exploration.corpus())?;
    context.exploration.select(conflict.index, 0);

    let choice = |text: &str, side: KeptVersion| Entry::new(StyledText::of(text, Role::Plain), side);
    let mut entries =
        vec![choice("keep the version on disk", KeptVersion::Theirs), choice("keep my version", KeptVersion::Mine)];
    entries.push(Entry::info(StyledText::default()));
    entries.extend(differences(&conflict).into_iter().map(Entry::info));
    let others = if count > 1 { format!(", and {} more", count - 1) } else { String::new() };
    let title = format!("Changed both here and on disk: sentence {}{others}", conflict.index + 1);
    let picker = Picker::new(&title, entries, |side, context| {
        match context.exploration.editing().resolve_conflict(side) {
            Ok(()) => context.run(Action::Save),
            Err(error) => context.show_error(error),
        }
        Response::Close
    });
    let revision = context.comparison().document().revision();
    Some(picker.closing_when(move |context| context.comparison().document().revision() != revision))
}

/// A line for each value that differs. If the words differ, a line for each version.
fn differences(conflict: &Conflict) -> Vec<StyledText> {
    if let ([theirs], [mine]) = (conflict.theirs.as_slice(), conflict.mine.as_slice())
        && theirs.len() == mine.len()
    {
        let lines = value_changes(theirs, mine).into_iter().map(|change| {
            let word = change.word.map(|word| format!("{word} {}  ", mine.form(word))).unwrap_or_default();
            let name = StyledText::of(word, Role::Accent.strong()).plain(change.name);
            name.muted("  on disk ").plain(change.old).muted("  mine ").plain(change.new)
        });
        return lines.collect();
    }
    vec![version("on disk  ", &conflict.theirs), version("mine     ", &conflict.mine)]
}

fn version(name: &str, sentences: &[EditableSentence]) -> StyledText {
    let words =
        |sentence: &EditableSentence| sentence.words().map(|word| sentence.form(word)).collect::<Vec<_>>().join(" ");
    let texts: Vec<String> = sentences.iter().map(words).collect();
    StyledText::of(name, Role::Muted).plain(if texts.is_empty() { "removed".to_owned() } else { texts.join(" / ") })
}
