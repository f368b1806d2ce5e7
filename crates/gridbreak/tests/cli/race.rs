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
    for flags in
        ["algospot --task rescue", "movingai", "jailbreak --task route", "jailbreak --queries 2"]
    {
        let run = run(&format!("race --workload maze --format {flags}"), "");
        assert!(run.code == Some(2) && run.err.contains("would be ignored"), "{run:?}");
    }
    assert_eq!(rows("--workload open --format jailbreak", "")[0]["task"], "rescue");
    assert_eq!(rows("--workload random-50 --format algospot", "")[0]["task"], "route");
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

#[test]
fn a_slow_control_sits_out() {
    let solvers = |flags: &str| {
        let rows = rows(
            &format!("--workload costs-9 --size 500x500 --near 16 --solver dial,auto {flags}"),
            "",
        );
        Vec::from_iter(rows.iter().map(|row| row["solver"].as_str().unwrap().to_owned()))
    };
    assert_eq!(solvers("--queries 20"), ["dial", "auto"]);
    assert_eq!(solvers("--queries 1"), ["dial", "auto", "dijkstra"]);
}

#[test]
fn a_file_that_names_no_ends_is_raced_both_ways() {
    let ends = |flags: &str, input: &str| {
        let rows = rows(&format!("--solver sweep {flags}"), input);
        let own = rows.iter().filter(|row| row["solver"] == "sweep");
        Vec::from_iter(own.map(|row| row["ends"].as_str().unwrap_or("own").to_owned()))
    };
    assert_eq!(ends("", ".#.\n...\n"), ["own", "anywhere"]);
    assert_eq!(ends("--format costs", "1.5 2\n3 4\n"), ["own", "anywhere"]);
    assert_eq!(ends("", "*#.\n...\n"), ["anywhere"]);
    assert_eq!(ends("--to 1,1", ".#.\n...\n"), ["own"]);
    assert_eq!(ends("", "3 2\n010\n000\n"), ["own"]);
}

#[test]
fn auto_says_what_it_chose_and_whether_that_gave_up() {
    // One corridor of costly cells, which winds down and up through the grid.
    let cell = |x: usize, y: usize| {
        if x.is_multiple_of(2) || y == 59 * (1 - x / 2 % 2) { "2 " } else { "-1 " }
    };
    let winding: String =
        (0..60).map(|y| (0..61).map(|x| cell(x, y)).collect::<String>() + "\n").collect();
    let flags = "--format costs --from 0,0 --to 60,59";
    let race = printed(&format!("race --seconds 0 --solver auto {flags}"), &winding);
    let show = printed(&format!("show --visits {flags}"), &winding);
    assert!(race.contains("sweep gave up, and it started again with dial"), "{race}");
    assert!(
        show.contains("auto chose sweep, which gave up, and started again with dial."),
        "{show}"
    );

    let race = printed("race --seconds 0", MAP);
    assert!(race.contains("auto chose lanes for ") && race.contains("never had to"), "{race}");
    assert!(printed("show --visits", "..#.\n....\n").contains("auto chose bitpacked."));
    assert!(
        printed("race --seconds 0 --diagonal", "..\n..\n").contains("auto chose sweep for 1 case.")
    );
}

#[test]
fn several_starts_race_on_a_grid_as_on_a_surface() {
    for costs in ["1,2\n3,4\n", "1,2\n3,4.5\n"] {
        let rows = rows("--format costs --from 0,0 --from 0,1 --to 1,1", costs);
        assert!(rows.iter().any(|row| row["solver"] == "sweep"));
    }
}

#[test]
fn coverage_is_in_cells_for_every_variant() {
    for row in rows("--task field --solver dial,bitpacked,sweep", "3 2\n010\n000\n").iter().take(3)
    {
        let [share, passes] = ["share", "passes"].map(|key| row["coverage"][key].as_f64().unwrap());
        assert!(share > 0.8 && (passes > 1.5) == (row["solver"] == "sweep"), "{row}");
    }
}

#[test]
fn several_tasks_run_on_one_reading_and_several_records_make_one_page() {
    let prison = "1\n3 4\n****\n$#$*\n****\n".replace('*', "#");
    let tasks = |record: &str| {
        let record = gridbreak_harness::Record::from_json(record).unwrap();
        Vec::from_iter(record.contests().map(|rows| rows[0].input.clone()))
    };
    let race =
        |flags: &str| printed(&format!("race --seconds 0 --solver dial --json {flags}"), &prison);
    for source in ["", "--workload maze --size 90x90"] {
        let alone = ["route", "rescue"].map(|task| race(&format!("--task {task} {source}")));
        let together = race(&format!("--task route,rescue {source}"));
        assert_eq!(tasks(&together), alone.iter().flat_map(|it| tasks(it)).collect::<Vec<_>>());

        let folder = tempfile::tempdir().unwrap();
        let elsewhere = alone[1].replacen("\"cpu\":\"", "\"cpu\":\"another ", 1);
        for (name, record) in [("a", &alone[0]), ("b", &alone[1]), ("c", &elsewhere)] {
            std::fs::write(folder.path().join(name), record).unwrap();
        }
        assert_eq!(crate::run_in(folder.path(), "report a b a --out page", "").code, Some(0));
        let page = std::fs::read_to_string(folder.path().join("page/README.md")).unwrap();
        assert!(page.contains("route") && page.contains("rescue"), "{page}");
        assert!(crate::run_in(folder.path(), "report a c --out page", "").err.contains("machines"));
    }
}
