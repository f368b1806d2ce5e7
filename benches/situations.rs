//! Routes beyond the two problems: doors with costs, any two cells, short routes and game maps. Opt-in:
//! `cargo bench --bench situations`.

use gridbreak_benches::{Lineup, Rivals, SEED, headline, standard_size, with_criterion};
use gridbreak_harness::{Draw, Ends, Task};
use gridbreak_workloads::Workload;

fn main() -> anyhow::Result<()> {
    let mut lineups = Vec::new();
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
    lineups.extend(headline(SEED));
    with_criterion("situations", &lineups)
}
