use std::f64::consts::SQRT_2;

use gridbreak_core::{Grid, Point, Size};

use crate::memory::collect;
use crate::moving::edges::EDGES;
use crate::moving::lengths::{self, Lengths};
use crate::moving::moves::Moves;
use crate::moving::spacing::Spacing;
use crate::moving::triangles::{Triangle, Triangles};
use crate::numbers::lesser;
use crate::{Error, Extent, Rules, Slope, Step, WALL, cost_of};

/// A rectangle of costs, and the rules for moving on it. Any number of threads may search it at once.
#[derive(Clone, Debug)]
pub struct Surface {
    pub(crate) extent: Extent,
    pub(crate) costs: Vec<f64>,
    pub(crate) rules: Rules,
    pub(crate) spacing: Spacing,
    /// Whether it was given its spacing. If not, its cells are squares with sides of 1.
    pub(crate) is_spaced: bool,
    pub(crate) wraps: bool,
    pub(crate) heights: Option<(Slope, Vec<f64>)>,
    pub(crate) moves: Option<Moves>,
    /// It has these if its rules have any angle.
    pub(crate) triangles: Option<Triangles>,
    /// No open cell costs less than this. An edit only ever lowers it.
    pub(crate) least_cost: f64,
    /// No open cell costs more than this. An edit only ever raises it.
    highest_cost: f64,
    shortest_steps: Lengths,
    /// The most that a step multiplies its cells' cost by, slopes aside.
    pub(crate) longest_step: f64,
}

/// Two are equal if their costs and their rules are, whatever edits led there.
impl PartialEq for Surface {
    fn eq(&self, other: &Self) -> bool {
        let same_heights = match (self.heights(), other.heights()) {
            (Some((slope, heights)), Some((others_slope, others))) => {
                let is_same = |(a, b): (&f64, &f64)| a == b || a.is_nan() && b.is_nan();
                slope == others_slope && heights.iter().zip(others).all(is_same)
            }
            (heights, others) => heights.is_none() && others.is_none(),
        };
        (self.extent, self.rules, self.wraps) == (other.extent, other.rules, other.wraps)
            && (self.is_spaced, &self.spacing) == (other.is_spaced, &other.spacing)
            && self.costs == other.costs
            && self.moves == other.moves
            && same_heights
    }
}

impl Surface {
    /// A surface that takes over `costs`, row by row. Each is read as [`cost_of`] says.
    ///
    /// # Errors
    /// If they do not fill the extent, their sums could overflow, or the diagonal is no length or goes with any angle.
    pub fn new(extent: Extent, mut costs: Vec<f64>, mut rules: Rules) -> Result<Self, Error> {
        if costs.len() != extent.cells() {
            return Err(Error::Count { what: "costs", found: costs.len(), wanted: extent.cells() });
        }
        rules.diagonal.map(|length| lengths::check("a diagonal", length)).transpose()?;
        if rules.any_angle && *rules.diagonal.get_or_insert(SQRT_2) != SQRT_2 {
            return Err(Error::Conflict(
                "with any angle a diagonal cannot be given a length: every step has its true one",
            ));
        }
        let [least_cost, highest_cost] = clean(&mut costs);
        Self {
            extent,
            costs,
            rules,
            spacing: Spacing::Even(Lengths::of_squares(rules)),
            is_spaced: false,
            wraps: false,
            heights: None,
            moves: None,
            triangles: rules
                .any_angle
                .then(|| Triangles::Rectangles(vec![Triangle::of_rectangle(1.0, 1.0)])),
            least_cost,
            highest_cost,
            shortest_steps: Lengths::of_squares(rules),
            longest_step: rules.diagonal.unwrap_or(1.0).max(1.0),
        }
        .checked()
    }

    /// Gives the cells a size: the length of a step `down`, and of one `across`. Each is one number, or
    /// one for each row. A step across takes its row's. Any other takes the means of both rows', and a
    /// diagonal is their hypotenuse.
    ///
    /// ```
    /// # use gridbreak_core::Point;
    /// # use gridbreak_surface::{Extent, Router, Rules, Surface};
    /// let cells = Surface::new(Extent::new(2, 2)?, vec![1.0; 4], Rules::OCTILE)?.with_spacing(&[30.0], &[40.0])?;
    /// let route = Router::default().route(&cells, [Point::new(0, 0)], &[Point::new(1, 1)], None)?;
    /// assert_eq!(route.unwrap().cost, 50.0);
    /// # Ok::<(), gridbreak_surface::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a length is none, or the diagonals have a length of their own, or the moves prices.
    pub fn with_spacing(mut self, down: &[f64], across: &[f64]) -> Result<Self, Error> {
        let spacing = Spacing::of_sides(down, across, self.extent.height(), self.rules)?;
        if let Some(triangles) = &mut self.triangles {
            let at = |sides: &[f64], y: usize| sides[y.min(sides.len() - 1)];
            let of_row = |y| Triangle::of_rectangle(at(down, y), at(across, y));
            *triangles =
                Triangles::Rectangles(collect((0..down.len().max(across.len())).map(of_row))?);
        }
        self.spaced(spacing)
    }

