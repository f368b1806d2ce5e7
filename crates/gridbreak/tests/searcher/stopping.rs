//! A search that is asked to stop does so, on every thread.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use gridbreak::{
    Distances, Error, Extent, Grid, Ground, Point, Reach, Rules, Searcher, Solver, Source, Start,
    Variant, guard,
};

#[test]
fn a_search_that_is_stopped_leaves_the_searcher_usable() {
    let extent = Extent::new(2100, 2100).unwrap();
    for (cost, variants) in [
        (1.0, &["deque", "heap", "dial", "bitpacked", "auto"][..]),
        (9.0, &["sweep"]),
        (0.5, &["heap", "sweep"]),
    ] {
        let ground = Ground::new(extent, vec![cost; extent.cells()], Rules::default()).unwrap();
        let small =
            Ground::new(Extent::new(3, 1).unwrap(), vec![cost; 3], Rules::default()).unwrap();
        for name in variants {
            let mut searcher = Searcher::new(Variant::named(name).unwrap()).stop_when(|| true);
            assert_eq!(
                searcher.field(&ground, [Point::new(0, 0)], Reach::default()).err(),
                Some(Error::Stopped),
                "{name}"
            );
            let mut searcher = searcher.stop_when(|| false);
            assert_eq!(
                searcher.cost(&small, [Point::new(0, 0)], &[Point::new(2, 0)]),
                Ok(Some(2.0 * cost))
            );
        }
    }
}

#[test]
fn many_short_searches_for_one_question_are_stopped_between_them() {
    let extent = Extent::new(20, 10).unwrap();
    let ground = Ground::new(extent, vec![254.0; extent.cells()], Rules::default()).unwrap();
    let starts = || (0..100).map(|index| Start { point: extent.point(index), cost: index as f64 });
    let goals = [Point::new(19, 9)];
    let mut dial = Searcher::new(Variant::named("dial").unwrap()).stop_when(|| true);
    assert_eq!(dial.field(&ground, starts(), Reach::default()).err(), Some(Error::Stopped));
    assert_eq!(dial.route(&ground, starts(), &goals, None), Err(Error::Stopped));
    assert_eq!(dial.cost(&ground, starts(), &goals), Err(Error::Stopped));
}

static RUNNING: AtomicUsize = AtomicUsize::new(0);
static RAN_TO_THE_END: AtomicBool = AtomicBool::new(false);

/// A solver whose every search takes ten seconds, unless it is stopped.
#[derive(Default)]
struct Endless;

impl Solver for Endless {
    fn field(
        &mut self,
        _: &Grid,
        _: &[Source],
        _: Option<u32>,
        _: &mut Distances,
    ) -> Result<(), Error> {
        RUNNING.fetch_add(1, SeqCst);
        for _ in 0..10_000 {
            guard::checkpoint();
            std::thread::sleep(Duration::from_millis(1));
        }
        RAN_TO_THE_END.store(true, SeqCst);
        Err(Error::Overflow)
    }
}

#[test]
#[cfg(feature = "threads")]
fn a_stop_that_is_signalled_once_reaches_every_thread() {
    const THREADS: usize = 3;
    let extent = Extent::new(300, 300).unwrap();
    let make = |_| Ground::new(extent, vec![1.0; extent.cells()], Rules::default());
    let ground = make(0).unwrap();
    let pairs: Vec<_> = (0..6).map(|x| [Point::new(x, 0), Point::new(x, 299)]).collect();
    let starts: Vec<_> = pairs.iter().map(|pair| pair[0]).collect();
    type Call<'a> = &'a dyn Fn(&mut Searcher) -> Option<Error>;
    let calls: [Call<'_>; 4] = [
        &|searcher| searcher.costs(&ground, &pairs).err(),
        &|searcher| searcher.routes(&ground, &pairs).err(),
        &|searcher| searcher.costs_of_each(extent.cells(), make, &pairs).err(),
        &|searcher| {
            searcher.fields_of_each(make, &starts, &mut vec![0.0; 6 * extent.cells()]).err()
        },
    ];
    for (number, call) in calls.into_iter().enumerate() {
        RUNNING.store(0, SeqCst);
        // As a signal does, it comes once, when all the threads are at work.
        let has_come = AtomicBool::new(false);
        let signal = move || RUNNING.load(SeqCst) >= THREADS && !has_come.swap(true, SeqCst);
        let mut searcher = Searcher::new(Variant::of::<Endless>("endless", ""))
            .threads(NonZeroUsize::new(THREADS))
            .stop_when(signal);
        assert_eq!(call(&mut searcher), Some(Error::Stopped), "call {number}");
        assert!(!RAN_TO_THE_END.load(SeqCst), "call {number}");
    }
}
