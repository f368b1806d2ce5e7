//! From the tutorials' programs to ours, one idea at a time. `docs/ladder.md` explains each rung.
//!
//! A rung is one function. Like any plain program, it makes its arrays anew for each case.

mod rescue;
mod route;

use std::ops::ControlFlow;

use gridbreak::{
    Dial, Distances, Error, Grid, Point, SimdLevel, Solver, Source, Variant, validate,
};
use gridbreak_harness::{Contest, Entrant, Task};
use gridbreak_workloads::Workload;

use crate::{Lineup, pool, standard_size};

/// A rung as a solver. Only its one task is its own, and only that is timed.
#[derive(Clone, Copy)]
enum Rung {
    Route(fn(&Grid, Point, Point) -> Option<u32>),
    Rescue(fn(&Grid, [Point; 2]) -> Option<u32>),
}

impl Solver for Rung {
    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        let Self::Route(cost) = self else { return Dial::new().route(grid, from, to) };
        Ok(match validate::route(grid, Grid::DOOR, from, to)? {
            ControlFlow::Break(answer) => answer,
            ControlFlow::Continue(()) => cost(grid, from, to),
        })
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        let Self::Rescue(cost) = self else { return Dial::new().rescue(grid, prisoners) };
        Ok(if validate::rescue(grid, prisoners)? { cost(grid, prisoners) } else { None })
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

/// The rungs for a `task`, the queues, and then the vector variants at each level, from the narrowest.
pub fn entrants(task: Task) -> Vec<Entrant> {
    let (rungs, vectors): (_, &[_]) = match task {
        Task::Rescue => (rescue::RUNGS, &["bitpacked"]),
        _ => (route::RUNGS, &["bitpacked", "sweep"]),
    };
    let rungs = rungs.iter().map(|&(name, rung)| Entrant::new(name, move || Box::new(rung)));
    let named =
        |names: &[&str]| Vec::from_iter(names.iter().filter_map(|name| Variant::named(name)));
    let at_each_level = |variant: Variant| {
        SimdLevel::available().into_iter().rev().map(move |level| {
            Entrant::new(&format!("{variant}@{level}"), move || variant.with_simd(level).solver())
        })
    };
    let queues = gridbreak::entrants(&named(&["deque", "heap", "dial"]), SimdLevel::default());
    rungs.chain(queues).chain(named(vectors).into_iter().flat_map(at_each_level)).collect()
}

/// All [`entrants`] for a `task`, on each standard workload. The control runs too, for `compare`.
pub fn lineups(task: Task) -> Vec<Lineup> {
    let lineup = |&workload: &Workload| {
        let names = entrants(task).iter().map(|entrant| entrant.name().to_owned()).collect();
        Lineup::new(format!("{task}/{workload}/{}", standard_size()), names, move |_| {
            Contest::new(&pool(task, workload, standard_size(), 1), &entrants(task))
        })
    };
    Workload::STANDARD.iter().map(lineup).collect()
}

#[cfg(test)]
mod tests {
    use gridbreak_conformance::checks;

    use super::{rescue, route};

    #[test]
    fn every_rung_agrees_with_the_oracle() {
        for &(_, mut rung) in route::RUNGS.iter().chain(rescue::RUNGS) {
            for check in [checks::random_grids, checks::around_tile_edges, checks::long_runs] {
                check(&mut rung);
            }
        }
        for &(_, mut rung) in rescue::RUNGS {
            checks::rescue_against_every_set_of_doors(&mut rung);
        }
    }
}
