//! Which bundles of a batch go to the lanes. No answer depends on it. The figures are speeds over searching each
//! case alone, on the standard workloads and an AMD EPYC with AVX2.

use gridbreak_core::{Grid, Job, Query};
use gridbreak_lanes::BundleSummary;

/// The most cells on which a full bundle wins: on any grid, and on one whose routes seldom turn.
struct MostCells {
    any: usize,
    plain: usize,
}

/// At 20x20 every workload gains 1.3 or more, and at 32x32 `random-40` has 0.6. At 64x64 only `solid` gains much.
const ROUTES: MostCells = MostCells { any: 26 * 26, plain: 56 * 56 };
/// A field has to be written out of its lane. At 20x20 every workload gains, and at 32x32 most lose.
const FIELDS: MostCells = MostCells { any: 22 * 22, plain: 22 * 22 };
/// A rescue alone stops its three searches early. At 20x20 the least gain is 0.8, and the mean 1.6.
const RESCUES: MostCells = MostCells { any: 20 * 20, plain: 32 * 32 };

/// Among dense doors, routes seldom turn back either. At 30x30 with 80% doors a bundle gains 1.8, and at 30x64 it has 0.7.
const MOST_CELLS_OF_DENSE_DOORS: usize = 32 * 32;

/// At 10x10 a full bundle gains 8, so it takes this many cases to pay at all,
const FEWEST_CASES: usize = 5;
/// and one more for each so many cells, up to three quarters of the lanes.
const CELLS_FOR_A_CASE: usize = 40;
const NEARLY_FULL: usize = 24;
/// The set-up of a case alone takes as long as this many of its cells do.
const SET_UP: usize = 400;
/// Where a route of average cells would cost more than this, the lanes are likely to saturate.
const HIGHEST_ESTIMATE: usize = 400;

/// Whether any bundle of these `jobs` could pay. It saves sorting a batch of large grids.
#[inline]
pub(super) fn may_pay(jobs: &[Job<'_>]) -> bool {
    jobs.iter()
        .filter(|job| job.grid.size().cells() <= ROUTES.plain)
        .nth(FEWEST_CASES - 1)
        .is_some()
}

pub(super) fn pays(BundleSummary { jobs, cells, are_fields }: BundleSummary<'_>) -> bool {
    let most = match jobs[0].query {
        _ if are_fields => FIELDS,
        Query::Rescue { .. } => RESCUES,
        _ => ROUTES,
    };
    // A small case among large ones counts for less.
    let cases =
        jobs.iter().map(|job| SET_UP + job.grid.size().cells()).sum::<usize>() / (SET_UP + cells);
    let sampled = [jobs[0].grid, jobs[jobs.len() - 1].grid];
    let seldom_turns = |grid: &Grid| {
        is_plain(grid) || cells <= MOST_CELLS_OF_DENSE_DOORS && grid.has_dense_doors()
    };
    cases >= (FEWEST_CASES + cells / CELLS_FOR_A_CASE).min(NEARLY_FULL)
        && (cells <= most.any || cells <= most.plain && sampled.into_iter().all(seldom_turns))
        && !sampled.into_iter().any(may_saturate)
}

/// Whether three cells in four are like the one above them. Routes then run straight, and take few rounds.
fn is_plain(grid: &Grid) -> bool {
    let (bytes, width) = (grid.as_bytes(), grid.size().width());
    let pairs = bytes.iter().zip(&bytes[width..]).take(12 * width);
    4 * pairs.clone().filter(|(above, below)| above == below).count() >= 3 * pairs.len()
}

fn may_saturate(grid: &Grid) -> bool {
    let open = grid.as_bytes().iter().take(64).filter(|&&byte| byte != Grid::WALL);
    let span = grid.size().width() + grid.size().height();
    grid.has_costs()
        && span * open.clone().map(|&byte| usize::from(byte)).sum::<usize>()
            > HIGHEST_ESTIMATE * open.count()
}
