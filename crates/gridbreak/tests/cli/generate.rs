use std::collections::HashSet;

use gridbreak::{Reader, Variant};
use gridbreak_workloads::Workload;

use crate::{printed, run};

#[test]
fn the_count_line_follows_the_judge() {
    assert_eq!(printed("gen --workload solid --size 3x2", ""), "3 2\n011\n110\n");
    assert_eq!(printed("gen --workload open --size 2x1 --cases 2", ""), "2\n2 1\n00\n2 1\n00\n");
    assert_eq!(printed("gen --workload open --size 2x1 --format jailbreak", ""), "1\n1 2\n$$\n");
}

#[test]
fn the_seed_decides_the_cases() {
    let [first, again, other] =
        [5, 5, 6].map(|seed| printed(&format!("gen --size 20x20 --seed {seed}"), ""));
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn list_names_everything() {
    let list = printed("list", "");
    let names = Variant::ALL
        .iter()
        .map(|it| it.name())
        .chain(Workload::STANDARD.iter().map(|it| it.name()));
    for name in names.chain(["SIMD level:"]) {
        assert!(list.lines().any(|line| line.trim().starts_with(name)), "{name}");
    }
}

#[test]
fn walls_that_become_doors_are_told_of() {
    let notes =
        |flags| run(&format!("gen --size 9x9 {flags}"), "").err.matches("became doors").count();
    let flags = [
        "--workload rooms --cases 3 --format algospot",
        "--workload rooms --format jailbreak",
        "--workload solid",
    ];
    assert_eq!(flags.map(notes), [1, 0, 0]);
}

#[test]
fn the_default_format_keeps_every_cell() {
    for workload in Workload::STANDARD.iter().chain(Workload::MAPS) {
        for (size, cases) in [("17x9", 1), ("17x9", 3), ("1x4", 2)] {
            let text =
                printed(&format!("gen --workload {workload} --size {size} --cases {cases}"), "");
            let read: Vec<_> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
            assert_eq!(read, Vec::from_iter(workload.routes(size.parse().unwrap(), 1).take(cases)));
        }
    }
}

#[test]
fn generated_prisons_differ() {
    let text = printed("gen --workload rooms --format jailbreak --cases 50", "");
    let grids: HashSet<_> =
        Reader::new(text.as_bytes()).map(|case| case.unwrap().grid().clone()).collect();
    assert_eq!(grids.len(), 50);
}
