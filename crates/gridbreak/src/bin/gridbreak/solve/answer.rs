//! An answer, as text or as JSON.

use std::io::{self, Write};

use gridbreak::{Extent, Item, Plan, Point, Route, Solution};
use gridbreak_core::Cost;
use gridbreak_core::words::counted;
use serde::{Serialize, Serializer};

pub(super) struct Answer {
    pub(super) extent: Extent,
    pub(super) cost: Option<f64>,
    pub(super) detail: RouteDetail,
    pub(super) walled_ends: Vec<(&'static str, Point)>,
}

/// The route behind a cost, which is `None` inside if the goal is unreachable.
pub(super) enum RouteDetail {
    NotAskedFor,
    OnGrid(Option<Box<Steps>>),
    OnSurface(Option<Box<Route>>),
}

/// What a [`Plan`] has besides its cost.
pub(super) struct Steps {
    doors: Vec<Point>,
    routes: Vec<Vec<Point>>,
    meeting: Option<Point>,
}

#[derive(Serialize)]
struct Json {
    case: u64,
    width: usize,
    height: usize,
    #[serde(serialize_with = "whole_if_it_is")]
    cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    doors: Option<Vec<[usize; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    routes: Option<Vec<Vec<[usize; 2]>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Vec<[usize; 2]>>,
}

fn whole_if_it_is<S: Serializer>(cost: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    match cost.and_then(|cost| Cost(cost).whole()) {
        Some(whole) => whole.serialize(serializer),
        None => cost.serialize(serializer),
    }
}

impl Answer {
    pub(super) fn of_cost(extent: Extent, cost: Option<f64>) -> Self {
        Self { extent, cost, detail: RouteDetail::NotAskedFor, walled_ends: Vec::new() }
    }

    pub(super) fn of_solution(item: &Item, solution: Option<Solution>) -> Self {
        match solution {
            Some(Solution::Plan(plan)) => Self::of_plan(item.extent(), plan),
            Some(Solution::Route(route)) => Self::of_route(item, Some(route)),
            None => Self::of_route(item, None),
        }
    }

    fn of_plan(extent: Extent, plan: Plan) -> Self {
        let answer = Self::of_cost(extent, Some(plan.cost().into()));
        let steps = Steps {
            doors: plan.doors().to_vec(),
            meeting: plan.meeting(),
            routes: plan.into_routes(),
        };
        Self { detail: RouteDetail::OnGrid(Some(Box::new(steps))), ..answer }
    }

    pub(super) fn on_surface(extent: Extent, route: Option<Route>) -> Self {
        let answer = Self::of_cost(extent, route.as_ref().map(|route| route.cost));
        Self { detail: RouteDetail::OnSurface(route.map(Box::new)), ..answer }
    }

    /// On a grid, the cells that a `route` pays for are its doors.
    pub(super) fn of_route(item: &Item, route: Option<Route>) -> Self {
        let Item::Grid(case) = item else { return Self::on_surface(item.extent(), route) };
        let answer = Self::of_cost(item.extent(), route.as_ref().map(|route| route.cost));
        let steps = route.map(|Route { cells, .. }| {
            let paid = cells.iter().copied().skip(usize::from(!case.charges_start()));
            let doors = paid.filter(|&cell| case.grid().cost(cell) != Some(0)).collect();
            Box::new(Steps { doors, routes: vec![cells], meeting: None })
        });
        Self { detail: RouteDetail::OnGrid(steps), ..answer }
    }

    /// Those of a route with any angle. Any other route turns only where its cells show it.
    fn waypoints(&self) -> Option<Vec<Point>> {
        let RouteDetail::OnSurface(Some(route)) = &self.detail else { return None };
        route.corners().map(|_| route.waypoints())
    }

    pub(super) fn write_json(&self, out: &mut impl Write, case: u64) -> io::Result<()> {
        let pairs =
            |points: &[Point]| points.iter().map(|point| [point.x, point.y]).collect::<Vec<_>>();
        let (doors, routes) = match &self.detail {
            RouteDetail::NotAskedFor => (None, None),
            RouteDetail::OnGrid(plan) => (
                Some(plan.as_ref().map(|plan| pairs(&plan.doors)).unwrap_or_default()),
                Some(plan.iter().flat_map(|plan| &plan.routes).map(|route| pairs(route)).collect()),
            ),
            RouteDetail::OnSurface(route) => {
                (None, Some(route.iter().map(|route| pairs(&route.cells)).collect()))
            }
        };
        let (width, height, cost) = (self.extent.width(), self.extent.height(), self.cost);
        let waypoints = self.waypoints().map(|waypoints| pairs(&waypoints));
        let json = Json { case, width, height, cost, doors, routes, waypoints };
        serde_json::to_writer(&mut *out, &json)?;
        writeln!(out)
    }

    pub(super) fn write_text(&self, out: &mut impl Write, case: u64) -> io::Result<()> {
        match (&self.detail, self.cost.map(Cost)) {
            (RouteDetail::OnGrid(Some(plan)), Some(cost)) => write_plan(out, case, plan, cost),
            (RouteDetail::OnSurface(Some(route)), Some(cost)) => {
                writeln!(
                    out,
                    "case {case}: {}, at a cost of {cost}",
                    counted(route.cells.len() - 1, "step")
                )?;
                write_points(out, "route", &route.cells)?;
                self.waypoints().map_or(Ok(()), |points| write_points(out, "waypoints", &points))
            }
            (_, Some(cost)) => match cost.whole() {
                // Formatting would be a tenth of the time of a batch of small cases.
                Some(whole) => {
                    out.write_all(itoa::Buffer::new().format(whole).as_bytes())?;
                    out.write_all(b"\n")
                }
                None => writeln!(out, "{cost}"),
            },
            (RouteDetail::NotAskedFor, None) => writeln!(out, "-1"),
            (_, None) => writeln!(out, "case {case}: no way"),
        }
    }
}

fn write_plan(out: &mut impl Write, case: u64, plan: &Steps, cost: Cost) -> io::Result<()> {
    let doors = plan.doors.len();
    write!(out, "case {case}: {}", counted(doors, "door"))?;
    if cost.0 != doors as f64 {
        write!(out, ", at a cost of {cost}")?;
    }
    writeln!(out)?;
    write_points(out, "doors", &plan.doors)?;
    if let [route] = &plan.routes[..] {
        return write_points(out, "route", route);
    }
    match plan.meeting {
        Some(meeting) => writeln!(out, "  they meet at {meeting}")?,
        None => writeln!(out, "  they leave separately")?,
    }
    ["prisoner 1", "prisoner 2"]
        .into_iter()
        .zip(&plan.routes)
        .try_for_each(|(label, route)| write_points(out, label, route))
}

fn write_points(out: &mut impl Write, label: &str, points: &[Point]) -> io::Result<()> {
    write!(out, "  {label}:")?;
    points.iter().try_for_each(|point| write!(out, " {point}"))?;
    writeln!(out, "{}", if points.is_empty() { " none" } else { "" })
}
