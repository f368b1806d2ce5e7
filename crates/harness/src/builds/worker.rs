//! One build's side of a race between two.

use std::error::Error;
use std::hash::Hasher;
use std::io::{BufRead, Write};
use std::rc::Rc;
use std::time::Instant;

use gridbreak_core::{Distances, Grid, Point, Query, Size, Solver, Source};

use super::protocol::{CaseHeader, Greeting, Loaded, WorkerRequest, send};
use crate::pools::pool::PoolCase;
use crate::timing::sampling::Sampling;
use crate::{Build, Contest, Entrant, Input, Pool, Task};

type WorkerFailure = Box<dyn Error + Send + Sync>;

/// Answers the requests on `input` until it ends. Each of the `entrants` is held to the answers of
/// the `referee`, and those are held against the other build's.
///
/// # Errors
/// If a request cannot be read, or an answer is wrong.
pub fn serve(
    mut input: impl BufRead,
    mut out: impl Write,
    entrants: &[Entrant],
    referee: &mut dyn Solver,
    simd: &str,
) -> Result<(), WorkerFailure> {
    let names = entrants.iter().map(|entrant| entrant.name().to_owned()).collect();
    let is_optimised = Build::this_one().is_optimised();
    send(&mut out, &Greeting { simd: simd.to_owned(), is_optimised, solvers: names })?;

    let start = Instant::now();
    let (clock, mut line, mut loaded) = (|| start.elapsed(), String::new(), None);
    while input.read_line(&mut line)? > 0 {
        match serde_json::from_str(&std::mem::take(&mut line))? {
            WorkerRequest::Load { name, task, recovery, solvers, grids } => {
                let mut pool =
                    Pool::of_problems(task, &name, read_problems(&mut input, task, grids)?)?;
                pool.input.recovery = recovery;
                let mut chosen = entrants.to_vec();
                chosen.retain(|entrant| solvers.iter().any(|name| name == entrant.name()));
                let answers =
                    pool.cases().map(|(grid, query)| answer(referee, &pool.input, grid, query));
                let answers = answers.collect::<Result<_, _>>()?;
                let mut contest = Contest::with_referee(&pool, &chosen, referee);
                let solvers = contest.entries.iter().map(|entry| entry.name.clone()).collect();
                loaded = Some((Sampling::calibrate(&mut contest, &clock)?, contest));
                send(&mut out, &Loaded { solvers, answers })?;
            }
            WorkerRequest::Sample(solver) => {
                let (sampling, contest) = loaded.as_mut().ok_or("no input is loaded")?;
                let entry = contest.entries.iter().position(|entry| entry.name == solver);
                send(&mut out, &sampling.sample(contest, entry.ok_or("no such solver")?, &clock)?)?;
            }
        }
    }
    Ok(())
}

fn read_problems(
    input: &mut impl BufRead,
    task: Task,
    outlines: Vec<CaseHeader>,
) -> Result<Rc<[PoolCase]>, WorkerFailure> {
    let mut problems = Vec::new();
    for CaseHeader { width, height, queries, to_outside } in outlines {
        let size = Size::new(width, height)?;
        let mut bytes = vec![0; size.cells()];
        input.read_exact(&mut bytes)?;
        let grid = Rc::new(Grid::from_bytes(size, bytes)?);
        for points in queries {
            let [from, to] = points.map(|[x, y]| Point::new(x, y));
            let query = match task {
                Task::Rescue => Query::Rescue { prisoners: [from, to] },
                _ if to_outside => Query::Exit { from },
                _ => Query::Route { from, to },
            };
            problems.push((Rc::clone(&grid), query));
        }
    }
    Ok(problems.into())
}

/// Two right builds may give different routes, but not routes of different lengths.
fn answer(
    solver: &mut dyn Solver,
    input: &Input,
    grid: &Grid,
    query: Query,
) -> Result<String, WorkerFailure> {
    let found = match input.task {
        Task::Field => {
            let (mut field, mut hasher) = (Distances::new(), fnv::FnvHasher::default());
            solver.field(grid, &[Source::free(query.ends()[0])], None, &mut field)?;
            field.as_slice().iter().for_each(|cost| hasher.write(&cost.to_le_bytes()));
            Some(format!("a field with the hash {:016x}", hasher.finish()))
        }
        Task::Route if input.recovery => query
            .plan(solver, grid)?
            .map(|plan| format!("{} in {} steps", plan.cost(), plan.routes()[0].len() - 1)),
        _ => query.solve(solver, grid)?.map(|cost| cost.to_string()),
    };
    Ok(found.unwrap_or("no way".into()))
}
