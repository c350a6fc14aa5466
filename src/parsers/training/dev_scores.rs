//! Scores each decoder of a new model, with each of its scorers, on the development set.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::eval::brackets::Overlap;
use crate::eval::{Comparison, Convention, Counts, Metric};
use crate::model::{DevScore, Info, Model, ModelBuilder, ModelError};
use crate::parsers::api::training::{TrainError, TrainOptions};
use crate::parsers::api::{Decoder, Family, ParserKind, Request, TagSource, Workspace};
use crate::parsers::parser::Parser;
use crate::parsers::parser::calibration::calibrate;
use crate::parsers::parser::confidence::Confidence;
use crate::parsers::phrase::combine::reliabilities;
use crate::parsers::registry::DECODERS;
use crate::syntax::{BLANK, PhraseTree, Sentence, TreeKind};

/// The name of the setting that says how dependencies were scored, if not by UD's rules.
const RULES_SETTING: &str = "dev-rules";

/// How the dependency decoders of a model were scored on its development set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DevRules {
    /// Relation subtypes do not count.
    Ud,
    /// The development set is not UD, so labels count whole.
    WholeLabels,
    /// The development set has no labels, so there is no LAS.
    Unlabelled,
}

impl DevRules {
    /// The rules that a model records.
    pub(crate) fn of(info: &Info) -> Self {
        let recorded = info.settings.get(RULES_SETTING).map(String::as_str);
        [Self::WholeLabels, Self::Unlabelled]
            .into_iter()
            .find(|rules| recorded == Some(rules.name()))
            .unwrap_or(Self::Ud)
    }

    /// The name of the rules in reports. Models store it too.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ud => "UD rules",
            Self::WholeLabels => "whole labels",
            Self::Unlabelled => "no labels",
        }
    }

    /// Records the rules that suit a development set.
    fn record(info: &mut Info, dev: &[Sentence<'_>]) {
        if dev.iter().all(|sentence| sentence.words().all(|word| sentence.label(word) == BLANK)) {
            info.settings.insert(RULES_SETTING.to_owned(), Self::Unlabelled.name().to_owned());
        } else if convention_for(dev) != Convention::Ud {
            info.settings.insert(RULES_SETTING.to_owned(), Self::WholeLabels.name().to_owned());
        } else {
            info.settings.remove(RULES_SETTING);
        }
    }
}

fn convention_for(dev: &[Sentence<'_>]) -> Convention {
    dev.first().map(|sentence| Convention::for_gold(sentence.corpus())).unwrap_or_default()
}

/// The trees that each phrase decoder gave for the development set, by the decoder's name.
type PhraseParses = BTreeMap<&'static str, Vec<PhraseTree>>;

/// Scores the decoders of the model in `builder` that build the kind of tree in `options`, and adds the scores to `info`.
pub(super) fn record(
    info: &mut Info,
    builder: &ModelBuilder,
    dev: &[Sentence<'_>],
    options: &TrainOptions,
) -> Result<(), TrainError> {
    if dev.is_empty() {
        return Ok(());
    }
    let kind = options.tree_kind();
    if kind == TreeKind::Dependency {
        DevRules::record(info, dev);
    }

    // An ensemble weighs its voters by their scores, so ensembles are scored in a second round.
    let (singles, ensembles): (Vec<&Decoder>, Vec<&Decoder>) =
        DECODERS.iter().filter(|decoder| decoder.tree_kind() == kind).partition(|decoder| decoder.bases.is_empty());
    let mut parses = PhraseParses::new();
    for mut decoders in [singles, ensembles] {
        let model = builder.finish(&options.treebank, info.clone())?;
        decoders.retain(|decoder| decoder.is_in(&model));
        let test = DevTest { model: &model, dev, tags: options.tags };
        match kind {
            TreeKind::Dependency => test.add_dependency_scores(&decoders, info)?,
            TreeKind::Phrase => test.add_phrase_scores(&decoders, info, &mut parses)?,
        }
    }
    Ok(())
}

/// A model, and the sentences that its decoders are scored on.
struct DevTest<'a> {
    model: &'a Model,
    dev: &'a [Sentence<'a>],
    tags: TagSource,
}

