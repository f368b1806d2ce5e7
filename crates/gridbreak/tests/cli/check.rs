//! `check`, on programs that make the mistakes that people make.

use std::fs;

use gridbreak::{Auto, Case, Reader};
use serde_json::Value;

use crate::programs::Solution;

const HEIGHT_FIRST: &str = "let height: usize = tokens.next().unwrap().parse().unwrap();";
const WIDTH_FIRST: &str = "let width: usize = tokens.next().unwrap().parse().unwrap();";
/// Turns either sample into a search that visits each cell once, first in and first out.
const FIRST_IN_FIRST_OUT: [(&str, &str); 2] =
    [("push_front", "push_back"), ("cost < costs[ny][nx]", "costs[ny][nx] == INFINITY")];
const ONLY_RIGHT_AND_DOWN: [(&str, &str); 1] = [("MOVES.iter()", "MOVES[..2].iter()")];

/// The verdict on a program that fails, and the cases that it fails on.
fn failure(solution: &Solution, flags: &str) -> (Value, Vec<Case>) {
    let run = solution.check(&format!("--json {flags}"));
    assert_eq!(run.code, Some(1), "{run:?}");
    let json: Value = serde_json::from_str(&run.out).expect(&run.err);
    let cases: Vec<Case> =
        Reader::new(json["input"].as_str().unwrap().as_bytes()).map(Result::unwrap).collect();
    let answers = cases.iter().map(|case| format!("{}\n", case.solve(&mut Auto::new()).unwrap()));
    assert_eq!(json["expected"], answers.collect::<String>());
    (json, cases)
}

#[track_caller]
fn assert_shrunk(solution: &Solution, most_cases: usize) {
    let (json, cases) = failure(solution, "");
    let is_small = |case: &Case| case.grid().size().width().max(case.grid().size().height()) <= 5;
    assert!(cases.len() <= most_cases && cases.iter().all(is_small), "{json}");
}

#[test]
fn the_samples_pass_however_their_lines_end() {
    for (format, line) in
        [("algospot", "{}"), ("jailbreak", "{}\\r\\n\\r\\n"), ("jailbreak", "\\n{}")]
    {
        let edited = Solution::new(format, &[("println!(\"{}\"", &format!("print!(\"{line}\""))]);
        assert_eq!(edited.check("--json").out.matches("\"verdict\":\"ok\"").count(), 1);
    }
    for format in ["algospot", "jailbreak"] {
        let run = Solution::new(format, &[]).check("");
        assert!(
            run.code == Some(0)
                && run.out.contains("the highest answers")
                && run.out.contains("gridbreak takes"),
            "{run:?}"
        );
    }
}

#[test]
fn jailbreak_mistakes_are_shrunk_to_five_by_five() {
    let mistakes: [&[(&str, &str)]; 6] = [
        &[("{ 2 } else { 0 }", "{ 0 } else { 0 }")],
        &FIRST_IN_FIRST_OUT,
        // Unreached cells are summed, and the sum wraps round.
        &[("!legs.contains(&INFINITY)", "map[y][x] != b'*'"), ("i32::MAX", "1_000_000_000")],
        // Each prisoner is freed alone.
        &[("    best\n", "    first[0][0] + second[0][0]\n")],
        &[(HEIGHT_FIRST, "@"), (WIDTH_FIRST, HEIGHT_FIRST), ("@", WIDTH_FIRST)],
        &ONLY_RIGHT_AND_DOWN,
    ];
    mistakes.into_iter().for_each(|edits| assert_shrunk(&Solution::new("jailbreak", edits), 1));
}

#[test]
fn algospot_mistakes_are_shrunk_to_five_by_five() {
    let swapped = [(HEIGHT_FIRST, "@"), (WIDTH_FIRST, HEIGHT_FIRST), ("@", WIDTH_FIRST)];
    for edits in [&FIRST_IN_FIRST_OUT[..], &ONLY_RIGHT_AND_DOWN, &swapped] {
        assert_shrunk(&Solution::new("algospot", edits), 1);
    }
}

#[test]
fn a_large_failing_file_is_shrunk_and_saved() {
    let solution = Solution::new("jailbreak", &FIRST_IN_FIRST_OUT);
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
    let edits = [
        ("    for _ in 0..cases {", "    let mut best = INFINITY;\n    for _ in 0..cases {"),
        ("solve(&map));", "{ best = best.min(solve(&map)); best });"),
    ];
    let solution = Solution::new("jailbreak", &edits);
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
    for (format, edit, verdict) in [
        ("algospot", ("u32::MAX", "100"), "wrong"),
        ("jailbreak", ("i32::MAX", "100"), "wrong"),
        ("jailbreak", ("i32::MAX", "1_000"), "wrong"),
        ("algospot", ("width]; height]", "width]; 99]"), "crash"),
        ("jailbreak", ("map[0].len()]; map.len()]", "map[0].len()]; 101]"), "crash"),
    ] {
        assert_eq!(failure(&Solution::new(format, &[edit]), "").0["verdict"], verdict, "{edit:?}");
    }
}

#[test]
fn crashes_time_outs_and_floods_are_told_apart() {
    let crash = Solution::that_first(
        r#"eprintln!("{}\x1b[2J last words", "x".repeat(1 << 22)); std::process::exit(7);"#,
    )
    .check("");
    assert!(
        crash.out.contains(": 7)") && crash.out.len() < 2_000 && !crash.out.contains('\x1b'),
        "{crash:?}"
    );
    let (hang, _) =
        failure(&Solution::that_first("loop { std::thread::park(); }"), "--timeout 0.2");
    assert_eq!(hang["verdict"], "timeout");
    let (flood, _) = failure(&Solution::that_first("loop { print!(\"{:9999}\", 0); }"), "");
    assert_eq!(flood["verdict"], "wrong");

    let missing = crate::run("check --format algospot -- ./no-such-program", "");
    assert!(missing.code == Some(1) && missing.err.starts_with("cannot start"), "{missing:?}");
}

#[test]
fn an_input_that_the_judge_could_not_give_is_refused() {
    let run = crate::run("check --format jailbreak traps/jailbreak-no-way-out.in -- unused", "");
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
    let solution = Solution::that_first(
        r#"use std::os::unix::process::CommandExt;
        use std::process::{Command, Stdio};
        if std::env::args().len() > 1 { return std::thread::sleep(std::time::Duration::from_secs(100)); }
        for (leaves_group, holds_output) in [(false, true), (true, true), (true, false)] {
            let lock = std::fs::File::open("one").unwrap();
            lock.lock_shared().unwrap();
            let mut child = Command::new("./solution");
            if leaves_group { child.process_group(0); }
            if !holds_output { child.stdout(Stdio::null()).stderr(Stdio::null()); }
            child.arg("child").stdin(lock).spawn().unwrap();
        }"#,
    );
    let path = solution.folder.path().join("one");
    fs::write(&path, "1 1\n0\n").unwrap();
    assert_eq!(solution.check("one").code, Some(0));
    let (sender, unlocked) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(fs::File::open(path).unwrap().lock().is_ok()));
    assert_eq!(unlocked.recv_timeout(std::time::Duration::from_secs(30)), Ok(true));
}
