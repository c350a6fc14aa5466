//! A decoder's entry in the registry: how it is declared, and what can be read from it.

use super::implementation::{Load, LoadPhrases, SearchScores};
use super::training::NeuralPart;
use super::{
    Abilities, DecoderOption, Family, Implementation, NETWORK_SECTION, NeuralImplementation, NewManualParse,
    OracleKind, ParseError, Part, ScorerKind, Settings,
};
use crate::model::{Fault, Info, Model, ModelError};
use crate::syntax::TreeKind;

/// The name of the model section that holds a written grammar. Such a model has no trained parts.
pub(crate) const GRAMMAR_SECTION: &str = "written-grammar";

/// The name of the model section that holds the labeller, which every dependency decoder needs.
pub(crate) const LABELLER_SECTION: &str = "labeller";

/// A decoder's entry in the registry.
#[derive(Debug)]
pub struct Decoder {
    /// The decoder's name for `--decoder`.
    pub name: &'static str,
    /// Other names that `--decoder` accepts for the decoder.
    pub aliases: &'static [&'static str],
    /// The decoder's kind of algorithm.
    pub family: Family,
    /// The decoder's idea, in one line.
    pub summary: &'static str,
    /// The length of the longest sentence that the decoder takes.
    pub max_words: usize,
    /// The parts of a request that the decoder honours.
    pub abilities: Abilities,
    /// The model sections that the decoder needs with the linear scorer, besides the tagger and the labeller.
    pub parts: &'static [Part],
    /// The other decoders that this one runs, such as an ensemble's voters.
    pub bases: &'static [&'static Decoder],
    /// The options that the decoder reads from its [`Settings`].
    pub options: &'static [DecoderOption],
    /// The code that runs the decoder.
    pub implementation: Implementation,
}

impl Decoder {
    /// An entry for a projective dependency decoder that needs nothing from the model and takes up to 1,000 words.
    pub const fn new(name: &'static str, family: Family, summary: &'static str, load: Load) -> Self {
        let implementation = Implementation::Dependency {
            load,
            neural: None,
            projective: true,
            score_search: None,
            manual_parse: None,
            has_dynamic_oracle: false,
        };
        Self::with_defaults(name, family, summary, implementation)
    }

    /// An entry for a phrase decoder that needs nothing from the model and takes up to 500 words.
    pub const fn for_phrases(name: &'static str, family: Family, summary: &'static str, load: LoadPhrases) -> Self {
        let implementation = Implementation::Phrase { load, grammar_loader: None };
        Self { max_words: 500, ..Self::with_defaults(name, family, summary, implementation) }
    }

    const fn with_defaults(
        name: &'static str,
        family: Family,
        summary: &'static str,
        implementation: Implementation,
    ) -> Self {
        Self {
            name,
            aliases: &[],
            family,
            summary,
            max_words: 1000,
            abilities: Abilities::NONE,
            parts: &[],
            bases: &[],
            options: &[],
            implementation,
        }
    }

    /// Declares that a dependency decoder can build crossing arcs.
    pub const fn non_projective(self) -> Self {
        self.projective_if(false)
    }

    /// Declares whether a dependency decoder builds only projective trees.
    pub const fn projective_if(mut self, is_projective: bool) -> Self {
        if let Implementation::Dependency { projective, .. } = &mut self.implementation {
            *projective = is_projective;
        }
        self
    }

    /// Lets a dependency decoder run with the neural scorer. It may need a `part` besides the network.
    pub(crate) const fn with_neural_scorer(mut self, load: Load, part: Option<NeuralPart>) -> Self {
        if let Implementation::Dependency { neural, .. } = &mut self.implementation {
            *neural = Some(NeuralImplementation { load, part });
        }
        self
    }

    /// Lets a dependency decoder run on any matrix of scores.
    pub const fn with_score_search(mut self, search: SearchScores) -> Self {
        if let Implementation::Dependency { score_search, .. } = &mut self.implementation {
            *score_search = Some(search);
        }
        self
    }

    /// Lets a person choose the transitions of a dependency decoder.
    pub const fn with_manual_parse(mut self, start: NewManualParse) -> Self {
        if let Implementation::Dependency { manual_parse, .. } = &mut self.implementation {
            *manual_parse = Some(start);
        }
        self
    }

    /// Declares whether a dependency decoder's oracle is dynamic.
    pub(crate) const fn dynamic_oracle_if(mut self, is_dynamic: bool) -> Self {
        if let Implementation::Dependency { has_dynamic_oracle, .. } = &mut self.implementation {
            *has_dynamic_oracle = is_dynamic;
        }
        self
    }

    /// Lets a phrase decoder run on a written grammar.
    pub const fn with_grammar_loader(mut self, load: LoadPhrases) -> Self {
        if let Implementation::Phrase { grammar_loader, .. } = &mut self.implementation {
            *grammar_loader = Some(load);
        }
        self
    }

    /// The kind of tree that the decoder builds.
    pub fn tree_kind(&self) -> TreeKind {
        match self.implementation {
            Implementation::Dependency { .. } => TreeKind::Dependency,
            Implementation::Phrase { .. } => TreeKind::Phrase,
        }
    }

