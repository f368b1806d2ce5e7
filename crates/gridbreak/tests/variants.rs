//! Whatever is in the list of variants is tested, here and through the library's batches.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

use gridbreak::recovery::{Costs, Recovery};
use gridbreak::{
    Auto, Batch, BatchError, Cell, Distances, Error, Grid, Point, Query, Reader, Size, Solver,
    Source, Unit, Variant,
};
use gridbreak_conformance::checks;
use gridbreak_workloads::Workload;

#[test]
fn every_listed_variant_conforms() {
    thread::scope(|scope| {
        // These two pass the suite at every SIMD level, in their own crates.
        for variant in
            Variant::with_auto().filter(|it| !["bitpacked", "sweep"].contains(&it.name()))
        {
            scope.spawn(move || gridbreak_conformance::check(&mut *variant.solver()));
        }
    });
}

#[test]
fn the_queues_allocate_nothing_but_their_plans() {
    for mut solver in named(["deque", "heap", "dial"]) {
        checks::repeats_allocate_nothing(&mut *solver);
        checks::plans_allocate_only_themselves(&mut *solver);
    }
}

fn named<const N: usize>(names: [&str; N]) -> [Box<dyn Solver + Send>; N] {
    names.map(|name| Variant::named(name).unwrap().solver())
}

#[test]
fn the_default_takes_costs() {
    assert_eq!(Variant::default().solver().highest_cost(), Grid::MAX_COST);
}

#[test]
fn auto_picks_by_the_kind_of_grid() {
    let grid = |size: &str, byte: fn(usize, usize) -> u8| {
        let size: Size = size.parse().unwrap();
        Grid::from_bytes(size, size.points().map(|at| byte(at.x, at.y)).collect()).unwrap()
    };
    fn winds(x: usize, y: usize, pitch: usize, last: usize) -> bool {
        x.is_multiple_of(pitch) || y == if (x / pitch).is_multiple_of(2) { last } else { 0 }
    }
    for (kind, grid, unit) in [
        ("doors", grid("200x200", |_, _| 1), Unit::Diagonal),
        ("costs", grid("200x200", |x, y| 1 + (x * y % 9) as u8), Unit::Diagonal),
        ("floor", grid("200x200", |_, _| 0), Unit::Tile),
        ("winding floor", grid("200x200", |x, y| u8::from(!winds(x, y, 12, 199))), Unit::Tile),
        ("tall", grid("64x20000", |_, _| 1), Unit::Tile),
        ("wide", grid("20000x64", |_, _| 1), Unit::Tile),
        ("sealed", grid("200x200", |x, y| if x + y == 3 { Grid::WALL } else { 1 }), Unit::Cell),
        ("tolls", grid("200x200", |x, y| if x * y % 97 == 5 { 9 } else { 0 }), Unit::Cell),
        (
            "aisles",
            grid("601x200", |x, y| if x % 5 < 4 || winds(x, y, 5, 199) { 2 } else { Grid::WALL }),
            Unit::Cell,
        ),
    ] {
        let visits = Auto::new().trace(&grid, Query::corner_to_corner(grid.size()));
        assert_eq!(visits.map(|it| it.unit), Some(unit), "{kind}");
    }
}

/// Costs from outside, which have nothing but the one required method.
struct OnlyHasCost(Distances);

impl Costs for OnlyHasCost {
    fn has_cost(&self, point: Point, cost: u32) -> bool {
        self.0.get(point) == Some(cost)
    }
}

#[test]
fn outside_costs_give_the_same_route() {
    // One recovery serves grids of two sizes in turn, so whatever it fails to wipe would show.
    let mut recovery = Recovery::new();
    let cases = |workload: Workload| {
        ["41x33", "19x50"]
            .into_iter()
            .flat_map(move |size| workload.routes(size.parse().unwrap(), 1).take(2))
    };
    for case in Workload::named().flat_map(cases) {
        let ([from, to], mut field) = (case.query().ends(), Distances::new());
        Auto::new().field(case.grid(), &[Source::free(from)], None, &mut field).unwrap();
        let cost = field.get(to).unwrap();
        assert_eq!(
            recovery.route(case.grid(), &OnlyHasCost(field), from, &[to], cost),
            case.plan(&mut Auto::new())
        );
    }
}

#[test]
fn a_call_with_costs_that_it_cannot_do_is_refused() {
    let (grid, ends) =
        (Grid::from_bytes("2x1".parse().unwrap(), vec![0, 2]).unwrap(), [Point::new(0, 0); 2]);
    for name in ["deque", "heap", "dial", "bitpacked", "sweep", "auto"] {
        let [mut solver] = named([name]);
        let errors = [
            solver.field(&grid, &[], None, &mut Distances::new()).err(),
            solver.route(&grid, ends[0], ends[1]).err(),
            solver.plan_nearest(&grid, ends[0], &ends).err(),
        ];
        let is_0_1 = ["deque", "bitpacked"].contains(&name);
        assert_eq!(
            errors.map(|error| matches!(error, Some(Error::CostTooHigh { .. }))),
            [is_0_1; 3],
            "{name}"
        );
        assert_eq!(solver.rescue(&grid, ends), Err(Error::RescueWithCosts));
        assert_eq!(solver.plan_rescue(&grid, ends), Err(Error::RescueWithCosts));
    }
}

