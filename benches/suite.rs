//! The two problems: the standard workloads, a range of densities, of sizes and of shapes, and batches.

use gridbreak::{Format, Size};
use gridbreak_benches::{Lineup, Rivals, Texts, standard_size, with_criterion};
use gridbreak_harness::Task;
use gridbreak_workloads::Workload;

/// Random, structured and narrow: the workloads that stand for the rest in the smaller studies.
const A_FEW: [&str; 3] = ["random-50", "rooms", "maze"];

/// The side of the grids, unless their sizes are mixed, and each T. No text has over a million cells.
const BATCHES: [(Option<usize>, &[usize]); 5] = [
    (Some(10), &[1, 10, 100, 1000]),
    (Some(20), &[1, 10, 100, 1000]),
    (Some(50), &[1, 10, 100]),
    (Some(100), &[1, 10, 100]),
    (None, &[1, 10, 100]),
];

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
    // More points for the curve of time against density, most of them around its peak.
    for percent in [20, 35, 45, 55, 60, 80] {
        let workload = format!("random-{percent}").parse()?;
        lineups.push(Lineup::search(Task::Route, workload, standard_size(), 1, Rivals::Control));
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
    for (short, long) in [(10, 100), (30, 100), (64, 100)] {
        for size in [Size::new(short, long)?, Size::new(long, short)?] {
            for name in ["random-30", "random-60", "random-80"] {
                lineups.push(
                    Lineup::search(Task::Route, name.parse()?, size, 1, Rivals::Control)
                        .only_raced(),
                );
            }
        }
    }
    for format in [Format::Algospot, Format::Jailbreak] {
        for (side, counts) in BATCHES {
            let size = side.map(|side| Size::new(side, side)).transpose()?;
            lineups.extend(counts.iter().map(|&cases| Texts { format, cases, size }.batch()));
        }
    }
    with_criterion("suite", &lineups)
}
