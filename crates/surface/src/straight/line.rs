//! A straight line between the centres of two cells: its cells, and what it costs.

use gridbreak_core::Point;

use crate::{Surface, WALL};

/// A cell's column and row. Where the surface wraps, the columns count on past the seam.
pub(super) type Vertex = [i64; 2];

/// The cell of a `vertex`.
#[inline]
pub(super) fn cell(surface: &Surface, [x, y]: Vertex) -> Point {
    let width = surface.extent().width() as i64;
    let x = if (0..width).contains(&x) { x } else { x.rem_euclid(width) };
    Point::new(x as usize, y as usize)
}

/// The vertices after `from`, up to `to`, by *Bresenham's algorithm*: the nearest in each row, or in each column.
pub(super) fn steps(from: Vertex, to: Vertex) -> impl ExactSizeIterator<Item = Vertex> {
    let offset = [to[0] - from[0], to[1] - from[1]];
    let count = offset[0].abs().max(offset[1].abs());
    let (mut at, mut errors) = (from, [count; 2]);
    (0..count as usize).map(move |_| {
        for axis in 0..2 {
            errors[axis] += 2 * offset[axis].abs();
            if errors[axis] >= 2 * count {
                errors[axis] -= 2 * count;
                at[axis] += offset[axis].signum();
            }
        }
        at
    })
}

/// The cost of each cell that the line passes through, times its length there. It is infinite if the line is blocked, or
/// costs more than `most`.
pub(super) fn cost(surface: &Surface, from: Vertex, to: Vertex, most: f64) -> f64 {
    let offset = [to[0] - from[0], to[1] - from[1]];
    let [across, down] = offset.map(i64::abs);
    // The *voxel traversal* of Amanatides and Woo, in whole numbers: the line is `2 * across * down` units long.
    let whole = 2 * across.max(1) * down.max(1);
    let mut next = [across, down].map(|cells| if cells == 0 { whole } else { whole / cells / 2 });
    let between_borders = next.map(|first| 2 * first);
    let (mut at, mut done, mut sum) = (from, 0, 0.0);
    while done < whole {
        let border = next[0].min(next[1]).min(whole);
        let point = cell(surface, at);
        let length = surface.spacing.at(surface.extent(), point).of_line(offset);
        sum += weight(surface, point) * length * ((border - done) as f64 / whole as f64);
        if sum > most {
            return WALL;
        }
        for axis in 0..2 {
            if next[axis] == border {
                next[axis] += between_borders[axis];
                at[axis] += offset[axis].signum();
            }
        }
        done = border;
    }
    if surface.rules().cuts_corners || keeps_off_corners(surface, from, to) { sum } else { WALL }
}

#[inline]
fn weight(surface: &Surface, point: Point) -> f64 {
    surface.costs()[point.y * surface.extent().width() + point.x]
}

/// Whether both cells are open beside each of its [`steps`].
fn keeps_off_corners(surface: &Surface, mut from: Vertex, to: Vertex) -> bool {
    steps(from, to).all(|[x, y]| {
        let beside = [[x, from[1]], [from[0], y]];
        from = [x, y];
        beside.into_iter().all(|vertex| weight(surface, cell(surface, vertex)) != WALL)
    })
}
