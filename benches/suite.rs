//! The standard suite, doors with costs, a range of sizes, batches, and the headline.

use gridbreak::{Format, Size};
use gridbreak_benches::{Lineup, Rivals, SEED, Texts, headline, standard_size, with_criterion};
use gridbreak_harness::{Draw, Ends, Task};
use gridbreak_workloads::Workload;

/// Random, structured and narrow: the workloads that stand for the rest in the smaller studies.
const A_FEW: [&str; 3] = ["random-50", "rooms", "maze"];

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
    for &workload in Workload::WITH_COSTS {
        lineups.push(Lineup::search(Task::Route, workload, standard_size(), 1, Rivals::Libraries));
    }
    for name in ["terrain", "aisles", "rubble", "mud"] {
        let drawn = |ends, pairs| Some(Draw { ends, pairs });
        let kinds = [
            (Task::Route, None),
            (Task::Route, drawn(Ends::Anywhere, 3)),
            (Task::Route, drawn(Ends::Near(16), 50)),
            (Task::Field, drawn(Ends::Anywhere, 1)),
        ];
        for (task, draw) in kinds {
            lineups.push(Lineup::large(task, name.parse()?, draw));
        }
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
    lineups.extend(headline(SEED));
    with_criterion("suite", &lineups)
}
