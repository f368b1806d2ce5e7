//! Any angle: a step that begins between two neighbours.
//!
//! ```text
//! b---p-a      `a` is a straight neighbour of `x`, and `b` the diagonal one beside it. A route may come to `x` from a point
//!  \   \|      `p`, a share `t` of the way from `a` to `b`, whose cost is interpolated between theirs:
//!    \  |
//!       x      x = (1 - t) (a + L Pa / S) + t (b + L Pb / D)
//! ```
//!
//! `Pa` and `Pb` are the prices of the steps from `a` and `b`, and `S`, `D` and `L` the lengths from `a`, `b` and `p`. This is
//! the *semi-Lagrangian* scheme for the eikonal equation, on the eight triangles around a cell. If either step is blocked,
//! so is the triangle.
//!
//! **Fixed rays.** The best `t` has a closed form, but its rounding is not monotone: a lower `a` could give a higher `x`.
//! The last bits of a field would then depend on the order of the work. So a few fixed rays are tried, whose sums are monotone.
//!
//! **Causality.** No cell is given less than its `a` and `b`. So it depends only on cells that are no costlier, and a search
//! can stop at a goal or a limit as Dijkstra's does. That fails if the angle at `x` is obtuse, as on a sheared projection. There
//! the rule is dropped, and every search goes on to the end.

use std::array;

use super::direction::Direction;
use crate::WALL;
use crate::numbers::{Number, greater, lesser};

/// Halving the angle at `x` twice gives three rays, which are at most 0.5% too long between them on square cells.
const FEW_RAYS: usize = 3;
/// A wider angle is halved once more.
const MOST_RAYS: usize = 7;
/// The cosine of the widest angle that has few rays, which is just over 45°.
const COSINE_FOR_FEW_RAYS: f64 = 0.7;
/// The two weights add up to just over 1, so that no rounding takes their sum below both of its terms. On free cells, costs
/// would otherwise creep down for ever.
const SUM_OF_WEIGHTS: f64 = 1.0 + 4.0 * f64::EPSILON;

/// The cost of a neighbour, and the price of the step from it.
#[derive(Clone, Copy)]
pub(crate) struct Neighbour<T> {
    pub(crate) cost: T,
    pub(crate) price: T,
}

/// A way into `x` from between its neighbours: the weights of the straight one and of the diagonal one, and `L / S`.
#[derive(Clone, Copy, Debug, Default)]
struct Ray<T> {
    straight: T,
    diagonal: T,
    length: T,
}

/// The rays of one shape of triangle. Each `T` is a number, or one for each cell of a row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Triangle<T> {
    /// Any after the `count` repeat the first.
    rays: [Ray<T>; MOST_RAYS],
    count: usize,
    /// `S / D`.
    diagonal_scale: T,
    /// Infinity if it is causal, and otherwise 0.
    highest_floor: T,
}

impl<C> Triangle<C> {
    /// The least cost that a ray gives `x`. `load` makes a number or a row of what is stored.
    #[inline(always)]
    pub(crate) fn cost<T: Number>(
        &self,
        load: impl Fn(&C) -> T + Copy,
        straight: Neighbour<T>,
        diagonal: Neighbour<T>,
    ) -> T {
        self.least(load, straight, [diagonal]).greater(self.floor(load, straight, diagonal))
    }

    /// The least that causality allows.
    #[inline(always)]
    fn floor<T: Number>(
        &self,
        load: impl Fn(&C) -> T,
        straight: Neighbour<T>,
        diagonal: Neighbour<T>,
    ) -> T {
        straight.cost.greater(diagonal.cost).lesser(load(&self.highest_floor))
    }

