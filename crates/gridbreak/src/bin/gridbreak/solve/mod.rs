mod field;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use gridbreak::{
    Batch, BatchError, Case, Error, Plan, Point, Query, ReadOptions, SimdLevel, Size, Solver,
    Variant,
};
use gridbreak_core::words::counted;
use serde::Serialize;

use crate::files;
use crate::input::{Input, ReadFlags, variant_parser, walled_ends};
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
    /// For one case, write the cost of every cell from the start: to a .npy file, or else as CSV; - means standard output
    #[arg(long, value_name = "OUT")]
    field: Option<PathBuf>,
    /// Let --field replace any file but the input, and not only an empty one
    #[arg(long, requires = "field")]
    force: bool,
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
    walled_ends: Vec<(&'static str, Point)>,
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
        if let Some(path) = &self.field {
            return self.write_field(path, &mut *self.solver.with_simd(simd).solver());
        }
        let batch = Batch::new(self.solver.with_simd(simd)).threads(self.threads);
        let (options, mut all_good) = (self.reading.options(), true);
        for input in Input::all(&self.files) {
            if let Err(bad_input) = self.solve(batch, input, options.clone(), all_good) {
                output::tell(bad_input);
                all_good = false;
            }
        }
        Ok(output::status(all_good))
    }

    /// Writes the field, and then prints the answer unless that would spoil the field.
    fn write_field(&self, path: &Path, solver: &mut dyn Solver) -> Outcome {
        let [input] = Input::all(&self.files)[..] else {
            return Err(output::bad_usage("--field takes one file"));
        };
        let file = files::claim("--field", path, &[input], self.force)?;
        let mut cases =
            input.open(self.reading.options().routes_only(self.reading.has_own_ends()))?;
        let mut next = || cases.next().transpose().map_err(|error| input.locate(error));
        let (Some(case), None) = (next()?, next()?) else {
            bail!("{input}: --field needs an input of exactly one case")
        };
        if let Query::Rescue { prisoners: [first, _] } = case.query() {
            bail!(
                "{input}: this case has two prisoners, and a field has one start: choose it, as with --from {first}"
            );
        }
        input.tell_of_walled_ends(1, &walled_ends(&case));
        let field = case.field(solver).with_context(|| input.to_string())?;
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("npy")) {
            field::require_int32(&field)?;
            files::write(&file, |out| field::write_npy(out, &field))?;
        } else {
            files::write(&file, |out| field::write_csv(out, &field))?;
        }
        if !file.is_standard_output() {
            let answer = match case.query() {
                Query::Route { to, .. } if !self.route => Answer {
                    size: field.size(),
                    cost: field.get(to),
                    plan: None,
                    walled_ends: Vec::new(),
                },
                _ => self.answer(&case, solver)?,
            };
            output::print(|out| self.write(out, 1, &answer))?;
        }
        Ok(output::status(true))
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
                input.tell_of_walled_ends(number, &answer.walled_ends);
                self.write(&mut out, number, answer)
            });
            // To return the error would wait for any thread that is blocked on the input.
            written.and_then(|()| out.flush()).or_else(|error| WriteError(error).exit(all_good))
        };

        batch.solve_with(reader, |case, solver| self.answer(case, solver), deliver).map_err(
            |error| match error {
                BatchError::Read(error) => input.locate(error),
                other => anyhow!("{input}: {other}"),
            },
        )
    }

    fn answer(&self, case: &Case, solver: &mut dyn Solver) -> Result<Answer, Error> {
        let plan = if self.route { case.plan(solver)?.map(Box::new) } else { None };
        let cost = if self.route { plan.as_deref().map(Plan::cost) } else { case.solve(solver)? };
        let walled_ends = if cost.is_none() { walled_ends(case) } else { Vec::new() };
        Ok(Answer { size: case.grid().size(), cost, plan, walled_ends })
    }

    fn write(
        &self,
        out: &mut impl Write,
        case: u64,
        Answer { size, cost, plan, .. }: &Answer,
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
