use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::anyhow;
use gridbreak::{
    Batch, BatchError, Case, Error, Plan, Point, ReadOptions, SimdLevel, Size, Solver, Variant,
};
use gridbreak_core::words::counted;
use serde::Serialize;

use crate::input::{Input, ReadFlags, variant_parser};
use crate::output::{self, Outcome, WriteError};

/// Print the fewest doors for each case, or -1 where there is no way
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
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    reading: ReadFlags,
}

struct Answer {
    size: Size,
    cost: Option<u32>,
    plan: Option<Box<Plan>>,
}

#[derive(Serialize)]
struct Json {
    case: u64,
    width: usize,
    height: usize,
    cost: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    doors: Option<Vec<[usize; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    routes: Option<Vec<Vec<[usize; 2]>>>,
}

impl Args {
    pub(crate) fn run(&self, simd: SimdLevel) -> Outcome {
        let batch = Batch::new(self.solver.with_simd(simd)).threads(self.threads);
        let (options, mut all_good) = (self.reading.options()?, true);
        for input in Input::all(&self.files) {
            if let Err(bad_input) = self.solve(batch, input, options.clone(), all_good) {
                output::tell(bad_input);
                all_good = false;
            }
        }
        Ok(output::status(all_good))
    }

    fn solve(
        &self,
        batch: Batch,
        input: Input<'_>,
        options: ReadOptions,
        all_good: bool,
    ) -> anyhow::Result<()> {
        let reader = input.open(options)?;
        let (mut out, mut number) = (BufWriter::with_capacity(64 << 10, io::stdout()), 0);
        let deliver = |answers: Vec<Answer>| {
            let written = answers.iter().try_for_each(|answer| {
                number += 1;
                self.write(&mut out, number, answer)
            });
            // To return the error would wait for any thread that is blocked on the input.
            written.and_then(|()| out.flush()).or_else(|error| WriteError(error).exit(all_good))
        };

        batch.try_solve_with(reader, |case, solver| self.answer(case, solver), deliver).map_err(
            |error| match error {
                BatchError::Read(error) => input.locate(error),
                other => anyhow!("{input}: {other}"),
            },
        )
    }

    fn answer(&self, case: &Case, solver: &mut dyn Solver) -> Result<Answer, Error> {
        let size = case.grid().size();
        if !self.route {
            return Ok(Answer { size, cost: case.try_solve(solver)?, plan: None });
        }
        let plan = case.try_plan(solver)?;
        Ok(Answer { size, cost: plan.as_ref().map(Plan::cost), plan: plan.map(Box::new) })
    }

    fn write(
        &self,
        out: &mut impl Write,
        case: u64,
        Answer { size, cost, plan }: &Answer,
    ) -> io::Result<()> {
        if self.json {
            let pairs = |points: &[Point]| {
                points.iter().map(|point| [point.x, point.y]).collect::<Vec<_>>()
            };
            let doors = self
                .route
                .then(|| plan.as_ref().map(|plan| pairs(plan.doors())).unwrap_or_default());
            let routes = self.route.then(|| {
                plan.iter().flat_map(|plan| plan.routes()).map(|route| pairs(route)).collect()
            });
            serde_json::to_writer(
                &mut *out,
                &Json {
                    case,
                    width: size.width(),
                    height: size.height(),
                    cost: *cost,
                    doors,
                    routes,
                },
            )?;
            return writeln!(out);
        }
        match (plan, cost) {
            (Some(plan), _) => write_plan(out, case, plan),
            (None, Some(cost)) => writeln!(out, "{cost}"),
            (None, None) if self.route => writeln!(out, "case {case}: no way"),
            (None, None) => writeln!(out, "-1"),
        }
    }
}

fn write_plan(out: &mut impl Write, case: u64, plan: &Plan) -> io::Result<()> {
    let (doors, cost) = (plan.doors().len(), plan.cost());
    write!(out, "case {case}: {}", counted(doors, "door"))?;
    if cost as usize != doors {
        write!(out, ", at a cost of {cost}")?;
    }
    writeln!(out)?;
    write_points(out, "doors", plan.doors())?;
    if let [route] = plan.routes() {
        return write_points(out, "route", route);
    }
    match plan.meeting() {
        Some(meeting) => writeln!(out, "  they meet at {meeting}")?,
        None => writeln!(out, "  they leave separately")?,
    }
    ["prisoner 1", "prisoner 2"]
        .into_iter()
        .zip(plan.routes())
        .try_for_each(|(label, route)| write_points(out, label, route))
}

fn write_points(out: &mut impl Write, label: &str, points: &[Point]) -> io::Result<()> {
    write!(out, "  {label}:")?;
    points.iter().try_for_each(|point| write!(out, " {point}"))?;
    writeln!(out, "{}", if points.is_empty() { " none" } else { "" })
}
