//! `race`, `report` and `compare`. Nothing here depends on who is faster.

use std::fs;

use gridbreak::Variant;
use serde_json::Value;

use crate::{printed, run, run_in};

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\n.@.\n";

fn rows(arguments: &str, input: &str) -> Vec<Value> {
    let record: Value =
        serde_json::from_str(&printed(&format!("race --json {arguments}"), input)).unwrap();
    assert_eq!(record["version"], 1);
    record["rows"].as_array().unwrap().clone()
}

#[test]
fn a_race_ends_by_naming_a_variant() {
    let run = run("race traps/jailbreak-no-way-out.in", "");
    assert!(run.out.lines().last().unwrap().starts_with("Use "), "{run:?}");
    for warning in ["memorise", "1 of 1 cases have no way"] {
        assert!(run.err.contains(warning), "{run:?}");
    }
    assert_eq!(run.err.contains("unoptimised"), cfg!(debug_assertions));
}

#[test]
fn the_record_has_every_variant_and_the_control() {
    let rows = rows("traps/jailbreak-sealed-door.in", "");
    let names: Vec<_> =
        Variant::ALL.iter().map(|variant| variant.name()).chain(["textbook"]).collect();
    assert_eq!(rows.iter().map(|row| &row["solver"]).collect::<Vec<_>>(), names);
    assert!(rows.iter().all(|row| row["task"] == "rescue"
        && row["workload"] == "jailbreak-sealed-door.in"
        && row["size"] == "7x3"));
    assert!(rows.iter().any(|row| row["ratio"] == 1.0));
}

#[test]
fn flags_choose_what_is_timed() {
    assert_eq!(rows("", MAP)[0]["cases"], 16);
    assert_eq!(rows("--to 2,0", MAP)[0]["cases"], 1);
    assert_eq!(rows("--queries 3", "1 3\n$#$\n1 2\n$$\n")[0]["cases"], 6);
    assert_eq!(rows("--task field", "1 3\n$#$\n")[0]["task"], "field");
    assert_eq!(rows("--route", "1 3\n$#$\n")[0]["recovery"], true);
    assert_eq!(rows("--workload open --size 30x20 --seconds 0", "")[0]["size"], "30x20");
}

#[test]
fn a_search_that_would_not_run_is_refused() {
    let refusals = [
        ("", "*.\n", "0,0 is on a wall"),
        ("--task rescue", "2 1\n00\n", "no prisoners"),
        ("--workload open --task field --queries 99999", "", "use fewer"),
        ("--queries 2", ".*\n", "no end points"),
    ];
    for (flags, input, cause) in refusals {
        let run = run(&format!("race {flags}"), input);
        assert!(run.code == Some(1) && run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn records_are_reported_compared_and_checked() {
    let folder = tempfile::tempdir().unwrap();
    let record = printed("race --json", MAP);
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("good", &record);
    write("cut", &record[..record.len() / 2]);
    write("later", &record.replace("\"version\":1", "\"version\":2"));
    let run = |arguments: &str| run_in(folder.path(), arguments, "");

    assert_eq!(run("report good --out page").code, Some(0));
    assert!(fs::read_to_string(folder.path().join("page/README.md")).unwrap().contains("**Use "));
    assert!(run("compare good good --fail-above 0").out.contains("0 got slower, 0 got faster"));
    for (name, cause) in [
        ("cut", "cut: the record is damaged"),
        ("later", "later: the record has version 2"),
        ("none", "none: cannot read"),
    ] {
        for run in [run(&format!("report {name} --out page")), run(&format!("compare good {name}"))]
        {
            assert!(run.code == Some(1) && run.err.starts_with(cause), "{run:?}");
        }
    }
}

#[test]
fn compare_fails_above_its_limit() {
    let folder = tempfile::tempdir().unwrap();
    let mut record: Value = serde_json::from_str(&printed("race --json", MAP)).unwrap();
    for (name, first_row) in [("old", 100.0), ("new", 130.0)] {
        for (index, row) in record["rows"].as_array_mut().unwrap().iter_mut().enumerate() {
            row["samples_ns"] = vec![if index == 0 { first_row } else { 100.0 }; 5].into();
        }
        fs::write(folder.path().join(name), record.to_string()).unwrap();
    }
    let code = |arguments| run_in(folder.path(), arguments, "").code;
    assert_eq!(code("compare old new --fail-above 20"), Some(1));
    assert_eq!(
        ["compare old new", "compare old new --fail-above 40", "compare new old --fail-above 20"]
            .map(code),
        [Some(0); 3]
    );
}
