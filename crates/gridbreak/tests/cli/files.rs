//! No command loses a file.

use std::fs;

use crate::solutions::Solution;

const GRID: &str = "2 1\n01\n";

#[test]
fn only_an_empty_file_or_an_unedited_one_of_ours_is_replaced_unasked() {
    let solution = Solution::new("algospot", "right and down");
    let path = solution.folder.path().join("file");
    for (command, rest) in [
        ("show --svg file", ""),
        ("solve --field file", ""),
        ("check --format algospot --save file", "-- ./solution"),
    ] {
        let is_replaced = |old: &str, flag: &str| {
            fs::write(&path, old).unwrap();
            !solution.run(&format!("{command} {flag} {rest}"), GRID).err.contains("--force")
        };
        for mine in ["print(1)\n", "<svg>mine</svg>", GRID, "My hard case\n1 1\n0\n"] {
            assert!(
                !is_replaced(mine, "") && fs::read_to_string(&path).unwrap() == mine,
                "{command}"
            );
        }
        assert!(is_replaced("", "") && is_replaced(GRID, "--force"), "{command}");
        let ours = fs::read_to_string(&path).unwrap();
        assert!(ours != GRID && is_replaced(&ours, ""), "{command}");
        assert!(!is_replaced(&ours.replacen('0', "1", 1), ""), "{command}");
    }
    fs::write(&path, GRID).unwrap();
    for command in ["show file --svg file --force", "solve file --field new/../file --force"] {
        assert_eq!(solution.run(command, "").code, Some(2));
    }
}

#[test]
fn a_report_keeps_a_readme_that_it_reaches_through_a_new_folder() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    fs::write(at("record.json"), crate::printed("race --json --seconds 0", GRID)).unwrap();
    fs::write(at("README.md"), "mine").unwrap();
    let run = crate::run_in(folder.path(), "report record.json --out new/..", "");
    assert!(run.code == Some(1) && run.err.contains("--force"), "{run:?}");
    assert_eq!(fs::read_to_string(at("README.md")).unwrap(), "mine");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn standard_output_is_written_through() {
    let solution = Solution::new("algospot", "right and down");
    let [log, grid] = ["log", "grid"].map(|name| solution.folder.path().join(name));
    fs::write(grid, GRID).unwrap();
    for (command, parts) in [
        ("show grid --svg /dev/stdout", ["<svg", "\nFrom 0,0"]),
        ("solve grid --field /dev/stdout", ["old\n", "0,1\n"]),
        ("check --format algospot --save /dev/stdout -- ./solution", ["Failed", "steps.\n5 "]),
        ("check --format algospot --save - -- ./solution", ["Failed", "steps.\n5 "]),
    ] {
        fs::write(&log, "old\n").unwrap();
        let mut process = std::process::Command::new(crate::BINARY);
        process.args(command.split(' ')).current_dir(&solution.folder);
        process.stdout(fs::File::options().append(true).open(&log).unwrap()).status().unwrap();
        let text = fs::read_to_string(&log).unwrap();
        assert!(text.starts_with("old\n") && parts.iter().all(|it| text.contains(it)), "{text}");
    }
}