    /// Gives each step a length of its own, as a map projection that distorts does. `lengths` is four planes of
    /// cells: the length of the step to each cell from above, from the left, from above left, and from above right.
    /// The step back is as long. Those from beyond the edge must be lengths too, and serve if the surface wraps.
    ///
    /// ```
    /// # use gridbreak_core::Point;
    /// # use gridbreak_surface::{Extent, Router, Rules, Surface};
    /// let mut lengths = vec![1.0; 4 * 3];
    /// lengths[3..6].copy_from_slice(&[1.0, 20.0, 30.0]); // from the left
    /// let strip = Surface::new(Extent::new(3, 1)?, vec![1.0; 3], Rules::OCTILE)?.with_lengths(lengths)?;
    /// let route = Router::default().route(&strip, [Point::new(2, 0)], &[Point::new(0, 0)], None)?;
    /// assert_eq!(route.unwrap().cost, 50.0);
    /// # Ok::<(), gridbreak_surface::Error>(())
    /// ```
    ///
    /// # Errors
    /// If they do not fill four planes, one is not finite and above 0, or as for [`with_spacing`](Self::with_spacing).
    pub fn with_lengths(mut self, lengths: Vec<f32>) -> Result<Self, Error> {
        let wanted = EDGES.len() * self.extent.cells();
        if lengths.len() != wanted {
            return Err(Error::Count { what: "lengths", found: lengths.len(), wanted });
        }
        if let Some(triangles) = &mut self.triangles {
            *triangles = Triangles::by_cell(&lengths);
        }
        self.spaced(Spacing::ByCell(lengths))
    }

    fn spaced(self, spacing: Spacing) -> Result<Self, Error> {
        if self.moves.is_some() {
            return Err(Error::Conflict(PRICED_ALREADY));
        } else if self.rules.diagonal.is_some_and(|length| length != SQRT_2) {
            return Err(Error::Conflict(
                "a diagonal cannot be given a length where the cells have a spacing: it is their hypotenuse",
            ));
        }
        let (shortest_steps, longest) = spacing.range(self.rules)?;
        Self { spacing, is_spaced: true, shortest_steps, longest_step: longest.max(1.0), ..self }
            .checked()
    }

    /// Joins the last column to the first, as on a globe.
    ///
    /// ```
    /// # use gridbreak_core::Point;
    /// # use gridbreak_surface::{Extent, Router, Rules, Surface};
    /// let ring = Surface::new(Extent::new(360, 1)?, vec![1.0; 360], Rules::default())?.wrapping();
    /// let route = Router::default().route(&ring, [Point::new(0, 0)], &[Point::new(358, 0)], None)?;
    /// assert_eq!(route.unwrap().cost, 2.0);
    /// # Ok::<(), gridbreak_surface::Error>(())
    /// ```
    #[must_use]
    pub fn wrapping(self) -> Self {
        Self { wraps: true, ..self }
    }

    /// Gives each cell a height, in the unit of the spacing. A cell whose height is not finite is a wall
    /// for good.
    ///
    /// ```
    /// # use gridbreak_core::Point;
    /// # use gridbreak_surface::{Extent, Router, Rules, Slope, Surface};
    /// let path = Surface::new(Extent::new(2, 1)?, vec![0.0; 2], Rules::default())?.with_spacing(&[100.0], &[100.0])?;
    /// let hill = path.with_heights(vec![0.0, 10.0], Slope::RWalk)?;
    /// let climb = Router::default().route(&hill, [Point::new(0, 0)], &[Point::new(1, 0)], None)?;
    /// assert_eq!(climb.unwrap().cost, 72.0 + 60.0);
    /// # Ok::<(), gridbreak_surface::Error>(())
    /// ```
    ///
    /// # Errors
    /// If they do not fill the extent, there is no spacing yet, or the rules have any angle.
    pub fn with_heights(mut self, mut heights: Vec<f64>, slope: Slope) -> Result<Self, Error> {
        if self.moves.is_some() {
            return Err(Error::Conflict(PRICED_ALREADY));
        } else if self.rules.any_angle {
            return Err(Error::Conflict(
                "any angle cannot go with an elevation: a slope's price depends on the direction, and cannot be interpolated between two steps",
            ));
        } else if !self.is_spaced {
            return Err(Error::Conflict(
                "an elevation needs a spacing, in the same unit: a slope is a rise over a length",
            ));
        } else if heights.len() != self.costs.len() {
            return Err(Error::Count {
                what: "heights",
                found: heights.len(),
                wanted: self.costs.len(),
            });
        }
        for (cost, height) in self.costs.iter_mut().zip(&mut heights) {
            *cost = if height.is_finite() { *cost } else { WALL };
            *height = if height.is_finite() { *height } else { f64::NAN };
        }
        Self { heights: Some((slope, heights)), ..self }.checked()
    }

