//! A table of how `auto` does on maps of floor and wall, rival by rival.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gridbreak::{Case, Dial, Grid, Reader, SimdLevel, Variant};
use gridbreak_harness::{Contest, Draw, Ends, Grids, Pool, Race, Situation, Task, geometric_mean};
use gridbreak_workloads::Workload;

use crate::SEED;
use crate::libraries::{self, Call};

/// The first two find a shortest route, as we do. The last takes the first route that it finds.
const CALLS: [Call; 3] = [Call::Cardinal, Call::PlainBfs, Call::AStar];
const PAIRS: usize = 200;
/// The generated maps over which those pairs are spread.
const GRIDS: usize = 8;
const ROUNDS: usize = 7;

/// A Markdown table of the generated maps, and then of those in `files`.
///
/// # Errors
/// If a file is no map, or an answer is wrong.
pub fn table(files: &[PathBuf]) -> Result<String> {
    let draw = |pairs| Some(Draw { ends: Ends::Anywhere, pairs });
    let generated = |&workload| {
        let grids = Grids::Generated { workload, size: Situation::Maps.size(), count: GRIDS };
        Ok(Pool::new(Task::Route, grids, draw(PAIRS / GRIDS), SEED)?)
    };
    let read = |path: &PathBuf| -> Result<Pool> {
        let cases = [Reader::new(File::open(path)?).next().context("it is empty")??];
        let is_map = |case: &Case| {
            case.grid().as_bytes().iter().all(|it| [Grid::FLOOR, Grid::WALL].contains(it))
        };
        ensure!(is_map(&cases[0]), "it has doors, and a map is only floor and wall");
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Pool::new(Task::Route, Grids::Maps(&name, &cases), draw(PAIRS), SEED)?)
    };
    let generated = Workload::MAPS.iter().map(generated).collect::<Result<Vec<_>>>()?;
    let real = files.iter().map(|path| read(path).with_context(|| format!("{path:?}")));
    let real = real.collect::<Result<Vec<_>>>()?;
    let names = CALLS.map(|call| format!("`{}`", call.name())).join(" | ");
    Ok(format!("| map | {names} | the fastest of them |\n|---|--:|--:|--:|--:|\n")
        + &rows("the generated maps", generated)?
        + &rows("the files", real)?)
}

/// For each pool, how many times as fast as each call `auto` is; and then the means of that `kind`.
fn rows(kind: &str, pools: Vec<Pool>) -> Result<String> {
    let mut lines = Vec::new();
    for pool in pools {
        let pool = pool.with_recovery()?;
        let auto = gridbreak::entrants(&[Variant::AUTO], SimdLevel::default());
        let mut contest = Contest::with_referee(&pool, &auto, &mut Dial::new());
        libraries::enter(&mut contest, &pool, &CALLS);
        let rows = Race::new().rounds(ROUNDS).show_progress().run(&mut [contest])?;
        let mut speeds: Vec<_> = rows[1..].iter().map(|row| row.ratio).collect();
        speeds.push(speeds.iter().copied().fold(f64::INFINITY, f64::min));
        lines.push((format!("`{}`", gridbreak_report::plain(&pool.input().workload)), speeds));
    }
    if lines.len() > 1 {
        let mean = |column: usize| geometric_mean(lines.iter().map(|(_, speeds)| speeds[column]));
        lines
            .push((format!("**geometric mean of {kind}**"), (0..=CALLS.len()).map(mean).collect()));
    }
    let line = |(name, speeds): &(String, Vec<f64>)| {
        format!("| {name} |{}\n", String::from_iter(speeds.iter().map(|it| format!(" {it:.2} |"))))
    };
    Ok(lines.iter().map(line).collect())
}
