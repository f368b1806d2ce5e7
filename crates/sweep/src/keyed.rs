//! The route straight from the sweep, with no second search.
//!
//! Between two cells, the steps forward less the steps backward are fixed. So the route with the
//! fewest steps is the one with the fewest *backward* steps, and a lane can hold both numbers at once:
//!
//! ```text
//! 15       8 7              0
//! [  cost   | backward steps ]      the least key is the cheapest route with the fewest steps
//! ```
//!
//! The sweep runs from the goal. A walk from the start then takes, at each cell, the first side on
//! which a neighbour's key accounts for its own. That is the [first route], which recovery gives too.
//!
//! [first route]: gridbreak_core::recovery::takes_first_route

use gridbreak_core::recovery::SIDES_IN_ORDER;
use gridbreak_core::{Point, Side};

use crate::board::DiagonalBoard;
use crate::width::KeyLanes;

impl DiagonalBoard<KeyLanes> {
    /// The route between two cells, where the sweep from the second has reached the first.
    pub(crate) fn walk(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let (layout, keys, weights) = (&self.layout, &*self.costs, &*self.weights);
        let (mut point, mut place) = (from, self.orientation.apply(from)?);
        let mut index = layout.index(place);
        let mut route =
            Vec::with_capacity(from.steps_to(to) + 2 * usize::from(keys[index] % 256) + 1);
        // The sweep stepped the other way, so east and south are where it stepped backward.
        let steps = SIDES_IN_ORDER.map(|side| {
            let oriented = self.oriented(side);
            (
                side.offset(),
                oriented.offset(),
                u32::from(matches!(oriented, Side::East | Side::South)),
            )
        });
        let moved = |at: Point, (x, y)| {
            Point::new(at.x.wrapping_add_signed(x), at.y.wrapping_add_signed(y))
        };
        route.push(from);
        'cells: while point != to {
            let before = u32::from(keys[index] - weights[index]);
            for (step, oriented_step, backward) in steps {
                let next = moved(place, oriented_step);
                if let Some(row) = layout.rows.get(next.y).filter(|_| next.x < layout.width)
                    && let next_index = row.index(next.x, layout.length)
                    && u32::from(keys[next_index]) + backward == before
                {
                    (point, place, index) = (moved(point, step), next, next_index);
                    route.push(point);
                    continue 'cells;
                }
            }
            return None;
        }
        Some(route)
    }

    /// Where a `side` of the grid points once that is oriented.
    fn oriented(&self, side: Side) -> Side {
        let is_mirrored =
            self.orientation.mirrors[usize::from(matches!(side, Side::North | Side::South))];
        match (if is_mirrored { side.opposite() } else { side }, self.orientation.is_flipped) {
            (side, false) => side,
            (Side::North, true) => Side::West,
            (Side::West, true) => Side::North,
            (Side::East, true) => Side::South,
            (Side::South, true) => Side::East,
        }
    }
}
