//! Writes sentences as CoNLL-U or CoNLL-X.

use std::sync::Arc;

use super::line::number;
use crate::formats::Format;
use crate::syntax::{BLANK, Column, Corpus, Row, Sentence, Tag, Tree};

/// Every sentence of a corpus that could be read, as text.
pub fn write_corpus(corpus: &Corpus, format: Format) -> String {
    let mut out = String::new();
    for sentence in corpus.sentences().filter(|sentence| !sentence.is_empty()) {
        write_sentence(&mut out, sentence, format);
    }
    out
}

/// Appends a sentence as it was read. CoNLL-X has no place for comments, ranges or empty nodes.
pub fn write_sentence(out: &mut String, sentence: Sentence<'_>, format: Format) {
    write_lines(out, sentence, format, true, |word| sentence.row(word));
}

/// Appends a sentence in CoNLL-U with a parser's tree and, if it predicted any, its tags.
///
/// The enhanced graph described the old tree, so DEPS and empty nodes go. Lemmas go with the
/// given tags, since a scorer would otherwise credit the parser with them.
pub fn write_parsed(out: &mut String, sentence: Sentence<'_>, tree: &Tree, tags: Option<&[Arc<Tag>]>) {
    write_lines(out, sentence, Format::Conllu, false, |word| {
        let Row { columns: [form, mut lemma, mut upos, mut xpos, mut feats, _, deps, mut misc], .. } =
            sentence.row(word);
        if let Some(tag) = tags.and_then(|tags| tags.get(word - 1)) {
            (lemma, upos, xpos, feats) = (BLANK, &tag.upos, &tag.xpos, &tag.feats);
        }
        if is_projective_head(deps) {
            misc = BLANK;
        }
        Row { columns: [form, lemma, upos, xpos, feats, tree.label(word), BLANK, misc], head: tree.head(word) }
    });
}

fn write_lines<'a>(
    out: &mut String,
    sentence: Sentence<'_>,
    format: Format,
    empty_nodes: bool,
    row: impl Fn(usize) -> Row<'a>,
) {
    let wanted = sentence.asides().filter(|aside| format == Format::Conllu && (empty_nodes || !aside.is_empty_node()));
    let mut asides = wanted.peekable();
    for word in 0..=sentence.len() {
        if word > 0 {
            write_row(out, word, row(word), format);
        }
        while let Some(aside) = asides.next_if(|aside| aside.words_before == word) {
            out.extend([aside.text, "\n"]);
        }
    }
    out.push('\n');
}

fn write_row(out: &mut String, word: usize, mut row: Row<'_>, format: Format) {
    // The last two columns mean different things in the two formats.
    let [.., ninth, tenth] = row.columns;
    let foreign = match format {
        Format::Conllu => is_projective_head(ninth),
        Format::Conllx => !is_projective_head(ninth) && (ninth != BLANK || tenth.contains('=')),
    };
    if foreign {
        row.columns[Column::Deps as usize..].fill(BLANK);
    }
    let (mut id, mut head) = (itoa::Buffer::new(), itoa::Buffer::new());
    let head = row.head.map_or(BLANK, |position| head.format(position));
    let [form, lemma, upos, xpos, feats, deprel, deps, misc] = row.columns;
    for field in [id.format(word), form, lemma, upos, xpos, feats, head, deprel, deps] {
        out.push_str(field);
        out.push('\t');
    }
    out.push_str(misc);
    out.push('\n');
}

/// CoNLL-X's ninth column is a bare number; CoNLL-U's never is.
fn is_projective_head(ninth_column: &str) -> bool {
    number(ninth_column).is_some()
}
