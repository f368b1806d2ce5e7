//! Which method answers a question, and every threshold of the searcher. All go by counts, and none by a clock.

use gridbreak_core::{Error, Extent, Point};
use gridbreak_surface::{
    Field, Ground, Method, Partitioning, Prepared, SearchParams, UniformGround,
};

use super::on_grid::GridSearch;
use crate::Variant;
use crate::threads::Threads;

/// How one question is answered.
pub(super) enum Strategy<'a> {
    /// By the variant's solver, with one search for each distinct start cost.
    Grid(GridSearch<'a>),
    /// By the router, as a grid has too many distinct start costs for that.
    ManyStartCosts,
    /// With landmarks or hub labels.
    Prepared(Prepared<'a>),
    /// By jump point search, or with four neighbours by the search across floor.
    Uniform(&'a UniformGround),
    /// By the router alone.
    Surface,
}

/// A field on a grid is three to ten times as fast as on a surface, so it may take this many searches.
const FEW_SEARCHES: usize = 3;
/// A variant that searches only grids was asked for by name, so it keeps as many start costs as a grid's own cells
/// can give. Beyond that its time would grow with the square of the starts.
const MOST_SEARCHES: usize = 256;

/// The strategy for a search with these `params`. A field has no `goals`, and nothing `prepared`.
pub(super) fn choose<'a>(
    variant: Variant,
    ground: &'a Ground,
    prepared: Option<Prepared<'a>>,
    params: &SearchParams,
    goals: &[Point],
) -> Result<Strategy<'a>, Error> {
    if let Some(prepared) = prepared
        && uses_preparation(variant)
        && prepared.serves(params, goals)
    {
        return Ok(Strategy::Prepared(prepared));
    }
    if let ((1, Some(start)), &[goal]) = ((params.starts().len(), params.starts().next()), goals)
        && let Some(uniform) = as_uniform(variant, ground, [start.point, goal])
    {
        return Ok(Strategy::Uniform(uniform));
    }
    let takes_surfaces = variant.method().is_some();
    match (ground.grid(), params.fractional_start_cost()) {
        (Some(grid), None) => {
            let most_searches = if takes_surfaces { FEW_SEARCHES } else { MOST_SEARCHES };
            Ok(GridSearch::new(grid, params, most_searches)
                .map_or(Strategy::ManyStartCosts, Strategy::Grid))
        }
        _ if takes_surfaces => Ok(Strategy::Surface),
        (None, _) => Err(Error::OnlyGrids(variant.name())),
        (Some(_), Some(cost)) => Err(Error::OnlyWholeStartCosts(variant.name(), cost)),
    }
}

/// The `ground` as a uniform map, if it is one and the route of this `pair` should use that. Only `auto` does: a variant
/// stays the algorithm that it is named for. On a grid, a solver finds a near goal sooner than the map could be made, and
/// is twice as fast in a maze.
fn as_uniform(variant: Variant, ground: &Ground, pair: [Point; 2]) -> Option<&UniformGround> {
    let (extent, is_grid) = (ground.extent(), ground.grid().is_some());
    if variant.method() != Some(Method::Auto) || is_grid && is_near(pair, extent) {
        return None;
    }
    ground.uniform().filter(|_| !is_grid || !extent.is_maze(|point| ground.cost(point).is_some()))
}

// Threads

/// On a smaller ground, a second thread gains less than it costs to share a field.
const FEWEST_CELLS_TO_SHARE: usize = 1 << 19;
/// A thread starts in about the time that a search of this many cells takes.
const CELLS_FOR_A_THREAD: f64 = 50_000.0;
/// The set-up of one search takes as long as this many cells do.
const SET_UP_CELLS: f64 = 100.0;
/// Of a stack, a thread takes about this many cells at once.
const CELLS_IN_A_CHUNK: usize = 1 << 16;

fn threads_for_field(threads: Threads, extent: Extent) -> usize {
    if extent.cells() < FEWEST_CELLS_TO_SHARE { 1 } else { threads.count() }
}

pub(super) fn partitioning(threads: Threads, extent: Extent) -> Option<Partitioning> {
    let threads = threads_for_field(threads, extent);
    (threads > 1).then(|| Partitioning::new(threads, extent))
}

/// A `field` that its limit has kept to under an eighth of a sample is not worth a second thread.
pub(super) fn threads_for_tree(threads: Threads, field: &Field) -> usize {
    let reached =
        || field.extent().samples().take(64).filter(|&cell| field.get(cell).is_some()).count();
    if field.params().reach().limit.is_some() && reached() < 8 {
        1
    } else {
        threads_for_field(threads, field.extent())
    }
}

