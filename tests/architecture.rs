//! Holds the modules to the order in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

fn files_under(path: &Path) -> Vec<PathBuf> {
    fs::read_dir(path).map_or_else(
        |_| vec![path.to_owned()],
        |entries| entries.flatten().flat_map(|entry| files_under(&entry.path())).collect(),
    )
}

#[test]
fn each_module_imports_only_from_those_above_it() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let layers: Vec<&str> = page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(layers.len(), fs::read_dir("src").unwrap().flatten().filter(|entry| entry.path().is_dir()).count());
    for (depth, layer) in layers.iter().enumerate() {
        for file in files_under(&Path::new("src").join(layer)) {
            let source = fs::read_to_string(&file).unwrap();
            let product = source.split("#[cfg(test)]").next().unwrap();
            let upward = layers[depth + 1..].iter().find(|below| product.contains(&format!("crate::{below}")));
            assert_eq!(upward, None, "{}", file.display());
        }
    }
}
