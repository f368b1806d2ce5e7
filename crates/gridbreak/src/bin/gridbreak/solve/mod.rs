mod answer;
mod field;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, anyhow, bail};
use gridbreak::{Batch, BatchError, Case, Item, Point, Query, SimdLevel, Solver, Variant};

use crate::files;
use crate::input::{Input, ReadFlags, variant_parser};
use crate::output::{self, Outcome, WriteError};
use crate::question::scenario::Scenario;
use crate::question::{flags, grid, router};
use answer::Answer;

/// Print the fewest doors, or the least cost, for each case, or -1 where there is no way
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  printf '3 3\\n011\\n111\\n110\\n' | gridbreak solve --route")]
pub(crate) struct Args {
    /// The files to read; none, or -, means standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The variant that searches
    #[arg(long, default_value_t = Variant::AUTO, value_parser = variant_parser())]
    solver: Variant,
    /// Also print the doors to open and the way to walk
    #[arg(long)]
    route: bool,
    /// Print a JSON object for each case
    #[arg(long)]
    json: bool,
    /// For one case, write the cost of every cell from the start: to a .npy file, or else as CSV; - means standard output
    #[arg(long, value_name = "OUT", conflicts_with = "scenario")]
    field: Option<PathBuf>,
    /// Stop the field at this cost; a cell of exactly this cost is reached
    #[arg(long, value_name = "COST", requires = "field", allow_negative_numbers = true, value_parser = flags::cost)]
    limit: Option<f64>,
    /// Let --field replace any file but the input, and not only an empty one
    #[arg(long, requires = "field")]
    force: bool,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    reading: ReadFlags,
}

/// The queries of a scenario that a thread takes at once.
const QUERIES_A_TURN: usize = 32;

impl Args {
    pub(crate) fn run(&self, simd: SimdLevel) -> Outcome {
        let variant = self.solver.with_simd(simd);
        if let Some(path) = &self.field {
            return self.write_field(path, variant);
        } else if let Some(path) = &self.reading.moving.scenario {
            return self.solve_scenario(
                &Scenario::open(path, &Input::all(&self.files), self.reading.options())?,
                variant,
            );
        }
        let mut all_good = true;
        for input in Input::all(&self.files) {
            if let Err(bad_input) = self.solve(variant, input, all_good) {
                output::tell(bad_input);
                all_good = false;
            }
        }
        Ok(output::status(all_good))
    }

    /// Writes the field, and then prints the answer unless that would spoil the field.
    fn write_field(&self, path: &Path, variant: Variant) -> Outcome {
        let [input] = Input::all(&self.files)[..] else {
            return Err(output::bad_usage("--field takes one file"));
        };
        let file = files::claim("--field", path, &[input], self.force)?;
        let item = input.only(self.reading.open(input, self.reading.has_own_ends())?, "--field")?;
        if let Query::Rescue { prisoners: [first, _] } = item.query() {
            bail!(
                "{input}: this case has two prisoners, and a field has one start: choose it, as with --from {first}"
            );
        }
        let (extent, name) = (item.extent(), || input.to_string());
        let (ends, is_wanted) =
            (self.reading.ends(&item).with_context(name)?, !file.is_standard_output());
        input.tell_of_walled_ends(1, &ends.walled(&item));
        let answer = match &item {
            Item::Grid(case) => {
                let solver = &mut *variant.solver();
                let field =
                    grid::field(case, &ends.starts, self.limit, solver).with_context(name)?;
                field::write_whole(&file, path, &field)?;
                match ends.goals.iter().filter_map(|&goal| field.get(goal)).min() {
                    Some(_) if self.route && is_wanted => self.on_grid(case, &item, solver)?,
                    None if self.route => Answer::of_plan(extent, None),
                    cost => Answer::of_cost(extent, cost.map(f64::from)),
                }
            }
            Item::Surface(case) => {
                let mut router = router(variant).with_context(name)?;
                let (field, goal) = ends.field(case, self.limit, &mut router).with_context(name)?;
                field::write_real(&file, path, &field)?;
                match goal {
                    Some(goal) if self.route => Answer::of_route(
                        extent,
                        router.route_in(&case.surface, &field, goal)?,
                        true,
                    ),
                    Some(goal) => Answer::of_cost(extent, field.get(goal)),
                    None => Answer::of_route(extent, None, self.route),
                }
            }
        };
        if is_wanted {
            output::print(|out| self.write(out, 1, &answer))?;
        }
        Ok(output::status(true))
    }

