//! Whatever is in the list of variants is tested, here and through the library's batches.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

use gridbreak::{
    Auto, Batch, BatchError, Cell, Distances, Error, Grid, Point, Query, Reader, SimdLevel, Size,
    Solver, Source, Unit, Variant,
};
use gridbreak_conformance::checks;
use gridbreak_workloads::{Workload, near_routes, spread_routes};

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
            "winding costs",
            grid("601x200", |x, y| if winds(x, y, 2, 199) { 2 } else { Grid::WALL }),
            Unit::Cell,
        ),
    ] {
        let visits = Query::corner_to_corner(grid.size()).trace(&Auto::new(), &grid);
        assert_eq!(visits.map(|it| it.unit), Some(unit), "{kind}");
    }
    // Corridors far apart go straight to a queue, wherever the first look happens to fall.
    for (side, pitch) in (201..400).step_by(8).flat_map(|side| [(side, 4), (side, 8)]) {
        let size = Size::new(side, side).unwrap();
        let byte = |at: Point| if winds(at.x, at.y, pitch, side - 1) { 2 } else { Grid::WALL };
        let grid = Grid::from_bytes(size, size.points().map(byte).collect()).unwrap();
        let pick = Query::corner_to_corner(size).trace(&Auto::new(), &grid).unwrap().pick;
        assert_eq!(pick.map(|it| it.chose), Some("dial"), "{side} {pitch}");
    }
}

/// Rings of wall around an end, of every radius that `auto` looks for: whole, with a gap at each
/// side, and with the other end inside.
#[test]
fn auto_finds_no_way_only_where_there_is_none() {
    let (size, mut auto, mut sealed) = (Size::new(140, 130).unwrap(), Auto::new(), 0);
    for (radius, door) in [1, 2, 9, 32, 33, 34, 35].into_iter().flat_map(|it| [(it, 1), (it, 7)]) {
        let (end, far) = (Point::new(3, 2), size.bottom_right());
        let gaps = [
            None,
            Some(Point::new(end.x + radius, end.y)),
            Some(Point::new(end.x, end.y + radius)),
        ];
        for gap in gaps {
            let byte = |at: Point| match at.steps_to(end) {
                steps if steps == radius && Some(at) != gap => Grid::WALL,
                // No straight run of open cells gives the answer away.
                _ if at == Point::new(end.x + 1, end.y) && radius > 2 => Grid::WALL,
                _ => door,
            };
            let grid = Grid::from_bytes(size, size.points().map(byte).collect()).unwrap();
            for (sources, goals) in [
                (&[end][..], &[far][..]),
                (&[far], &[end]),
                (&[end], &[far, end]),
                (&[far], &[end, Point::new(0, 40)]),
            ] {
                assert_eq!(
                    checks::nearest(&mut auto, &grid, sources, goals),
                    Ok(()),
                    "{radius} {gap:?}"
                );
            }
            let visits = Query::Route { from: end, to: far }.trace(&auto, &grid).unwrap();
            sealed += usize::from(gap.is_none() && visits.unit == Unit::Cell);
        }
    }
    assert!(sealed >= 8, "only {sealed} answers came from a look for pockets");

    // A staircase one cell wide, which leads out or stops short.
    for last in [30, 45] {
        let is_open = |Point { x, y }| x + y > 80 || (x == y || x == y + 1) && x <= last;
        let grid = Grid::from_fn(size, |at| if is_open(at) { Cell::Door } else { Cell::Wall });
        let ends = [Point::new(0, 0), size.bottom_right()];
        assert_eq!(checks::nearest(&mut auto, &grid, &ends[..1], &ends[1..]), Ok(()), "{last}");
    }
}

#[test]
fn every_variant_refuses_the_costs_that_it_cannot_do() {
    Variant::with_auto()
        .for_each(|variant| checks::costly_doors_are_refused(&mut *variant.solver()));
}

#[test]
fn the_chosen_simd_level_reaches_every_kernel() {
    let size = Size::new(40, 40).unwrap();
    for level in SimdLevel::available() {
        for (name, cell) in [
            ("bitpacked", Cell::Door),
            ("sweep", Cell::Door),
            ("auto", Cell::Door),
            ("auto", Cell::Floor),
        ] {
            let solver = Variant::named(name).unwrap().with_simd(level).solver();
            let visits = Query::corner_to_corner(size).trace(&*solver, &Grid::filled(size, cell));
            assert_eq!(visits.unwrap().simd, Some(level.name()), "{name}");
        }
    }
}

/// A corridor of 17 million of the costliest doors, folded so that it fits a grid.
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
    for variant in ["deque", "heap", "dial", "bitpacked", "sweep"] {
        let mut twin = named([variant])[0].metered(None).unwrap();
        assert_eq!(twin.route(&grid, Point::new(1000, 1000), Point::new(995, 1004)), Ok(Some(9)));
        assert!(twin.work().scratch_bytes < 100_000, "{variant}: {:?}", twin.work());
    }
}

