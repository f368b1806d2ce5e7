mod answer;
mod array;
mod field;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::ArgGroup;
use gridbreak::{Batch, BatchError, Error, Item, Searcher, SimdLevel, Variant, WALL};

use crate::input::{InputFile, ReadFlags, variant_parser};
use crate::output::{self, CommandResult, StdoutError};
use crate::question::flags;
use crate::question::scenario::Scenario;
use answer::Answer;

/// Print the least cost of each case, such as its fewest doors, or -1 where the goal is unreachable
#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("arrays").multiple(true).conflicts_with("scenario"))]
#[command(after_help = "Example:\n  printf '3 3\\n011\\n111\\n110\\n' | gridbreak solve --route")]
pub(crate) struct Args {
    /// The files to read; none, or -, means standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The variant that searches
    #[arg(long, default_value_t = Variant::AUTO, value_parser = variant_parser())]
    solver: Variant,
    /// Also print the doors to open and the route
    #[arg(long)]
    route: bool,
    /// Print a JSON object for each case
    #[arg(long)]
    json: bool,
    /// For one case, write the cost of every cell from the start: to a .npy file, a .asc file for a raster, or else as CSV; - means standard output
    #[arg(long, value_name = "OUT", group = "arrays")]
    field: Option<PathBuf>,
    /// As --field, but write the number of the --from that serves each cell, from 0
    #[arg(long, value_name = "OUT", group = "arrays")]
    nearest: Option<PathBuf>,
    /// Stop the field at this cost; a cell of exactly this cost is reached
    #[arg(long, value_name = "COST", requires = "arrays", allow_negative_numbers = true, value_parser = flags::cost)]
    limit: Option<f64>,
    /// Let --field and --nearest replace any file but the input, and not only an empty one
    #[arg(long, requires = "arrays")]
    force: bool,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    reading: ReadFlags,
}

/// The routes of a scenario that are held at once.
const ROUTES_AT_ONCE: usize = 1 << 10;

impl Args {
    pub(crate) fn run(&self, simd: SimdLevel) -> CommandResult {
        let variant = self.solver.with_simd(simd);
        let mut searcher = Searcher::new(variant).threads(self.threads);
        if self.field.is_some() || self.nearest.is_some() {
            return self.write_arrays(&mut searcher);
        } else if let Some(path) = &self.reading.moving.scenario {
            let scenario =
                Scenario::open(path, &InputFile::all(&self.files), self.reading.options())?;
            scenario.tell_of_walled_ends(InputFile::new(Some(path)));
            return self.solve_scenario(&scenario, &mut searcher);
        }
        let mut all_good = true;
        for input in InputFile::all(&self.files) {
            if let Err(bad_input) = self.solve(variant, input, all_good) {
                output::tell(bad_input);
                all_good = false;
            }
        }
        Ok(output::status(all_good))
    }

    fn solve(&self, variant: Variant, input: InputFile<'_>, all_good: bool) -> Result<()> {
        let reader = self.reading.open(input, false)?;
        let (mut out, mut number) = (BufWriter::with_capacity(64 << 10, io::stdout()), 0);
        let deliver = |answers: Vec<Answer>| {
            let written = answers.iter().try_for_each(|answer| {
                number += 1;
                input.tell_of_walled_ends(number, &answer.walled_ends);
                self.write(&mut out, number, answer)
            });
            // To return this error would wait for any thread that is blocked on the input.
            written
                .and_then(|()| out.flush())
                .unwrap_or_else(|error| StdoutError(error).exit(all_good));
            Ok(())
        };
        let answer = |items: &[Item], searcher: &mut Searcher, answers: &mut Vec<Answer>| {
            let outcome = self.answer_all(items, searcher, answers);
            for (answer, item) in
                answers.iter_mut().zip(items).filter(|(answer, _)| answer.cost.is_none())
            {
                answer.walled_ends = self.reading.walled_ends(item);
            }
            outcome
        };
        Batch::new(variant).threads(self.threads).solve_runs(reader, answer, deliver).map_err(
            |error| match error {
                BatchError::Read(error) => input.locate(error),
                other => anyhow!("{input}: {other}"),
            },
        )
    }

    fn solve_scenario(
        &self,
        Scenario { ground, queries }: &Scenario,
        searcher: &mut Searcher,
    ) -> CommandResult {
        let mut numbers = 1..;
        let mut print = |answers: &mut dyn Iterator<Item = Answer>| {
            output::print(|out| {
                answers
                    .zip(&mut numbers)
                    .try_for_each(|(answer, number)| self.write(out, number, &answer))
            })
        };
        if self.route {
            searcher.prepare_for(ground, queries)?;
            for chunk in queries.chunks(ROUTES_AT_ONCE) {
                let routes = searcher.routes(ground, chunk)?;
                print(
                    &mut routes.into_iter().map(|route| Answer::on_surface(ground.extent(), route)),
                )?;
            }
        } else {
            let costs = searcher.costs(ground, queries)?;
            print(&mut costs.into_iter().map(|cost| {
                Answer::of_cost(ground.extent(), Some(cost).filter(|&it| it != WALL))
            }))?;
        }
        Ok(output::status(true))
    }

    /// Adds an answer for each of the `items`, up to the first that fails.
    fn answer_all(
        &self,
        items: &[Item],
        searcher: &mut Searcher,
        answers: &mut Vec<Answer>,
    ) -> Result<(), Error> {
        let has_many_ends = self.reading.has_many_ends();
        if !self.route && !has_many_ends {
            let mut costs = Vec::new();
            let outcome = searcher.solve_all(items, &mut costs);
            answers.extend(
                items.iter().zip(costs).map(|(item, cost)| Answer::of_cost(item.extent(), cost)),
            );
            return outcome;
        }
        for item in items {
            answers.push(if has_many_ends {
                self.answer_between_ends(item, searcher)?
            } else {
                Answer::of_solution(item, searcher.plan(item)?)
            });
        }
        Ok(())
    }

    /// The answer for a route between all the ends that the flags give.
    fn answer_between_ends(&self, item: &Item, searcher: &mut Searcher) -> Result<Answer, Error> {
        let ends = self.reading.ends(item)?;
        let ground = item.ground()?;
        Ok(if self.route {
            Answer::of_route(item, searcher.route(&ground, ends.charged(item), &ends.goals, None)?)
        } else {
            Answer::of_cost(item.extent(), searcher.cost(&ground, ends.charged(item), &ends.goals)?)
        })
    }

    fn write(&self, out: &mut impl Write, case: u64, answer: &Answer) -> io::Result<()> {
        if self.json { answer.write_json(out, case) } else { answer.write_text(out, case) }
    }
}
