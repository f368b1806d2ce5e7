//! `fast_paths`, a contraction hierarchy: the rival of a map that has been prepared.

use std::time::Instant;

use fast_paths::{InputGraph, ShortestPath};
use gridbreak::Point;
use gridbreak::surface::Travel;
use gridbreak_harness::{Contest, Question, Role, SurfacePool};

pub(crate) const FAST_PATHS: &str = "fast_paths";
/// Its weights are whole numbers. With this for a straight step, √2 is 19601 to nine digits.
const UNIT: f64 = 13860.0;

/// Enters it for a `pool` of one map whose open cells all cost 1. It lists every cell of a route, as we do.
pub(crate) fn enter(pool: &SurfacePool, contest: &mut Contest) {
    let surface = pool.questions()[0].surface();
    let extent = surface.extent();
    // Only open cells are nodes.
    let cells =
        Vec::from_iter((0..extent.cells()).filter(|&it| surface.cost(extent.point(it)).is_some()));
    let mut nodes = vec![0; extent.cells()];
    cells.iter().enumerate().for_each(|(node, &cell)| nodes[cell] = node);
    let mut graph = InputGraph::new();
    for (node, &cell) in cells.iter().enumerate() {
        surface.for_each_step(extent.point(cell), Travel::Away, |_, next, price| {
            if price.is_finite() {
                graph.add_edge(node, nodes[next], (price * UNIT).round() as usize);
            }
        });
    }
    graph.freeze();

    let began = Instant::now();
    let hierarchy = fast_paths::prepare(&graph);
    let preparing = began.elapsed();
    let mut calculator = fast_paths::create_calculator(&hierarchy);
    let search = move |it: &Question, found: &mut Option<ShortestPath>| {
        let node = |at: Point| nodes[at.y * extent.width() + at.x];
        *found = calculator.calc_path(&hierarchy, node(it.starts[0].point), node(it.goals[0]));
    };
    pool.tolerating(1e-8).enter_code(contest, FAST_PATHS, Role::Library, search, |_, found| {
        vec![found.as_ref().map_or(f64::INFINITY, |path| path.get_weight() as f64 / UNIT)]
    });
    contest.note_preparing(preparing.as_nanos() as f64);
}
