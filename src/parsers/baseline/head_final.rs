//! Every word hangs from the last: the floor for a head-final language. O(n).
//!
//! After the naive Telugu parser of Zeman (2009), "Maximum Spanning Malt".

use crate::parsers::{Algorithm, Decoded, Decoder, Family, Link, ParseError, Step, Task, Trace, Workspace};
use crate::syntax::Tree;

/// The registry entry.
pub static HEAD_FINAL: Decoder = Decoder {
    max_words: 10_000,
    ..Decoder::new("head-final", Family::Baseline, "hangs every word from the last", |_| Ok(Box::new(HeadFinal)))
};

struct HeadFinal;

impl Algorithm for HeadFinal {
    fn run<T: Trace>(&self, task: &Task<'_>, _: &mut Workspace, trace: &mut T) -> Result<Decoded, ParseError> {
        let last = task.words.count();
        let mut tree = Tree::unattached(last);
        for dependent in 1..last {
            tree.attach(last, dependent);
            trace.record(|| Step::Rule { rule: "every word hangs from the last", arc: Link { head: last, dependent } });
        }
        Ok(tree.into())
    }
}
