//! Keeps the time to read a file linear, however many of its trees have lost a bracket.
//!
//! Only the text after an open tree shows whether it is ever closed, and that text is then scanned again for the next
//! tree. So this look-ahead has a budget. Once that is spent, each bracket at the margin starts a tree.

/// The budget of any text. It is enough for a short file in which every tree is broken.
const BASE_BYTES: usize = 1 << 20;

/// The budget grows by this many bytes for each byte of the text.
const BYTES_PER_BYTE: usize = 4;

/// How many more bytes may be scanned past the ends of trees.
pub(super) struct LookAhead(usize);

impl LookAhead {
    pub(super) fn for_text(text: &[u8]) -> Self {
        Self(BASE_BYTES + BYTES_PER_BYTE * text.len())
    }

    pub(super) fn is_allowed(&self) -> bool {
        self.0 > 0
    }

    pub(super) fn spend(&mut self, bytes: usize) {
        self.0 = self.0.saturating_sub(bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::super::between_trees::End;
    use super::super::blocks::blocks;
    use super::super::tree_end::trees_end;
    use super::LookAhead;

    #[test]
    fn a_scan_spends_what_it_looks_ahead_and_stops_at_the_next_tree_without_a_budget() {
        for line in ["(S (NP owls)\n", "(ROOT (S owls\n"] {
            let text = line.repeat(1000);
            let mut look_ahead = LookAhead(100);
            trees_end(text.as_bytes(), 0, &mut look_ahead);
            assert!(!look_ahead.is_allowed());
            // Two lines are too few to show anything, so only a scan without a budget is sure of the end.
            let end = trees_end(line.repeat(2).as_bytes(), 0, &mut look_ahead);
            assert!(matches!(end, End::Closed(length) if length == line.len() - 1));
        }
    }

    #[test]
    fn every_unclosed_tree_keeps_its_place() {
        let text = "(S (NP owls)\n".repeat(20_000) + "(S (NP owls)\n   (VP hunt))\n";
        assert_eq!(blocks(text.as_bytes()).count(), 20_001);
    }
}
