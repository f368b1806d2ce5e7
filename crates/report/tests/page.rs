//! The page of the record that the README names has every section, and each chart that it shows.

use std::fs;
use std::path::{Path, PathBuf};

use gridbreak_report::Page;

fn headline_record() -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let readme = fs::read_to_string(root.join("README.md")).unwrap();
    root.join(readme.split("<!-- headline from ").nth(1).unwrap().split(' ').next().unwrap())
}

#[test]
fn a_full_run_fills_every_section() {
    let folder = tempfile::tempdir().unwrap();
    let page = Page::open(&headline_record()).unwrap().write(folder.path()).unwrap();
    let page = fs::read_to_string(page).unwrap();

    let sections: Vec<_> = page.lines().filter_map(|line| line.strip_prefix("## ")).collect();
    let expected = [
        "Verdict",
        "Every workload",
        "Where the winner changes",
        "Time against door density",
        "Time against size",
        "Batches",
        "Work counts",
        "Outside libraries",
        "What recovering the route adds",
        "Scale",
        "Reading",
        "How this was measured",
    ];
    assert_eq!(sections, expected);
    let mut paragraphs = page.split("\n\n");
    while paragraphs.any(|paragraph| paragraph.starts_with("![")) {
        let finding = paragraphs.next().unwrap();
        assert!(finding.ends_with('.') && finding.contains(char::is_numeric), "{finding}");
    }
    assert_eq!(page.matches("![A grid of ").count(), 12);
    let density =
        fs::read_to_string(folder.path().join("route-at-100x100-by-door-density.svg")).unwrap();
    assert!(density.contains("floor stops connecting") && density.matches("<circle").count() >= 40);
    for image in page.lines().filter(|line| line.starts_with("![")) {
        let name = image.rsplit_once('(').unwrap().1.trim_end_matches(')');
        let chart = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(chart.contains("prefers-color-scheme: dark") && !chart.contains("NaN"), "{name}");
    }
}

#[test]
fn the_ranking_keeps_other_workloads_out_of_the_standard_mean() {
    let ranking =
        gridbreak_report::ranking(&gridbreak_harness::Record::open(headline_record()).unwrap());
    let first = ranking.split("\n\n").next().unwrap();
    assert_eq!((first.lines().count(), first.contains("library")), (2 + 12 + 1, true), "{first}");
}
