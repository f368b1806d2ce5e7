//! Tables of how `auto` does on maps of floor and wall, rival by rival.

use std::fs::File;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use gridbreak::surface::{Rules, Surface};
use gridbreak::{Case, Dial, Grid, Reader, Variant};
use gridbreak_harness::{
    Contest, Draw, Ends, Entrant, Grids, Origin, Pool, Question, Race, Role, Row, Situation,
    SurfacePool, Task, geometric_mean,
};
use gridbreak_workloads::Workload;

use crate::SEED;
use crate::libraries::{self, Call};
use crate::surfaces::{self, JUMPING, Rival, hierarchy};

/// The first two find a shortest route, as we do. The last takes the first route that it finds.
const CALLS: [Call; 3] = [Call::Cardinal, Call::PlainBfs, Call::AStar];
const PAIRS: usize = 200;
/// The generated maps over which those pairs are spread.
const GRIDS: usize = 8;
const ROUNDS: usize = 7;

/// Markdown tables of the generated maps and of those in `files`; and then of those files with eight neighbours.
///
/// # Errors
/// If a file is no map, or an answer is wrong.
pub fn table(files: &[PathBuf]) -> Result<String> {
    let generated = |&workload| {
        let grids = Grids::Generated { workload, size: Situation::Maps.size(), count: GRIDS };
        Ok(Pool::new(Task::Route, grids, draw(PAIRS / GRIDS), SEED)?.with_recovery()?)
    };
    let generated = Workload::MAPS.iter().map(generated).collect::<Result<Vec<_>>>()?;
    let real = files.iter().map(|path| read(path).with_context(|| format!("{path:?}")));
    let real = real.collect::<Result<Vec<_>>>()?;
    let names = CALLS.map(|call| format!("`{}`", call.name())).join(" | ");
    let mut text = format!("| map | {names} | the fastest of them |\n|---|--:|--:|--:|--:|\n");
    text += &by_rival("the generated maps", &generated)?;
    text += &by_rival("the files", &real)?;
    if !real.is_empty() {
        text += "\n| map | `auto` | against `grid_pathfinding` | prepared | against `fast_paths` | preparing | `fast_paths` prepares in | routes that repay ours |\n";
        text += "|---|--:|--:|--:|--:|--:|--:|--:|\n";
    }
    for pool in &real {
        let (grid, _) = pool.case(0).context("a pool has a case")?;
        text += &with_diagonals(grid, &pool.input().workload)?;
    }
    Ok(text)
}

fn draw(pairs: usize) -> Option<Draw> {
    Some(Draw { ends: Ends::Anywhere, pairs })
}

fn read(path: &PathBuf) -> Result<Pool> {
    let cases = [Reader::new(File::open(path)?).next().context("it is empty")??];
    let is_map = |case: &Case| {
        case.grid().as_bytes().iter().all(|it| [Grid::FLOOR, Grid::WALL].contains(it))
    };
    ensure!(is_map(&cases[0]), "it has doors, and a map is only floor and wall");
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(Pool::new(Task::Route, Grids::Maps(&name, &cases), draw(PAIRS), SEED)?.with_recovery()?)
}

/// `auto`, and then each of the [`CALLS`].
fn contest(pool: &Pool) -> Contest {
    let auto = Entrant::new(Variant::AUTO.name(), || Variant::AUTO.solver());
    let mut contest = Contest::with_referee(pool, &[auto], &mut Dial::new());
    libraries::enter(&mut contest, pool, &CALLS);
    contest
}

fn race(contest: Contest) -> Result<Vec<Row>> {
    Ok(Race::new().rounds(ROUNDS).show_progress().run(&mut [contest])?)
}

/// For each pool, how many times as fast as each call `auto` is; and then the means of that `kind`.
fn by_rival(kind: &str, pools: &[Pool]) -> Result<String> {
    let mut lines = Vec::new();
    for pool in pools {
        let mut speeds: Vec<_> = race(contest(pool))?[1..].iter().map(|row| row.ratio).collect();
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

/// A line on the routes of a `map` with eight neighbours, before preparing and after.
fn with_diagonals(map: &Grid, name: &str) -> Result<String> {
    let source = (name, Origin::File);
    let pool = surfaces::routes_on(map, source, Rules::OCTILE)?;
    let mut contest = Contest::empty(pool.input().clone());
    surfaces::enter_auto(&pool, &mut contest, Role::Variant);
    surfaces::enter_prepared(&pool, &mut contest);
    hierarchy::enter(&pool, &mut contest);
    // It always cuts corners, so it gets the same ends under its own rules.
    let cut = Rc::new(Surface::of_map(map, JUMPING)?.into());
    let questions = pool
        .questions()
        .iter()
        .map(|it| Question::between(&cut, [it.starts[0].point, it.goals[0]]));
    Rival::JumpPoints.enter(
        &SurfacePool::new(Task::Route, source, questions.collect(), None, SEED)?,
        &mut contest,
    );

    let rows = race(contest)?;
    let [auto, prepared, hierarchy, jumps] = &rows[..] else { bail!("an entry is missing") };
    let preparing = |row: &Row| row.preparing_ns.unwrap_or(0.0);
    Ok(format!(
        "| `{}` | {:.1} µs | {:.1} | {:.1} µs | {:.1} | {:.0} ms | {:.1} s | {} |\n",
        gridbreak_report::plain(name),
        auto.median_ns / 1e3,
        jumps.ratio / auto.ratio,
        prepared.median_ns / 1e3,
        hierarchy.ratio / prepared.ratio,
        preparing(prepared) / 1e6,
        preparing(hierarchy) / 1e9,
        prepared.searches_to_repay(auto).map_or("never".into(), |count| count.to_string())
    ))
}
