//! From the tutorials' program to ours, one idea at a time. `docs/ladder.md` explains each rung.
//!
//! A rung is one function, which gives the fewest doors between two cells that are not walls. Like
//! any plain program, it makes its arrays anew for each case.

mod bit_rows;
mod bits;
mod both_ends;
mod close_on_push;
mod early_exit;
mod flat;
mod no_branch;
mod scalar_sweep;
mod tiles;
mod tutorial;
mod two_stacks;

use std::ops::ControlFlow;

use gridbreak::{Dial, Distances, Error, Grid, Point, SimdLevel, Solver, Source, Variant, opening};
use gridbreak_harness::{Contest, Entrant, Task};
use gridbreak_workloads::Workload;

use crate::{Lineup, pool, standard_size};

type Cost = fn(&Grid, Point, Point) -> Option<u32>;

const RUNGS: [(&str, Cost); 10] = [
    ("tutorial", tutorial::cost),
    ("early-exit", early_exit::cost),
    ("flat", flat::cost),
    ("close-on-push", close_on_push::cost),
    ("two-stacks", two_stacks::cost),
    ("no-branch", no_branch::cost),
    ("both-ends", both_ends::cost),
    ("bit-rows", bit_rows::cost),
    ("tiles", tiles::cost),
    ("scalar-sweep", scalar_sweep::cost),
];

/// A rung as a solver. Only its `route` is its own, and only that is timed.
struct Rung(Cost);

impl Solver for Rung {
    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        Ok(match opening::route(grid, Grid::DOOR, from, to)? {
            ControlFlow::Break(answer) => answer,
            ControlFlow::Continue(()) => self.0(grid, from, to),
        })
    }

    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        Dial::new().field(grid, sources, limit, distances)
    }
}

/// The rungs, the queues, and then the vector variants at each level, from the narrowest.
pub fn entrants() -> Vec<Entrant> {
    let rungs = RUNGS.map(|(name, cost)| Entrant::new(name, move || Box::new(Rung(cost))));
    let (vectors, queues): (Vec<_>, Vec<_>) =
        Variant::ALL.iter().partition(|it| ["bitpacked", "sweep"].contains(&it.name()));
    let at_each_level = |variant: Variant| {
        SimdLevel::available().into_iter().rev().map(move |level| {
            Entrant::new(&format!("{variant}@{level}"), move || variant.with_simd(level).solver())
        })
    };
    let queues = gridbreak::entrants(&queues, SimdLevel::default());
    rungs.into_iter().chain(queues).chain(vectors.into_iter().flat_map(at_each_level)).collect()
}

/// All [`entrants`] on each standard workload, corner to corner. The control runs too, for `compare`.
pub fn lineups() -> Vec<Lineup> {
    let lineup = |&workload: &Workload| {
        let names = entrants().iter().map(|entrant| entrant.name().to_owned()).collect();
        Lineup::new(format!("route/{workload}/{}", standard_size()), names, move |_| {
            Contest::new(&pool(Task::Route, workload, standard_size(), 1), &entrants())
        })
    };
    Workload::STANDARD.iter().map(lineup).collect()
}

#[cfg(test)]
mod tests {
    use gridbreak_conformance::checks;

    #[test]
    fn every_rung_agrees_with_the_oracle() {
        for (_, cost) in super::RUNGS {
            for check in [checks::random_grids, checks::around_tile_edges, checks::long_runs] {
                check(&mut super::Rung(cost));
            }
        }
    }
}
