//! Tables of how `auto` does on maps of floor and wall, rival by rival.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use gridbreak::surface::{Ground, Rules, Surface};
use gridbreak::{Case, Dial, Grid, Query, Reader, Searcher, Variant};
use gridbreak_harness::{
    Contest, Draw, Ends, Entrant, Grids, Origin, Pool, Race, Role, Row, Situation, Task,
    geometric_mean,
};
use gridbreak_workloads::Workload;

use crate::SEED;
use crate::libraries::{self, Call};
use crate::surfaces::{self, JUMPING, PREPARED, Rival};

/// The first two find a shortest route, as we do. The last takes the first route that it finds.
const CALLS: [Call; 3] = [Call::Cardinal, Call::PlainBfs, Call::AStar];
const PAIRS: usize = 200;
/// The generated maps over which those pairs are spread.
const GRIDS: usize = 8;
const ROUNDS: usize = 7;

/// Markdown tables of the generated maps and of those in `files`; and then of those files once they are prepared.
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
        text += "\n| map | neighbours | the fastest rival | `auto` | prepared | preparing | routes that repay it |\n";
        text += "|---|--:|---|--:|--:|--:|--:|\n";
    }
    for pool in &real {
        let (grid, _) = pool.case(0).context("a pool has a case")?;
        let diagonal = surfaces::routes_on(grid, (&pool.input().workload, Origin::File), JUMPING)?;
        text += &with_preparing(4, &race(prepared(pool, grid)?)?)?;
        text += &with_preparing(8, &race(surfaces::contest(&diagonal, Rival::under(JUMPING)))?)?;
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

/// A [`contest`] on one `grid`, with a searcher that has prepared it. For that, each open cell costs 1.
fn prepared(pool: &Pool, grid: &Grid) -> Result<Contest> {
    let mut contest = contest(pool);
    let ground = Ground::from(Surface::of_map(grid, Rules::default())?);
    let mut searcher = Searcher::new(Variant::AUTO).threads(NonZeroUsize::MIN);
    let began = Instant::now();
    searcher.prepare(&ground)?;
    let preparing = began.elapsed();
    let steps = |(grid, query): (&Grid, Query)| {
        Some(query.plan(&mut Dial::new(), grid).ok()??.routes()[0].len() as u32 - 1)
    };
    let expected: Rc<[_]> = pool.cases().map(steps).collect();
    let ends: Vec<_> = pool.cases().map(|(_, query)| query.ends()).collect();
    contest.enter(PREPARED, Role::Chooser, expected, move |index, steps| {
        let [from, to] = ends[index];
        *steps = searcher
            .route(&ground, [from], &[to], None)
            .ok()
            .flatten()
            .map(|route| route.cost as u32);
    });
    contest.note_preparing(preparing.as_nanos() as f64);
    Ok(contest)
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

/// A line on how many times as fast as the fastest rival we are, before preparing and after.
fn with_preparing(neighbours: usize, rows: &[Row]) -> Result<String> {
    let row = |name| rows.iter().find(|row| row.solver == name).context("an entry is missing");
    let auto = row(Variant::AUTO.name())?;
    let prepared = row(PREPARED)?;
    let rivals = rows.iter().filter(|row| row.role == Role::Library);
    let rival = rivals.min_by(|a, b| a.ratio.total_cmp(&b.ratio)).context("no rival ran")?;
    Ok(format!(
        "| `{}` | {neighbours} | `{}` | {:.2} | {:.2} | {:.0} ms | {} |\n",
        gridbreak_report::plain(&auto.input.workload),
        rival.solver,
        rival.ratio / auto.ratio,
        rival.ratio / prepared.ratio,
        prepared.preparing_ns.unwrap_or(0.0) / 1e6,
        prepared.searches_to_repay(auto).map_or("never".into(), |count| count.to_string())
    ))
}
