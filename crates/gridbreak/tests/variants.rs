//! Whatever is in the list of variants is tested, here and through the library's batches.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

use gridbreak::{Batch, BatchError, Reader, Variant};
use gridbreak_workloads::Workload;

#[test]
fn every_listed_variant_conforms() {
    for variant in Variant::ALL {
        gridbreak_conformance::check(&mut *variant.solver());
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