    /// [`cost`](Self::cost) for the two triangles beside one `straight` neighbour at once, if the cells are rectangles. It may
    /// differ where the straight step is better anyway: no ray is shorter than that, so none can win from a costlier `b`.
    #[inline(always)]
    pub(crate) fn cost_of_pair<T: Number>(
        &self,
        load: impl Fn(&C) -> T + Copy,
        straight: Neighbour<T>,
        diagonals: [Neighbour<T>; 2],
    ) -> T {
        self.least(load, straight, diagonals).greater(straight.cost)
    }

    #[inline(always)]
    fn least<T: Number, const N: usize>(
        &self,
        load: impl Fn(&C) -> T + Copy,
        straight: Neighbour<T>,
        mut diagonals: [Neighbour<T>; N],
    ) -> T {
        for diagonal in &mut diagonals {
            diagonal.price = diagonal.price * load(&self.diagonal_scale);
        }
        let mut least = self.rays[0].cost(load, straight, diagonals);
        for ray in &self.rays[1..FEW_RAYS] {
            least = least.lesser(ray.cost(load, straight, diagonals));
        }
        if self.count > FEW_RAYS {
            for ray in &self.rays[FEW_RAYS..] {
                least = least.lesser(ray.cost(load, straight, diagonals));
            }
        }
        least
    }
}

impl<C> Ray<C> {
    /// The formula at the top of this file, with the best of some `diagonals`, whose prices have been scaled by `S / D`.
    #[inline(always)]
    fn cost<T: Number, const N: usize>(
        &self,
        load: impl Fn(&C) -> T,
        straight: Neighbour<T>,
        diagonals: [Neighbour<T>; N],
    ) -> T {
        let length = load(&self.length);
        let mut diagonal = diagonals[0].cost + diagonals[0].price * length;
        for other in &diagonals[1..] {
            diagonal = diagonal.lesser(other.cost + other.price * length);
        }
        let straight = straight.cost + straight.price * length;
        straight * load(&self.straight) + diagonal * load(&self.diagonal)
    }
}

impl Triangle<f64> {
    /// Those of a rectangular cell, whose straight step goes down and then across.
    pub(crate) fn of_rectangle(down: f64, across: f64) -> [Self; 2] {
        [across / down, down / across].map(|aspect| Self::new((1.0 + aspect * aspect).sqrt(), 1.0))
    }

    /// The one whose `straight` and `diagonal` steps have these lengths, and whose third `side` has that.
    #[inline(always)]
    pub(crate) fn of_sides(straight: f64, diagonal: f64, side: f64) -> Self {
        let (diagonal, side) = (diagonal / straight, side / straight);
        Self::new(diagonal, (1.0 + diagonal * diagonal - side * side) / 2.0)
    }

    /// From the `diagonal` step's length, and its `dot` product with the straight step, whose length is 1. Nothing here
    /// branches, so a loop over it becomes vectors.
    #[inline(always)]
    fn new(diagonal: f64, dot: f64) -> Self {
        // Lengths that no plane has, as at the edge of a globe, must still give finite rays.
        let diagonal = greater(lesser(diagonal, 1e100), 1e-4);
        let dot = greater(lesser(dot, diagonal), -0.99 * diagonal);
        let (linear, quadratic) = (2.0 * (dot - 1.0), 1.0 + diagonal * diagonal - 2.0 * dot);
        // The *angle bisector theorem*: the bisector cuts the far side in the ratio of the two sides beside it.
        let between = |low: Ray<f64>, high: Ray<f64>| {
            let sum = low.diagonal * high.length + high.diagonal * low.length;
            let t = sum / (low.length + high.length);
            let length = (1.0 + t * (linear + t * quadratic)).sqrt();
            Ray { straight: SUM_OF_WEIGHTS - t, diagonal: t, length }
        };
        let a = Ray { straight: 1.0, diagonal: 0.0, length: 1.0 };
        let b = Ray { straight: 0.0, diagonal: 1.0, length: diagonal };
        let middle = between(a, b);
        let (low, high) = (between(a, middle), between(middle, b));
        let is_wide = dot < COSINE_FOR_FEW_RAYS * diagonal;
        let extra = |low, high| if is_wide { between(low, high) } else { middle };
        Self {
            rays: [
                middle,
                low,
                high,
                extra(a, low),
                extra(low, middle),
                extra(middle, high),
                extra(high, b),
            ],
            count: if is_wide { MOST_RAYS } else { FEW_RAYS },
            diagonal_scale: 1.0 / diagonal,
            highest_floor: if dot < 0.0 { 0.0 } else { WALL },
        }
    }

