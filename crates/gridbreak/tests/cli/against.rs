//! `race --against`. Nothing here depends on who is faster.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::race::MAP;
use crate::{BINARY, Finished, run_with};

/// Races against a shell script, in which `$gridbreak` is the real thing.
fn against(script: &str, flags: &str) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other");
    fs::write(&other, format!("#!/bin/sh\ngridbreak='{BINARY}'\n{script}\n")).unwrap();
    fs::set_permissions(&other, Permissions::from_mode(0o755)).unwrap();
    let arguments = format!("race --seconds 0 --door @OTW --against other {flags}");
    run_with(folder.path(), arguments.split_whitespace(), MAP)
}

const ITSELF: &str = r#"exec "$gridbreak" "$@""#;

/// A build that has only `dial`, and says these things to every request.
fn mock(answers: &str, nanoseconds: &str) -> String {
    format!(
        r#"echo '{{"simd":"none","is_optimised":true,"solvers":["dial"]}}'
        read load; echo '{{"solvers":["dial"],"answers":[{answers}]}}'
        while read sample; do echo {nanoseconds}; done"#
    )
}

#[test]
fn it_ends_with_a_line_for_each_variant() {
    let run = against(ITSELF, "--solver dial,deque --route");
    let last: Vec<_> = run.out.lines().rev().take(2).map(str::trim).collect();
    assert!(last[1].starts_with("deque ") && last[0].starts_with("dial "), "{run:?}");
    assert!(["faster", "slower", "the same"].iter().any(|word| last[0].ends_with(word)));
}

#[test]
fn json_has_each_variant_and_each_row() {
    for task in ["field", "route"] {
        let run = against(ITSELF, &format!("--json --solver auto,heap --task {task}"));
        let json: Value = serde_json::from_str(&run.out).unwrap();
        for list in ["solvers", "rows"].map(|name| json[name].as_array().unwrap()) {
            assert_eq!(Vec::from_iter(list.iter().map(|it| &it["solver"])), ["heap", "auto"]);
            let [low, high] = [0, 1].map(|end| list[0]["interval"][end].as_f64().unwrap());
            assert!((low..=high).contains(&list[0]["ratio"].as_f64().unwrap()));
        }
    }
}

#[test]
fn the_gate_follows_this_builds_time_over_the_others() {
    let race = |nanoseconds| against(&mock(r#""1""#, nanoseconds), "--to 2,0 --fail-above 50");
    let (slower, faster) = (race("0.01"), race("1e12"));
    assert!(slower.code == Some(1) && slower.out.ends_with("slower\n"), "{slower:?}");
    assert!(slower.err.contains("dial is") && slower.err.contains("has no heap"), "{slower:?}");
    assert!(faster.code == Some(0) && faster.out.ends_with("faster\n"), "{faster:?}");
    assert_eq!(crate::run("race --fail-above 5", MAP).code, Some(2));
}

#[test]
fn the_builds_lead_the_heats_alternately() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let logged = format!("$(echo $$ >> '{}')1", log.path().display());
    assert_eq!(against(&mock(r#""1""#, &logged), "--to 2,0").code, Some(0));
    let log = fs::read_to_string(log).unwrap();
    let processes = Vec::from_iter(log.lines());
    // The leader takes one sample more, to warm up.
    let samples = Vec::from_iter(processes.chunk_by(|a, b| a == b).map(<[_]>::len));
    assert_eq!(samples, [4, 5, 4, 5, 4, 5]);
}

#[test]
fn a_binary_that_cannot_take_part_is_named_with_the_cause() {
    let too_old = r#"[ "$1" = --version ] && echo gridbreak 0.1.0 || exit 2"#;
    for (script, cause) in [
        ("echo hello", "not gridbreak"),
        ("exec yes", "not gridbreak"),
        (too_old, "too old"),
        ("kill -ABRT $$", "crashed"),
        (&mock(r#""1""#, "oh no >&2; exit 3"), "exit status: 3; oh no"),
        (&mock(r#""1""#, "-1"), "makes no sense"),
        (&mock(r#""7""#, "1"), "on case 1 of route/stdin/3x2 it says 7, and this build says 1"),
    ] {
        let run = against(script, "--to 2,0");
        assert!(run.code == Some(1) && run.out.is_empty(), "{run:?}");
        assert!(run.err.contains("other: ") && run.err.contains(cause), "{run:?}");
    }
    assert!(crate::run("race --against nowhere", MAP).err.contains("nowhere: cannot start"));
}
