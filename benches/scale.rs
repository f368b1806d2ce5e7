//! `route` on large grids. Opt-in: `cargo bench --bench scale`.

use gridbreak::Size;
use gridbreak_benches::{Lineup, Rivals, without_criterion};
use gridbreak_harness::Task;
use gridbreak_workloads::Workload;

/// A side, the grids in its pool, and who else runs. How much of a maze or a sparse grid a search
/// covers varies widely from one to the next, so the first two pools are as large as the time
/// allows: six million cells each.
const SIZES: [(usize, usize, Rivals); 3] =
    [(316, 60, Rivals::Libraries), (1000, 6, Rivals::Libraries), (4096, 1, Rivals::None)];

fn main() -> anyhow::Result<()> {
    // The sizes of one workload share their rounds, because they are compared with each other.
    let set = |&workload| {
        SIZES
            .into_iter()
            .map(|(side, grids, rivals)| {
                Ok(Lineup::search(Task::Route, workload, Size::new(side, side)?, grids, rivals))
            })
            .collect()
    };
    let mut sets = Workload::STANDARD.iter().map(set).collect::<anyhow::Result<Vec<_>>>()?;
    let size = Size::new(500, 500)?;
    let with_costs = |&workload| Lineup::search(Task::Route, workload, size, 8, Rivals::Libraries);
    sets.push(Workload::WITH_COSTS.iter().map(with_costs).collect());
    without_criterion("scale", &sets, 5)
}
