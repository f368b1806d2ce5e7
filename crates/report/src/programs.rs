//! The verdict on a user's own programs, after a race of whole processes.

use gridbreak_harness::{Record, Role, Task};

use crate::group::{Gap, Group};
use crate::text::{duration, figure, percent};

/// A line for each program that is not ours. There are none unless the race was of processes.
pub(crate) fn verdicts(record: &Record) -> Vec<String> {
    let [runs, startup] = [Task::Program, Task::Startup]
        .map(|task| Group::whole(record).filter(|it| it.input().task == task));
    let is_ours = |name: &&str| runs.0[0].row(name).is_some_and(|row| row.solver.known().is_some());
    let (ours, programs): (Vec<_>, Vec<_>) =
        runs.overall().into_iter().map(|it| it.0).partition(is_ours);
    let control = runs.solvers_in(Role::Control).first().copied();
    let verdict = |&program: &&str| {
        let time = runs.time_ns(program)?;
        let rivals =
            [(ours.first().copied(), "our fastest variant"), (control, "the tutorials' program")];
        let comparisons =
            rivals.into_iter().filter_map(|(rival, role)| compared(&runs, program, rival?, role));
        let start = startup.time_ns(program).map(|start| match start / time {
            0.75.. => {
                " Nearly all of its time is start-up, so a faster search would gain little.".into()
            }
            share => format!(" Start-up is {} of its time.", percent(share)),
        });
        let facts: String = comparisons.chain(start).collect();
        Some(format!(
            "{program} was right on every input, and takes {} for a run.{facts}",
            duration(time)
        ))
    };
    programs.iter().filter_map(verdict).collect()
}

fn compared(runs: &Group<'_>, program: &str, rival: &str, role: &str) -> Option<String> {
    let ratio = runs.ratio(program, rival)?;
    Some(match Gap::of([ratio.low, ratio.high]) {
        Gap::Faster => {
            format!(" It is {} times as fast as {rival}, {role}.", figure(1.0 / ratio.median))
        }
        Gap::Slower => {
            format!(" It takes {} times as long as {rival}, {role}.", figure(ratio.median))
        }
        Gap::Tie => format!(" It ties with {rival}, {role}."),
        Gap::TooNoisy => {
            format!(" The run was too noisy to tell it from {rival}, {role}: try more --seconds.")
        }
    })
}
