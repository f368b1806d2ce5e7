//! The shell loop of the docs, run as written.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crate::{BINARY, tests};

fn hunt(solution: &str) -> String {
    let page = fs::read_to_string(tests().join("../../../docs/checking-a-solution.md")).unwrap();
    let script = page.split("```sh\n").nth(1).unwrap().split("```").next().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my-solution");
    fs::write(&path, format!("#!/bin/sh\n{solution}\n")).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    let search_path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let output = Command::new("sh")
        .args(["-c", script])
        .current_dir(&folder)
        .env("PATH", search_path)
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_loop_finds_a_solution_that_is_wrong_on_one_answer_only() {
    for answer in 0..=5 {
        let found = hunt(&format!("gridbreak solve | sed 's/^{answer}$/99/'"));
        assert!(found.contains("Wrong on this input") && found.contains('$'), "{answer}: {found}");
    }
}

#[test]
fn the_loop_passes_a_right_solution() {
    assert_eq!(hunt("gridbreak solve --solver heap"), "No difference found.\n");
}
