//! How a race spends its time, on a clock that only the solvers move.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use gridbreak_core::{Distances, Error, Grid, Solver, Source};
use gridbreak_harness::{Contest, Entrant, Grids, Pool, Race, Task, Textbook};

#[derive(Clone, Default)]
struct World {
    now: Rc<Cell<Duration>>,
    solvers_made: Rc<Cell<usize>>,
}

struct Taking(Duration, World);

impl Solver for Taking {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        self.1.now.update(|now| now + self.0);
        Textbook.field(grid, sources, limit, distances)
    }
}

impl World {
    fn entrant(&self, milliseconds: u64) -> Entrant {
        let world = self.clone();
        Entrant::new(&milliseconds.to_string(), move || {
            world.solvers_made.update(|made| made + 1);
            Box::new(Taking(Duration::from_millis(milliseconds), world.clone()))
        })
    }

    fn race(&self) -> Race {
        let now = Rc::clone(&self.now);
        Race::new().clock(move || now.get())
    }
}

fn pool(cases: usize) -> Pool {
    Pool::new(
        Task::Route,
        Grids::Generated {
            workload: "maze".parse().unwrap(),
            size: "5x5".parse().unwrap(),
            count: cases,
        },
        None,
        1,
    )
    .unwrap()
}

#[test]
fn everyone_is_renewed_or_nobody_is() {
    let renewals = |milliseconds: [u64; 2]| {
        let world = World::default();
        let contest = Contest::without_control(&pool(2), &milliseconds.map(|it| world.entrant(it)));
        world.race().rounds(5).run(&mut [contest]).unwrap();
        // Each entrant also makes a first solver, and one to count its work.
        world.solvers_made.get() - 4
    };
    assert_eq!([[1, 2], [1, 500], [400, 500]].map(renewals), [10, 10, 0]);
}

#[test]
fn rounds_fill_the_budget_and_only_enough_of_them_give_a_confidence() {
    let race = |seconds| {
        let world = World::default();
        let contest = Contest::without_control(&pool(1), &[world.entrant(100)]);
        let race = world.race().rounds(usize::MAX).budget(Duration::from_secs(seconds));
        let row = race.run(&mut [contest]).unwrap().remove(0);
        (row.samples_ns.len(), row.confidence)
    };
    assert_eq!([0, 10].map(race), [(5, None), (99, Some(0.95))]);
}

#[test]
fn a_forecast_takes_a_fraction_of_what_it_foretells() {
    let world = World::default();
    let build = |pool: &Pool| Contest::new(pool, &[world.entrant(10)]);
    let forecast = world.race().forecast(&pool(1_000), build).unwrap();
    assert_eq!(forecast.as_secs_f64().round(), 70.0);
    assert_eq!(world.now.get(), Duration::from_millis(170));
}

/// Takes a millisecond for each column, and once in twenty calls is interrupted for a second.
struct ByWidth(World, u32);

impl Solver for ByWidth {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        self.1 += 1;
        let time = grid.size().width() as u64 + if self.1.is_multiple_of(20) { 1_000 } else { 0 };
        Taking(Duration::from_millis(time), self.0.clone()).field(grid, sources, limit, distances)
    }
}

#[test]
fn an_interrupt_does_not_pick_the_slowest_case() {
    let case = |number| {
        let grid: Grid = ".".repeat(if number == 38 { 9 } else { 2 }).parse().unwrap();
        gridbreak_core::Case::new(
            grid.clone(),
            gridbreak_core::Query::corner_to_corner(grid.size()),
        )
        .unwrap()
    };
    let pool =
        Pool::new(Task::Route, Grids::Own("", &Vec::from_iter((1..=101).map(case))), None, 0)
            .unwrap();
    let world = World::default();
    let race = world.race().rounds(1).per_case(true);
    let entrant = Entrant::new("", move || Box::new(ByWidth(world.clone(), 0)));
    let it =
        race.run(&mut [Contest::without_control(&pool, &[entrant])]).unwrap()[0].per_case.unwrap();
    assert_eq!((it.median_ns, it.p99_ns, it.slowest_ns, it.slowest), (2e6, 2e6, 9e6, 38));
}

#[test]
fn a_spread_pass_times_the_next_part_of_the_pool_in_each_round() {
    // 512 rows make the pool too large to be repeated within a sample.
    let case = |width| {
        let grid: Grid = vec![".".repeat(width); 512].join("\n").parse().unwrap();
        let query = gridbreak_core::Query::corner_to_corner(grid.size());
        gridbreak_core::Case::new(grid, query).unwrap()
    };
    let pool =
        Pool::new(Task::Route, Grids::Own("", &Vec::from_iter((101..=109).map(case))), None, 0)
            .unwrap();
    let milliseconds = |rounds_a_pass| {
        let world = World::default();
        let shared = world.clone();
        let entrant = Entrant::new("slow", move || Box::new(ByWidth(shared.clone(), 0)));
        let mut contest = Contest::without_control(&pool, &[entrant]);
        contest.spread_pass("slow", rounds_a_pass);
        let row = world.race().rounds(4).run(&mut [contest]).unwrap().remove(0);
        Vec::from_iter(row.samples_ns.iter().map(|sample| sample / 1e6))
    };
    // The first case of each part only warms the new solver, and is timed with the part before.
    assert_eq!(milliseconds(3), [103.0, 106.0, 106.0, 103.0]);
    assert_eq!(milliseconds(1), [105.0; 4]);
}
