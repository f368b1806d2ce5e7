use crate::Point;

/// The doors to open and the route to walk: what lies behind a cost.
///
/// Floor is free, so a cheapest route could wander. A plan's route has the fewest steps among the
/// cheapest (for `rescue`, leg by leg), and is the same whichever solver finds it. Which of
/// several such routes it is may change between releases.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plan {
    pub(crate) cost: u32,
    pub(crate) doors: Vec<Point>,
    pub(crate) routes: Vec<Vec<Point>>,
    pub(crate) meeting: Option<Point>,
}

impl Plan {
    /// The answer: what the [`doors`](Self::doors) cost together, which is their number unless the
    /// grid [has costs](crate::Grid::has_costs).
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// The doors to open, each once, in walking order.
    pub fn doors(&self) -> &[Point] {
        &self.doors
    }

    /// One route from start to goal, or one from each prisoner to a border cell, ends included.
    pub fn routes(&self) -> &[Vec<Point>] {
        &self.routes
    }

    /// The [`routes`](Self::routes), with no copy.
    pub fn into_routes(self) -> Vec<Vec<Point>> {
        self.routes
    }

    /// Where the prisoners' routes join; `None` if they leave separately, and for `route`.
    pub fn meeting(&self) -> Option<Point> {
        self.meeting
    }
}
