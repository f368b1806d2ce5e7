//! Signals that arrive while someone's program runs.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output, Stdio};
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::BINARY;
use crate::solutions::Solution;

const CHECK: &str = "check --format algospot one --timeout 2 -- ./solution";

/// Runs a `command` after some shell `traps`. Once the program runs, `act` gets gridbreak's id, and
/// says whether the program may then finish.
fn during(traps: &str, command: &str, act: impl FnOnce(Pid) -> bool) -> Output {
    let solution = Solution::new("algospot", "waits");
    let file = |name| solution.folder.path().join(name);
    fs::write(file("one"), "1 1\n0\n").unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -c 0; {traps} exec \"$0\" {command}"), BINARY]);
    let child = shell
        .current_dir(&solution.folder)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let id = (0..6_000).find_map(|_| {
        thread::sleep(Duration::from_millis(10));
        Pid::from_raw(fs::read_to_string(file("id")).ok()?.strip_suffix('\n')?.parse().ok()?)
    });
    if act(Pid::from_child(&child)) {
        fs::write(file("go"), "").unwrap();
    }
    let output = child.wait_with_output().unwrap();
    assert!(test_kill_process(id.unwrap()).is_err(), "the program is left running");
    output
}

#[test]
fn an_interrupt_blames_no_one_and_ends_the_process_by_its_signal() {
    // A background job ignores SIGINT, and hands that down to every test.
    let ignores_interrupts =
        Command::new("sh").args(["-c", "kill -INT $$"]).status().unwrap().success();
    let signals = [Signal::INT, Signal::TERM, Signal::QUIT];
    for &signal in &signals[usize::from(ignores_interrupts)..] {
        for command in [CHECK, "race one --program ./solution"] {
            let output = during("", command, |id| kill_process(id, signal).is_err());
            assert_eq!(output.status.signal(), Some(signal.as_raw()), "{output:?}");
            assert!(output.stdout.is_empty() && output.stderr.is_empty(), "{output:?}");
        }
    }
}

#[test]
fn nohup_holds() {
    let output = during("trap '' HUP;", CHECK, |id| kill_process(id, Signal::HUP).is_ok());
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn time_spent_suspended_is_no_time_out() {
    // By the clock, that allows 1.9 seconds.
    let output = during("", &CHECK.replace("--timeout 2", "--timeout 0.3"), |id| {
        kill_process(id, Signal::STOP).unwrap();
        thread::sleep(Duration::from_millis(2_200));
        kill_process(id, Signal::CONT).is_ok()
    });
    assert!(output.status.success(), "{output:?}");
}
