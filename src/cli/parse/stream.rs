//! Parses a file of any size in constant memory, a chunk at a time.

use anyhow::Context;

use super::{Arguments, Out};
use crate::cli::note;
use crate::cli::ordered::map_in_order;
use crate::formats::{self, Chunk, Chunks, ReadError, Severity, Treebank};
use crate::parsers::{Familiarity, Parser, Workspace};

const SMALL_FILE: u64 = 20 << 20;

/// One chunk, parsed.
struct Batch {
    treebank: Treebank,
    text: String,
    trained_on: usize,
}

pub fn parse(arguments: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    let (name, options, model) =
        (formats::display_name(&arguments.file), arguments.input.options(), arguments.decoding.model()?);
    let (decoder, familiarity) = (arguments.decoding.decoder(&model)?, Familiarity::of(&model)?);
    let chunks = || Ok::<_, ReadError>(Chunks::new(&name, formats::open(&arguments.file)?, options));
    let check = |chunk: Result<Chunk, ReadError>, (): &mut ()| {
        let outline = Treebank::outline(&name, &chunk?, options).whole()?;
        let fits = |sentence: crate::syntax::Sentence<'_>| {
            decoder.check_length(sentence.len()).with_context(|| arguments.locate(sentence))
        };
        outline.corpus.sentences().try_for_each(fits)
    };
    // What is printed cannot be taken back, so a fault in a file must be found before that.
    // A small file's output is held back to its end, and a large file is read twice.
    let size = arguments
        .file
        .metadata()
        .ok()
        .filter(|file| file.is_file() && arguments.file.as_os_str() != "-")
        .map(|file| file.len());
    let size = size.filter(|_| arguments.output.is_none());
    let hold_back = size.is_some_and(|size| size * u64::from(arguments.k_best) <= SMALL_FILE);
    let check_first = size.is_some() && !hold_back;
    let load = || arguments.parser(&model, decoder);
    let check_all = || if check_first { map_in_order(chunks()?, arguments.threads(), check, Ok) } else { Ok(()) };
    let (parser, checked) = if arguments.threads() > 1 { rayon::join(load, check_all) } else { (load(), check_all()) };
    let parser: Parser = parser?;
    checked?;

    let work = |chunk: Result<Chunk, ReadError>, workspace: &mut Workspace| {
        let treebank = Treebank::from_chunk(&name, &chunk?, options).whole()?;
        let (mut text, mut trained_on) = (String::with_capacity(80 * treebank.corpus.word_count()), 0);
        for sentence in treebank.corpus.sentences() {
            arguments.parse(&parser, sentence, &[], workspace, &mut text)?;
            trained_on += usize::from(familiarity.was_trained_on(sentence));
        }
        Ok(Batch { treebank, text, trained_on })
    };
    let (mut noted, mut held, mut sentences, mut seen) = (Vec::<Severity>::new(), Vec::new(), 0, 0);
    let deliver = |Batch { treebank, text, trained_on }: Batch| {
        if sentences == 0 {
            arguments.decoding.check_suits(&model, &name, &treebank.corpus)?;
        }
        for diagnostic in treebank.notes() {
            if !noted.contains(&diagnostic.severity) {
                noted.push(diagnostic.severity);
                note(&diagnostic.to_string());
            }
        }
        (sentences, seen) = (sentences + treebank.corpus.len(), seen + trained_on);
        if hold_back {
            held.push(text)
        } else {
            out.write_all(text.as_bytes())?
        }
        Ok(())
    };
    map_in_order(chunks()?, arguments.threads(), work, deliver)?;
    held.iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
    if seen > 0 {
        note(&format!("{seen} of {sentences} sentences also occur in the model's training data"));
    }
    Ok(out.flush()?)
}
