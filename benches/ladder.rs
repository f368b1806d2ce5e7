//! What each idea is worth. Opt-in: `cargo bench --bench ladder`.

use std::hint::black_box;

use anyhow::Context;
use gridbreak::Solver;
use gridbreak_benches::{ladder, pool, standard_size, without_criterion};
use gridbreak_harness::{Pool, Task};

fn main() -> anyhow::Result<()> {
    // `count-ladder` asks for one pass of one rung, under Valgrind.
    if let [_, flag, rung, workload] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--one-pass"
    {
        let entrant = ladder::entrants(Task::Route).into_iter().find(|it| it.name() == rung);
        let solver = &mut *entrant.context("there is no such rung")?.solver();
        let pool = pool(Task::Route, workload.parse()?, standard_size(), 1);
        pass(solver, &pool);
        counted_pass(solver, &pool);
        println!("{}", pool.cases().len());
        return Ok(());
    }
    without_criterion("ladder", &[Task::Route, Task::Rescue].map(ladder::lineups), 21)
}

fn pass(solver: &mut dyn Solver, pool: &Pool) {
    for (grid, query) in pool.cases() {
        black_box(query.solve(solver, grid).ok());
    }
}

/// Valgrind counts only inside this function, which it finds by name.
#[inline(never)]
fn counted_pass(solver: &mut dyn Solver, pool: &Pool) {
    pass(solver, pool);
    black_box("counted");
}
