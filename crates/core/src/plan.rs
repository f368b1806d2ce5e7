use crate::rescue::{self, Fields};
use crate::trail::Trails;
use crate::{Cell, Distances, Error, Grid, Point, Solver, Source, raw};

/// The doors to open and the way to walk: what lies behind a cost.
///
/// Floor is free, so a cheapest route could wander. A plan's route has the fewest steps among the
/// cheapest (for `rescue`, leg by leg), and is the same whichever solver finds it. Beyond the
/// solver's searches, it takes time and memory in proportion to the cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plan {
    doors: Vec<Point>,
    routes: Vec<Vec<Point>>,
    meeting: Option<Point>,
}

impl Plan {
    /// The plan for [`Solver::route`], or `None` where there is no way.
    ///
    /// # Errors
    /// If either point is outside the grid.
    pub fn route(
        solver: &mut dyn Solver,
        grid: &Grid,
        from: Point,
        to: Point,
    ) -> Result<Option<Self>, Error> {
        if !raw::passable(grid, [from, to])? {
            return Ok(None);
        }
        let mut distances = Distances::new();
        solver.field(grid, &[Source::free(from)], None, &mut distances)?;
        Ok(distances.get(to).map(|_| {
            let mut route = Trails::new(grid, &distances, [from], Some(to)).back_from(to);
            route.reverse();
            Self {
                doors: doors_on(grid, &route[1..]).collect(),
                routes: vec![route],
                meeting: None,
            }
        }))
    }

    /// The plan for [`Solver::rescue`], or `None` where there is no way.
    ///
    /// The prisoners meet only if that saves a door.
    ///
    /// # Errors
    /// If either prisoner is outside the grid.
    pub fn rescue(
        solver: &mut dyn Solver,
        grid: &Grid,
        prisoners: [Point; 2],
    ) -> Result<Option<Self>, Error> {
        if !raw::passable(grid, prisoners)? {
            return Ok(None);
        }
        let grid = &*rescue::with_prisoners_on_floor(grid, prisoners)?;
        let fields = Fields::new(solver, grid, prisoners)?;
        let Some(cost) = fields.answer() else {
            return Ok(None);
        };
        let outside =
            Trails::new(grid, &fields.costs[0], rescue::entrances(grid).map(Source::point), None);
        if fields.separately() == Some(cost) {
            let routes = Vec::from(prisoners.map(|prisoner| outside.back_from(prisoner)));
            let doors = routes.iter().flat_map(|route| doors_on(grid, route)).collect();
            return Ok(Some(Self { doors, routes, meeting: None }));
        }

        let legs =
            [0, 1].map(|who| Trails::new(grid, &fields.costs[1 + who], [prisoners[who]], None));
        // Of the cheapest meeting cells, the one with the fewest steps: then nobody doubles back.
        let meeting = grid
            .size()
            .points()
            .filter(|&point| fields.meeting_at(point) == Some(cost))
            .min_by_key(|&point| {
                outside.steps(point) + legs[0].steps(point) + legs[1].steps(point)
            });
        Ok(meeting.map(|meeting| {
            let shared = outside.back_from(meeting);
            let mut doors = Vec::new();
            let routes = legs.map(|leg| {
                let mut route = leg.back_from(meeting).split_off(1);
                route.reverse();
                doors.extend(doors_on(grid, &route));
                route.extend(&shared);
                route
            });
            doors.extend(doors_on(grid, &shared));
            Self { doors, routes: routes.into(), meeting: Some(meeting) }
        }))
    }

    /// The answer: the number of [`doors`](Self::doors).
    pub fn cost(&self) -> u32 {
        self.doors.len() as u32
    }

    /// The doors to open, each once, in walking order.
    pub fn doors(&self) -> &[Point] {
        &self.doors
    }

    /// One route from start to goal, or one from each prisoner to a border cell, ends included.
    pub fn routes(&self) -> &[Vec<Point>] {
        &self.routes
    }

    /// Where the prisoners' routes join; `None` if they leave separately, and for `route`.
    pub fn meeting(&self) -> Option<Point> {
        self.meeting
    }
}

fn doors_on(grid: &Grid, route: &[Point]) -> impl Iterator<Item = Point> {
    route.iter().copied().filter(|&point| grid.get(point) == Some(Cell::Door))
}
