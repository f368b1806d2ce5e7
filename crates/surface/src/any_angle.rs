//! Any angle, one cell at a time: the cost that its triangles give it, and the neighbour that its route comes through.

use gridbreak_core::Point;

use crate::moving::direction::Direction;
use crate::moving::triangles::{Neighbour, Triangle, Triangles, beside};
use crate::numbers::{inlined, lesser};
use crate::{Surface, Travel, WALL};

/// The costs that a search with any angle has found so far.
#[derive(Clone, Copy)]
pub(crate) struct Interpolator<'a> {
    surface: &'a Surface,
    triangles: &'a Triangles,
    costs: &'a [f64],
    travel: Travel,
    /// The cost to assume for an open cell that has none.
    unreached: f64,
}

impl<'a> Interpolator<'a> {
    /// `None` unless the `surface` has any angle.
    #[inline]
    pub(crate) fn new(surface: &'a Surface, costs: &'a [f64], travel: Travel) -> Option<Self> {
        Some(Self {
            surface,
            triangles: surface.triangles.as_ref()?,
            costs,
            travel,
            unreached: WALL,
        })
    }

    /// The least cost that `point` gets from the triangles that hold its neighbour in one `direction`.
    pub(crate) fn cost_through(self, point: Point, direction: Direction) -> f64 {
        let mut least = WALL;
        for straight in Direction::STRAIGHT {
            for diagonal in beside(straight).1 {
                if straight == direction || diagonal == direction {
                    let cost = self.with_triangle(point, [straight, diagonal], |shape, [a, b]| {
                        Some(shape.cost(|&it| it, a, b))
                    });
                    least = lesser(least, cost.unwrap_or(WALL));
                }
            }
        }
        least
    }

    /// If a triangle gives `point` this `cost` or less, the direction of a cheaper neighbour in that triangle.
    ///
    /// The ray passes between two neighbours. To take the nearer would bend every route toward the eight directions. So the
    /// diagonal one is taken in a share `t` of the rows, which are picked by the *van der Corput sequence*. Routes then keep
    /// close to their rays, and each cell still has one parent. These are *consistent digital rays*.
    pub(crate) fn parent(self, point: Point, cost: f64) -> Option<Direction> {
        self.parent_among_reached(point, cost).or_else(|| {
            // A limit may have cut off a costlier cell that this one depends on.
            (!self.surface.is_causal())
                .then(|| Self { unreached: cost, ..self }.parent_among_reached(point, cost))?
        })
    }

    #[inline(always)]
    fn parent_among_reached(self, point: Point, cost: f64) -> Option<Direction> {
        let extent = self.surface.extent();
        let with_cost = inlined(
            #[inline(always)]
            |direction: Direction| {
                // Over the seam this finds no cost, which only makes the guess below worse.
                let Point { x, y } = direction.from(point);
                let is_inside = x < extent.width() && y < extent.height();
                (if is_inside { self.costs[y * extent.width() + x] } else { WALL }, direction)
            },
        );
        let cheaper = |a: (f64, Direction), b: (f64, Direction)| if b.0 < a.0 { b } else { a };
        // The triangle of the cheapest neighbours is nearly always the one.
        let [up, left, right, down] = Direction::STRAIGHT;
        let vertical = cheaper(with_cost(up), with_cost(down));
        let (_, straight) = cheaper(vertical, cheaper(with_cost(left), with_cost(right)));
        let [one, other] = beside(straight).1;
        let (_, diagonal) = cheaper(with_cost(one), with_cost(other));
        self.parent_in([straight, diagonal], point, cost).or_else(|| {
            let pairs =
                Direction::STRAIGHT.map(|straight| beside(straight).1.map(|it| [straight, it]));
            pairs.as_flattened().iter().find_map(|&pair| self.parent_in(pair, point, cost))
        })
    }

    /// The parent in the triangle of a straight and a diagonal direction, if that is tight.
    #[inline(always)]
    fn parent_in(self, directions: [Direction; 2], point: Point, cost: f64) -> Option<Direction> {
        self.with_triangle(
            point,
            directions,
            #[inline(always)]
            |shape, [straight, diagonal]| {
                let (least, share) = shape.best_ray(straight, diagonal);
                if least > cost {
                    return None;
                }
                let line = if directions[0].is_vertical() { point.y } else { point.x } as u32;
                let threshold = f64::from(line.reverse_bits()) * 0.5_f64.powi(32);
                let is_diagonal =
                    straight.cost >= cost || diagonal.cost < cost && share > threshold;
                (straight.cost.min(diagonal.cost) < cost)
                    .then_some(directions[usize::from(is_diagonal)])
            },
        )
    }

    #[inline(always)]
    fn cost_at(self, point: Point) -> f64 {
        self.costs[point.y * self.surface.extent().width() + point.x]
    }

    /// The neighbour in one `direction`, if it has been reached and a step leads from it to `point`.
    #[inline(always)]
    fn neighbour(self, point: Point, direction: Direction) -> Option<Neighbour<f64>> {
        let (from, price) = self.surface.step(point, direction, self.travel.reversed())?;
        let cost = Some(self.cost_at(from)).filter(|&cost| cost != WALL).unwrap_or(self.unreached);
        (cost != WALL).then_some(Neighbour { cost, price })
    }

    /// Calls `read` with the shape and the neighbours of the triangle of a straight and a diagonal direction, if it is open.
    #[inline(always)]
    fn with_triangle<T>(
        self,
        point: Point,
        [straight, diagonal]: [Direction; 2],
        read: impl FnOnce(&Triangle<f64>, [Neighbour<f64>; 2]) -> Option<T>,
    ) -> Option<T> {
        let neighbours = [self.neighbour(point, straight)?, self.neighbour(point, diagonal)?];
        let shape = match self.triangles {
            Triangles::Rectangles(rows) => {
                &rows[point.y.min(rows.len() - 1)][usize::from(!straight.is_vertical())]
            }
            Triangles::ByCell { .. } => {
                let cell = self.surface.spacing.at(self.surface.extent(), point);
                &Triangle::of_sides(
                    cell.of(straight),
                    cell.of(diagonal),
                    cell.of(beside(straight).0),
                )
            }
        };
        read(shape, neighbours)
    }
}
