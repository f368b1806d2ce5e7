//! Answering the cases that a [`Reader`](crate::Reader) yields, each of which brings its own question.

use gridbreak_core::{Case, Error, Plan, Point, Query};
use gridbreak_formats::Item;
use gridbreak_surface::{Ground, Prepared, Reach, Route, SearchParams};

use super::Searcher;
use super::dispatcher::Dispatcher;

/// What lies behind the cost of a case.
#[derive(Clone, Debug, PartialEq)]
pub enum Solution {
    /// The doors and the routes on a grid.
    Plan(Plan),
    /// The route on a surface, or on a grid whose cost is too high for a [`Plan`].
    Route(Route),
}

impl Searcher {
    /// The cost of a case, or `None` if its goal is unreachable or its prisoners cannot get out.
    ///
    /// ```
    /// use gridbreak::{Reader, Rules, Searcher};
    ///
    /// let mut reader = Reader::new("3 1\n010\n".as_bytes()).with_surfaces(Rules::default());
    /// assert_eq!(Searcher::default().solve(&reader.next().unwrap()?)?, Some(1.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the variant cannot search it, there is no memory, or the search is stopped.
    pub fn solve(&mut self, item: &Item) -> Result<Option<f64>, Error> {
        self.run(|dispatcher| dispatcher.solve(item))
    }

    /// Adds the [cost](Self::solve) of each of some `items` to `costs`. Small grids are searched many at once.
    ///
    /// # Errors
    /// At the first that fails. Those before it have been added.
    pub fn solve_all(&mut self, items: &[Item], costs: &mut Vec<Option<f64>>) -> Result<(), Error> {
        let grids = items.iter().map_while(Item::as_case);
        let mut whole = Vec::new();
        // A case that the solver refuses is asked again below, which gets past that or reports it.
        match self.run(|dispatcher| Case::solve_many(grids, dispatcher.solver(), &mut whole)) {
            Err(Error::Stopped) => return Err(Error::Stopped),
            Err(Error::OutOfMemory) => whole.clear(),
            _ => {}
        }
        costs.extend(whole.iter().map(|cost| cost.map(f64::from)));
        for item in &items[whole.len()..] {
            costs.push(self.solve(item)?);
        }
        Ok(())
    }

    /// The doors or the route behind the [cost](Self::solve) of a case.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn plan(&mut self, item: &Item) -> Result<Option<Solution>, Error> {
        self.run(|dispatcher| match item {
            Item::Grid(case) => {
                let outcome = case.plan(dispatcher.solver()).map(|plan| plan.map(Solution::Plan));
                dispatcher.unless_overflow(outcome, |dispatcher| {
                    Ok(dispatcher.route_of_item_on_surface(item)?.map(Solution::Route))
                })
            }
            Item::Surface(case) => {
                let (params, goals) = ends(item, &case.ground)?;
                let route =
                    dispatcher.route(&case.ground, Prepared::of(&case.ground), &params, &goals)?;
                Ok(route.map(Solution::Route))
            }
        })
    }
}

impl Dispatcher {
    fn solve(&mut self, item: &Item) -> Result<Option<f64>, Error> {
        match item {
            Item::Grid(case) => {
                let outcome = case.solve(self.solver()).map(|cost| cost.map(f64::from));
                self.unless_overflow(outcome, |this| {
                    Ok(this.route_of_item_on_surface(item)?.map(|route| route.cost))
                })
            }
            Item::Surface(case) => {
                let (params, goals) = ends(item, &case.ground)?;
                self.cost(&case.ground, Prepared::of(&case.ground), &params, &goals)
            }
        }
    }

    /// For a grid whose sums overflow. Those of a rescue never do.
    fn route_of_item_on_surface(&mut self, item: &Item) -> Result<Option<Route>, Error> {
        let ground = item.ground()?;
        let (params, goals) = ends(item, &ground)?;
        self.route_on_surface(&ground, &params, &goals)
    }
}

/// The start and the goals of the route that an `item` asks for.
fn ends(item: &Item, ground: &Ground) -> Result<(SearchParams, Vec<Point>), Error> {
    let [start, goal] = item.query().ends();
    let goals = match item.query() {
        Query::Exit { .. } => item.extent().border().collect(),
        _ => vec![goal],
    };
    Ok((ground.params([item.start_at(start)], Reach::default())?, goals))
}