    /// The [`cost`](Self::cost), and the `t` of the ray that gives it.
    #[inline(always)]
    pub(crate) fn best_ray(
        &self,
        straight: Neighbour<f64>,
        diagonal: Neighbour<f64>,
    ) -> (f64, f64) {
        let scaled = Neighbour { price: diagonal.price * self.diagonal_scale, ..diagonal };
        let with_cost = |ray: &Ray<f64>| (ray.cost(|&it| it, straight, [scaled]), ray.diagonal);
        let rays = self.rays[..self.count].iter().map(with_cost);
        let (cost, t) = rays.fold((WALL, 0.0), |best, ray| if ray.0 < best.0 { ray } else { best });
        (greater(cost, self.floor(|&it| it, straight, diagonal)), t)
    }
}

impl<const LANES: usize> Triangle<[f64; LANES]> {
    /// Gives each lane a triangle of its own.
    #[inline(always)]
    pub(crate) fn fill(&mut self, of_lane: impl Fn(usize) -> Triangle<f64>) {
        let mut count = FEW_RAYS;
        for lane in 0..LANES {
            let triangle = of_lane(lane);
            for (lanes, ray) in self.rays.iter_mut().zip(triangle.rays) {
                lanes.straight[lane] = ray.straight;
                lanes.diagonal[lane] = ray.diagonal;
                lanes.length[lane] = ray.length;
            }
            count = count.max(triangle.count);
            self.diagonal_scale[lane] = triangle.diagonal_scale;
            self.highest_floor[lane] = triangle.highest_floor;
        }
        self.count = count;
    }
}

/// The triangles of a whole surface. Each cell has the shapes that its own lengths give.
#[derive(Clone, Debug)]
pub(crate) enum Triangles {
    /// What [`Triangle::of_rectangle`] gives: for every cell, or for those of each row.
    Rectangles(Vec<[Triangle<f64>; 2]>),
    /// The lengths differ from cell to cell, so the triangles are worked out when they are needed.
    ByCell { is_causal: bool },
}

impl Triangles {
    /// Those of the four `planes` of [`Spacing::ByCell`](super::spacing::Spacing::ByCell).
    pub(crate) fn by_cell(planes: &[f32]) -> Self {
        let cells = planes.len() / 4;
        let [down, across, falling, rising] = array::from_fn(|at| &planes[at * cells..][..cells]);
        let square = |length: f32| f64::from(length) * f64::from(length);
        let is_acute = |cell: usize| {
            let diagonal = lesser(square(falling[cell]), square(rising[cell]));
            // The margin covers the rounding of `Triangle::of_sides`.
            (square(down[cell]) - square(across[cell])).abs() < 0.999_999 * diagonal
        };
        Self::ByCell { is_causal: (0..cells).fold(true, |all, cell| all & is_acute(cell)) }
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        if let Self::Rectangles(rows) = self { size_of_val(&rows[..]) } else { 0 }
    }
}

/// For a straight `direction`, the direction across it, and the two diagonal ones beside it.
#[inline(always)]
pub(crate) fn beside(direction: Direction) -> (Direction, [Direction; 2]) {
    use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
    match direction {
        Up => (Right, [UpLeft, UpRight]),
        Down => (Right, [DownLeft, DownRight]),
        Left => (Down, [UpLeft, DownLeft]),
        _ => (Down, [UpRight, DownRight]),
    }
}
