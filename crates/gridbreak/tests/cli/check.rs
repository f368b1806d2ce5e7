//! `check`, on programs that make the mistakes that people make.

use std::fs;

use gridbreak::{Auto, Case, Format, ReadOptions, Reader};
use gridbreak_judge::{Fault, Limits, Problem, Program, check};
use serde_json::Value;

use crate::solutions::Solution;

/// The verdict on a program that fails, and the cases that it fails on.
fn failure(solution: &Solution, flags: &str) -> (Value, Vec<Case>) {
    let run = solution.check(&format!("--json {flags}"));
    assert_eq!(run.code, Some(1), "{run:?}");
    let json: Value = serde_json::from_str(&run.out).expect(&run.err);
    let is_square = solution.format() == Format::Square;
    let options = ReadOptions::new().format(solution.format()).charge_start(is_square);
    let cases: Vec<Case> =
        Reader::with_options(json["input"].as_str().unwrap().as_bytes(), options)
            .map(Result::unwrap)
            .collect();
    let answer = |(number, case): (u32, &Case)| {
        let label = if is_square { format!("Problem {number}: ") } else { String::new() };
        format!("{label}{}\n", case.solve(&mut Auto::new()).unwrap().unwrap())
    };
    assert_eq!(json["expected"], (1..).zip(&cases).map(answer).collect::<String>());
    (json, cases)
}

#[track_caller]
fn assert_shrunk(solution: &Solution, most_cases: usize) {
    let (json, cases) = failure(solution, "");
    let is_small = |case: &Case| case.grid().size().width().max(case.grid().size().height()) <= 5;
    assert!(
        json["verdict"] != "timeout" && cases.len() <= most_cases && cases.iter().all(is_small),
        "{json}"
    );
}

#[test]
fn the_samples_pass_however_their_lines_end() {
    for (format, name) in
        [("algospot", "no line end"), ("jailbreak", "blank lines"), ("jailbreak", "line end first")]
    {
        assert_eq!(
            Solution::new(format, name).check("--json").out.matches("\"verdict\":\"ok\"").count(),
            1
        );
    }
    for format in ["algospot", "jailbreak", "square"] {
        let run = Solution::new(format, "right").check("");
        let has = |part| run.out.contains(part);
        assert!(
            run.code == Some(0) && has("all floor") && has("gridbreak takes") && has("peak memory"),
            "{run:?}"
        );
    }
}

#[test]
fn jailbreak_mistakes_are_shrunk_to_five_by_five() {
    for name in [
        "door paid thrice",
        "first in first out",
        "sum wraps",
        "each alone",
        "sides swapped",
        "right and down",
    ] {
        assert_shrunk(&Solution::new("jailbreak", name), 1);
    }
}

#[test]
fn algospot_mistakes_are_shrunk_to_five_by_five() {
    for name in ["first in first out", "right and down", "sides swapped"] {
        assert_shrunk(&Solution::new("algospot", name), 1);
    }
}

#[test]
fn square_mistakes_are_shrunk_to_five_by_five() {
    for (name, cases) in
        [("free start", 1), ("right and down", 1), ("bare answers", 1), ("left over", 2)]
    {
        assert_shrunk(&Solution::new("square", name), cases);
    }
}

#[test]
fn a_plain_cause_gets_a_hint() {
    for (name, hint) in [
        ("deep recursion", "overflowed its stack"),
        ("reads a file", "never read its input"),
        ("byte-order mark", "byte-order mark"),
    ] {
        let (json, _) = failure(&Solution::new("algospot", name), "--timeout 5");
        assert!(json["hint"].as_str().is_some_and(|it| it.contains(hint)), "{json}");
    }
    assert!(
        Solution::new("algospot", "byte-order mark").check("").out.contains("Got:\n\\u{feff}0\n")
    );
    assert_eq!(failure(&Solution::new("algospot", "right and down"), "").0["hint"], Value::Null);
}

/// Checks a program on one small case.
fn on_one_case(name: &str, flags: &str) -> crate::Finished {
    let solution = Solution::new("algospot", name);
    fs::write(solution.folder.path().join("one"), "1 1\n0\n").unwrap();
    solution.check(&format!("one {flags}"))
}

fn verdict(name: &str, flags: &str) -> (Option<i32>, String, String) {
    let run = on_one_case(name, &format!("--json {flags}"));
    let json: Value = serde_json::from_str(&run.out).expect(&run.err);
    let text = |key: &str| json[key].as_str().unwrap_or_default().to_owned();
    (run.code, text("verdict"), text("detail"))
}

