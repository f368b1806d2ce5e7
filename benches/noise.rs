//! How far this machine's rankings can be trusted. Opt-in: `cargo bench --bench noise`.
//!
//! On the standard suite, each variant races a twin of itself, which should tie, and a copy that
//! does 25% more work, which should lose. Nothing is recorded.

use std::hint::black_box;

use gridbreak::{Distances, Error, Grid, Point, Solver, Source};
use gridbreak_benches::{entrants, pool, standard_size};
use gridbreak_harness::{Contest, Entrant, Race, Standing, Task};
use gridbreak_workloads::Workload;

/// Repeats one search in four.
struct Laden {
    solver: Box<dyn Solver>,
    calls: u32,
}

impl Laden {
    fn run<T>(&mut self, mut search: impl FnMut(&mut dyn Solver) -> T) -> T {
        self.calls = (self.calls + 1) % 4;
        if self.calls == 0 {
            black_box(search(&mut *self.solver));
        }
        search(&mut *self.solver)
    }
}

impl Solver for Laden {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        self.run(|solver| solver.field(grid, sources, limit, distances))
    }

    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        self.run(|solver| solver.route(grid, from, to))
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        self.run(|solver| solver.rescue(grid, prisoners))
    }
}

fn main() -> anyhow::Result<()> {
    let mut contests = Vec::new();
    for task in [Task::Route, Task::Field, Task::Rescue] {
        for &workload in Workload::STANDARD {
            let pool = pool(task, workload, standard_size(), 1);
            for entrant in entrants() {
                let (twin, laden) = (entrant.clone(), entrant.clone());
                let twin = Entrant::new("twin", move || twin.solver());
                let laden = Entrant::new("laden", move || {
                    Box::new(Laden { solver: laden.solver(), calls: 0 })
                });
                contests.push(Contest::without_control(&pool, &[entrant, twin, laden]));
            }
        }
    }
    let rows = Race::new().show_progress().run(&mut contests)?;
    let share = |solver: &str, standing| {
        rows.iter().filter(|row| row.solver == solver && row.standing == Some(standing)).count()
    };
    println!("A twin ties in {} of {} contests.", share("twin", Standing::Ties), contests.len());
    println!(
        "A copy that does 25% more work loses in {} of {}.",
        share("laden", Standing::Loses),
        contests.len()
    );
    Ok(())
}
