//! One question on each of many grounds. Small grids go to the solver together, and so into the lanes.

use gridbreak_core::{Distances, Error, Job, Point, Query, Refusal, Wanted};
use gridbreak_surface::{Field, Ground, Prepared, Reach, WALL, collect};

use super::dispatcher::Dispatcher;
use super::on_grid::real_cost;
use super::{Searcher, policy};

impl Searcher {
    /// The least cost between the two `ends` of each of many grounds, with infinity where the goal is unreachable.
    /// They have about so many `cells` each, and `make` gives the one with an index. Only a few exist at any time.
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
        self.in_chunks(cells, make, ends, &mut costs, Dispatcher::costs_of_chunk)?;
        Ok(costs)
    }

    /// The field from one of the `starts` on each of many grounds, written one after another into `fields`. `make`
    /// gives the ground with an index, and each has an equal share of `fields`.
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
        self.in_chunks(cells, make, &ends, fields, |dispatcher, grounds, ends, fields| {
            dispatcher.fields_of_chunk(grounds, ends, fields.chunks_mut(cells))
        })
    }

    /// Has `answer` fill its share of `out` for a few grounds at a time.
    fn in_chunks(
        &mut self,
        cells: usize,
        make: impl Fn(usize) -> Result<Ground, Error> + Sync,
        ends: &[[Point; 2]],
        out: &mut [f64],
        answer: impl Fn(&mut Dispatcher, &[Ground], &[[Point; 2]], &mut [f64]) -> Result<(), Error>
        + Sync,
    ) -> Result<(), Error> {
        let count = policy::grounds_in_a_chunk(cells);
        let share = (out.len() / ends.len().max(1)).max(1);
        let chunks = ends.chunks(count).zip(out.chunks_mut(count * share)).enumerate();
        self.run(|dispatcher| {
            dispatcher.for_each(chunks, |dispatcher, (chunk, (ends, out))| {
                let indices = (chunk * count..).take(ends.len());
                let grounds = indices.map(&make).collect::<Result<Vec<_>, _>>()?;
                answer(dispatcher, &grounds, ends, out)
            })
        })
    }
}

impl Dispatcher {
    fn costs_of_chunk(
        &mut self,
        grounds: &[Ground],
        ends: &[[Point; 2]],
        costs: &mut [f64],
    ) -> Result<(), Error> {
        let jobs = jobs(grounds, ends);
        let mut found = collect(jobs.iter().map(|_| None))?;
        let outcome = self.solver().solve_many(&jobs, Wanted::Costs(&mut found));
        let mut found = found[..answered(outcome, jobs.len())].iter();
        for ((ground, &pair), cost) in grounds.iter().zip(ends).zip(costs) {
            *cost = match ground.grid().and_then(|_| found.next()) {
                Some(whole) => whole.map_or(WALL, f64::from),
                None => self.cost_of_pair(ground, Prepared::of(ground), pair)?,
            };
        }
        Ok(())
    }

    fn fields_of_chunk<'a>(
        &mut self,
        grounds: &[Ground],
        ends: &[[Point; 2]],
        fields: impl Iterator<Item = &'a mut [f64]>,
    ) -> Result<(), Error> {
        let jobs = jobs(grounds, ends);
        let mut distances = std::mem::take(&mut self.distances);
        distances.resize_with(jobs.len(), Distances::new);
        let outcome = self.solver().solve_many(&jobs, Wanted::Fields(&mut distances));
        let mut found = distances[..answered(outcome, jobs.len())].iter();
        let mut alone = Field::new();
        for ((ground, &[start, _]), field) in grounds.iter().zip(ends).zip(fields) {
            let cells = ground.extent().cells();
            if cells != field.len() {
                return Err(Error::Count { what: "cells", found: cells, wanted: field.len() });
            }
            if let Some(whole) = ground.grid().and_then(|_| found.next()) {
                for (cost, &whole) in field.iter_mut().zip(whole.as_slice()) {
                    *cost = real_cost(whole);
                }
            } else {
                self.field(ground, ground.params([start], Reach::default())?, &mut alone)?;
                field.copy_from_slice(alone.as_slice());
            }
        }
        self.distances = distances;
        Ok(())
    }
}

/// A job for each of the `grounds` that is a grid.
fn jobs<'a>(grounds: &'a [Ground], ends: &[[Point; 2]]) -> Vec<Job<'a>> {
    let job = |(ground, &[from, to]): (&'a Ground, &[Point; 2])| {
        Some(Job { grid: ground.grid()?, query: Query::Route { from, to } })
    };
    grounds.iter().zip(ends).filter_map(job).collect()
}

/// How many of some `jobs` have answers. The rest are asked again one by one, which gets past a refusal or reports it.
fn answered(outcome: Result<(), Refusal>, jobs: usize) -> usize {
    outcome.map_or_else(|refusal| refusal.index, |()| jobs)
}
