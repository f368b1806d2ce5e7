//! What to draw, whatever it is drawn on.

use gridbreak_core::rescue::{self, Fields};
use gridbreak_core::{
    Case, Cell, Distances, Error, Grid, Plan, Point, Query, Size, Solver, Source, raw,
};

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
    pub(crate) opened: Vec<Point>,
    /// Where two share a cell, the later one shows.
    pub(crate) pins: Vec<(Point, Pin)>,
    summary: Vec<String>,
}

impl Scene {
    /// The grid with the routes, the opened doors and the meeting cell.
    pub fn answer(case: &Case, solver: &mut dyn Solver) -> Self {
        let plan = case.plan(solver);
        let [first, second] = raw::ends(case.query());
        let mut pins = match case.query() {
            Query::Rescue { .. } => vec![(first, Pin::Prisoner), (second, Pin::Prisoner)],
            _ => vec![(second, Pin::Goal), (first, Pin::Start)],
        };
        pins.extend(plan.as_ref().and_then(Plan::meeting).map(|meeting| (meeting, Pin::Meeting)));
        Self {
            grid: case.grid().clone(),
            panels: vec![Panel { title: String::new(), costs: None }],
            routes: plan.as_ref().map(|plan| plan.routes().to_vec()).unwrap_or_default(),
            opened: plan.as_ref().map(|plan| plan.doors().to_vec()).unwrap_or_default(),
            pins,
            summary: words::answer(case, plan.as_ref()),
        }
    }

    /// The cost of every cell. For `rescue` that is the classic picture: three whole fields on the
    /// grid inside a ring of outside floor, and their sum.
    ///
    /// # Errors
    /// If the ring takes the grid over the limits of [`Size`].
    pub fn distances(case: &Case, solver: &mut dyn Solver) -> Result<Self, Error> {
        let mut scene = Self::answer(case, solver);
        if let Query::Rescue { prisoners } = case.query() {
            return scene.into_sum_of_fields(solver, prisoners);
        }
        let [from, _] = raw::ends(case.query());
        let mut costs = Distances::new();
        solver.field(case.grid(), &[Source::free(from)], None, &mut costs)?;
        scene.panels =
            vec![Panel { title: format!("Fewest doors from {from}"), costs: Some(costs) }];
        Ok(scene)
    }

    /// The answer in words, a sentence or two on each line.
    pub fn summary(&self) -> &[String] {
        &self.summary
    }

    fn into_sum_of_fields(
        mut self,
        solver: &mut dyn Solver,
        prisoners: [Point; 2],
    ) -> Result<Self, Error> {
        let inner = rescue::with_prisoners_on_floor(&self.grid, prisoners)?;
        let size = Size::new(inner.size().width() + 2, inner.size().height() + 2)?;
        let grid = Grid::from_fn(size, |point| {
            inner
                .get(Point::new(point.x.wrapping_sub(1), point.y.wrapping_sub(1)))
                .unwrap_or(Cell::Floor)
        });
        let padded = |point: Point| Point::new(point.x + 1, point.y + 1);

        let fields = Fields::new(solver, &grid, prisoners.map(padded))?;
        let mut sum = Distances::new();
        sum.reset(size);
        for (point, cost) in
            size.points().filter_map(|point| Some((point, fields.meeting_at(point)?)))
        {
            sum.set(point, cost)?;
        }

        // If they leave separately, every cell of the ring has the least sum.
        let meeting =
            self.pins.iter().find(|(_, pin)| *pin == Pin::Meeting).map(|&(point, _)| point);
        let least = meeting.map_or(Point::new(0, 0), padded);
        let mut pins = Vec::from(prisoners.map(|prisoner| (padded(prisoner), Pin::Prisoner)));
        if let [Some(outside), Some(first), Some(second)] =
            fields.costs.each_ref().map(|costs| costs.get(least))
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
            .zip(fields.costs.into_iter().chain([sum]))
            .map(|(title, costs)| Panel { title, costs: Some(costs) })
            .collect();
        Ok(Self {
            grid,
            panels,
            routes: Vec::new(),
            opened: Vec::new(),
            pins,
            summary: self.summary,
        })
    }

    pub(crate) fn shows_costs(&self) -> bool {
        self.panels.iter().any(|panel| panel.costs.is_some())
    }

    /// Each kind of pin in use, once.
    pub(crate) fn kinds_of_pin(&self) -> impl Iterator<Item = Pin> {
        [Pin::Start, Pin::Goal, Pin::Prisoner, Pin::Meeting, Pin::Least]
            .into_iter()
            .filter(|&kind| self.pins.iter().any(|&(_, pin)| pin == kind))
    }
}
