//! `race --program`.

use std::fs;

use crate::solutions::Solution;

#[test]
fn a_program_is_ranked_beside_the_variants_with_its_start_up_apart() {
    let solution = Solution::new("jailbreak", "right");
    let race = solution
        .run("race --json --seconds 0 --program ./solution", "2 2\n$#\n#$\n3 2\n$$\n##\n**\n");
    let record: serde_json::Value = serde_json::from_str(&race.out).expect(&race.err);
    let rows = record["rows"].as_array().unwrap();
    let own: Vec<_> = rows.iter().filter(|row| row["solver"] == "./solution").collect();
    assert_eq!(own.iter().map(|row| &row["task"]).collect::<Vec<_>>(), ["program", "startup"]);
    assert!(own.iter().all(|row| row["standing"].is_string()));
    assert_eq!(rows.iter().filter(|row| row["solver"] == "bitpacked").count(), 2);

    fs::write(solution.folder.path().join("record"), race.out).unwrap();
    for arguments in ["report record --out page", "compare record record"] {
        assert_eq!(solution.run(arguments, "").code, Some(0), "{arguments}");
    }
}

#[test]
fn a_race_of_programs_checks_answers_and_inputs() {
    let wrong = Solution::new("algospot", "stray output");
    for (flags, input, cause) in [
        ("./solution", "2 1\n00\n", "./solution is wrong on case 1"),
        ("./solution", "2 1\n10\n", "the judge could not give this case"),
        ("./solution --workload maze", "", "--format jailbreak has walls"),
        ("./missing", "2 1\n00\n", "cannot start \"./missing\""),
    ] {
        let run = wrong.run(&format!("race --seconds 0 --program {flags}"), input);
        assert!(run.code == Some(1) && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn squares_are_raced_against_the_variants_that_take_costs() {
    let race = Solution::new("square", "right")
        .run("race --seconds 0 --format square --program ./solution", "2\n5 1\n9 2\n0\n");
    assert!(
        race.code == Some(0) && race.out.contains("dijkstra") && !race.out.contains("deque"),
        "{race:?}"
    );
}
