//! Arranges clap's description of the commands for `-h` and `--help`.
//!
//! `-h` gives a command's usual options and its first examples. `--help` and the man pages give everything, with the
//! usual options first and the others grouped by purpose.

mod command_groups;
mod option_groups;
#[cfg(test)]
mod tests;

use std::fmt::Write;

use clap::builder::StyledStr;
use clap::{Arg, Command};

pub(super) use self::command_groups::command_names;
use self::command_groups::{COMMAND_GROUPS, EXPLORER_OPTIONS, usual_options};
use self::option_groups::OPTION_GROUPS;

const SHORT_HELP_EXAMPLES: usize = 3;
/// The longest example that a small terminal shows on one line.
const LINE_WIDTH: usize = 80;
/// The width of the first column in the lists of commands.
const NAME_WIDTH: usize = 14;

/// Groups the options of the program and of each of its commands.
pub(super) fn with_grouped_options(program: Command) -> Command {
    group_options(program, EXPLORER_OPTIONS).mut_subcommands(|command| {
        let usual = usual_options(command.get_name());
        shorten_examples(group_options(command, usual))
    })
}

/// Makes the program's own help open with its examples, and then list the commands by purpose.
///
/// clap can list commands only under one heading, so they are hidden from it. Man pages and completions need them, and
/// are made without this step.
pub(super) fn with_overview(program: Command) -> Command {
    let style = *program.get_styles().get_header();
    let examples = program.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples = examples.trim_start_matches("Examples:");
    let mut short = StyledStr::from(format!("{style}To start:{style:#}{examples}"));
    let mut long = short.clone();

    let _ = write!(short, "\n\n{style}Commands:{style:#}");
    for group in COMMAND_GROUPS {
        let names: Vec<&str> = group.commands.iter().map(|command| command.name).collect();
        let _ = write!(short, "\n  {:NAME_WIDTH$}{}", group.title, names.join(", "));
        let _ = write!(long, "\n\n{style}{}:{style:#}", group.title);
        for command in group.commands {
            let _ = write!(long, "\n  {:NAME_WIDTH$}{}", command.name, command.summary);
        }
    }
    long.push_str("\n\nWithout a command, arcscope opens the explorer. The rest of this page is for it.");

    program
        .mut_subcommands(|command| command.hide(true))
        .override_usage("arcscope [OPTIONS] [FILE] [SYSTEM]...\n       arcscope <COMMAND>")
        .help_template("{about}\n\n{usage-heading} {usage}\n\n{before-help}{all-args}{after-help}")
        .before_help(short)
        .before_long_help(long)
        .after_help("`arcscope --help` says more, and `arcscope COMMAND -h` explains a command.")
        .after_long_help("`arcscope COMMAND -h` gives a command's usual options, and --help all of them.")
}

/// Puts the `usual` options first, and each other one under the heading of its group, in the long help only.
fn group_options(mut command: Command, usual: &str) -> Command {
    let usual: Vec<&str> = usual.split_whitespace().collect();
    let mut places: Vec<(&str, Option<&'static str>)> = usual.iter().map(|&name| (name, None)).collect();
    for (heading, names) in OPTION_GROUPS {
        let others = names.split_whitespace().filter(|name| !usual.contains(name));
        places.extend(others.map(|name| (name, Some(*heading))));
    }
    // `mut_arg` moves an option to the end, and clap prints headings in the order of their first options.
    for (order, (name, heading)) in places.into_iter().enumerate() {
        let id = command.get_arguments().find(|option| option.get_long() == Some(name)).map(Arg::get_id).cloned();
        if let Some(id) = id {
            command = command.mut_arg(id, |option| place(option, heading).display_order(order));
        }
    }
    command
}

fn place(option: Arg, heading: Option<&'static str>) -> Arg {
    let option = option.help_heading(heading);
    if heading.is_none() {
        return option;
    }
    // A man page describes an option that the short help lacks only if it has a long help.
    let description = option.get_long_help().or(option.get_help()).cloned().unwrap_or_default();
    option.long_help(description).hide_short_help(true)
}

/// Leaves only the first short examples at the end of the short help, and says there if `--help` has more options.
fn shorten_examples(command: Command) -> Command {
    let whole = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut examples: Vec<&str> = whole.lines().filter(|line| line.starts_with("  arcscope")).collect();
    if examples.iter().any(|line| line.len() <= LINE_WIDTH) {
        examples.retain(|line| line.len() <= LINE_WIDTH);
    }
    let mut lines = vec!["Examples:"];
    lines.extend(examples.into_iter().take(SHORT_HELP_EXAMPLES));
    if command.get_arguments().any(Arg::is_hide_short_help_set) {
        lines.extend(["", "These are the usual options. --help lists all of them."]);
    }
    command.after_help(lines.join("\n")).after_long_help(whole)
}