pub(super) fn are_worth_threads(pairs: &[[Point; 2]], extent: Extent) -> bool {
    let cells = |&pair| SET_UP_CELLS + share_of_a_field(pair, extent) * extent.cells() as f64;
    pairs.iter().map(cells).sum::<f64>() >= CELLS_FOR_A_THREAD
}

/// How many grounds of so many `cells` a thread takes at once. Small ones fill whole bundles of the lanes.
pub(super) fn grounds_in_a_chunk(cells: usize) -> usize {
    match CELLS_IN_A_CHUNK / cells.max(1) {
        few @ ..16 => few.max(1),
        many => many.next_multiple_of(gridbreak_lanes::LANES).min(256),
    }
}

// Pairs that share a search

/// In a maze even a short route may search much of the ground, so this many pairs with one end always share a field.
const MANY_PAIRS: usize = 16;
/// Pairs that each search under this share of a field are near, and their field gets a limit.
const NEAR: f64 = 1.0 / 64.0;
/// That limit is this many times the cost of the furthest pair, which nearly always reaches them all.
pub(super) const LIMIT_FOR_NEAR_PAIRS: f64 = 2.0;

/// A guess at the share of a field that the search for one pair takes.
fn share_of_a_field([start, goal]: [Point; 2], extent: Extent) -> f64 {
    (start.steps_to(goal).pow(2) as f64 / extent.cells() as f64).min(1.0)
}

/// Whether one field is faster than a search for each of some `pairs` that have an end in common.
pub(super) fn are_worth_a_field(
    pairs: impl ExactSizeIterator<Item = [Point; 2]>,
    extent: Extent,
) -> bool {
    match pairs.len() {
        ..=1 => false,
        MANY_PAIRS.. => true,
        _ => pairs.map(|pair| share_of_a_field(pair, extent)).sum::<f64>() >= 1.0,
    }
}

pub(super) fn is_near(pair: [Point; 2], extent: Extent) -> bool {
    share_of_a_field(pair, extent) < NEAR
}

// Preparing

/// The routes that are tried on a surface, to see how much a search takes.
pub(super) const TRIAL_ROUTES: usize = 8;
/// The share of a route's time that preparing saves: from 0.4 on small open maps to 0.9 on rasters.
const SAVED: f64 = 0.5;
/// A grid's solver covers a cell in a quarter of the time that a landmark's field takes. This is twice that, as the
/// landmarks may yet be of no use: the work in vain is then under a quarter of the whole.
const GRID_SPEED: f64 = 8.0;
/// For the cost alone, landmarks are 1.4 to 3.4 times as fast as a grid's solver at 1000x1000, and 0.9 to 1.8 at 256x256.
const FEWEST_CELLS_FOR_LANDMARKS: usize = 1 << 19;

/// A hub label takes as long to make as so many nodes of jump point search: from 100 on small maps to 400 in cities.
const NODES_FOR_A_LABEL: f64 = 300.0;
/// A route from hub labels takes as long as so many nodes.
const NODES_FOR_A_LOOKUP: f64 = 60.0;

/// Whether so many hub `labels` repay themselves in so many `routes`, for which jump point search makes `nodes` each.
pub(super) fn labels_repay(labels: usize, routes: usize, nodes: f64) -> bool {
    routes as f64 * (nodes - NODES_FOR_A_LOOKUP) > labels as f64 * NODES_FOR_A_LABEL
}

/// The heap stays plain A*, and the other variants but the sweep and `auto` search only grids.
pub(super) fn uses_preparation(variant: Variant) -> bool {
    matches!(variant.method(), Some(Method::Sweep | Method::Auto))
}

/// Whether preparing a surface repays itself in routes that together search as much as so many `fields`.
pub(super) fn surface_repays(ground: &Ground, fields: f64) -> bool {
    let saved = SAVED * fields;
    // The first test saves the second its pass over the costs.
    saved > Prepared::FEWEST_FIELDS as f64
        && Prepared::fields_for_landmarks(ground).is_some_and(|price| saved > price as f64)
}

/// Whether preparing a grid repays itself in the routes of these `pairs`, going by how far apart their ends are.
pub(super) fn grid_repays(ground: &Ground, pairs: impl Iterator<Item = [Point; 2]>) -> bool {
    let searched: f64 = pairs.map(|pair| share_of_a_field(pair, ground.extent())).sum();
    ground.extent().cells() >= FEWEST_CELLS_FOR_LANDMARKS
        && surface_repays(ground, searched / GRID_SPEED)
}
