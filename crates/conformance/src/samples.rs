//! Seeded random inputs, which shrink when a check fails.

use std::fmt;
use std::ops::RangeInclusive;

use gridbreak_core::{Cell, Grid, Point, Size, Source};
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

/// A grid, with enough to ask all three tasks of it.
#[derive(Clone)]
pub(crate) struct Sample {
    pub(crate) grid: Grid,
    /// The ends of the route, and the prisoners.
    pub(crate) ends: [Point; 2],
    pub(crate) sources: Vec<Source>,
    pub(crate) limit: Option<u32>,
}

impl Sample {
    /// A sample whose field starts at the first of `ends`.
    pub(crate) fn new(grid: Grid, ends: [Point; 2]) -> Self {
        Self { grid, ends, sources: vec![Source::free(ends[0])], limit: None }
    }
}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { grid, ends: [from, to], sources, limit } = self;
        let mut prison = Vec::new();
        gridbreak_formats::write_jailbreak(&mut prison, grid, self.ends).map_err(|_| fmt::Error)?;
        writeln!(f, "\nfield from {sources:?}, limit {limit:?}")?;
        if grid.has_costs() {
            return write!(f, "route, with --format costs --from {from} --to {to}:\n{grid}");
        }
        writeln!(f, "route, with --from {from} --to {to}:\n{grid}")?;
        write!(f, "rescue:\n{}", String::from_utf8_lossy(&prison))
    }
}

pub(crate) fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).expect("the suite's sizes are within the limits")
}

/// Samples of any density, with sides in these ranges.
pub(crate) fn samples(
    widths: RangeInclusive<usize>,
    heights: RangeInclusive<usize>,
) -> impl Strategy<Value = Sample> {
    let percent_walls = prop_oneof![Just(0_u32), 0..40_u32];
    (widths, heights, 0..=100_u32, percent_walls).prop_flat_map(|(width, height, doors, walls)| {
        let point = move || (0..width, 0..height).prop_map(|(x, y)| Point::new(x, y));
        let source = (point(), any::<bool>()).prop_map(|(point, charged)| {
            if charged { Source::charged(point) } else { Source::free(point) }
        });
        let limit = prop_oneof![Just(None), (0..12_u32).prop_map(Some)];
        // A roll shrinks toward 0, which is floor.
        let cell = (0..10_000_u32).prop_map(move |roll| {
            match (roll / 100 + walls >= 100, roll % 100 + doors >= 100) {
                (true, _) => Cell::Wall,
                (_, true) => Cell::Door,
                _ => Cell::Floor,
            }
        });
        (vec(cell, width * height), [point(), point()], vec(source, 0..5), limit).prop_map(
            move |(cells, ends, sources, limit)| {
                let grid = Grid::from_slice(size(width, height), &cells)
                    .expect("there is one roll for each cell");
                Sample { grid, ends, sources, limit }
            },
        )
    })
}

/// Like [`samples`], with doors that cost up to `highest`: often far less, so that routes tie.
pub(crate) fn samples_with_costs(
    widths: RangeInclusive<usize>,
    heights: RangeInclusive<usize>,
    highest: u8,
) -> impl Strategy<Value = Sample> {
    let costliest = prop_oneof![Just(highest), 1..=highest.min(9)];
    (samples(widths, heights), costliest, vec(any::<u8>(), 97)).prop_map(
        |(sample, costliest, rolls)| {
            let with_cost = |(index, &byte): (usize, &u8)| match byte {
                Grid::DOOR => 1 + rolls[index % rolls.len()] % costliest,
                floor_or_wall => floor_or_wall,
            };
            let bytes = sample.grid.as_bytes().iter().enumerate().map(with_cost).collect();
            let grid =
                Grid::from_bytes(sample.grid.size(), bytes).expect("there is a byte for each cell");
            Sample { grid, limit: sample.limit.map(|limit| limit * u32::from(costliest)), ..sample }
        },
    )
}

/// Runs `check` on `cases` samples, the same ones every time.
pub(crate) fn for_all(
    cases: u32,
    samples: impl Strategy<Value = Sample>,
    check: impl FnMut(&Sample) -> Result<(), String>,
) {
    let config =
        Config { cases, failure_persistence: None, max_shrink_iters: 5_000, ..Config::default() };
    let check = std::cell::RefCell::new(check);
    let outcome = TestRunner::new_with_rng(
        config,
        TestRng::deterministic_rng(RngAlgorithm::ChaCha),
    )
    .run(&samples, |sample| {
        check.borrow_mut()(&sample).map_err(proptest::test_runner::TestCaseError::fail)
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}

/// Widths and heights on either side of the sizes of words, vectors and tiles.
pub(crate) const EDGES: [usize; 9] = [15, 16, 17, 31, 32, 33, 63, 64, 65];