    fn solve(&self, variant: Variant, input: Input<'_>, all_good: bool) -> Result<()> {
        let reader = self.reading.open(input, false)?;
        let (mut out, mut number) = (BufWriter::with_capacity(64 << 10, io::stdout()), 0);
        let deliver = |answers: Vec<Result<Answer>>| {
            // To return this error would wait for any thread that is blocked on the input.
            let or_exit = |written: io::Result<()>| {
                written.unwrap_or_else(|error| WriteError(error).exit(all_good))
            };
            let outcome = answers.into_iter().try_for_each(|answer| {
                number += 1;
                let answer =
                    answer.map_err(|error| io::Error::other(format!("case {number}: {error}")))?;
                input.tell_of_walled_ends(number, &answer.walled_ends);
                or_exit(self.write(&mut out, number, &answer));
                Ok(())
            });
            or_exit(out.flush());
            outcome
        };
        let answer = |item: &Item, solver: &mut dyn Solver| Ok(self.answer(item, variant, solver));
        Batch::new(variant).threads(self.threads).solve_with(reader, answer, deliver).map_err(
            |error| match error {
                BatchError::Read(error) => input.locate(error),
                other => anyhow!("{input}: {other}"),
            },
        )
    }

    /// Each thread has a router of its own, and all share the surface.
    fn solve_scenario(
        &self,
        Scenario { surface, queries }: &Scenario,
        variant: Variant,
    ) -> Outcome {
        let threads =
            self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
        let threads = threads.min(queries.len().div_ceil(QUERIES_A_TURN)).min(Batch::MOST_THREADS);
        let mut routers = (0..threads).map(|_| router(variant)).collect::<Result<Vec<_>>>()?;
        let mut number = 0;
        for round in queries.chunks(threads * QUERIES_A_TURN) {
            let routes = thread::scope(|scope| {
                let shares =
                    routers.iter_mut().zip(round.chunks(QUERIES_A_TURN)).map(|(router, share)| {
                        let route = move |&[from, to]: &[Point; 2]| {
                            router.route(surface, &[from.into()], &[to])
                        };
                        thread::Builder::new()
                            .spawn_scoped(scope, move || Vec::from_iter(share.iter().map(route)))
                    });
                let started = shares
                    .collect::<io::Result<Vec<_>>>()
                    .context("cannot start a thread: lower --threads")?;
                let routes = started.into_iter().flat_map(|share| {
                    share.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                });
                anyhow::Ok(routes.collect::<Result<Vec<_>, _>>()?)
            })?;
            output::print(|out| {
                routes.into_iter().try_for_each(|route| {
                    number += 1;
                    self.write(out, number, &Answer::of_route(surface.extent(), route, self.route))
                })
            })?;
        }
        Ok(output::status(true))
    }

    fn answer(&self, item: &Item, variant: Variant, solver: &mut dyn Solver) -> Result<Answer> {
        let mut answer = match item {
            Item::Grid(case) => self.on_grid(case, item, solver)?,
            Item::Surface(case) => {
                let route = self.reading.ends(item)?.route(case, &mut router(variant)?)?;
                Answer::of_route(item.extent(), route, self.route)
            }
        };
        if answer.cost.is_none() {
            answer.walled_ends = self.reading.walled_ends(item);
        }
        Ok(answer)
    }

    fn on_grid(&self, case: &Case, item: &Item, solver: &mut dyn Solver) -> Result<Answer> {
        let many = self.reading.has_many_ends().then(|| self.reading.ends(item)).transpose()?;
        let of_cost = |cost: Option<u32>| Answer::of_cost(item.extent(), cost.map(f64::from));
        Ok(match (many, self.route) {
            (None, false) => of_cost(case.solve(solver)?),
            (None, true) => Answer::of_plan(item.extent(), case.plan(solver)?),
            (Some(ends), false) => of_cost(grid::cost(case, &ends, solver)?),
            (Some(ends), true) => Answer::of_plan(item.extent(), grid::plan(case, &ends, solver)?),
        })
    }

    fn write(&self, out: &mut impl Write, case: u64, answer: &Answer) -> io::Result<()> {
        if self.json { answer.write_json(out, case) } else { answer.write_text(out, case) }
    }
}
