//! The commands by purpose, each with a summary of one line and its usual options.

/// The commands that serve one purpose.
pub(super) struct CommandGroup {
    pub(super) title: &'static str,
    pub(super) commands: &'static [CommandEntry],
}

/// What the help says about a command before it goes into detail.
pub(super) struct CommandEntry {
    pub(super) name: &'static str,
    pub(super) summary: &'static str,
    /// The long names of the options that `-h` shows, with spaces between them.
    usual_options: &'static str,
}

const fn entry(name: &'static str, summary: &'static str, usual_options: &'static str) -> CommandEntry {
    CommandEntry { name, summary, usual_options }
}

/// The usual options of `arcscope` without a command.
pub(super) const EXPLORER_OPTIONS: &str = "text sentence model lang decoder";

pub(super) const COMMAND_GROUPS: &[CommandGroup] = &[
    CommandGroup {
        title: "First steps",
        commands: &[
            entry("tour", "Take a five-minute lesson in parsing", "present"),
            entry("get", "Download a treebank, or make the model for a language", "list lang cached"),
            entry("show", "Draw one sentence as text, SVG or TikZ", "sentence text format output decoder model"),
        ],
    },
    CommandGroup {
        title: "Treebanks",
        commands: &[
            entry("search", "Find constructions, with a Grew or Tregex query", "count by concordance format"),
            entry("stats", "Count sentences, words, tags and relations", "table format"),
            entry("validate", "Check CoNLL-U against the guidelines of UD", "level lang no-warnings format"),
            entry("consistency", "List annotation that the rest of a treebank contradicts", "top format"),
            entry("diff", "Compare two versions of a treebank, with agreement", "details top format"),
            entry("rewrite", "Change every match of a pattern", "output repeat"),
            entry("convert", "Write a treebank in another format", "format output heads"),
        ],
    },
    CommandGroup {
        title: "Parsing",
        commands: &[
            entry("parse", "Parse a treebank or plain text", "text output model lang decoder"),
            entry("train", "Train a model on a treebank", "output dev decoder scorer seed"),
            entry("decoders", "List the parsing algorithms", "model json"),
            entry("adapter", "Print the script that runs spaCy, Stanza or UDPipe", ""),
            entry("link-grammar", "Parse English with Link Grammar", "timeout rules print-rules"),
        ],
    },
    CommandGroup {
        title: "Evaluation",
        commands: &[
            entry("eval", "Score parsers against gold, and compare them", "table by format"),
            entry("report", "Write scores, plots and examples as one HTML file", "output by no-notes"),
            entry("notes", "List your bookmarks, tags and notes", "format"),
        ],
    },
    CommandGroup {
        title: "Teaching",
        commands: &[
            entry("trace", "Print a decoder's steps, or a worksheet", "sentence text decoder oracle blank"),
            entry("grammar", "Print a treebank's PCFG, or a grammar in normal form", "cnf model output"),
            entry("grade", "Mark students' transitions, trees or grammars", "decoder labels details format"),
        ],
    },
    CommandGroup {
        title: "Setup",
        commands: &[
            entry("config", "Check the config file, and print the default settings", "path config"),
            entry("completions", "Print a shell's completion script", ""),
            entry("man", "Write the man pages", ""),
        ],
    },
];

/// The name of every command, including clap's own `help`.
pub(crate) fn command_names() -> impl Iterator<Item = &'static str> {
    COMMAND_GROUPS.iter().flat_map(|group| group.commands).map(|entry| entry.name).chain(["help"])
}

/// The long names of a command's usual options, with spaces between them.
pub(super) fn usual_options(command: &str) -> &'static str {
    let mut entries = COMMAND_GROUPS.iter().flat_map(|group| group.commands);
    entries.find(|entry| entry.name == command).map_or("", |entry| entry.usual_options)
}