/// A corridor of 17 million of the dearest doors, folded so that it fits a grid.
#[test]
fn a_sum_beyond_32_bits_is_an_error() {
    let size = Size::new(1 << 20, 33).unwrap();
    let mut bytes = vec![Grid::MAX_COST; size.cells()];
    for (y, row) in bytes.chunks_mut(size.width()).enumerate().skip(1).step_by(2) {
        row.fill(Grid::WALL);
        row[if y % 4 == 1 { size.width() - 1 } else { 0 }] = Grid::MAX_COST;
    }
    let (grid, from) = (Grid::from_bytes(size, bytes).unwrap(), Point::new(0, 0));
    for mut solver in named(["heap", "dial", "sweep"]) {
        assert_eq!(
            solver.route(&grid, from, Point::new(0, 32)),
            Ok(Some(254 * (16 << 20) + 254 * 16))
        );
        assert_eq!(solver.route(&grid, from, size.bottom_right()), Err(Error::Overflow));
    }
}

#[test]
fn a_short_route_holds_little_of_a_large_grid() {
    let grid = Grid::filled("2000x2000".parse().unwrap(), Cell::Door);
    for variant in ["deque", "heap", "dial", "bitpacked"] {
        let work = named([variant])[0].count_work(&mut |solver| {
            assert_eq!(
                solver.route(&grid, Point::new(1000, 1000), Point::new(995, 1004)),
                Ok(Some(9))
            );
        });
        assert!(work.unwrap().scratch_bytes < 100_000, "{variant}: {work:?}");
    }
}

#[test]
fn plans_do_not_depend_on_the_variant() {
    let size = "45x37".parse().unwrap();
    for workload in Workload::STANDARD {
        for case in
            workload.routes(size, 3).take(3).chain(workload.rescues(size, 3).unwrap().take(3))
        {
            let plans: Vec<_> =
                Variant::ALL.iter().map(|variant| case.plan(&mut *variant.solver())).collect();
            assert!(plans[0].is_some() && plans.iter().all(|plan| *plan == plans[0]), "{case:?}");
        }
    }
}

/// Rows of doors whose answers count up from 0, over and over.
fn numbered(cases: usize) -> String {
    (0..cases)
        .map(|case| format!("{} 1\n{}\n", case % 500 + 1, "1".repeat(case % 500 + 1)))
        .collect()
}

#[test]
fn a_batch_keeps_the_order_of_its_input() {
    let text = numbered(10_000);
    for threads in [1, 2, 5] {
        let mut costs = Vec::new();
        let batch = Batch::default().threads(NonZeroUsize::new(threads));
        batch
            .solve(Reader::new(text.as_bytes()), |some| {
                costs.extend(some);
                Ok(())
            })
            .unwrap();
        assert!(costs.into_iter().eq((0..10_000).map(|case| Some(case % 500))));
    }
}

#[test]
fn a_small_batch_stays_on_the_calling_thread() {
    let (text, threads) = (numbered(500), Mutex::new(Vec::new()));
    let batch = Batch::default().threads(NonZeroUsize::new(4));
    batch
        .solve_with(
            Reader::new(text.as_bytes()),
            |_, _| threads.lock().unwrap().push(thread::current().id()),
            |_| Ok(()),
        )
        .unwrap();
    assert_eq!(threads.into_inner().unwrap(), [thread::current().id(); 500]);
}

#[cfg(feature = "threads")]
#[test]
fn a_large_batch_runs_on_every_thread_that_it_is_given() {
    const THREADS: usize = 3;
    let (seen, all_here) =
        (Mutex::new(std::collections::HashSet::new()), std::sync::Condvar::new());
    // The second part comes after the threads have started. There, each waits for the others.
    let text = numbered(4_000) + &format!("999 2\n{0}\n{0}\n", "0".repeat(999)).repeat(2_000);
    let answer = |case: &gridbreak::Case, _: &mut dyn gridbreak::Solver| {
        if case.grid().size().height() == 2 {
            let mut seen = seen.lock().unwrap();
            seen.insert(thread::current().id());
            all_here.notify_all();
            let patience = std::time::Duration::from_secs(60);
            let waited = all_here.wait_timeout_while(seen, patience, |seen| seen.len() < THREADS);
            assert!(!waited.unwrap().1.timed_out(), "a thread never came");
        }
    };
    let batch = Batch::default().threads(NonZeroUsize::new(THREADS));
    batch.solve_with(Reader::new(text.as_bytes()), answer, |_| Ok(())).unwrap();
    assert_eq!(seen.into_inner().unwrap().len(), THREADS);
}

#[test]
fn a_failed_delivery_stops_the_batch() {
    let (text, mut deliveries) = (numbered(20_000), 0);
    let outcome = Batch::default().solve(Reader::new(text.as_bytes()), |_| {
        deliveries += 1;
        if deliveries == 8 { Err(io::Error::other("full")) } else { Ok(()) }
    });
    assert!(matches!(outcome, Err(BatchError::Deliver(_))));
    assert_eq!(deliveries, 8);
}