    /// The heading under which lists show the decoder: its family, or `phrase` for all phrase decoders.
    pub fn group_name(&self) -> &'static str {
        match self.tree_kind() {
            TreeKind::Dependency => self.family.name(),
            TreeKind::Phrase => TreeKind::Phrase.name(),
        }
    }

    /// Whether the decoder's trees never have crossing branches. That holds for every phrase tree.
    pub fn is_projective(&self) -> bool {
        !matches!(self.implementation, Implementation::Dependency { projective: false, .. })
    }

    /// How the decoder runs with the neural scorer, if it can.
    pub fn neural_implementation(&self) -> Option<NeuralImplementation> {
        match self.implementation {
            Implementation::Dependency { neural, .. } => neural,
            Implementation::Phrase { .. } => None,
        }
    }

    /// Whether the decoder can run with a scorer, given a model that has it.
    pub fn takes_scorer(&self, scorer: ScorerKind) -> bool {
        scorer == ScorerKind::Linear || self.neural_implementation().is_some()
    }

    /// The decoder's search alone, if that runs on any matrix of scores.
    pub fn score_search(&self) -> Option<SearchScores> {
        match self.implementation {
            Implementation::Dependency { score_search, .. } => score_search,
            Implementation::Phrase { .. } => None,
        }
    }

    /// The function that starts a manual parse of dependencies, if the decoder has one.
    pub fn manual_parse(&self) -> Option<NewManualParse> {
        match self.implementation {
            Implementation::Dependency { manual_parse, .. } => manual_parse,
            Implementation::Phrase { .. } => None,
        }
    }

    /// The function that loads the decoder for a written grammar, if it takes one.
    pub fn grammar_loader(&self) -> Option<LoadPhrases> {
        match self.implementation {
            Implementation::Dependency { .. } => None,
            Implementation::Phrase { grammar_loader, .. } => grammar_loader,
        }
    }

    /// Whether the decoder declares an option.
    pub fn takes(&self, option: DecoderOption) -> bool {
        self.options.contains(&option)
    }

    /// The decoder's own parts and those of its bases.
    pub fn all_parts(&self) -> Vec<Part> {
        self.parts.iter().copied().chain(self.bases.iter().flat_map(|base| base.all_parts())).collect()
    }

    /// The record of the training that gave a model this decoder.
    pub fn training<'a>(&self, model: &'a Model) -> &'a Info {
        let made_this_decoder =
            |added: &&Info| self.parts.iter().any(|part| added.sections.iter().any(|name| name == part.name));
        model.info().additions.iter().find(made_this_decoder).unwrap_or(model.info())
    }

    /// Fails if a model lacks a section that the decoder needs. An ensemble needs none if the user names its voters.
    pub(crate) fn check_is_in(&self, model: &Model, scorer: ScorerKind, settings: &Settings) -> Result<(), ModelError> {
        let has_other_voters = self.takes(DecoderOption::VOTERS) && settings.voters.is_some();
        let fault = if !self.takes_scorer(scorer) {
            Fault::LinearOnly(self.name.to_owned())
        } else if has_other_voters || self.is_in_with(model, scorer) {
            return Ok(());
        } else if scorer == ScorerKind::Neural {
            Fault::MissingSection(format!("{} with the neural scorer", self.name))
        } else {
            Fault::MissingSection(self.name.to_owned())
        };
        Err(ModelError { model: model.name().to_owned(), fault })
    }

    /// The error for loading the decoder where the other kind of tree is needed, as among an ensemble's voters.
    pub(crate) fn wrong_kind(&self, model: &Model) -> ModelError {
        let cause = format!("{} builds {} trees", self.name, self.tree_kind().name());
        ModelError { model: model.name().to_owned(), fault: Fault::Unreadable(cause) }
    }

    /// Fails if a sentence is empty, or longer than the decoder's limit.
    pub fn check_length(&self, words: usize) -> Result<(), ParseError> {
        if words == 0 {
            return Err(ParseError::Empty);
        }
        if words > self.max_words {
            return Err(ParseError::TooLong { decoder: self.name, words, limit: self.max_words });
        }
        Ok(())
    }

    /// Whether a person can choose the decoder's transitions.
    pub fn has_manual_parse(&self) -> bool {
        match self.implementation {
            Implementation::Dependency { manual_parse, .. } => manual_parse.is_some(),
            Implementation::Phrase { .. } => self.abilities.forced_transitions,
        }
    }

    /// Fails if a dynamic oracle is wanted, and the decoder's is static. A dynamic oracle can act as either kind.
    pub(crate) fn check_oracle(&self, kind: OracleKind) -> Result<(), String> {
        let is_static = matches!(self.implementation, Implementation::Dependency { has_dynamic_oracle: false, .. });
        if kind == OracleKind::Dynamic && is_static {
            return Err(format!("{} has only a static oracle; arc-standard and arc-eager have both", self.name));
        }
        Ok(())
    }

    /// Whether a model has everything that the decoder needs, with either scorer.
    pub fn is_in(&self, model: &Model) -> bool {
        ScorerKind::ALL.into_iter().any(|scorer| self.is_in_with(model, scorer))
    }

    /// Whether a model has everything that the decoder needs with one scorer.
    pub fn is_in_with(&self, model: &Model, scorer: ScorerKind) -> bool {
        if scorer == ScorerKind::Neural {
            let has_part = |neural: NeuralImplementation| neural.part.is_none_or(|part| model.has(part.name));
            return model.has(NETWORK_SECTION) && self.neural_implementation().is_some_and(has_part);
        }
        if model.has(GRAMMAR_SECTION) {
            return self.grammar_loader().is_some();
        }
        (self.tree_kind() == TreeKind::Phrase || model.has(LABELLER_SECTION))
            && self.all_parts().iter().all(|part| model.has(part.name))
    }
}

impl PartialEq for Decoder {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Decoder {}
