//! Parses one sentence as the options ask, and prints its trees.

use anyhow::Context;

use super::Arguments;
use super::summary::Summary;
use super::trees::{TreeOptions, write_trees};
use crate::formats::{Format, Treebank};
use crate::model::Model;
use crate::parsers::{Constraints, Decoder, Parser, Request, TagSource, Workspace, is_masked};
use crate::syntax::{Sentence, TreeKind};

/// The printed trees of some sentences, and the counts for those sentences.
#[derive(Default)]
pub(crate) struct ParsedText {
    /// The trees, as CoNLL-U or as brackets.
    pub(crate) text: String,
    /// The counts for the notes at the end.
    pub(crate) summary: Summary,
}

/// A parser together with the command's options.
pub(crate) struct SentenceParser<'a> {
    arguments: &'a Arguments,
    parser: Parser,
}

impl<'a> SentenceParser<'a> {
    /// Loads a decoder from a model.
    pub(crate) fn load(arguments: &'a Arguments, model: &Model, decoder: &'static Decoder) -> anyhow::Result<Self> {
        Ok(Self { arguments, parser: arguments.parser(model, decoder)? })
    }

    /// Parses a sentence of `input`, and adds the result to `parsed`. `votes` holds the trees of the files that vote.
    pub(crate) fn parse(
        &self,
        input: &Treebank,
        sentence: Sentence<'_>,
        votes: Constraints<'_>,
        workspace: &mut Workspace,
        parsed: &mut ParsedText,
    ) -> anyhow::Result<()> {
        let ParsedText { text, summary } = parsed;
        summary.sentences += 1;
        if sentence.is_empty() && sentence.has_phrases() {
            // The input has a failed parse here, which has no words. In a file of brackets it keeps its place.
            if self.parser.decoder().tree_kind() == TreeKind::Phrase {
                text.push_str("(())\n");
            }
            return Ok(());
        }
        let decoding = &self.arguments.decoding;
        let has_dependency_votes = matches!(votes, Constraints::Dependency(votes) if !votes.voter_trees.is_empty());
        let request = Request {
            k: self.arguments.k(),
            // When files vote, the model may be for another language, so its tags and lemmas are not added.
            report_supplied_upos: !has_dependency_votes,
            constraints: votes,
            ..Request::new(sentence, decoding.tags_for(sentence))
        };
        let mut parse = self.parser.parse(&request, workspace).with_context(|| input.locate(sentence))?;
        if has_dependency_votes && parse.tags.is_none() {
            parse.lemmas = None;
        }

        summary.longest_k_best = summary.longest_k_best.max(1 + parse.next_best.len());
        if parse.tags.is_some() && decoding.is_retagged(&self.parser, sentence) {
            summary.retagged += 1;
        }
        if is_masked(sentence) {
            summary.without_forms += 1;
        }
        let input_format = input.file_of(sentence.index()).format;
        let options = TreeOptions {
            ranked: request.k > 1,
            replace_tags: decoding.tags == Some(TagSource::Predicted),
            is_conllu: matches!(input_format, Format::Conllu | Format::ConlluPlus | Format::ConlluExtra),
        };
        write_trees(text, sentence, parse, options);
        Ok(())
    }
}
