//! What to draw, whatever it is drawn on.

use gridbreak_core::rescue;
use gridbreak_core::{Case, Cell, Distances, Error, Grid, Plan, Point, Query, Size};

use crate::reals::Reals;
use crate::words;

/// A cell that is singled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pin {
    Start,
    Goal,
    Prisoner,
    Meeting,
    /// The cell of a sum of fields that gives the answer.
    Least,
}

impl Pin {
    /// The pins on the two ends of `query`.
    pub(crate) fn of(query: Query) -> Vec<(Point, Self)> {
        let [first, second] = query.ends();
        match query {
            Query::Rescue { .. } => vec![(first, Self::Prisoner), (second, Self::Prisoner)],
            Query::Exit { from } => vec![(from, Self::Start)],
            _ => vec![(second, Self::Goal), (first, Self::Start)],
        }
    }

    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Start => 'S',
            Self::Goal => 'G',
            Self::Prisoner => '$',
            Self::Meeting => 'M',
            Self::Least => 'L',
        }
    }

    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Prisoner => "prisoner",
            Self::Meeting => "meeting cell",
            Self::Least => "least sum",
        }
    }
}

/// One drawing of the grid: its cells, or a cost for each.
#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub(crate) title: String,
    pub(crate) costs: Option<Distances>,
}

impl Panel {
    /// The lowest and highest cost, if it has any.
    pub(crate) fn range(&self) -> Option<(u32, u32)> {
        let costs = self.costs.as_ref()?;
        let all = || costs.size().points().filter_map(|point| costs.get(point));
        all().min().zip(all().max())
    }
}

/// A solved case, ready to be drawn.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) grid: Grid,
    pub(crate) panels: Vec<Panel>,
    pub(crate) routes: Vec<Vec<Point>>,
    /// The corners of the one route, if it has any angle.
    pub(crate) waypoints: Option<Vec<Point>>,
    pub(crate) opened: Vec<Point>,
    /// Where two share a cell, the later one shows.
    pub(crate) pins: Vec<(Point, Pin)>,
    pub(crate) summary: Vec<String>,
    pub(crate) numbers: PanelKind,
}

/// What the numbers in the panels are.
#[derive(Clone, Debug)]
pub(crate) enum PanelKind {
    Costs,
    Visits,
    /// Steps on a scale of real costs.
    Shades(Reals),
}

impl Scene {
    /// The grid of a `case`, with the routes, the opened doors and the meeting cell of its `plan`.
    pub fn answer(case: &Case, plan: Option<&Plan>) -> Self {
        let mut pins = Pin::of(case.query());
        pins.extend(plan.and_then(Plan::meeting).map(|meeting| (meeting, Pin::Meeting)));
        Self {
            grid: case.grid().clone(),
            panels: vec![Panel { title: String::new(), costs: None }],
            waypoints: None,
            routes: plan.map(|plan| plan.routes().to_vec()).unwrap_or_default(),
            opened: plan.map(|plan| plan.doors().to_vec()).unwrap_or_default(),
            pins,
            summary: words::answer(case, plan),
            numbers: PanelKind::Costs,
        }
    }

    /// Pins these starts and goals, in place of any others.
    #[must_use]
    pub fn with_ends(self, starts: &[Point], goals: &[Point]) -> Self {
        let goals = goals.iter().map(|&goal| (goal, Pin::Goal));
        Self {
            pins: goals.chain(starts.iter().map(|&start| (start, Pin::Start))).collect(),
            ..self
        }
    }

    /// Shows this `field` of the grid, in place of its cells.
    #[must_use]
    pub fn with_field(self, field: Distances, from: &[Point]) -> Self {
        let least = if self.grid.has_costs() { "Least cost" } else { "Fewest doors" };
        let from = if let [only] = from { only.to_string() } else { "any start".into() };
        Self {
            panels: vec![Panel { title: format!("{least} from {from}"), costs: Some(field) }],
            ..self
        }
    }

    pub(crate) fn reals(&self) -> Option<&Reals> {
        if let PanelKind::Shades(reals) = &self.numbers { Some(reals) } else { None }
    }