#[test]
fn memory_above_the_judges_limit_is_told_and_above_twice_that_fails() {
    let run = on_one_case("200 MB", "");
    let first = run.out.lines().next().unwrap();
    assert!(run.code == Some(0) && first.contains("above the judge's limit of 128 MB"), "{run:?}");
    assert!(run.out.contains("memory was 2"), "{run:?}");
    for (name, flags, code, expected) in [
        ("314 MB", "", 1, "memory"),
        ("314 MB", "--memory 400", 0, "ok"),
        ("200 MB", "--memory 128", 1, "memory"),
        // It is stopped while it runs.
        ("hoards", "--memory 64", 1, "memory"),
        // Our own memory is not held against it.
        ("right", "--memory 5", 0, "ok"),
    ] {
        let found = verdict(name, flags);
        assert_eq!(
            (found.0, found.1.as_str()),
            (Some(code), expected),
            "{name} {flags}: {found:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn the_stack_may_take_as_much_as_the_memory() {
    assert_eq!(verdict("40 MB of stack", "").1, "ok");
    assert_eq!(verdict("40 MB of stack", "--memory 20").0, Some(1));
}

#[test]
fn the_time_that_counts_is_the_processors() {
    assert_eq!(verdict("sleeps", "--timeout 0.3").1, "ok");
    for (name, cause) in [("spins", "processor time"), ("hang", "wait")] {
        let (_, found, detail) = verdict(name, "--timeout 0.1");
        assert!(found == "timeout" && detail.contains(cause), "{name}: {detail}");
    }
}

#[test]
fn a_saved_square_is_shown_with_no_format() {
    for name in ["free start", "right and down", "left over"] {
        let solution = Solution::new("square", name);
        solution.check("--save saved");
        let [unasked, named] = ["", "--format square"]
            .map(|format| solution.run(&format!("show saved --distances {format}"), ""));
        assert_eq!((unasked.code, &unasked.out), (Some(0), &named.out), "{unasked:?}");
    }
    // Only the whole shape tells: a count of two cases stays one, and a square needs its last line.
    assert_eq!(crate::printed("solve", "2\n2 1\n0 1\n1 1\n0\n"), "1\n0\n");
    assert_eq!(crate::printed("solve", "2\n2 1\n0 1\n0\n"), "3\n");
    assert_eq!(crate::run("solve", "3\n1 2 3\n4 5 6\n7 8 9\n").code, Some(1));
}

#[test]
fn a_large_failing_file_is_shrunk_and_saved() {
    let solution = Solution::new("jailbreak", "first in first out");
    let cases =
        crate::printed("gen --format jailbreak --workload random-50 --size 30x24 --cases 9", "");
    fs::write(solution.folder.path().join("large"), &cases).unwrap();
    let (json, shrunk) = failure(&solution, "large --save small");
    assert!(shrunk.len() == 1 && shrunk[0].grid().size().cells() <= 36, "{json}");
    assert_eq!(json["input"], fs::read_to_string(solution.folder.path().join("small")).unwrap());
    assert_eq!(
        ["large --save large", "--save solution"].map(|flags| solution.check(flags).code),
        [Some(2); 2]
    );
}

#[test]
fn state_left_from_the_last_case_needs_two_cases() {
    let solution = Solution::new("jailbreak", "left over");
    assert_shrunk(&solution, 2);
    let text = solution.check("").out;
    for part in [
        "Input:\n2\n",
        "Expected:",
        "Got:",
        "needs two cases in a row",
        "The right answer to case 2:",
        "$ prisoner",
    ] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn small_infinities_and_short_arrays_are_found() {
    // These need large grids, which take long to shrink, so the judge is asked directly.
    for (format, name) in [
        ("algospot", "infinity 100"),
        ("jailbreak", "infinity 100"),
        ("jailbreak", "infinity 1000"),
        ("algospot", "short array"),
        ("jailbreak", "short array"),
    ] {
        let solution = Solution::new(format, name);
        let problem = Problem::of(solution.format()).unwrap();
        let limits = Limits { time: std::time::Duration::MAX, ..problem.limits() };
        let program = Program::new([solution.folder.path().join("solution")], limits);
        let tests = problem.tests(1);
        let fault = check(&program, tests, |_| {}).unwrap().unwrap_err().fault;
        assert!(
            if name == "short array" {
                matches!(fault, Fault::Crash(_))
            } else {
                fault == Fault::Wrong
            },
            "{name}"
        );
    }
}

#[test]
fn crashes_time_outs_and_floods_are_told_apart() {
    let crash = Solution::new("algospot", "long crash").check("");
    assert!(crash.out.contains("first words") && crash.out.contains("last words"), "{crash:?}");
    assert!(
        crash.out.contains(": 7)") && crash.out.len() < 2_000 && !crash.out.contains('\x1b'),
        "{crash:?}"
    );
    assert_eq!(failure(&Solution::new("algospot", "reads a file"), "").0["verdict"], "crash");
    let (hang, _) = failure(&Solution::new("algospot", "hang"), "--timeout 0.2");
    assert_eq!(hang["verdict"], "timeout");
    let (flood, _) = failure(&Solution::new("algospot", "flood"), "");
    assert_eq!(flood["verdict"], "wrong");

    let missing = crate::run("check --format algospot -- ./no-such-program", "");
    assert!(missing.code == Some(1) && missing.err.starts_with("cannot start"), "{missing:?}");
}

#[test]
fn an_input_that_the_judge_could_not_give_is_refused() {
    let run = crate::run(
        "check --format jailbreak fixtures/traps.in/jailbreak-no-way-out.txt -- unused",
        "",
    );
    assert!(
        run.err
            .ends_with("case 1: the judge could not give this case: a prisoner has no way out\n"),
        "{run:?}"
    );
}

/// Each child holds a lock on a file for as long as it lives. Two of the three leave the group.
#[cfg(unix)]
#[test]
fn children_that_are_left_behind_are_killed() {
    let solution = Solution::new("algospot", "children");
    let path = solution.folder.path().join("one");
    fs::write(&path, "1 1\n0\n").unwrap();
    assert_eq!(solution.check("one").code, Some(0));
    let (sender, unlocked) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(fs::File::open(path).unwrap().lock().is_ok()));
    assert_eq!(unlocked.recv_timeout(std::time::Duration::from_secs(30)), Ok(true));
}

#[test]
fn a_problem_may_be_named_by_its_number() {
    let folder = tempfile::tempdir().unwrap();
    for (number, input) in [("1261", "2 1\n00\n"), ("9376", "1\n2 2\n$#\n#$\n")] {
        fs::write(folder.path().join("case"), input).unwrap();
        let words = ["check", "--format", number, "case", "--", crate::BINARY, "solve"];
        assert_eq!(crate::run_with(folder.path(), words, "").code, Some(0));
    }
}
