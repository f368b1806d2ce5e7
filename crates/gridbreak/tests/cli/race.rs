//! `race`. Nothing here depends on who is faster.

use gridbreak::Variant;
use serde_json::Value;

use crate::{printed, run};

pub(crate) const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\n.@.\n";

fn rows(arguments: &str, input: &str) -> Vec<Value> {
    let record: Value =
        serde_json::from_str(&printed(&format!("race --json --seconds 0 {arguments}"), input))
            .unwrap();
    assert_eq!(record["version"], 1);
    record["rows"].as_array().unwrap().clone()
}

#[test]
fn a_race_ends_by_naming_a_variant() {
    let run = run("race --seconds 0 fixtures/traps.in/jailbreak-no-way-out.txt", "");
    assert!(run.out.lines().last().unwrap().starts_with("Use "), "{run:?}");
    for warning in ["memorise", "1 of 1 cases have no way"] {
        assert!(run.err.contains(warning), "{run:?}");
    }
    assert_eq!(run.err.contains("unoptimised"), cfg!(debug_assertions));
}

#[test]
fn the_record_has_every_variant_and_the_control() {
    let rows = rows("fixtures/traps.in/jailbreak-sealed-door.txt", "");
    let names: Vec<_> =
        Variant::ALL.iter().map(|variant| variant.name()).chain(["auto", "textbook"]).collect();
    assert_eq!(rows.iter().map(|row| &row["solver"]).collect::<Vec<_>>(), names);
    assert!(rows.iter().all(|row| row["task"] == "rescue"
        && row["workload"] == "jailbreak-sealed-door.txt"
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
    assert_eq!(rows("--workload open --size 30x20", "")[0]["size"], "30x20");
}

#[test]
fn a_search_that_would_not_run_is_refused() {
    let refusals = [
        ("", "*.\n", "0,0 is on a wall"),
        ("--task rescue", "2 1\n00\n", "no prisoners"),
        ("--workload open --task field --queries 99999", "", "use fewer"),
        ("--queries 2", ".*\n", "no end points"),
        ("--queries 2 --near 1", ".*.\n", "within 1 of each other"),
    ];
    for (flags, input, cause) in refusals {
        let run = run(&format!("race {flags}"), input);
        assert!(run.code == Some(1) && run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn end_points_are_drawn_near_each_other_on_request() {
    let row = &rows("--queries 5 --near 1", MAP)[0];
    assert_eq!((&row["ends"]["near"], &row["cases"]), (&1.into(), &5.into()));
    assert_eq!(run("race --near 1", MAP).code, Some(2));
}

#[test]
fn copies_of_one_grid_can_be_memorised() {
    let warns = |workload| {
        let cases = printed(&format!("gen --workload {workload} --cases 26"), "");
        run("race --seconds 0", cases).err.contains("memorise")
    };
    assert_eq!(["open", "random-10"].map(warns), [true, false]);
}

#[test]
fn five_rounds_give_no_95_percent_interval() {
    let ranking = printed("race --seconds 0", MAP);
    assert!(ranking.contains("5 rounds") && !ranking.contains("95%"), "{ranking}");
}

#[test]
fn a_format_that_would_be_ignored_is_refused() {
    for flags in ["algospot", "movingai", "jailbreak --task route", "jailbreak --queries 2"] {
        let run = run(&format!("race --workload maze --format {flags}"), "");
        assert!(run.code == Some(2) && run.err.contains("would be ignored"), "{run:?}");
    }
    assert_eq!(rows("--workload open --format jailbreak", "")[0]["task"], "rescue");
}

#[test]
fn solvers_and_the_standard_workloads_can_be_chosen() {
    let rows = rows("--solver dial,auto --workload standard,maze --size 700x1 --queries 300", "");
    assert_eq!(rows.len(), 12 * 3);
    assert_eq!(
        Vec::from_iter(rows[..3].iter().map(|row| &row["solver"])),
        ["dial", "auto", "textbook"]
    );
    assert!(printed("race --seconds 0 --solver auto", MAP).contains("Use auto"));
    let refusal = run("race --solver deque --format costs", "19\n11\n");
    assert!(refusal.code == Some(1) && refusal.err.contains("no variant is left"), "{refusal:?}");
}

#[test]
fn a_record_names_the_simd_level_that_was_chosen() {
    for level in gridbreak::SimdLevel::available() {
        let record =
            printed(&format!("--simd {level} race --json --seconds 0 --solver sweep"), MAP);
        assert_eq!(
            serde_json::from_str::<Value>(&record).unwrap()["machine"]["simd"],
            level.name()
        );
        assert!(
            printed(&format!("list --simd {level}"), "").ends_with(&format!("level: {level}\n"))
        );
    }
    let refusal = run("solve --simd mmx", MAP);
    assert!(
        refusal.code == Some(2) && refusal.err.contains("no SIMD level \"mmx\""),
        "{refusal:?}"
    );
}

#[test]
fn per_case_numbers_a_drawn_route_by_its_grid() {
    let row = &rows("--per-case --solver dial", MAP)[0]["per_case"];
    assert!(row["slowest"] == 1 && row["slowest_ends"].is_array(), "{row}");
    assert!(printed("race --per-case --seconds 0", MAP).contains("--case 1 --from "));
}
