//! The option `--parser`, which names other people's parsers.

use std::io;

use anyhow::bail;

use super::config::ConfigArguments;
use crate::cli::{UsageError, note};
use crate::formats::Treebank;
use crate::outside::{ADAPTER_USAGE, Definition, MissingTags, ParsedCorpus, end_all_on_signal, parse_corpus};
use crate::parsers::TagSource;

/// The outside parsers that run.
#[derive(Clone, Debug, clap::Args)]
pub(crate) struct OutsideArguments {
    /// Run another parser: a command that reads CoNLL-U and prints CoNLL-U or brackets, a name from the config file,
    /// spacy:MODEL, stanza:LANG, udpipe:FILE or link-grammar. Options follow the name: NAME,text,persistent,timeout:60=…
    #[arg(long = "parser", value_name = "NAME=COMMAND")]
    parsers: Vec<String>,
}

impl OutsideArguments {
    /// Whether the user named an outside parser.
    pub(crate) fn any(&self) -> bool {
        !self.parsers.is_empty()
    }

    /// The parsers that the user named. The config file is read only for a name without a command.
    pub(crate) fn definitions(&self, config: &ConfigArguments) -> anyhow::Result<Vec<Definition>> {
        let mut definitions: Vec<Definition> = Vec::new();
        for argument in &self.parsers {
            let definition = match Definition::from_argument(argument) {
                Some(definition) => definition,
                None => config.load()?.parsers.into_iter().find(|parser| parser.name == *argument).ok_or_else(|| {
                    format!("the config file has no parser of this name; give NAME=COMMAND, or one of {ADAPTER_USAGE}")
                }),
            };
            let definition = definition.map_err(|cause| UsageError(format!("--parser {argument}: {cause}")))?;
            if definitions.iter().any(|earlier| earlier.name == definition.name) {
                bail!(UsageError(format!("two parsers are called {}", definition.name)));
            }
            definitions.push(definition);
        }
        Ok(definitions)
    }

    /// Makes a signal that ends a command end its parsers too. The explorer sees to that itself.
    pub(crate) fn end_parsers_on_signal(&self) -> io::Result<()> {
        if self.any() { end_all_on_signal() } else { Ok(()) }
    }
}

/// The tags that outside parsers get: none, unless `--tags given` asks for the corpus's.
pub(crate) fn outside_tags(option: Option<TagSource>) -> TagSource {
    option.unwrap_or(TagSource::Predicted)
}

/// Runs each parser on a treebank. `tags` is the value of `--tags`.
pub(crate) fn parse_with_each(
    parsers: &[Definition],
    input: &Treebank,
    tags: Option<TagSource>,
) -> anyhow::Result<Vec<ParsedCorpus>> {
    let mut outputs = Vec::new();
    for parser in parsers {
        let parsed = parse_corpus(parser, &input.corpus, outside_tags(tags)).map_err(anyhow::Error::msg)?;
        match MissingTags::of(parser, outside_tags(tags), &input.corpus, &parsed.treebank.corpus) {
            Some(missing @ MissingTags::ReadsText) => note(&missing.describe(&parser.name)),
            Some(missing @ MissingTags::NotSent) if tags.is_none() => {
                note(&format!("{}; --tags given sends it the file's", missing.describe(&parser.name)));
            }
            Some(MissingTags::NotSent) | None => {}
        }
        outputs.push(parsed);
    }
    Ok(outputs)
}
