//! A route, as its cells and as straight stretches.

use gridbreak_core::Point;

/// A cheapest route. It never visits a cell twice.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// What its start and all its steps cost together. With any angle, it is the cost that a field has at its end.
    pub cost: f64,
    /// Its cells, in the order of travel. Each is a neighbour of the last.
    pub cells: Vec<Point>,
    pub(crate) corners: Option<Vec<usize>>,
}

impl Route {
    /// A route that goes by steps from centre to centre of its `cells`.
    #[inline]
    pub fn new(cost: f64, cells: Vec<Point>) -> Self {
        Self { cost, cells, corners: None }
    }

    /// Its ends, and the cells between them at which it turns. A unit can walk straight from each to the next. With any
    /// angle those stretches run in any direction, and its `cells` are the nearest along them.
    ///
    /// ```
    /// # use gridbreak_core::Point;
    /// # use gridbreak_surface::Route;
    /// let cells = [(0, 0), (1, 1), (2, 2), (3, 2), (4, 2)].map(|(x, y)| Point::new(x, y));
    /// assert_eq!(Route::new(5.0, cells.to_vec()).waypoints(), [cells[0], cells[2], cells[4]]);
    /// ```
    pub fn waypoints(&self) -> Vec<Point> {
        if let Some(corners) = &self.corners {
            return corners.iter().filter_map(|&place| self.cells.get(place)).copied().collect();
        }
        let step = |from: Point, to: Point| (to.x.wrapping_sub(from.x), to.y.wrapping_sub(from.y));
        let turns = self
            .cells
            .windows(3)
            .filter(|it| step(it[0], it[1]) != step(it[1], it[2]))
            .map(|it| &it[1]);
        let goal = self.cells.last().filter(|_| self.cells.len() > 1);
        self.cells.first().into_iter().chain(turns).chain(goal).copied().collect()
    }

    /// With any angle, the places of its [`waypoints`](Self::waypoints) among its `cells`.
    #[inline]
    pub fn corners(&self) -> Option<&[usize]> {
        self.corners.as_deref()
    }
}
