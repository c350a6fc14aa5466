//! Recognises a mistyped command, which the explorer would otherwise take for the name of a missing file.

use std::path::Path;

use super::UsageError;
use super::help::command_names;

/// A name may have one typing mistake, and one more if it has at least this many letters.
const LETTERS_FOR_TWO_MISTAKES: usize = 7;

/// A shorter beginning than this does not show which command was meant.
const MIN_PREFIX_LETTERS: usize = 3;

/// Fails if the first argument is neither a command nor a file, but is like the name of a command.
pub(super) fn check(argument: &str) -> Result<(), UsageError> {
    let is_word = argument.starts_with(|first: char| first.is_ascii_alphabetic())
        && argument.chars().all(|letter| letter.is_ascii_alphabetic() || "-_".contains(letter));
    if !is_word || command_names().any(|name| name == argument) || Path::new(argument).symlink_metadata().is_ok() {
        return Ok(());
    }
    match closest_command(&argument.to_lowercase()) {
        Some(name) => Err(UsageError(format!("there is no command or file {argument}; did you mean arcscope {name}?"))),
        None => Ok(()),
    }
}

/// The command that `word` misspells, shortens or lengthens, as `evl`, `valid` and `evaluate` do.
fn closest_command(word: &str) -> Option<&'static str> {
    let distance = |name: &&str| strsim::osa_distance(word, name);
    let allowed = if word.len() < LETTERS_FOR_TWO_MISTAKES { 1 } else { 2 };
    let is_near = |name: &&str| {
        let is_shortened = word.len() >= MIN_PREFIX_LETTERS && name.starts_with(word);
        let is_lengthened = name.len() > MIN_PREFIX_LETTERS && word.starts_with(name);
        distance(name) <= allowed || is_shortened || is_lengthened
    };
    command_names().filter(is_near).min_by_key(distance)
}
