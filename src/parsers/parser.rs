//! The path of every request: check, tag, decode, repair, label.

use std::sync::Arc;

use super::frontend::Frontend;
use super::labeller::{self, Labeller};
use super::repair::repair;
use super::words::{Glossary, Words};
use super::{Decode, Decoded, Decoder, Parse, ParseError, Request, Step, Task, Trace, Untraced, Workspace};
use crate::model::{Fault, Model, ModelError};
use crate::syntax::Analysis;

/// A decoder with everything that it needs from a model. It can be shared between threads.
pub struct Parser {
    decoder: &'static Decoder,
    algorithm: Box<dyn Decode>,
    frontend: Frontend,
    labeller: Arc<Labeller>,
}

impl Parser {
    /// Loads the sections that a decoder needs.
    pub fn load(model: &Model, decoder: &'static Decoder) -> Result<Self, ModelError> {
        if !decoder.is_in(model) {
            return Err(ModelError { model: model.name().to_owned(), fault: Fault::Lacks(decoder.name.to_owned()) });
        }
        let (algorithm, frontend) = ((decoder.load)(model)?, Frontend::load(model)?);
        Ok(Self { decoder, algorithm, frontend, labeller: model.section(labeller::PART.name)? })
    }

    /// The decoder that it runs.
    pub fn decoder(&self) -> &'static Decoder {
        self.decoder
    }

    /// Answers a request.
    pub fn parse(&self, request: &Request<'_>, workspace: &mut Workspace) -> Result<Parse, ParseError> {
        workspace.with(|words, workspace| self.run(request, words, workspace, &mut Untraced))
    }

    /// Answers a request, with every step that led to the answer.
    pub fn trace(&self, request: &Request<'_>) -> Result<(Parse, Vec<Step>), ParseError> {
        let (mut words, mut steps) = (Words::default(), Vec::new());
        words.glossary = Glossary::remembering();
        Ok((self.run(request, &mut words, &mut Workspace::default(), &mut steps)?, steps))
    }

    fn run<T: Trace>(
        &self,
        request: &Request<'_>,
        words: &mut Words,
        workspace: &mut Workspace,
        trace: &mut T,
    ) -> Result<Parse, ParseError> {
        self.check(request)?;
        let tags = self.frontend.describe(request, words, workspace)?;
        let Request { k, fixed_heads, moves, guide, cancel, .. } = *request;
        let task = Task { words, k, fixed_heads, moves, guide, cancel };
        task.check_cancelled()?;
        let Decoded { mut best, mut runners_up } = self.algorithm.decode(&task, workspace, trace.steps())?;
        self.finish(&mut best, words, workspace, trace);
        for (analysis, _) in &mut runners_up {
            self.finish(analysis, words, workspace, &mut Untraced);
        }
        if best
            .dependencies()
            .is_some_and(|tree| fixed_heads.iter().any(|arc| tree.head(arc.dependent) != Some(arc.head)))
        {
            return Err(ParseError::Impossible(format!("{} can build no tree with these heads", self.decoder.name)));
        }
        Ok(Parse { analysis: best, runners_up, tags })
    }

    fn finish<T: Trace>(&self, analysis: &mut Analysis, words: &Words, workspace: &mut Workspace, trace: &mut T) {
        let Analysis::Dependency(tree) = analysis else { return };
        repair(tree, trace);
        self.labeller.label(words, tree, workspace.scratch());
        for word in tree.words() {
            trace.record(|| Step::Label { word, label: tree.label(word).into() });
        }
    }

    /// Fails if a sentence of so many words is past the decoder's limit, or empty.
    pub fn check_length(&self, words: usize) -> Result<(), ParseError> {
        match self.decoder {
            _ if words == 0 => Err(ParseError::Empty),
            &Decoder { name: decoder, max_words: limit, .. } if words > limit => {
                Err(ParseError::TooLong { decoder, words, limit })
            }
            _ => Ok(()),
        }
    }

    fn check(&self, request: &Request<'_>) -> Result<(), ParseError> {
        let (&Decoder { name: decoder, abilities, .. }, words) = (self.decoder, request.sentence.len());
        self.check_length(words)?;
        let wishes = [
            ("a number of analyses above one", request.k > 1, abilities.k_best),
            ("fixed heads", !request.fixed_heads.is_empty(), abilities.fixed_heads),
            ("forced moves", !request.moves.is_empty(), abilities.forced_moves),
            ("an oracle", request.guide.is_some_and(|guide| guide.leads), abilities.oracle),
        ];
        if let Some((feature, ..)) = wishes.into_iter().find(|&(_, wanted, offered)| wanted && !offered) {
            return Err(ParseError::Unsupported { decoder, feature });
        }
        let impossible = |cause: &str| Err(ParseError::Impossible(cause.to_owned()));
        match request.guide {
            _ if request.fixed_heads.iter().any(|arc| arc.head > words || !(1..=words).contains(&arc.dependent)) => {
                impossible("a fixed head lies outside the sentence")
            }
            Some(guide) if guide.gold.len() != words || !guide.gold.is_complete() => {
                impossible("the oracle needs a gold tree in which every word reaches the root")
            }
            _ => Ok(()),
        }
    }
}
