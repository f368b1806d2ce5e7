//! The standard suite in each situation, doors with costs, a range of sizes, and batches.

use gridbreak::{Format, Size};
use gridbreak_benches::{Lineup, Rivals, Texts, standard_size, with_criterion};
use gridbreak_harness::Task;
use gridbreak_workloads::Workload;

/// Random, structured and narrow: the workloads that stand for the rest in the smaller studies.
const A_FEW: [&str; 3] = ["random-50", "rooms", "maze"];

const NEAR: [&str; 3] = ["random-10", "random-50", "rooms"];

fn main() -> anyhow::Result<()> {
    let mut lineups = Vec::new();
    let standard = || Workload::STANDARD.iter().copied();
    for task in [Task::Route, Task::Field, Task::Rescue] {
        lineups.extend(
            standard().map(|it| Lineup::search(task, it, standard_size(), 1, Rivals::Libraries)),
        );
    }
    for task in [Task::Route, Task::Rescue] {
        lineups.extend(standard().map(|workload| Lineup::recovery(task, workload)));
    }
    for recovery in [false, true] {
        lineups.extend(standard().map(|workload| Lineup::anywhere(workload, recovery)));
        for name in NEAR {
            lineups.push(Lineup::near(name.parse()?, recovery));
        }
    }
    // More points for the curve of time against density, most of them around its peak.
    for percent in [20, 35, 45, 55, 60, 80] {
        let workload = format!("random-{percent}").parse()?;
        lineups.push(Lineup::search(Task::Route, workload, standard_size(), 1, Rivals::Control));
    }
    for &workload in Workload::WITH_COSTS {
        lineups.push(Lineup::search(Task::Route, workload, standard_size(), 1, Rivals::Libraries));
    }
    for name in A_FEW {
        let workload = name.parse()?;
        for side in [10, 25, 50] {
            lineups.push(Lineup::search(
                Task::Route,
                workload,
                Size::new(side, side)?,
                1,
                Rivals::Control,
            ));
        }
    }
    for format in [Format::Algospot, Format::Jailbreak] {
        lineups.extend([1, 10, 100].map(|cases| Texts { format, cases }.batch()));
    }
    with_criterion("suite", &lineups)
}
