//! `report` and `compare`.

use std::fs;

use serde_json::Value;

use crate::race::MAP;
use crate::{printed, run_in, tests};

#[test]
fn records_are_reported_compared_and_checked() {
    let folder = tempfile::tempdir().unwrap();
    let record = printed("race --json --seconds 0", MAP);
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
    let mut record: Value = serde_json::from_str(&printed("race --json --seconds 0", MAP)).unwrap();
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

    let mut write_without = |name: &str, solver: &str| {
        record["rows"].as_array_mut().unwrap().retain(|row| row["solver"] != solver);
        fs::write(folder.path().join(name), record.to_string()).unwrap();
    };
    write_without("fewer", "dial");
    write_without("uncontrolled", "textbook");
    assert_eq!(["compare new fewer", "compare fewer new --fail-above 40"].map(code), [Some(0); 2]);
    let run = run_in(folder.path(), "compare new fewer --fail-above 40", "");
    assert!(run.code == Some(1) && run.err.contains("lacks 1 of"), "{run:?}");
    // An older ladder has no control, and nor has a race of many short routes.
    let run = run_in(folder.path(), "compare uncontrolled uncontrolled", "");
    assert!(run.code == Some(0) && run.out.contains("by the clock alone"), "{run:?}");
    assert!(!run.out.contains("different inputs"), "{run:?}");
}

#[test]
fn files_with_and_without_costs_leave_no_blank_row() {
    let folder = tempfile::tempdir().unwrap();
    let (write, run) = (
        |name, text| fs::write(folder.path().join(name), text).unwrap(),
        |line| run_in(folder.path(), line, ""),
    );
    write("doors", "0 1\n1 0\n".to_owned());
    write("costs", "0 9\n5 0\n".to_owned());
    write("record", run("race --json --seconds 0 --format costs --to 1,1 doors costs").out);
    assert_eq!(run("report record --out page").code, Some(0));
    let page = fs::read_to_string(folder.path().join("page/README.md")).unwrap();
    let table = page.split("\n\n").find(|it| it.starts_with("| solver |")).unwrap();
    assert!(
        table.lines().skip(2).all(|row| row.contains("s ") && !row.contains("|  |")),
        "{table}"
    );
    assert_eq!(
        table.lines().find(|row| row.contains("**dial**")).unwrap().matches("×)").count(),
        2
    );
}

#[test]
fn one_fast_round_does_not_clear_a_tenfold_slowdown() {
    let folder = tempfile::tempdir().unwrap();
    let mut record: Value = serde_json::from_str(&printed("race --json --seconds 0", MAP)).unwrap();
    for (name, first_row) in [("old", [100.0; 5]), ("new", [1e3, 1e3, 90.0, 1e3, 1e3])] {
        for (index, row) in record["rows"].as_array_mut().unwrap().iter_mut().enumerate() {
            row["samples_ns"] = if index == 0 { first_row } else { [100.0; 5] }.into();
        }
        fs::write(folder.path().join(name), record.to_string()).unwrap();
    }
    let run = run_in(folder.path(), "compare old new --fail-above 50", "");
    assert!(run.code == Some(1) && run.err.contains("900.0% slower"), "{run:?}");
    assert!(
        run.out.contains("/deque  undecided") && run.out.contains("other 1 could not"),
        "{run:?}"
    );
}

#[test]
fn the_records_of_the_first_release_open() {
    let (stored, folder) = (tests().join("../../harness/tests"), tempfile::tempdir().unwrap());
    for name in
        ["version-1.json", "version-1-suite.json", "version-1-scale.json", "version-1-parse.json"]
    {
        fs::copy(stored.join(name), folder.path().join("old")).unwrap();
        for arguments in ["report old --out page", "compare old old --fail-above 0"] {
            let run = run_in(folder.path(), arguments, "");
            assert_eq!((run.code, run.err.as_str()), (Some(0), ""), "{arguments} on {name}");
        }
    }
}

#[test]
fn report_replaces_only_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let (readme, run) = (folder.path().join("README.md"), |line| run_in(folder.path(), line, ""));
    fs::write(folder.path().join("record"), printed("race --json --seconds 0", MAP)).unwrap();
    fs::write(&readme, "# Results on my work\n").unwrap();
    let refusal = run("report record --out .");
    assert!(refusal.code == Some(1) && refusal.err.contains("--force"), "{refusal:?}");
    assert_eq!(fs::read_to_string(&readme).unwrap(), "# Results on my work\n");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);

    assert_eq!(
        ["report record --out . --force", "report record --out ."].map(|line| run(line).code),
        [Some(0); 2]
    );
    let mut files = fs::read_dir(folder.path()).unwrap().map(|it| it.unwrap().path());
    fs::write(
        files.find(|it| it.extension().is_some_and(|it| it == "svg")).unwrap(),
        "<svg>mine</svg>",
    )
    .unwrap();
    assert_eq!(run("report record --out .").code, Some(1));
}

#[test]
fn a_file_named_like_a_workload_is_not_described_as_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("maze"), MAP).unwrap();
    let is_our_maze = |flags: &str| {
        let record = run_in(folder.path(), &format!("race --json --seconds 0 {flags}"), "").out;
        fs::write(folder.path().join("record"), record).unwrap();
        run_in(folder.path(), "report record --out page", "");
        fs::read_to_string(folder.path().join("page/README.md")).unwrap().contains("depth-first")
    };
    assert_eq!(["maze", "--workload maze --queries 2"].map(is_our_maze), [false, true]);
}

#[test]
fn a_path_in_an_error_stays_text() {
    for arguments in [
        "compare \x1b[2J b",
        "report \x1b[2J --out page",
        "show --svg fixtures/traps.in/algospot-one-cell.txt/\x1b[2J",
    ] {
        let run = crate::run(arguments, "..\n");
        assert!(run.err.contains(r"\u{1b}[2J") && !run.err.contains('\x1b'), "{run:?}");
    }
}

#[test]
fn an_argument_in_a_usage_error_stays_text() {
    let name = "a\u{2066}\u{202E}\u{9B}b";
    for arguments in [
        "list NAME",
        "solve --solver NAME",
        "race --workload NAME",
        "solve --NAME",
        "solve --from NAME",
    ] {
        let run = crate::run(&arguments.replace("NAME", name), "");
        assert!(
            run.code == Some(2) && run.err.is_ascii() && run.err.contains(r"\u{202e}"),
            "{run:?}"
        );
    }
}

#[test]
fn compare_pairs_rows_by_their_cases_and_not_by_their_names() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line, "");
    for (name, size) in [("a", "3x3"), ("b", "30x30")] {
        fs::create_dir(folder.path().join(name)).unwrap();
        let cases = printed(&format!("gen --size {size}"), "");
        fs::write(folder.path().join(name).join("cases.txt"), cases).unwrap();
    }
    for (record, files) in [("ab", "ab"), ("ba", "ba"), ("only-a", "a"), ("only-b", "b")] {
        let files: String = files.chars().map(|name| format!(" {name}/cases.txt")).collect();
        let json = run(&format!("race --json --seconds 0 --solver dial{files}")).out;
        fs::write(folder.path().join(record), json).unwrap();
    }
    let report = run("compare ab ba").out;
    assert!(report.contains("Of 2 rows") && !report.contains("visits"), "{report}");
    assert!(report.lines().last().unwrap().trim().starts_with("dial "), "{report}");
    assert!(run("compare only-a only-b").err.contains("not comparable"));
}
