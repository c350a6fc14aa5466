//! Turns phrase trees into dependencies.
//!
//! Head rules pick each phrase's head child. The head words of its other children then depend on the
//! head word of that child (Magerman 1995). Schemes differ in their head rules, in what they do with
//! coordination and traces, and in their labels. A conversion visits each node once.
//!
//! | Scheme | Heads |
//! |---|---|
//! | `collins` | Auxiliaries, *to*, complementisers and wh-words; the first of two conjuncts |
//! | `yamada` | Auxiliaries, complementisers and wh-words; the last conjunct of a noun phrase |
//! | `stanford` | Main verbs; all conjuncts depend on the first |
//! | `lth` | Auxiliaries, *to* and subordinators; conjuncts form a chain |
//!
//! Without function tags, the subject is the noun phrase before the verb. Only `lth` reads traces, whether the index is
//! on the leaf or on its parent. A phrase tied to `*T*`, `*ICH*` or `*RNR*` moves to its first trace, and the subject
//! of a small clause becomes an object.
//!
//! The rules depart from the published descriptions as follows:
//!
//! - All: The tables add `NML` and other later labels. Punctuation heads a phrase only if a rule names it or there is
//!   nothing else. A category with no rule, such as `TITLE`, takes its first clause or else its first noun phrase.
//! - `collins`: Collins's model has no labels of this kind. Base noun phrases get no level of their own.
//! - `stanford`: A copula heads its clause, as with the original's `-makeCopulaHead`, and takes `attr` or `acomp`.
//!   Labels come from a short list of rules, not its tree patterns, and use function tags where there are any. A
//!   fronted wh-phrase depends on the verb of its own clause, even if it came from a lower one or from a preposition.
//! - `lth`: Flat noun phrases get no inner structure. Gapping has no `GAP` labels, of several function tags only one is
//!   kept, and there is no `TITLE`, `POSTHON`, `HMOD` or `HYPH`. A phrase whose trace lies within it stays where it is.

mod attachment;
mod coordination;
mod lth;
mod malt;
mod stanford;
mod textbook;
mod traversal;
mod upos;
mod word_classes;

use std::collections::BTreeSet;

pub(crate) use self::textbook::with_penn_labels;
use self::traversal::Scheme;
use super::phrase::{HeadRules, Node, PhraseTree};
use super::{BLANK, Column, Corpus, Row, Sentence, Tree};

/// The tags of the Penn Treebank and its successors, punctuation aside. The built-in tables were written for these.
const PENN_TAGS: &str = "CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH \
                         VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB $ # ADD AFX GW -LCB- -RCB-";

/// A note lists at most this many unknown tags.
const LISTED_TAGS: usize = 12;

/// A way to turn phrase trees into dependencies. The default is Stanford's.
#[derive(Clone, Debug)]
pub struct Conversion {
    rules: HeadRules,
    scheme: Scheme,
}

impl Default for Conversion {
    fn default() -> Self {
        Self::built_in(include_str!("../../../assets/heads/stanford.txt"), Scheme::Stanford)
    }
}

impl Conversion {
    /// The names of the conversions that are built in.
    pub const NAMES: [&str; 4] = ["collins", "yamada", "stanford", "lth"];

    /// The built-in conversion that has one of the [`Conversion::NAMES`].
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "collins" => Some(Self::by_table(HeadRules::collins().clone())),
            "yamada" => Some(Self::built_in(include_str!("../../../assets/heads/yamada.txt"), Scheme::Malt)),
            "stanford" => Some(Self::default()),
            "lth" => Some(Self::built_in(include_str!("../../../assets/heads/lth.txt"), Scheme::Lth)),
            _ => None,
        }
    }

    /// The conversion that finds heads by the given rules, and gives Penn2Malt's labels.
    pub fn by_table(rules: HeadRules) -> Self {
        Self { rules, scheme: Scheme::Malt }
    }

    fn built_in(table: &str, scheme: Scheme) -> Self {
        Self { rules: HeadRules::read(table).unwrap_or_default(), scheme }
    }

    /// The dependencies of a phrase tree, which have a single root. The sentence supplies the words, so the
    /// tree may be bare. A tree with another number of words, such as a failed parse, leaves them all unattached.
    pub fn tree(&self, sentence: Sentence<'_>, phrases: &PhraseTree) -> Tree {
        if phrases.len() != sentence.len() || phrases.is_empty() {
            return Tree::unattached(sentence.len());
        }
        let phrases = with_penn_labels(phrases, sentence, &self.rules);
        traversal::convert(sentence, &phrases, &self.rules, self.scheme)
    }

    /// A note that names the tags in a corpus's phrase trees that the head rules do not know, if there are any.
    pub(crate) fn unknown_tags_note(&self, corpus: &Corpus) -> Option<String> {
        let mut seen = BTreeSet::new();
        let mut unknown = BTreeSet::new();
        for sentence in corpus.sentences() {
            for word in sentence.phrases().unwrap_or_default().root.words() {
                if seen.insert(word.label.clone()) && !self.knows_tag(word, sentence) {
                    unknown.insert(word.label.to_string());
                }
            }
        }
        if unknown.is_empty() {
            return None;
        }
        let more = if unknown.len() > LISTED_TAGS { " …" } else { "" };
        let listed: Vec<String> = unknown.into_iter().take(LISTED_TAGS).collect();
        Some(format!(
            "no head rule knows these tags, so heads and labels near them may be wrong: {}{more}; \
             --heads also takes a table of your own",
            listed.join(" ")
        ))
    }

    fn knows_tag(&self, word: &Node, sentence: Sentence<'_>) -> bool {
        word.label.is_empty()
            || word.is_punctuation()
            || PENN_TAGS.split(' ').any(|tag| tag == word.label)
            || self.rules.mentions(&word.label)
            || textbook::penn_name(word, sentence, &self.rules).is_some()
    }

    /// A corpus with dependencies in place of its phrase trees, and universal tags where it had none.
    pub fn corpus(&self, corpus: &Corpus) -> Corpus {
        let mut converted = Corpus::default();
        for sentence in corpus.sentences() {
            self.push_converted(sentence, &mut converted);
        }
        converted
    }

    /// Adds a sentence to a corpus with dependencies, and without its phrase tree and its enhanced graph.
    fn push_converted(&self, sentence: Sentence<'_>, corpus: &mut Corpus) {
        let phrases = sentence.phrases().unwrap_or_default();
        let tree = self.tree(sentence, &phrases);
        let tags = upos::tags_of(sentence, &with_penn_labels(&phrases, sentence, &HeadRules::default()));
        let mut kept_lines =
            sentence.non_word_lines().filter(|line| !line.is_phrase_tree() && !line.is_empty_node()).peekable();
        for word in sentence.words() {
            while let Some(kept) = kept_lines.next_if(|line| line.words_before < word) {
                corpus.push_non_word_line(kept.text, kept.line);
            }
            let mut row = sentence.row(word).with(Column::Deprel, tree.label(word)).with(Column::Deps, BLANK);
            if sentence.upos(word) == BLANK {
                row = row.with(Column::Upos, tags.get(word - 1).unwrap_or(&BLANK));
            }
            corpus.push_word(&Row { head: tree.head(word), ..row }, sentence.line_of(word));
        }
        corpus.end_sentence(sentence.line());
    }
}
