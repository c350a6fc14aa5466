//! What the palette says when no command of the current screen matches: where such a command is, or what to try next.

use crate::draw::Role;
use crate::tui::action::Action;
use crate::tui::keymap::{Binding, Keymap, Scope};
use crate::tui::widgets::StyledText;

/// The most commands of other screens that are named.
const MAX_COMMANDS: usize = 3;

/// The advice for the screen with the scope `current`. `matches` are the commands of other screens, the best first.
pub(super) fn advice(matches: &[&Binding], current: Scope, keymap: &Keymap) -> Vec<StyledText> {
    let key = |scope: Scope, action: Action| keymap.key(scope, action).unwrap_or_default();
    let help =
        format!("{} closes this list, and then {} shows", key(Scope::Dialog, Action::Back), key(current, Action::Help));
    let Some(best) = matches.first() else {
        return vec![muted("nothing matches"), muted(&format!("Try fewer or other words. {help} every key."))];
    };
    if opener(current).is_some_and(|(_, action)| action == best.action) {
        let place = StyledText::of(format!("You are there already: {}.", current.title()), Role::Plain);
        return vec![place, muted(&format!("{help} its keys."))];
    }

    let mut lines = vec![muted("nothing matches on this screen; close this list to reach these:")];
    for binding in matches.iter().take(MAX_COMMANDS) {
        lines.push(StyledText::default());
        lines.push(StyledText::of(binding.summary, Role::Plain));
        lines.push(route(binding, current, keymap));
    }
    lines
}

/// The keys that lead from the current screen to a command, as in "Esc back to the trees, then s, then p".
fn route(binding: &Binding, current: Scope, keymap: &Keymap) -> StyledText {
    let mut steps = Vec::new();
    let mut next = Some((binding.scope, binding.action));
    while let Some((scope, action)) = next {
        let own_binding = keymap.active(scope).find(|binding| binding.action == action);
        let step = match own_binding.and_then(|binding| binding.keys.first()) {
            Some(key) => StyledText::of(key, Role::Accent),
            None => {
                let name = own_binding.and_then(|binding| binding.summary.split([':', ',']).next());
                muted(&format!("the command “{}”", name.unwrap_or_default()))
            }
        };
        steps.push(step);
        if scope.covers(current) {
            break;
        }
        next = opener(scope);
        if next.is_none() {
            let back = keymap.key(current, Action::Back).unwrap_or_default();
            steps.push(StyledText::of(back, Role::Accent).muted(" back to the trees"));
        }
    }
    muted("  ").hanging().and(StyledText::joined(steps.into_iter().rev(), ", then "))
}

/// The action that opens a screen, with the scope in which it does so. The trees are open from the start.
fn opener(scope: Scope) -> Option<(Scope, Action)> {
    match scope {
        Scope::Choosing => Some((Scope::Trees, Action::OverrideHead)),
        Scope::Stepper => Some((Scope::Trees, Action::Stepper)),
        Scope::Chart => Some((Scope::Stepper, Action::SelectInChart)),
        Scope::MyTurn | Scope::MyTurnWithPhrases => Some((Scope::Stepper, Action::MyTurn)),
        Scope::Learning => Some((Scope::Trees, Action::Learning)),
        Scope::Editing => Some((Scope::Trees, Action::Edit)),
        Scope::Rewrite => Some((Scope::Trees, Action::Rewrite)),
        Scope::List => Some((Scope::Trees, Action::SentenceList)),
        Scope::Tables => Some((Scope::Trees, Action::Dashboard)),
        Scope::Trees | Scope::TreesAndList | Scope::EveryScreen | Scope::Dialog | Scope::Always => None,
    }
}

fn muted(text: &str) -> StyledText {
    StyledText::of(text, Role::Muted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_opener_is_a_command_of_the_screen_that_it_names() {
        let keymap = Keymap::default();
        for (scope, action) in Scope::all().filter_map(opener) {
            assert!(keymap.active(scope).any(|binding| binding.action == action), "{action:?} in {scope:?}");
        }
    }
}