    /// The title and the numbers of each panel that has any.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &Distances)> {
        self.panels.iter().filter_map(|panel| Some((&*panel.title, panel.costs.as_ref()?)))
    }

    /// The answer in words, a sentence or two on each line.
    pub fn summary(&self) -> &[String] {
        &self.summary
    }

    /// The classic picture of a rescue, in place of its answer: three whole fields on the grid inside a ring of
    /// outside floor, and their sum. `field` finds the costs from one cell of a grid.
    ///
    /// # Errors
    /// If the ring takes the grid over the limits of [`Size`], or `field` fails.
    pub fn with_sum_of_fields(
        mut self,
        prisoners: [Point; 2],
        mut field: impl FnMut(&Grid, Point) -> Result<Distances, Error>,
    ) -> Result<Self, Error> {
        let inner = &self.grid;
        let size = Size::new(inner.size().width() + 2, inner.size().height() + 2)?;
        let grid = Grid::from_fn(size, |point| {
            let point = Point::new(point.x.wrapping_sub(1), point.y.wrapping_sub(1));
            inner
                .get(point)
                .filter(|&cell| cell == Cell::Wall || !prisoners.contains(&point))
                .unwrap_or(Cell::Floor)
        });
        let padded = |point: Point| Point::new(point.x + 1, point.y + 1);

        let fields = [
            field(&grid, Point::new(0, 0))?,
            field(&grid, padded(prisoners[0]))?,
            field(&grid, padded(prisoners[1]))?,
        ];
        let mut sum = Distances::new();
        sum.reset(size);
        for point in size.points() {
            if let [Some(outside), Some(first), Some(second)] =
                fields.each_ref().map(|it| it.get(point))
            {
                let is_door = grid.get(point) == Some(Cell::Door);
                sum.set(point, rescue::price([first, second, outside], is_door))?;
            }
        }

        // If they leave separately, every cell of the ring has the least sum.
        let meeting =
            self.pins.iter().find(|(_, pin)| *pin == Pin::Meeting).map(|&(point, _)| point);
        let least = meeting.map_or(Point::new(0, 0), padded);
        let mut pins = Vec::from(prisoners.map(|prisoner| (padded(prisoner), Pin::Prisoner)));
        if let [Some(outside), Some(first), Some(second)] =
            fields.each_ref().map(|costs| costs.get(least))
        {
            pins.push((least, Pin::Least));
            self.summary.extend(words::arithmetic(
                meeting,
                [outside, first, second],
                grid.get(least) == Some(Cell::Door),
            ));
        }
        let titles = [
            "From outside".into(),
            format!("From the prisoner at {}", prisoners[0]),
            format!("From the prisoner at {}", prisoners[1]),
            "Their sum, less 2 at a door".into(),
        ];
        let panels = titles
            .into_iter()
            .zip(fields.into_iter().chain([sum]))
            .map(|(title, costs)| Panel { title, costs: Some(costs) })
            .collect();
        Ok(Self {
            grid,
            panels,
            routes: Vec::new(),
            waypoints: None,
            opened: Vec::new(),
            pins,
            summary: self.summary,
            numbers: PanelKind::Costs,
        })
    }

    /// What a cell with no number is.
    pub(crate) fn missing(&self) -> &'static str {
        if matches!(self.numbers, PanelKind::Visits) { "not visited" } else { "unreachable" }
    }

    /// The cost of the costliest door, if that is above 1.
    pub(crate) fn costliest_door(&self) -> Option<u32> {
        costliest_door(&self.grid)
    }

    pub(crate) fn shows_costs(&self) -> bool {
        self.panels.iter().any(|panel| panel.costs.is_some())
    }

    /// Whether cells are shaded by a number: their cost from a source, or of entering them.
    pub(crate) fn shows_numbers(&self) -> bool {
        self.shows_costs() || self.grid.has_costs()
    }

    /// Each kind of pin in use, once.
    pub(crate) fn kinds_of_pin(&self) -> impl Iterator<Item = Pin> {
        [Pin::Start, Pin::Goal, Pin::Prisoner, Pin::Meeting, Pin::Least]
            .into_iter()
            .filter(|&kind| self.pins.iter().any(|&(_, pin)| pin == kind))
    }
}

pub(crate) fn costliest_door(grid: &Grid) -> Option<u32> {
    let doors = grid.as_bytes().iter().filter(|&&byte| byte != Grid::WALL);
    grid.has_costs().then(|| doors.max().map_or(0, |&cost| cost.into()))
}
