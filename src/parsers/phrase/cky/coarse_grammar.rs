//! The coarse grammar of coarse-to-fine parsing, which is small enough to run over every span.
//!
//! Its symbols have no annotation, and its intermediate symbols remember no children. *Glue rules* with a tiny
//! probability can put any sequence of phrases under the root, so the grammar has a tree for every sentence.

use hashbrown::HashMap;

use super::binarisation::Binariser;
use super::grammar::{Grammar, Kind, Nonterminal, Rule};
use super::label_set::LabelSet;
use super::merged_grammar::MergedGrammar;
use crate::parsers::api::training::Horizontal;
use crate::parsers::phrase::pcfg::{Category, LexicalRule, LexicalRules, Pcfg, START, Symbol};

const GLUE_PROBABILITY: f64 = 1e-5;

/// Maps a symbol of the fine grammar, such as `IN^PP`, to its coarse symbol, `IN`.
#[derive(Clone, Copy, Debug)]
struct Projection {
    coarse_symbol: Symbol,
    /// P(fine symbol | coarse symbol).
    probability: f64,
}

/// The coarse grammar of a treebank. Its symbols are the tags, then the phrases, then the intermediate symbols.
#[derive(Debug)]
pub(crate) struct CoarseGrammar {
    pub(super) grammar: Grammar,
    /// The form of the grammar that gives the [posteriors](super::Posteriors).
    pub(super) merged: MergedGrammar,
    symbols_by_label: HashMap<(String, Kind), usize>,
    /// The projection of each symbol of the fine grammar.
    projections: Vec<Projection>,
}

impl CoarseGrammar {
    /// Estimates the grammar by adding up the counts of categories that differ only in their annotation.
    pub(crate) fn new(pcfg: &Pcfg) -> Self {
        let nonterminals = unannotated_symbols(pcfg.categories());
        let coarse_symbols: Vec<Symbol> =
            pcfg.categories().iter().map(|category| position_of(category, &nonterminals)).collect();

        let mut binariser = Binariser::new(nonterminals, Horizontal::Sisters(0));
        let mut fine_counts = vec![0.0; coarse_symbols.len()];
        for rule in pcfg.rules() {
            for &child in rule.children {
                fine_counts[child as usize] += f64::from(rule.count);
            }
            let children: Vec<Symbol> = rule.children.iter().map(|&child| coarse_symbols[child as usize]).collect();
            binariser.add_rule(coarse_symbols[rule.parent as usize], &children, rule.count);
        }
        let coarse_counts = binariser.child_counts();
        let grammar = with_glue_rules(&binariser.into_grammar(coarse_symbols[START as usize]));

        let projections = coarse_symbols.iter().zip(fine_counts).map(|(&coarse_symbol, fine_count)| Projection {
            coarse_symbol,
            probability: fine_count / coarse_counts[coarse_symbol as usize].max(1.0),
        });

        let mut symbols_by_label = HashMap::new();
        for (symbol, nonterminal) in grammar.symbols.iter().enumerate() {
            symbols_by_label.insert((nonterminal.label.to_string(), nonterminal.kind), symbol);
        }
        let merged = MergedGrammar::new(&grammar, &coarse_counts);
        Self { grammar, merged, symbols_by_label, projections: projections.collect() }
    }

    /// The coarse symbol with this label and kind, for use with [`Posteriors`](super::Posteriors).
    pub(crate) fn symbol(&self, label: &str, kind: Kind) -> Option<usize> {
        self.symbols_by_label.get(&(label.to_owned(), kind)).copied()
    }

    /// The description of each coarse symbol.
    pub(crate) fn symbols(&self) -> &[Nonterminal] {
        &self.grammar.symbols
    }

    /// The classes of the symbols that the glue rules build.
    pub(super) fn glue_classes(&self) -> LabelSet {
        let mut classes = LabelSet::default();
        classes.insert(self.grammar.class_of[self.grammar.start as usize]);
        // The glue symbol comes last.
        classes.insert(self.grammar.class_of[self.grammar.symbols.len() - 1]);
        classes
    }

    /// Converts each word's [lexical rules](Pcfg::lexical_rules) from the fine grammar to the coarse grammar.
    pub(crate) fn project(&self, words: &[LexicalRules]) -> Vec<LexicalRules> {
        words.iter().map(|word| self.project_word(word)).collect()
    }

    /// P(word | coarse tag) is the sum of P(fine tag | coarse tag) × P(word | fine tag).
    fn project_word(&self, fine_rules: &[LexicalRule]) -> LexicalRules {
        let mut sums: Vec<(Symbol, f64)> = Vec::new();
        for rule in fine_rules {
            let projection = self.projections[rule.symbol as usize];
            let probability = projection.probability * rule.score.exp();
            match sums.iter_mut().find(|(tag, _)| *tag == projection.coarse_symbol) {
                Some((_, sum)) => *sum += probability,
                None => sums.push((projection.coarse_symbol, probability)),
            }
        }
        sums.into_iter().map(|(symbol, sum)| LexicalRule { symbol, score: sum.ln() }).collect()
    }
}

/// The distinct labels of the categories: the tags in alphabetical order, and then the phrases.
fn unannotated_symbols(categories: &[Category]) -> Vec<Nonterminal> {
    let mut symbols: Vec<Nonterminal> = categories.iter().map(unannotated).collect();
    symbols.sort_unstable_by(|a, b| sort_key(a).cmp(&sort_key(b)));
    symbols.dedup();
    symbols
}

fn unannotated(category: &Category) -> Nonterminal {
    Nonterminal { name: category.label.clone(), ..Nonterminal::from(category) }
}

fn sort_key(symbol: &Nonterminal) -> (bool, &str) {
    (symbol.kind != Kind::Tag, &symbol.label)
}

/// Finds a category's label among the [`unannotated_symbols`].
fn position_of(category: &Category, symbols: &[Nonterminal]) -> Symbol {
    let target = unannotated(category);
    symbols.partition_point(|symbol| sort_key(symbol) < sort_key(&target)) as Symbol
}

/// Adds the rule `ROOT → @glue`, and the rules `@glue → X` and `@glue → X @glue` for every tag or phrase `X`.
fn with_glue_rules(grammar: &Grammar) -> Grammar {
    let mut symbols = grammar.symbols.clone();
    let glue = symbols.len() as Symbol;
    symbols.push(Nonterminal { name: "@glue".into(), label: "".into(), kind: Kind::Intermediate });

    let score = GLUE_PROBABILITY.ln();
    let mut rules: Vec<Rule> = grammar.rules().copied().collect();
    for symbol in 0..glue {
        if symbol != grammar.start && grammar.nonterminal(symbol).kind != Kind::Intermediate {
            rules.push(Rule { parent: glue, left: symbol, right: None, score });
            rules.push(Rule { parent: glue, left: symbol, right: Some(glue), score });
        }
    }
    rules.push(Rule { parent: grammar.start, left: glue, right: None, score });
    Grammar::new(symbols, grammar.start, rules)
}
