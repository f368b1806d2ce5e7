use gridbreak_core::Point;

use crate::rules::lesser;
use crate::{Error, Extent, Rules};

/// The cost of a wall, and of a cell that there is no way to.
pub const WALL: f64 = f64::INFINITY;

/// The cost that a number in an array stands for. NaN and negative numbers are walls too.
#[inline(always)]
pub fn cost_of(number: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    if number >= 0.0 { number + 0.0 } else { WALL }
}

/// A rectangle of costs, and the rules for moving on it. Any number of threads may search it at once.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    extent: Extent,
    costs: Vec<f64>,
    rules: Rules,
    /// No cell costs less than this. An edit only ever lowers it.
    least: f64,
}

impl Surface {
    /// A surface that takes over `costs`, row by row. Each is read as [`cost_of`] says.
    ///
    /// # Errors
    /// If they do not fill the extent, their sums could overflow, or the diagonal is no length.
    pub fn new(extent: Extent, mut costs: Vec<f64>, rules: Rules) -> Result<Self, Error> {
        if costs.len() != extent.cells() {
            return Err(Error::CellCount(extent, costs.len()));
        }
        if let Some(length) = rules.diagonal.filter(|&length| !(length > 0.0 && length.is_finite()))
        {
            return Err(Error::Diagonal(length));
        }
        // Eight of each are kept, so that the compiler can use vectors.
        let (mut least, mut highest) = ([WALL; 8], [0.0; 8]);
        let mut take = |numbers: &mut [f64]| {
            for ((cost, least), highest) in numbers.iter_mut().zip(&mut least).zip(&mut highest) {
                *cost = cost_of(*cost);
                *least = lesser(*least, *cost);
                *highest = if *cost > *highest && *cost != WALL { *cost } else { *highest };
            }
        };
        let (chunks, rest) = costs.as_chunks_mut::<8>();
        chunks.iter_mut().for_each(|chunk| take(chunk));
        take(rest);
        let surface =
            Self { extent, costs, rules, least: least.into_iter().fold(f64::MAX, lesser) };
        surface.check(highest.into_iter().fold(0.0, f64::max)).map(|()| surface)
    }

    /// Refuses a `cost` if a route through every cell, and an estimate on top, could overflow.
    pub(crate) fn check(&self, cost: f64) -> Result<(), Error> {
        let longest_step = self.rules.diagonal.unwrap_or(1.0).max(1.0);
        let is_safe =
            cost == WALL || (cost * longest_step * 4.0 * self.extent.cells() as f64).is_finite();
        if is_safe { Ok(()) } else { Err(Error::TooDear(cost)) }
    }

    /// Gives one cell a new cost, which is read as [`cost_of`] says.
    ///
    /// # Errors
    /// If the point is outside, or sums of this cost could overflow.
    pub fn set(&mut self, point: Point, number: f64) -> Result<(), Error> {
        let (index, cost) = (self.extent.index(point)?, cost_of(number));
        self.check(cost)?;
        (self.costs[index], self.least) = (cost, lesser(self.least, cost));
        Ok(())
    }

    /// The cost of the cell at `point`, or `None` for a wall and outside.
    #[inline]
    pub fn cost(&self, point: Point) -> Option<f64> {
        Some(self.costs[self.extent.index(point).ok()?]).filter(|&cost| cost != WALL)
    }

    /// Every cost, row by row.
    #[inline]
    pub fn costs(&self) -> &[f64] {
        &self.costs
    }

    /// The width and the height.
    #[inline]
    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// How to move.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// No cell costs less than this.
    #[inline]
    pub fn least_cost(&self) -> f64 {
        self.least
    }

    /// Calls `visit` with each cell that is one step from `point`, its index, and the step's length.
    /// The straight steps come first. A cell may be a wall, and a step to it then costs infinity.
    ///
    /// # Panics
    /// It may, if the point is outside.
    #[inline(always)]
    pub fn for_each_step(&self, point: Point, mut visit: impl FnMut(Point, usize, f64)) {
        let (width, height, Point { x, y }) = (self.extent.width(), self.extent.height(), point);
        let (index, [left, right, up, down]) =
            (y * width + x, [x > 0, x + 1 < width, y > 0, y + 1 < height]);
        let mut step = |exists: bool, across: isize, down: isize, length| {
            let next = index.wrapping_add_signed(down * width as isize + across);
            if exists {
                visit(
                    Point::new(x.wrapping_add_signed(across), y.wrapping_add_signed(down)),
                    next,
                    length,
                );
            }
        };
        step(up, 0, -1, 1.0);
        step(left, -1, 0, 1.0);
        step(right, 1, 0, 1.0);
        step(down, 0, 1, 1.0);
        let Some(length) = self.rules.diagonal else { return };
        let passes = |beside: usize| self.rules.cuts_corners || self.costs[beside] != WALL;
        let (left, right) = (left && passes(index - 1), right && passes(index + 1));
        let (up, down) = (up && passes(index - width), down && passes(index + width));
        step(up && left, -1, -1, length);
        step(up && right, 1, -1, length);
        step(down && left, -1, 1, length);
        step(down && right, 1, 1, length);
    }
}
