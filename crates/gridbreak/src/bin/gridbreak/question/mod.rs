//! What is asked of a case beyond its own two ends: more ends, a limit, or a scenario's queries.

pub(crate) mod flags;
pub(crate) mod scenario;

use gridbreak::{Error, Goal, Item, Point, Query, Start};

/// From any of the starts, to the nearest of the goals.
#[derive(Clone, Debug)]
pub(crate) struct Endpoints {
    pub(crate) starts: Vec<Point>,
    pub(crate) goals: Vec<Point>,
    /// The goals that were named, and not those that stand for the outside.
    pub(crate) named_goals: Vec<Point>,
}

impl Endpoints {
    /// The ends that flags give, or else those of the `item`.
    pub(crate) fn new(item: &Item, from: &[Point], to: &[Goal]) -> Result<Self, Error> {
        let [start, goal] = item.query().ends();
        let own =
            [if let Query::Exit { .. } = item.query() { Goal::Outside } else { Goal::Cell(goal) }];
        let starts = if from.is_empty() { vec![start] } else { from.to_vec() };
        let to = if to.is_empty() { &own } else { to };
        let cell = |goal: &Goal| if let Goal::Cell(point) = goal { Some(*point) } else { None };
        let named_goals: Vec<_> = to.iter().filter_map(cell).collect();
        for &point in starts.iter().chain(&named_goals) {
            item.extent().index(point)?;
        }
        let border = to.contains(&Goal::Outside).then(|| item.extent().border());
        let goals = named_goals.iter().copied().chain(border.into_iter().flatten()).collect();
        Ok(Self { starts, goals, named_goals })
    }

    /// A start, if all starts are on walls, and likewise a goal; each with its name.
    pub(crate) fn walled(&self, item: &Item) -> Vec<(&'static str, Point)> {
        let named = |name, all: &[Point], shown: &[Point]| {
            shown
                .first()
                .filter(|_| all.iter().all(|&end| item.cost(end).is_none()))
                .map(|&end| (name, end))
        };
        let ends = [
            named("start", &self.starts, &self.starts),
            named("goal", &self.goals, &self.named_goals),
        ];
        ends.into_iter().flatten().collect()
    }

    /// The starts, each with what the `item` charges for it.
    pub(crate) fn charged(&self, item: &Item) -> Vec<Start> {
        self.starts.iter().map(|&point| item.start_at(point)).collect()
    }
}