#[test]
fn plans_do_not_depend_on_the_variant() {
    let size = "45x37".parse().unwrap();
    for workload in Workload::STANDARD {
        for case in
            workload.routes(size, 3).take(3).chain(workload.rescues(size, 3).unwrap().take(3))
        {
            let plans: Vec<_> = Variant::ALL
                .iter()
                .map(|variant| case.plan(&mut *variant.solver()).unwrap())
                .collect();
            assert!(plans[0].is_some() && plans.iter().all(|plan| *plan == plans[0]), "{case:?}");
        }
    }
}

/// Recovery walks a maze as a tree. A gap in a wall makes a loop, which it has to notice.
#[test]
fn routes_through_mazes_with_loops_have_the_fewest_steps() {
    let (size, maze): (Size, Workload) = ("45x37".parse().unwrap(), "maze".parse().unwrap());
    for (number, case) in maze.routes(size, 5).take(120).enumerate() {
        let mut grid = case.grid().clone();
        // These cells lie between two passages, so a gap there makes no room.
        let gaps = size.points().filter(|at| (at.x + at.y) % 2 == 1).skip(number * 3);
        for (gap, at) in gaps.step_by([500, 170, 31][number % 3]).enumerate() {
            grid.set(at, if (gap + number) % 4 == 0 { Cell::Door } else { Cell::Floor }).unwrap();
        }
        let routes = spread_routes(&grid, number as u64).map(Query::ends);
        for [from, to] in routes.filter(|[from, to]| from.steps_to(*to) >= 32).take(4) {
            let verdict = checks::nearest(&mut Auto::new(), &grid, &[from], &[to]);
            assert_eq!(verdict, Ok(()), "from {from} to {to} in\n{grid}");
        }
    }
}

/// The sweep reads these routes from its keys, and the others recover them.
#[test]
fn dense_doors_give_every_variant_the_same_route() {
    let mut solvers = named(["dial", "bitpacked", "sweep"]);
    for (workload, size) in [
        ("random-65", "100x100"),
        ("random-75", "37x150"),
        ("random-90", "120x130"),
        ("solid", "30x21"),
        ("random-70", "9x7"),
    ] {
        let cases = workload.parse::<Workload>().unwrap().routes(size.parse().unwrap(), 5).take(30);
        for (seed, case) in (0..).zip(cases) {
            let mut grid = case.grid().clone();
            let walls = grid.size().points().skip(seed as usize).step_by(9 + seed as usize);
            walls.filter(|_| seed % 2 == 0).for_each(|wall| grid.set(wall, Cell::Wall).unwrap());
            for query in spread_routes(&grid, seed).take(10).chain([case.query()]) {
                let plans = solvers.each_mut().map(|solver| query.plan(&mut **solver, &grid));
                assert!(plans.iter().all(|plan| *plan == plans[0]), "{query:?} on {grid:?}");
            }
        }
    }
}

/// Short routes and fields with a limit on a game's map, where the least cost bounds the window.
#[test]
fn windows_on_a_map_with_no_floor_give_what_dial_does() {
    let [mut dial, mut sweep] = named(["dial", "sweep"]);
    let mut fields = [Distances::new(), Distances::new()];
    for workload in ["mud", "rubble", "aisles"] {
        let case = workload
            .parse::<Workload>()
            .unwrap()
            .routes("300x280".parse().unwrap(), 1)
            .next()
            .unwrap();
        for (limit, query) in (0..).zip(near_routes(case.grid(), 20, 1).take(150)) {
            assert_eq!(
                query.plan(&mut *sweep, case.grid()),
                query.plan(&mut *dial, case.grid()),
                "{query:?}"
            );
            for (solver, field) in [&mut dial, &mut sweep].into_iter().zip(&mut fields) {
                solver
                    .field(case.grid(), &query.ends().map(Source::charged), Some(limit), field)
                    .unwrap();
            }
            assert!(fields[0] == fields[1], "{query:?} up to {limit}");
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
            |_, _| {
                threads.lock().unwrap().push(thread::current().id());
                Ok(())
            },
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
        Ok(())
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

/// The sweep transposes these, sixteen columns at a time, and mirrors them as the ends require.
#[test]
fn tall_grids_give_what_dial_does_from_every_corner() {
    let sides = [1, 2, 15, 16, 17, 33, 64].into_iter();
    for (width, height) in
        sides.flat_map(|width| [17, 32, 49, 100, 260].map(|height| (width, height)))
    {
        let size = Size::new(width, height).unwrap();
        let corners =
            [(0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1)].map(Point::from);
        for name in ["random-80", "mixed", "costs-254"] {
            let case = name.parse::<Workload>().unwrap().routes(size, 3).next().unwrap();
            for (from, to) in (0..4).map(|corner| (corners[corner], corners[(corner + 2) % 4])) {
                let [dial, sweep, auto] = ["dial", "sweep", "auto"].map(|name| {
                    let (mut solver, mut field) =
                        (Variant::named(name).unwrap().solver(), Distances::default());
                    solver.field(case.grid(), &[Source::free(from)], None, &mut field).unwrap();
                    (
                        solver.route(case.grid(), from, to),
                        solver.plan(case.grid(), &[from], &[to]),
                        field,
                    )
                });
                assert!(dial == sweep && dial == auto, "{name} at {size}, from {from}");
            }
        }
    }
}
