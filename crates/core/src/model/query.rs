use crate::{Point, Size};

/// A question about a grid whose answer is one cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Query {
    /// See [`Solver::route`](crate::Solver::route).
    Route {
        /// The start.
        from: Point,
        /// The goal.
        to: Point,
    },
    /// See [`Solver::rescue`](crate::Solver::rescue).
    Rescue {
        /// Where the two prisoners stand.
        prisoners: [Point; 2],
    },
    /// The cheapest route out of the grid, which ends on any border cell that is not a wall.
    Exit {
        /// The start.
        from: Point,
    },
}

impl Query {
    /// The route from the top left to the bottom right.
    pub const fn corner_to_corner(size: Size) -> Self {
        Self::Route { from: Point::new(0, 0), to: size.bottom_right() }
    }

    /// The two points that it names: the start and the goal, or the prisoners. An exit has only
    /// its start, which is given twice.
    #[inline]
    pub const fn ends(self) -> [Point; 2] {
        match self {
            Self::Route { from, to } => [from, to],
            Self::Rescue { prisoners } => prisoners,
            Self::Exit { from } => [from; 2],
        }
    }
}
