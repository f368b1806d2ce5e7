//! The ways out of a grid, in the order in which a search goes back from them.

use crate::{Point, Size};

/// The border of a grid, in order of distance from `source`. A corner may come twice.
///
/// It is never listed, as a search seldom needs much of it: at most eight cells are equally far.
pub(super) fn border(size: Size, source: Point) -> impl Iterator<Item = Point> {
    let (Point { x, y }, last) = (source, size.bottom_right());
    let nearest = x.min(y).min(last.x - x).min(last.y - y);
    let farthest = x.max(last.x - x) + y.max(last.y - y);
    let equally_far = move |distance: usize| -> [Point; 8] {
        // The two places on an edge that is `across` away, either side of the one `facing` the source.
        let places = |across: usize, facing: usize| match distance.checked_sub(across) {
            Some(along) => [facing.wrapping_sub(along), facing + along],
            None => [usize::MAX; 2],
        };
        let in_row = |row: usize| places(y.abs_diff(row), x).map(|x| Point::new(x, row));
        let in_column = |at: usize| places(x.abs_diff(at), y).map(|y| Point::new(at, y));
        let edges = [in_row(0), in_column(0), in_column(last.x), in_row(last.y)];
        std::array::from_fn(|at| edges.as_flattened()[at])
    };
    (nearest..=farthest).flat_map(equally_far).filter(move |it| it.x <= last.x && it.y <= last.y)
}
