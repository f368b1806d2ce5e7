//! The standard suite, a range of sizes, route recovery, and batches.

use gridbreak::{Format, Size};
use gridbreak_benches::{Lineup, Rivals, Texts, standard_size, with_criterion};
use gridbreak_harness::Task;
use gridbreak_workloads::Workload;

/// Random, structured and narrow: the workloads that stand for the rest in the smaller studies.
const A_FEW: [&str; 3] = ["random-50", "rooms", "maze"];

fn main() -> anyhow::Result<()> {
    let mut lineups = Vec::new();
    for task in [Task::Route, Task::Field, Task::Rescue] {
        let rivals = if task == Task::Route { Rivals::Libraries } else { Rivals::Control };
        lineups.extend(
            Workload::STANDARD
                .iter()
                .map(|&workload| Lineup::search(task, workload, standard_size(), 1, rivals)),
        );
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
        lineups.extend([Task::Route, Task::Rescue].map(|task| Lineup::recovery(task, workload)));
    }
    for format in [Format::Algospot, Format::Jailbreak] {
        lineups.extend([1, 10, 100].map(|cases| Texts { format, cases }.batch()));
    }
    with_criterion("suite", &lineups)
}