impl DevTest<'_> {
    fn add_dependency_scores(&self, decoders: &[&'static Decoder], info: &mut Info) -> Result<(), ModelError> {
        let kinds: Vec<ParserKind> =
            decoders.iter().flat_map(|decoder| ParserKind::all_in(self.model, decoder)).collect();
        let scores: Result<Vec<DevScore>, ModelError> =
            kinds.par_iter().with_max_len(1).map(|&kind| self.score_dependencies(kind)).collect();
        for (kind, score) in kinds.iter().zip(scores?) {
            info.dev.insert(kind.dev_key(), score);
        }
        Ok(())
    }

    /// A parser's UAS and LAS, and the calibration of its confidences if the model can give any.
    fn score_dependencies(&self, kind: ParserKind) -> Result<DevScore, ModelError> {
        let mut parser = Parser::load_kind(self.model, kind)?;
        if Confidence::is_in(self.model, kind.scorer) {
            parser = parser.with_confidence(self.model)?;
        }
        let convention = convention_for(self.dev);
        let requests: Vec<Request<'_>> = self.dev.iter().map(|&sentence| Request::new(sentence, self.tags)).collect();
        let parses = parser.parse_batch(&requests, &mut Workspace::default());
        let mut counts = Counts::default();
        // Each arc's confidence, and whether the arc was right.
        let mut outcomes: Vec<(f32, bool)> = Vec::new();
        for (&sentence, parse) in self.dev.iter().zip(parses) {
            let parse = parse.ok();
            let comparison = match parse.as_ref().and_then(|parse| parse.analysis.dependencies()) {
                Some(tree) => Comparison::of_tree(sentence, tree, None, convention),
                None => Comparison::missing(sentence, convention),
            };
            if let Some(confidences) = parse.and_then(|parse| parse.confidence) {
                let are_right = comparison.verdicts.iter().map(|verdict| verdict.has_right_head());
                outcomes.extend(confidences.into_iter().zip(are_right));
            }
            counts += &comparison.counts;
        }
        Ok(DevScore::Dependency {
            uas: counts.score(Metric::Uas).unwrap_or_default(),
            las: counts.score(Metric::Las).unwrap_or_default(),
            calibration: (!outcomes.is_empty()).then(|| calibrate(&outcomes)),
        })
    }

    /// Adds each decoder's F1, and measures how reliable a voter each of the decoders in `parses` is.
    fn add_phrase_scores(
        &self,
        decoders: &[&'static Decoder],
        info: &mut Info,
        parses: &mut PhraseParses,
    ) -> Result<(), ModelError> {
        let gold: Vec<PhraseTree> = self.dev.iter().filter_map(|sentence| sentence.phrases()).collect();
        let outputs: Result<Vec<Vec<PhraseTree>>, ModelError> =
            decoders.par_iter().with_max_len(1).map(|decoder| self.parse_phrases(decoder)).collect();
        for (decoder, trees) in decoders.iter().zip(outputs?) {
            let mut overlap = Overlap::default();
            for (gold, tree) in gold.iter().zip(&trees) {
                overlap += Overlap::of(gold, tree);
            }
            info.dev.insert(decoder.name.to_owned(), DevScore::Phrase { f1: overlap.f1(), reliability: None });
            if decoder.family != Family::Ensemble {
                parses.insert(decoder.name, trees);
            }
        }
        for (name, measured) in reliabilities(&gold, parses) {
            if let Some(DevScore::Phrase { reliability, .. }) = info.dev.get_mut(name) {
                *reliability = Some(measured);
            }
        }
        Ok(())
    }

    /// A decoder's tree for each sentence. A sentence that it cannot parse gets an empty tree.
    fn parse_phrases(&self, decoder: &'static Decoder) -> Result<Vec<PhraseTree>, ModelError> {
        let parser = Parser::load(self.model, decoder)?;
        let mut workspace = Workspace::default();
        let mut trees = Vec::with_capacity(self.dev.len());
        for &sentence in self.dev {
            let parse = parser.parse(&Request::new(sentence, self.tags), &mut workspace).ok();
            trees.push(parse.and_then(|parse| parse.analysis.phrases().cloned()).unwrap_or_default());
        }
        Ok(trees)
    }
}
