//! Programs to check and race: the sample solutions, with edits.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::{Run, run_in, tests};

/// A folder that holds a compiled program called `solution`.
pub(crate) struct Solution {
    pub(crate) folder: TempDir,
    format: &'static str,
}

impl Solution {
    /// The sample for `format`, with each piece of its text replaced by another.
    pub(crate) fn new(format: &'static str, edits: &[(&str, &str)]) -> Self {
        let mut source =
            fs::read_to_string(tests().join(format!("../../../samples/{format}.rs"))).unwrap();
        assert!(source.lines().count() < 100);
        for (old, new) in edits {
            assert!(source.contains(old), "{old}");
            source = source.replace(old, new);
        }
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("solution.rs"), source).unwrap();
        let rustc = Command::new("rustc")
            .args(["-Copt-level=1", "solution.rs"])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(rustc.status.success(), "{}", String::from_utf8_lossy(&rustc.stderr));
        Self { folder, format }
    }

    /// The sample for Algospot, which first does this.
    pub(crate) fn that_first(statements: &str) -> Self {
        Self::new("algospot", &[("fn main() {", &format!("fn main() {{ {statements}"))])
    }

    pub(crate) fn run(&self, arguments: &str, input: &str) -> Run {
        run_in(self.folder.path(), arguments, input)
    }

    pub(crate) fn check(&self, flags: &str) -> Run {
        self.run(&format!("check --format {} {flags} -- ./solution", self.format), "")
    }
}

#[test]
fn a_program_is_ranked_beside_the_variants_with_its_start_up_apart() {
    let solution = Solution::new("jailbreak", &[]);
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
    let wrong = Solution::that_first("print!(\"1\");");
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
