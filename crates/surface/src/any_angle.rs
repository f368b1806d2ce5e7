//! Any angle, one cell at a time: the cost that its triangles give it, and the neighbour that its route comes through.

use gridbreak_core::Point;

use crate::moving::direction::Direction;
use crate::moving::triangles::{Neighbour, Triangle, Triangles, beside};
use crate::numbers::lesser;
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

/// One of the eight triangles of a cell, if both of its steps are open.
struct OpenTriangle<'a> {
    shape: &'a Triangle<f64>,
    straight: Neighbour<f64>,
    diagonal: Neighbour<f64>,
    diagonal_direction: Direction,
}

impl OpenTriangle<'_> {
    fn cost(&self) -> f64 {
        self.shape.cost(|&it| it, self.straight, self.diagonal)
    }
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
            if straight == direction || beside(straight).1.contains(&direction) {
                self.for_each_triangle(point, straight, |it| least = lesser(least, it.cost()));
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

    fn parent_among_reached(self, point: Point, cost: f64) -> Option<Direction> {
        let extent = self.surface.extent();
        let mut sides = Direction::STRAIGHT.map(|direction| {
            let cost = extent.index(extent.beside(point, direction.offset()));
            (cost.map_or(WALL, |index| self.costs[index]), direction)
        });
        // The cheapest straight neighbour is nearly always the one.
        sides.sort_by(|a, b| a.0.total_cmp(&b.0));
        sides.into_iter().find_map(|(_, straight)| {
            let mut parent = None;
            self.for_each_triangle(point, straight, |triangle| {
                if parent.is_some() || triangle.cost() > cost {
                    return;
                }
                let line = if straight.is_vertical() { point.y } else { point.x } as u32;
                let threshold = f64::from(line.reverse_bits()) / f64::from(u32::MAX);
                let mut options = [
                    (straight, triangle.straight.cost),
                    (triangle.diagonal_direction, triangle.diagonal.cost),
                ];
                if triangle.shape.best_share(triangle.straight, triangle.diagonal) > threshold {
                    options.reverse();
                }
                parent = options.into_iter().find(|&(_, other)| other < cost).map(|it| it.0);
            });
            parent
        })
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

    /// Visits the triangles that hold the neighbour in one `straight` direction.
    #[inline(always)]
    fn for_each_triangle(
        self,
        point: Point,
        direction: Direction,
        mut visit: impl FnMut(OpenTriangle<'_>),
    ) {
        let Some(straight) = self.neighbour(point, direction) else { return };
        let (across, diagonals) = beside(direction);
        for diagonal_direction in diagonals {
            let Some(diagonal) = self.neighbour(point, diagonal_direction) else { continue };
            let shape = match self.triangles {
                Triangles::Rectangles(rows) => {
                    &rows[point.y.min(rows.len() - 1)][usize::from(!direction.is_vertical())]
                }
                Triangles::ByCell { .. } => {
                    let Surface { spacing, extent, .. } = self.surface;
                    let length = |direction| spacing.at(*extent, point).of(direction);
                    let diagonal = length(diagonal_direction);
                    &Triangle::of_sides(length(direction), diagonal, length(across))
                }
            };
            visit(OpenTriangle { shape, straight, diagonal, diagonal_direction });
        }
    }
}
