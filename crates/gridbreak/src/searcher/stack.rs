//! One question on each of many grounds. Small grids go to the solver together, and so into the lanes.

use gridbreak_core::{Distances, Job, Point, Query, Refusal, Wanted, crew};
use gridbreak_surface::{Error, Ground, Reach, WALL, collect};

use super::Searcher;

/// A thread takes about this many cells at once, and at least one ground.
const CELLS_A_TURN: usize = 1 << 16;

impl Searcher {
    /// The least cost between the two `ends` of each of many grounds, with infinity for no way. They have about so
    /// many `cells` each, and `make` gives the one with a number. Only a few exist at any time.
    ///
    /// # Errors
    /// As [`cost`](Self::cost), or if `make` fails.
    pub fn costs_of_each(
        &mut self,
        cells: usize,
        make: impl Fn(usize) -> Result<Ground, Error> + Sync,
        ends: &[[Point; 2]],
    ) -> Result<Vec<f64>, Error> {
        let mut costs = collect(ends.iter().map(|_| WALL))?;
        self.in_turns(cells, make, ends, &mut costs, |searcher, grounds, ends, costs| {
            let jobs = jobs(grounds, ends);
            let mut found = collect(jobs.iter().map(|_| None))?;
            let outcome = searcher.solver().solve_many(&jobs, Wanted::Costs(&mut found));
            found.truncate(answered(outcome, jobs.len()));
            let mut found = found.into_iter();
            for ((ground, &[start, goal]), cost) in grounds.iter().zip(ends).zip(costs) {
                *cost = match ground.grid().and_then(|_| found.next()) {
                    Some(whole) => whole.map(f64::from),
                    None => searcher.cost(ground, [start], &[goal])?,
                }
                .unwrap_or(WALL);
            }
            Ok(())
        })?;
        Ok(costs)
    }

    /// The same for the field from each of some `starts`, written one after another into `fields`. Each ground has
    /// an equal share of those.
    ///
    /// # Errors
    /// As [`field`](Self::field), or if `make` fails or gives a ground of another size.
    pub fn fields_of_each(
        &mut self,
        make: impl Fn(usize) -> Result<Ground, Error> + Sync,
        starts: &[Point],
        fields: &mut [f64],
    ) -> Result<(), Error> {
        let cells = (fields.len() / starts.len().max(1)).max(1);
        let ends = collect(starts.iter().map(|&start| [start; 2]))?;
        self.in_turns(cells, make, &ends, fields, |searcher, grounds, ends, fields| {
            let jobs = jobs(grounds, ends);
            let mut found = std::mem::take(&mut searcher.whole_fields);
            found.resize_with(jobs.len(), Distances::new);
            let outcome = searcher.solver().solve_many(&jobs, Wanted::Fields(&mut found));
            let mut whole = found[..answered(outcome, jobs.len())].iter();
            for ((ground, &[start, _]), field) in
                grounds.iter().zip(ends).zip(fields.chunks_mut(cells))
            {
                if ground.extent().cells() != field.len() {
                    return Err(Error::Count {
                        what: "cells",
                        found: ground.extent().cells(),
                        wanted: field.len(),
                    });
                }
                match ground.grid().and_then(|_| whole.next()) {
                    Some(whole) => {
                        for (cost, &whole) in field.iter_mut().zip(whole.as_slice()) {
                            *cost = if whole == Distances::UNREACHED { WALL } else { whole.into() };
                        }
                    }
                    None => field.copy_from_slice(
                        searcher.field(ground, [start], Reach::default())?.as_slice(),
                    ),
                }
            }
            searcher.whole_fields = found;
            Ok(())
        })
    }

    /// Has `answer` fill its share of `out` for a few grounds at a time.
    fn in_turns(
        &mut self,
        cells: usize,
        make: impl Fn(usize) -> Result<Ground, Error> + Sync,
        ends: &[[Point; 2]],
        out: &mut [f64],
        answer: impl Fn(&mut Self, &[Ground], &[[Point; 2]], &mut [f64]) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let share = (out.len() / ends.len().max(1)).max(1);
        let count = match CELLS_A_TURN / cells.max(1) {
            few @ ..16 => few.max(1),
            many => many.next_multiple_of(gridbreak_lanes::LANES).min(256),
        };
        let turns = ends.chunks(count).zip(out.chunks_mut(count * share)).enumerate();
        let take_turn =
            |searcher: &mut Self, (turn, (ends, out)): (usize, (&[[Point; 2]], &mut [f64]))| {
                let grounds =
                    (turn * count..).take(ends.len()).map(&make).collect::<Result<Vec<_>, _>>()?;
                answer(searcher, &grounds, ends, out)
            };
        self.guarded(|this| this.on_threads(turns, take_turn))
    }

    /// Does some `jobs` on several threads, if there are several. Each search then has one.
    pub(super) fn on_threads<J>(
        &mut self,
        mut jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(&mut Self, J) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        if jobs.len() < 2 {
            return jobs.try_for_each(|job| work(self, job));
        }
        let variant = self.variant;
        let threads = std::mem::replace(&mut self.threads, Self::for_one_thread(variant).threads);
        let outcome =
            crew::share_out(threads.count(), jobs, self, || Self::for_one_thread(variant), work);
        self.threads = threads;
        outcome
    }
}

/// A job for each of the `grounds` that is a grid.
fn jobs<'a>(grounds: &'a [Ground], ends: &[[Point; 2]]) -> Vec<Job<'a>> {
    let job = |(ground, &[from, to]): (&'a Ground, &[Point; 2])| {
        Some(Job { grid: ground.grid()?, query: Query::Route { from, to } })
    };
    grounds.iter().zip(ends).filter_map(job).collect()
}

/// How many of some `jobs` have answers. The rest are asked again one by one, which mends a refusal or reports it.
fn answered(outcome: Result<(), Refusal>, jobs: usize) -> usize {
    outcome.map_or_else(|refusal| refusal.index, |()| jobs)
}
