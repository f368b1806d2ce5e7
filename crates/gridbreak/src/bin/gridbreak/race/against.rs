//! `race --against`: this build beside another.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{anyhow, bail};
use gridbreak::{SimdLevel, Variant};
use gridbreak_harness::builds::{self, Binary};
use gridbreak_harness::{Entrant, Pool, Ratio};
use gridbreak_report::builds::{tables, verdict};
use gridbreak_report::plain;
use serde_json::{Value, json};

use crate::output::{self, CommandResult, tell};
use crate::programs;

/// Takes the samples that another build asks for.
pub(super) fn serve(entrants: &[Entrant], simd: SimdLevel) -> CommandResult {
    let referee = &mut *Variant::AUTO.with_simd(simd).solver();
    builds::serve(io::stdin().lock(), io::stdout().lock(), entrants, referee, simd.name())
        .map_err(|error| anyhow!(error))?;
    Ok(ExitCode::SUCCESS)
}

pub(super) struct Against<'a> {
    pub(super) other: &'a Path,
    /// The level for both builds, if the user chose one.
    pub(super) simd: Option<SimdLevel>,
    pub(super) budget: Duration,
    pub(super) fail_above: Option<f64>,
    pub(super) as_json: bool,
    pub(super) lists_every_row: bool,
}

impl Against<'_> {
    pub(super) fn run(&self, pools: &[Pool], entrants: &[Entrant]) -> anyhow::Result<()> {
        let mut arguments = vec![OsString::from("race"), "--serve".into()];
        arguments.extend(self.simd.iter().flat_map(|level| ["--simd".into(), level.name().into()]));
        // A bare name is a file in this folder if there is one, and else a command on the path.
        let other =
            if self.other.is_file() { Path::new(".").join(self.other) } else { self.other.into() };
        let binaries = [programs::own_path()?, other]
            .map(|path| Binary { path, arguments: arguments.clone() });
        let solvers: Vec<_> = entrants.iter().map(Entrant::name).collect();
        let outcome = builds::race(&binaries, pools, &solvers, self.budget)
            .map_err(|error| anyhow!(plain(&error.to_string())))?;

        warnings(&outcome, &solvers).into_iter().for_each(tell);
        output::print_for_status(if self.as_json {
            to_json(&outcome)
        } else {
            tables(&outcome, self.lists_every_row)
        })?;
        let worst = outcome.solvers().into_iter().max_by(|a, b| a.1.median.total_cmp(&b.1.median));
        if let (Some((solver, ratio)), Some(limit)) = (worst, self.fail_above)
            && let percent = 100.0 * (ratio.median - 1.0)
            && percent > limit
        {
            let doubt =
                if ratio.low > 1.0 { "" } else { "; that may be noise, so try more --seconds" };
            bail!(
                "{solver} is {percent:.1}% slower in this build, above the limit of {limit}%{doubt}"
            );
        }
        Ok(())
    }
}

fn warnings(outcome: &builds::BuildRace, solvers: &[&str]) -> Vec<String> {
    let ([this, other], mut warnings) = (&outcome.builds, Vec::new());
    for (name, _) in [("this", this), ("the other", other)].iter().filter(|it| !it.1.is_optimised) {
        warnings.push(format!("warning: {name} build is unoptimised; build with --release"));
    }
    if this.simd != other.simd {
        let theirs = plain(&other.simd);
        warnings.push(format!("note: this build runs at {}, and the other at {theirs}", this.simd));
    }
    for solver in solvers.iter().filter(|&solver| !other.solvers.iter().any(|it| it == solver)) {
        warnings.push(format!("note: the other build has no {solver}, so that was not raced"));
    }
    warnings
}

fn to_json(outcome: &builds::BuildRace) -> String {
    let judged = |solver: &str, ratio: Ratio| {
        let interval = [ratio.low, ratio.high];
        json!({"solver": solver, "ratio": ratio.median, "interval": interval, "verdict": verdict(ratio)})
    };
    let solvers: Vec<_> =
        outcome.solvers().into_iter().map(|(name, it)| judged(name, it)).collect();
    let row = |row: &builds::Timing| {
        let mut object = judged(&row.solver, row.ratio());
        object["input"] = row.input.id().into();
        object["workload"] = row.input.workload.as_str().into();
        [object["this_ns"], object["other_ns"]] = row.times_ns().map(Value::from);
        object
    };
    let (rows, [this, other]) = (Vec::from_iter(outcome.rows.iter().map(row)), &outcome.builds);
    let object = json!({
        "heats": outcome.heats, "this_simd": this.simd, "other_simd": other.simd,
        "solvers": solvers, "rows": rows,
    });
    format!("{object}\n")
}
