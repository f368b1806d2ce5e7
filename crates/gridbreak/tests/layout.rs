//! Rules for the source that no compiler checks.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

fn source_of(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src")
}

/// The text of a file, or of all those under a folder.
fn text(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| text(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn the_modules_of_draw_use_each_other_in_no_circle() {
    let paths = fs::read_dir(source_of("draw")).unwrap().map(|entry| entry.unwrap().path());
    let module =
        |path: PathBuf| (format!("crate::{}", path.file_stem().unwrap().display()), text(&path));
    let mut left: BTreeMap<_, _> = paths.map(module).collect();
    assert!(left["crate::relief"].contains("crate::scene"));
    // A module that uses none of the others is taken away, until only a circle could be left.
    while let Some((leaf, _)) = left
        .iter()
        .find(|&(name, text)| left.keys().all(|other| other == name || !text.contains(other)))
    {
        left.remove(&leaf.clone());
    }
    assert!(left.is_empty(), "{:?}", left.keys());
}

/// `auto` is built on these, and must use nothing that an outside solver cannot find.
#[test]
fn no_solver_hides_a_public_item() {
    for name in ["core", "queue", "deque", "heap", "dial", "bitpacked", "sweep", "lanes", "surface"]
    {
        assert!(!text(&source_of(name)).contains("doc(hidden)"), "{name}");
    }
}