    /// Gives each step a price of its own, which its cells' cost multiplies. `prices` is nine planes of
    /// cells, and the plane `3 * (1 + down) + (1 + across)` has that step out of each cell. Infinity, NaN
    /// or a negative price blocks a step. The rules must have diagonals of length 1.
    ///
    /// ```
    /// # use gridbreak_core::Point;
    /// # use gridbreak_surface::{Extent, Router, Rules, Surface, WALL};
    /// let mut prices = vec![WALL; 9 * 2];
    /// prices[5 * 2] = 0.25; // to the right, out of the first cell
    /// let rules = Rules { diagonal: Some(1.0), ..Rules::default() };
    /// let street = Surface::new(Extent::new(2, 1)?, vec![1.0; 2], rules)?.with_moves(prices)?;
    /// let mut cost = |from, to| Router::default().route(&street, [Point::new(from, 0)], &[Point::new(to, 0)], None);
    /// assert_eq!((cost(0, 1)?.unwrap().cost, cost(1, 0)?), (0.25, None));
    /// # Ok::<(), gridbreak_surface::Error>(())
    /// ```
    ///
    /// # Errors
    /// If they do not fill nine planes, their sums could overflow, or the steps have lengths.
    pub fn with_moves(self, prices: Vec<f64>) -> Result<Self, Error> {
        if self.rules.any_angle {
            return Err(Error::Conflict(
                "any angle cannot go with prices on moves, which are known for eight directions only",
            ));
        } else if self.is_spaced || self.rules.diagonal != Some(1.0) {
            return Err(Error::Conflict(PRICED_ALREADY));
        }
        let moves = Moves::new(self.extent, prices)?;
        let highest = moves.highest;
        Self {
            shortest_steps: moves.least,
            longest_step: highest.max(1.0),
            moves: Some(moves),
            ..self
        }
        .checked()
        .map_err(|_| Error::TooCostly(highest))
    }

    fn checked(self) -> Result<Self, Error> {
        require_no_overflow(self.highest_cost, self.longest_step, self.extent)?;
        Ok(self)
    }

    /// Gives one cell a new cost, which is read as [`cost_of`] says.
    ///
    /// # Errors
    /// If the point is outside, or sums of this cost could overflow.
    pub fn set(&mut self, point: Point, number: f64) -> Result<(), Error> {
        let index = self.extent.index(point)?;
        let cost = cost_of(number);
        require_no_overflow(cost, self.longest_step, self.extent)?;
        self.put(index, cost);
        Ok(())
    }

