//! `arcscope rewrite`: applies a rule in Grew's language to a treebank.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use crate::check::non_ud_value_notes;
use crate::cli::args::input::InputArguments;
use crate::cli::messages::{report, show_query_error};
use crate::cli::output::{format_for_file, write_output};
use crate::cli::{UsageError, note, note_each};
use crate::formats::{Format, ReadOptions, SourceFile, Treebank, can_splice, check_format_holds, display_name};
use crate::query::Vocabulary;
use crate::query::rewrite::{Rewrite, Rule, Tally};
use crate::syntax::edit::ChangeSet;
use crate::syntax::{Column, Corpus, attributes};

/// With `--repeat`, a rule that still changes a sentence after this many passes is taken never to end.
const MAX_PASSES: usize = 100;

/// Warnings about DEPS beyond this number are only counted, and so are refusals.
const MAX_WARNINGS: usize = 10;

const EXAMPLES: &str = r#"Commands:
  N.upos = AUX   N.Case = M.Case   N.lemma = N.form[:-1] + "en"   del_feat N.Case
  e.label = obj   e.2 = pass   del_edge e   add_edge V -[obj]-> N
  shift A ==> B   shift_in A ==> B   shift_out A =[det|amod]=> B

Examples:
  arcscope rewrite 'pattern { N [lemma=be, upos=VERB] } commands { N.upos = AUX }' dev.conllu
  arcscope rewrite 'pattern { e: H -[dep]-> D; D [upos=DET] } commands { e.label = det }' dev.conllu -o new.conllu"#;

/// Change every match of a pattern, with a rule in the language of Grew
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A request and its commands: 'pattern { … } commands { … }'
    rule: String,

    /// A treebank file, or - for standard input
    file: PathBuf,

    /// Write to this file instead of standard output; after an error, the file is left as it was
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Also rewrite the matches that the rule itself makes, until nothing changes
    #[arg(long)]
    repeat: bool,

    #[command(flatten)]
    input: InputArguments,
}

/// Rewrites the file. Sentences that do not change are copied byte for byte.
pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let rule = Rule::parse(&arguments.rule).map_err(|error| show_query_error(&arguments.rule, error))?;
    write_output(arguments.output.as_deref(), &[&arguments.file], |out| {
        let file = read(&arguments.file, arguments.input.options())?;
        let treebank = file.treebank();
        check_formats(treebank, arguments.output.as_deref())?;
        note_each(treebank.notes());
        note_each(rule.query().notes(&treebank.corpus));
        let changes = rewrite(rule, treebank, arguments.repeat)?;
        check_format_holds(treebank, &changes)?;
        Ok(file.text_after(&changes)?.write_unpacked(out)?)
    })
}

fn read(path: &Path, options: ReadOptions) -> anyhow::Result<SourceFile> {
    ensure!(!path.is_dir(), "{} is a folder; rewrite its files one at a time", display_name(path));
    let file = SourceFile::read(path, options)?;
    if let Some(error) = file.treebank().errors().next() {
        bail!(error.clone());
    }
    Ok(file)
}

/// Fails unless the file's format can take edits, and the name of the output suits that format.
fn check_formats(treebank: &Treebank, output: Option<&Path>) -> anyhow::Result<()> {
    let format = treebank.file_of(0).format;
    ensure!(can_splice(format), "{} has no line for each word; convert it to CoNLL-U first", treebank.name);
    // A file in CoNLL-X may as well be called CoNLL-U, which has the same ten columns.
    let family = |format: Format| if format == Format::Conllx { Format::Conllu } else { format };
    if let Some(path) = output
        && format_for_file(path)?.is_some_and(|named| family(named) != family(format))
    {
        bail!(UsageError(format!("{}: rewrite keeps the format of its input; convert changes it", path.display())));
    }
    Ok(())
}

