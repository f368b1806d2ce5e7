//! `race --program`: other programs and our variants, all as whole processes.

use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use gridbreak::{Case, Format, Grid, Query, SimdLevel, Variant};
use gridbreak_harness::{Contest, Entrant, Grids, Input, Pool, Role, Task, TimedAnswer};
use gridbreak_judge::{Limits, Problem, Program, Test};

use super::words::CommandWords;
use crate::input::{DIJKSTRA, TEXTBOOK};
use crate::programs;

/// The cases of a generated input. More would make a slow language's rounds very long.
pub(super) const GENERATED_CASES: usize = 20;
/// A race ranks programs that a judge would refuse too.
const LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: u64::MAX };

/// What went wrong in one run, if anything did.
#[derive(Clone, Default, PartialEq)]
struct Trouble(Option<String>);

impl TimedAnswer for Trouble {
    fn difference(&self, _: &Self) -> String {
        self.0.clone().unwrap_or_default()
    }
}

struct Runner {
    name: String,
    role: Role,
    program: Rc<Program>,
}

/// A contest for each of `pools` and one for starting up, and how long one round of them takes.
pub(super) fn contests(
    commands: &[CommandWords],
    format: Option<Format>,
    pools: &[Pool],
    entrants: &[Entrant],
    simd: SimdLevel,
) -> Result<(Vec<Contest>, Duration)> {
    let problem = match format {
        Some(Format::Square) => Problem::Square,
        _ if pools[0].input().task == Task::Rescue => Problem::Jailbreak,
        _ => Problem::Algospot,
    };
    let runners = runners(commands, problem, entrants, simd)?;
    let mut inputs = pools.iter().map(|pool| prepare(problem, pool)).collect::<Result<Vec<_>>>()?;
    let smallest = problem.smallest_test();
    let grids = Grids::Own(problem.format().name(), smallest.cases());
    let mut startup = Pool::new(pools[0].input().task, grids, None, 0)?.input().clone();
    startup.task = Task::Startup;
    inputs.push((startup, vec![smallest].into()));

    let (mut contests, mut round) = (Vec::new(), Duration::ZERO);
    for (input, tests) in inputs {
        let mut contest = Contest::empty(input);
        for Runner { name, role, program } in &runners {
            // One run now tells of a program that cannot start, and of how long the race will be.
            let first = program.judge(&tests[0])?;
            round += first.map(|pass| pass.time).unwrap_or_default() * tests.len() as u32;
            let (program, tests) = (Rc::clone(program), Rc::clone(&tests));
            contest.enter(
                name,
                *role,
                vec![Trouble(None); tests.len()].into(),
                move |index, trouble| {
                    *trouble = Trouble(match program.judge(&tests[index]) {
                        Ok(verdict) => verdict.err().map(|failure| {
                            format!("{}; gridbreak check finds a small input", failure.fault)
                        }),
                        Err(error) => Some(error.to_string()),
                    });
                },
            );
        }
        contests.push(contest);
    }
    Ok((contests, round))
}

fn runners(
    commands: &[CommandWords],
    problem: Problem,
    entrants: &[Entrant],
    simd: SimdLevel,
) -> Result<Vec<Runner>> {
    let variants = entrants.iter().filter_map(|it| Some((Variant::named(it.name())?, it.role())));
    let mut runners = Vec::new();
    let (control, highest) =
        if problem == Problem::Square { (DIJKSTRA, 9) } else { (TEXTBOOK, Grid::DOOR) };
    let variants = variants.filter(|(variant, _)| variant.solver().highest_cost() >= highest);
    for (variant, role) in variants.chain([(control, Role::Control)]) {
        runners.push(Runner {
            name: variant.name().into(),
            role,
            program: programs::ours(problem, variant, simd)?.into(),
        });
    }
    for command in commands {
        let mut name = gridbreak_report::plain(&command.name());
        // Rows are told apart by name.
        while Variant::named(&name).is_some() || runners.iter().any(|runner| runner.name == name) {
            name.push('\'');
        }
        runners.push(Runner {
            name,
            role: Role::Variant,
            program: programs::program(&command.0, LIMITS).into(),
        });
    }
    Ok(runners)
}

/// The judge's inputs that hold the cases of `pool`, and how a record describes them.
fn prepare(problem: Problem, pool: &Pool) -> Result<(Input, Rc<[Test]>)> {
    let mut input = pool.input().clone();
    let cases = pool
        .cases()
        .map(|(grid, query): (&Grid, Query)| Case::new(grid.clone(), query))
        .collect::<Result<Vec<_>, _>>()?;
    let has_walls = cases.iter().any(|case| case.grid().as_bytes().contains(&Grid::WALL));
    let hint = if has_walls && problem == Problem::Algospot {
        "; --format jailbreak has walls"
    } else {
        ""
    };
    let tests = problem
        .tests_of("", &cases)
        .map_err(|error| anyhow!("{}: {error}{hint}", input.workload.escape_debug()))?;
    (input.task, input.cases) = (Task::Program, tests.len() as u64);
    input.bytes = Some(tests.iter().map(|test| test.text().len() as u64).sum());
    Ok((input, tests.into()))
}
