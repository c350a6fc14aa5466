//! Parses sentences as the options ask, and prints their trees.

use anyhow::Context;

use super::Arguments;
use super::summary::Summary;
use super::trees::{TreeOptions, write_trees};
use crate::formats::{Format, Treebank};
use crate::model::Model;
use crate::parsers::{Constraints, Decoder, Parse, ParseError, Parser, Request, TagSource, Workspace, is_masked};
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

    /// Parses all the sentences of some inputs as one batch.
    pub(crate) fn parse_all<'t>(
        &self,
        inputs: impl Iterator<Item = &'t Treebank>,
        workspace: &mut Workspace,
    ) -> Vec<Result<Parse, ParseError>> {
        let sentences = inputs.flat_map(|input| input.corpus.sentences());
        let requests: Vec<Request<'_>> = sentences.map(|sentence| self.request(sentence, Constraints::None)).collect();
        self.parser.parse_batch(&requests, workspace)
    }

    /// Takes the result for each sentence of `input` from those of [`Self::parse_all`], and adds it to `parsed`.
    pub(crate) fn print_all(
        &self,
        input: &Treebank,
        results: &mut impl Iterator<Item = Result<Parse, ParseError>>,
        parsed: &mut ParsedText,
    ) -> anyhow::Result<()> {
        for (sentence, result) in input.corpus.sentences().zip(results) {
            self.print(input, &self.request(sentence, Constraints::None), result, parsed)?;
        }
        Ok(())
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
        let request = self.request(sentence, votes);
        self.print(input, &request, self.parser.parse(&request, workspace), parsed)
    }

    fn request<'r>(&self, sentence: Sentence<'r>, votes: Constraints<'r>) -> Request<'r> {
        Request {
            k: self.arguments.k(),
            report_supplied_upos: !has_dependency_votes(votes),
            constraints: votes,
            ..Request::new(sentence, self.arguments.decoding.tags_for(sentence))
        }
    }

    /// Adds the parser's answer to a request to `parsed`.
    fn print(
        &self,
        input: &Treebank,
        request: &Request<'_>,
        result: Result<Parse, ParseError>,
        parsed: &mut ParsedText,
    ) -> anyhow::Result<()> {
        let ParsedText { text, summary } = parsed;
        let sentence = request.sentence;
        summary.sentences += 1;
        if sentence.is_empty() && sentence.has_phrases() {
            // The input has a failed parse here, which has no words. In a file of brackets it keeps its place.
            if self.parser.decoder().tree_kind() == TreeKind::Phrase {
                text.push_str("(())\n");
            }
            return Ok(());
        }
        let decoding = &self.arguments.decoding;
        let mut parse = result.with_context(|| input.locate(sentence))?;
        if has_dependency_votes(request.constraints) && parse.tags.is_none() {
            parse.lemmas = None;
        }

        summary.longest_k_best = summary.longest_k_best.max(1 + parse.next_best.len());
        if parse.tags.is_some() && decoding.is_retagged(&self.parser, sentence) {
            summary.retagged += 1;
        }
        let used = self.parser.kind_for(sentence.len());
        if used != self.parser.kind() {
            summary.too_long += 1;
            summary.fallback = Some(used);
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

/// Whether files vote on the dependencies. The model may then be for another language, so its tags and lemmas are not added.
fn has_dependency_votes(votes: Constraints<'_>) -> bool {
    matches!(votes, Constraints::Dependency(votes) if !votes.voter_trees.is_empty())
}