/// Applies the rule to every match, and reports on standard error what it did.
fn rewrite(rule: Rule, treebank: &Treebank, repeats: bool) -> anyhow::Result<ChangeSet> {
    let corpus = &treebank.corpus;
    let query = rule.query().clone();
    let mut rewrite = Rewrite::new(rule, corpus, None)?;
    if rewrite.match_count() == 0 {
        note_each(Vocabulary::of(corpus).warnings(&query));
    }
    let mut warnings = MatchWarnings { treebank, warnings: 0, refusals: BTreeSet::new() };
    for pass in 1.. {
        let changed = warnings.accept_all(&mut rewrite)?;
        let Some(&first) = changed.first() else { break };
        if !repeats {
            break;
        }
        ensure!(pass < MAX_PASSES, "{}: the rule never stops changing this sentence", place(treebank, first));
        rewrite.match_again(changed)?;
    }
    if warnings.warnings > MAX_WARNINGS {
        report("warning", &format!("{} more words have DEPS to check", warnings.warnings - MAX_WARNINGS));
    }
    let mut tally = rewrite.tally();
    if repeats {
        // A later pass tries the matches of an earlier one again.
        tally = Tally { rewritten: tally.rewritten, refused: warnings.refusals.len(), ..Tally::default() };
    }
    let changes = rewrite.into_changes(corpus);
    for value in new_values(corpus, &changes) {
        report("warning", &format!("no word of {} had {value} before", treebank.name));
    }
    note_each(non_ud_value_notes(corpus, &changes));
    note(&tally.summary(changes.sentence_count()));
    Ok(changes)
}

/// The labels, UPOS tags and names in FEATS or MISC that the changes bring into the corpus. They may be mistyped.
fn new_values(corpus: &Corpus, changes: &ChangeSet) -> Vec<String> {
    let mut values = Vec::new();
    for column in [Column::Deprel, Column::Upos, Column::Feats, Column::Misc] {
        let sentences = changes.changes().iter().flat_map(|change| change.new.iter());
        let written = sentences.flat_map(|sentence| sentence.words().map(move |word| sentence.field(column, word)));
        let known = corpus.value_counts(column).into_iter().map(|(symbol, _)| corpus.symbols().text(symbol));
        values
            .extend(names_in(written).difference(&names_in(known)).map(|name| format!("{name} in {}", column.name())));
    }
    values.truncate(MAX_WARNINGS);
    values
}

/// The names of the items in some values. A value that is not a list is its own name.
fn names_in<'a>(values: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
    values.flat_map(attributes::items).map(attributes::name_of).collect()
}

/// Prints what the user should know about single matches.
struct MatchWarnings<'a> {
    treebank: &'a Treebank,
    /// How many warnings there have been.
    warnings: usize,
    /// The sentence and the words of each match that has been refused.
    refusals: BTreeSet<(usize, Vec<usize>)>,
}

impl MatchWarnings<'_> {
    /// Accepts every proposal of one pass. Returns the indices of the sentences that changed.
    fn accept_all(&mut self, rewrite: &mut Rewrite) -> anyhow::Result<BTreeSet<usize>> {
        let mut changed = BTreeSet::new();
        while let Some(proposal) = rewrite.next_proposal(&self.treebank.corpus, None)? {
            rewrite.accept(&proposal);
            match proposal.result {
                Ok(rewritten) => {
                    changed.insert(proposal.sentence);
                    for warning in rewritten.warnings {
                        self.warnings += 1;
                        if self.warnings <= MAX_WARNINGS {
                            report("warning", &format!("{}: {warning}", place(self.treebank, proposal.sentence)));
                        }
                    }
                }
                Err(refusal) => {
                    if self.refusals.insert((proposal.sentence, proposal.words)) && self.refusals.len() <= MAX_WARNINGS
                    {
                        report(
                            "warning",
                            &format!("{}: not applied. {refusal}", place(self.treebank, proposal.sentence)),
                        );
                    }
                }
            }
        }
        Ok(changed)
    }
}

/// A sentence as `file:line: sentence id`.
fn place(treebank: &Treebank, index: usize) -> String {
    let Some(sentence) = treebank.corpus.get(index) else { return treebank.name.clone() };
    let id = sentence.id().map_or_else(|| (index + 1).to_string(), str::to_owned);
    format!("{}: sentence {id}", treebank.locate(sentence))
}