    /// Writes a `cost` that has been validated. Returns the old one, or this one if the cell has no height and so
    /// stays a wall.
    #[inline]
    pub(crate) fn put(&mut self, index: usize, cost: f64) -> f64 {
        if self.heights.as_ref().is_some_and(|(_, heights)| heights[index].is_nan()) {
            return cost;
        }
        if cost != WALL {
            self.least_cost = self.least_cost.min(cost);
            self.highest_cost = self.highest_cost.max(cost);
        }
        std::mem::replace(&mut self.costs[index], cost)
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

    /// Every height, if it has them, and the rule for slopes.
    pub fn heights(&self) -> Option<(Slope, &[f64])> {
        self.heights.as_ref().map(|(slope, heights)| (*slope, &heights[..]))
    }

    /// The lengths of its steps, if it was given them by [`with_lengths`](Self::with_lengths).
    pub fn lengths(&self) -> Option<&[f32]> {
        if let Spacing::ByCell(planes) = &self.spacing { Some(planes) } else { None }
    }

    /// The prices of its moves, if it has them, laid out as for [`with_moves`](Self::with_moves).
    pub fn moves(&self) -> Option<&[f64]> {
        self.moves.as_ref().map(|moves| &moves.prices[..])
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

    /// Its rules as records name them, such as `8-mean-cut` or `8-mean-cut-tobler`.
    pub fn name_of_rules(&self) -> String {
        let extra = match (&self.heights, &self.moves) {
            (Some((Slope::Tobler, _)), _) => "-tobler",
            (Some((Slope::RWalk, _)), _) => "-r.walk",
            (_, Some(_)) => "-moves",
            _ if self.is_spaced => "-spaced",
            _ => "",
        };
        format!("{}{extra}{}", self.rules, if self.wraps { "-wrap" } else { "" })
    }

    /// Its walls, in a grid whose other cells are floor.
    ///
    /// # Errors
    /// If it is larger than a grid can be, or there is no memory.
    pub fn outline(&self) -> Result<Grid, Error> {
        let size = Size::new(self.extent.width(), self.extent.height())?;
        let byte = |&cost: &f64| if cost == WALL { Grid::WALL } else { Grid::FLOOR };
        Grid::from_bytes(size, collect(self.costs.iter().map(byte))?)
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        let heights = self.heights().map_or(0, |(_, heights)| size_of_val(heights));
        let moves = self.moves().map_or(0, size_of_val);
        let triangles = self.triangles.as_ref().map_or(0, Triangles::bytes);
        size_of_val(self.costs()) + self.spacing.bytes() + heights + moves + triangles
    }

    /// The least that it can cost to advance a column, a row, and both. A*'s heuristic rests on these.
    #[inline]
    pub fn least_prices(&self) -> Lengths {
        let least = self.least_cost;
        let unit = self.heights.as_ref().map_or(least, |(slope, _)| slope.least_price(least));
        self.shortest_steps.map(|length| length * unit).with_shortcuts()
    }

    /// Whether its [`Rules`] say all there is to say about a step.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        !self.is_spaced && self.moves.is_none() && !self.wraps
    }

    /// Whether no cell's cost can depend on a costlier one, so that a search may stop at a goal or a limit.
    #[inline]
    pub(crate) fn is_causal(&self) -> bool {
        !matches!(self.triangles, Some(Triangles::ByCell { is_causal: false }))
    }

    /// Whether every step costs what the step back does, whatever the cells cost.
    #[inline]
    pub(crate) fn has_symmetric_rules(&self) -> bool {
        self.is_level() && self.rules.step == Step::Mean
    }

    /// Whether every step costs what the step back does, with the costs as they are now.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.has_symmetric_rules() || self.is_level() && self.even_cost().is_some()
    }

    /// Whether it has neither slopes nor prices on moves.
    #[inline]
    fn is_level(&self) -> bool {
        self.heights.is_none() && self.moves.is_none()
    }

    /// Whether no two open cells have ever differed in cost. That is known without a pass over them.
    pub(crate) fn has_had_one_cost(&self) -> bool {
        self.least_cost == self.highest_cost
    }

    /// The cost of every open cell, if they all have the same.
    pub(crate) fn even_cost(&self) -> Option<f64> {
        let mut open = self.costs.iter().copied().filter(|&cost| cost != WALL);
        let first = open.next().unwrap_or(self.least_cost);
        open.all(|cost| cost == first).then_some(first)
    }
}

const PRICED_ALREADY: &str = "prices on moves are whole prices, so they go with no spacing, no elevation and no length of a diagonal";

/// Refuses a `cost` if a route of the `longest` steps through every cell, and a heuristic on top, could overflow.
#[inline]
pub(crate) fn require_no_overflow(cost: f64, longest: f64, extent: Extent) -> Result<(), Error> {
    let is_safe = cost == WALL || (cost * longest * 4.0 * extent.cells() as f64).is_finite();
    if is_safe { Ok(()) } else { Err(Error::TooCostly(cost)) }
}

/// Reads each number as a cost. Returns the least and the highest of those that are no walls.
fn clean(numbers: &mut [f64]) -> [f64; 2] {
    // Eight of each are kept, so that the compiler can use vectors.
    let mut least = [WALL; 8];
    let mut highest = [0.0; 8];
    let mut take = |numbers: &mut [f64]| {
        for ((cost, least), highest) in numbers.iter_mut().zip(&mut least).zip(&mut highest) {
            *cost = cost_of(*cost);
            *least = lesser(*least, *cost);
            *highest = if *cost > *highest && *cost != WALL { *cost } else { *highest };
        }
    };
    let (chunks, rest) = numbers.as_chunks_mut::<8>();
    chunks.iter_mut().for_each(|chunk| take(chunk));
    take(rest);
    [least.into_iter().fold(f64::MAX, lesser), highest.into_iter().fold(0.0, f64::max)]
}
