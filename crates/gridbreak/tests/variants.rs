//! Whatever is in the list of variants is tested, here and through the library's batches.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

use gridbreak::{Batch, BatchError, Cell, Distances, Error, Grid, Point, Reader, Size, Variant};
use gridbreak_workloads::Workload;

#[test]
fn every_listed_variant_conforms() {
    thread::scope(|scope| {
        for variant in Variant::ALL.iter().chain([&Variant::AUTO]) {
            scope.spawn(|| gridbreak_conformance::check(&mut *variant.solver()));
        }
    });
}

#[test]
fn a_call_with_costs_that_it_cannot_do_is_refused() {
    let (grid, ends) =
        (Grid::from_bytes("2x1".parse().unwrap(), vec![0, 2]).unwrap(), [Point::new(0, 0); 2]);
    for variant in Variant::ALL.iter().chain([&Variant::AUTO]) {
        let mut solver = variant.solver();
        let errors = [
            solver.field(&grid, &[], None, &mut Distances::new()).err(),
            solver.route(&grid, ends[0], ends[1]).err(),
            solver.plan_nearest(&grid, ends[0], &ends).err(),
        ];
        let is_0_1 = ["deque", "bitpacked"].contains(&variant.name());
        assert_eq!(
            errors.map(|error| matches!(error, Some(Error::CostTooHigh { .. }))),
            [is_0_1; 3],
            "{variant}"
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
    for mut solver in ["heap", "sweep"].map(|name| Variant::named(name).unwrap().solver()) {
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
    for variant in Variant::ALL.iter().filter(|variant| variant.name() != "sweep") {
        let work = variant.solver().count_work(&mut |solver| {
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
