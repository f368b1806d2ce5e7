//! Pipes that stay open, close early, never end, or are full.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::{BINARY, printed, tests};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

fn start(arguments: &str, out: impl Into<Stdio>) -> Child {
    let mut command = Command::new(BINARY);
    command
        .args(arguments.split_whitespace())
        .current_dir(tests())
        .stdin(Stdio::piped())
        .stdout(out)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn an_answer_appears_while_the_input_is_open() {
    let mut child = start("solve --threads 3", Stdio::piped());
    let (mut input, out) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(out).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    // The large case starts the threads. A case may arrive with the start of the next.
    let large = printed("gen --workload open --size 600x600", "");
    for (text, answer) in
        [("1 1\n0\n", "0"), (&large, "0"), ("3 1\n010\n4 ", "1"), ("1\r0110\r", "2")]
    {
        input.write_all(text.as_bytes()).unwrap();
        assert_eq!(answers.recv_timeout(PATIENCE).unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_output_ends_the_threads_while_the_input_is_open() {
    let mut child = start("solve --threads 3", Stdio::piped());
    let (mut input, mut out) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let large = printed("gen --workload solid --size 600x600", "");
    for _ in 0..3 {
        input.write_all(large.as_bytes()).unwrap();
        out.read_line(&mut String::new()).unwrap();
    }
    drop(out);
    input.write_all(large.as_bytes()).unwrap();
    let (sender, status) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait().unwrap()));
    assert!(status.recv_timeout(PATIENCE).unwrap().success());
}

#[test]
fn endless_lines_and_brackets_are_refused() {
    let endless = [
        ("", "0", "too long"),
        ("2 2\n", " ", "too long"),
        ("", "[", "nest"),
        ("[[", "0,", "too large"),
        ("[", "[0],", "too large"),
        ("", "0\n", "too large"),
        ("", "\0", "binary"),
    ];
    for (opening, repeated, cause) in endless {
        let mut child = start("solve", Stdio::null());
        let (mut input, block) = (child.stdin.take().unwrap(), repeated.repeat(1 << 16));
        input.write_all(opening.as_bytes()).unwrap();
        let blocks = (0..1_000).take_while(|_| input.write_all(block.as_bytes()).is_ok()).count();
        drop(input);
        let output = child.wait_with_output().unwrap();
        assert!(blocks < 1_000, "{repeated:?} was read on and on");
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

/// Runs every command that prints, and returns each one's status and messages.
fn each_command(out: impl Fn() -> Stdio) -> Vec<(Option<i32>, String)> {
    let folder = tempfile::tempdir().unwrap();
    let record = folder.path().join("record.json");
    std::fs::write(&record, printed("race --json --seconds 0", "3 1\n010\n")).unwrap();
    let case = "fixtures/traps.in/jailbreak-separate-exits.txt";
    let mut commands: Vec<Vec<_>> = [
        "--help",
        "list",
        "gen",
        &format!("solve {case}"),
        &format!("show {case}"),
        &format!("show {case} --svg -"),
        &format!("race --seconds 0 {case}"),
    ]
    .map(|line| line.split(' ').map(std::ffi::OsString::from).collect())
    .into();
    commands.push(vec!["compare".into(), record.clone().into(), record.clone().into()]);
    commands.push(vec!["report".into(), record.into(), "--out".into(), folder.path().into()]);
    let run = |arguments| {
        let output = Command::new(BINARY)
            .args(arguments)
            .current_dir(tests())
            .stdout(out())
            .output()
            .unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        (
            output.status.code(),
            errors.lines().filter(|line| !line.starts_with("warning:")).collect(),
        )
    };
    commands.into_iter().map(run).collect()
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for outcome in each_command(|| std::io::pipe().unwrap().1.into()) {
        assert_eq!(outcome, (Some(0), String::new()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for (code, errors) in each_command(|| std::fs::File::create("/dev/full").unwrap().into()) {
        assert_eq!(code, Some(1));
        assert!(errors.starts_with("cannot write the output"), "{errors}");
    }
}
