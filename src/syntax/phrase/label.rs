//! The parts of a phrase's label, such as `NP-SBJ=2` or `PP-LOC-CLR-1`.

/// The label without its function tags and indices.
#[inline]
pub(crate) fn category(label: &str) -> &str {
    match label.bytes().position(|byte| byte == b'-' || byte == b'=') {
        // A label such as `-LRB-` is all category.
        None | Some(0) => label,
        Some(end) => &label[..end],
    }
}

/// The parts of a label that follow its category after a hyphen, without any gapping index.
fn suffixes(label: &str) -> impl Iterator<Item = &str> {
    let after_category = &label[category(label).len()..];
    after_category.split('-').filter_map(|part| part.split('=').next()).filter(|part| !part.is_empty())
}

/// The function tags of a label, such as `LOC` and `CLR`.
pub(crate) fn functions(label: &str) -> impl Iterator<Item = &str> {
    suffixes(label).filter(|part| !part.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The index that ties a phrase to a trace. A number after `=` marks gapping, and is not this index.
pub(crate) fn index(label: &str) -> Option<usize> {
    suffixes(label).find_map(|part| part.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_come_apart() {
        let parts = |label| (category(label), functions(label).collect::<Vec<_>>(), index(label));
        assert_eq!(parts("PP-LOC-CLR-1"), ("PP", vec!["LOC", "CLR"], Some(1)));
        assert_eq!(parts("NP-SBJ=2"), ("NP", vec!["SBJ"], None));
        assert_eq!(parts("NP=2-3"), ("NP", vec![], Some(3)));
        assert_eq!(parts("-LRB-"), ("-LRB-", vec![], None));
    }
}
