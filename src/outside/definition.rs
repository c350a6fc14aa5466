//! What the user says about an outside parser.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use super::adapters;

/// A parser that has been silent for this long has hung, unless the user gives another time.
const USUAL_TIMEOUT: Duration = Duration::from_secs(60);

/// A parser that answers only at the end gets one more second for this many words.
const WORDS_PER_SECOND: usize = 100;

const OPTIONS: &str = "text, persistent and timeout:SECONDS";

/// An outside parser's name, command and options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub(crate) name: String,
    pub(super) program: OsString,
    pub(super) arguments: Vec<String>,
    /// Whether the parser gets raw text, and not CoNLL-U.
    pub(crate) reads_text: bool,
    /// Whether the parser answers after each sentence, so that it needs to be started only once.
    pub(crate) is_persistent: bool,
    /// How long the parser may be silent, if the user has said so.
    pub(crate) timeout: Option<Duration>,
}

impl Definition {
    /// A parser without options. `command` is quoted as for a shell, but no shell is run, and only `~/` is expanded.
    pub(crate) fn new(name: &str, command: &str) -> Result<Self, String> {
        let is_allowed = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
        if name.is_empty() || !name.chars().all(is_allowed) {
            return Err(format!("“{name}” cannot be a parser's name: use letters, digits, -, _ and ."));
        }
        let mut words = shlex::split(command).ok_or("the command has a quotation mark that is not closed")?;
        let is_operator = |word: &&String| {
            matches!(word.as_str(), "|" | "&&") || ["<", ">", "2>"].iter().any(|start| word.starts_with(start))
        };
        if let Some(operator) = words.iter().find(is_operator) {
            return Err(format!("no shell runs the command, so {operator} means nothing; use a script, or sh -c '…'"));
        }
        if words.is_empty() {
            return Err("the command is empty".to_owned());
        }
        for word in &mut words {
            if let (Some(rest), Some(home)) = (word.strip_prefix("~/"), std::env::home_dir()) {
                *word = home.join(rest).to_string_lossy().into_owned();
            }
        }
        let program = words.remove(0).into();
        Ok(Self::of_program(name, program, words))
    }

    pub(super) fn of_program(name: &str, program: OsString, arguments: Vec<String>) -> Self {
        Self { name: name.to_owned(), program, arguments, reads_text: false, is_persistent: false, timeout: None }
    }

    /// The words of the command that are files, such as a script or a model.
    pub(crate) fn named_files(&self) -> impl Iterator<Item = &Path> {
        let words = std::iter::once(Path::new(&self.program)).chain(self.arguments.iter().map(Path::new));
        words.filter(|path| path.is_file())
    }

    /// Reads a value of `--parser`: `NAME=COMMAND`, or an adapter such as `spacy:MODEL`. Options follow the name or the
    /// model, as in `NAME,text=COMMAND`. Returns `None` for anything else, which may be a name in the config file.
    pub(crate) fn from_argument(argument: &str) -> Option<Result<Self, String>> {
        let mut parts = argument.split(',');
        if let Some(adapter) = adapters::definition(parts.next()?) {
            return Some(adapter.and_then(|adapter| parts.try_fold(adapter, Self::with_option)));
        }
        let (head, command) = argument.split_once('=')?;
        let mut parts = head.split(',');
        Some(Self::new(parts.next()?, command).and_then(|plain| parts.try_fold(plain, Self::with_option)))
    }

    fn with_option(mut self, option: &str) -> Result<Self, String> {
        let seconds = option.strip_prefix("timeout:").and_then(|seconds| seconds.parse::<u32>().ok());
        match (option, seconds) {
            ("text", _) => self.reads_text = true,
            ("persistent", _) => self.is_persistent = true,
            (_, Some(seconds @ 1..)) => self.timeout = Some(Duration::from_secs(seconds.into())),
            _ => return Err(format!("“{option}” is not an option; they are {OPTIONS}")),
        }
        Ok(self)
    }

    /// How long the parser may be silent after it has been given this many words.
    pub(super) fn timeout_for(&self, words: usize) -> Duration {
        self.timeout.unwrap_or(USUAL_TIMEOUT + Duration::from_secs((words / WORDS_PER_SECOND) as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(argument: &str) -> Result<Definition, String> {
        Definition::from_argument(argument).unwrap()
    }

    #[test]
    fn a_command_is_split_as_a_shell_would_but_nothing_in_it_is_expanded() {
        let parser = read("mine,text,timeout:5=python 'my parser.py' --model=$HOME/*").unwrap();
        assert_eq!((parser.name.as_str(), parser.reads_text, parser.is_persistent), ("mine", true, false));
        assert_eq!(parser.arguments, ["my parser.py", "--model=$HOME/*"]);
        assert_eq!(parser.timeout_for(1_000_000), Duration::from_secs(5));
        let adapter = read("udpipe:models/a=b.udpipe,timeout:300").unwrap();
        assert_eq!((adapter.name.as_str(), adapter.timeout_for(0).as_secs()), ("udpipe:a=b.udpipe", 300));
    }

    #[test]
    fn mistakes_are_named() {
        for (argument, advice) in [
            ("a=cat | cat", "no shell"),
            ("a=", "empty"),
            ("a='cat", "not closed"),
            ("a,fast=cat", "not an option"),
            ("python p.py --x=1", "cannot be a parser's name"),
            ("a=cat 2>/dev/null", "no shell"),
            ("spacy", "spacy:MODEL"),
        ] {
            assert!(read(argument).unwrap_err().contains(advice), "{argument}");
        }
    }
}
