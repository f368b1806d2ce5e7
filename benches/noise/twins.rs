//! On the standard suite, each variant races a twin of itself, which should tie, and a copy that
//! does 25% more work, which should lose.

use std::hint::black_box;

use gridbreak::{Distances, Error, Grid, Point, Solver, Source};
use gridbreak_benches::{entrants, pool, standard_size};
use gridbreak_harness::{Contest, Entrant, Race, Standing, Task};
use gridbreak_workloads::Workload;

/// Repeats one search in four.
struct Slowed {
    solver: Box<dyn Solver>,
    calls: u32,
}

impl Slowed {
    fn run<T>(&mut self, mut search: impl FnMut(&mut dyn Solver) -> T) -> T {
        self.calls = (self.calls + 1) % 4;
        if self.calls == 0 {
            black_box(search(&mut *self.solver));
        }
        search(&mut *self.solver)
    }
}

impl Solver for Slowed {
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

pub(crate) fn run(rounds: usize) -> anyhow::Result<()> {
    let mut contests = Vec::new();
    for task in [Task::Route, Task::Field, Task::Rescue] {
        for &workload in Workload::STANDARD {
            let pool = pool(task, workload, standard_size(), 1);
            for entrant in entrants() {
                let (twin, slowed) = (entrant.clone(), entrant.clone());
                let twin = Entrant::new("twin", move || twin.solver());
                let slowed = Entrant::new("slowed", move || {
                    Box::new(Slowed { solver: slowed.solver(), calls: 0 })
                });
                contests.push(Contest::without_control(&pool, &[entrant, twin, slowed]));
            }
        }
    }
    let rows = Race::new().rounds(rounds).show_progress().run(&mut contests)?;
    let (mut ties, mut losses) = (0, 0);
    for [original, twin, slowed] in rows.as_chunks().0 {
        let (is_tie, is_loss) =
            (twin.standing == Some(Standing::Ties), slowed.standing == Some(Standing::Loses));
        ties += usize::from(is_tie);
        losses += usize::from(is_loss);
        if !is_tie || !is_loss {
            let ratios = [original, twin, slowed].map(|row| row.ratio);
            println!(
                "{}/{}: it, its twin and the copy took {ratios:.2?}",
                original.input.id(),
                original.solver
            );
        }
    }
    println!("A twin ties in {ties} of {} contests.", contests.len());
    println!("A copy that does 25% more work loses in {losses} of {}.", contests.len());
    Ok(())
}
