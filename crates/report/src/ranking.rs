//! A record for the terminal.

use gridbreak_core::words::counted;
use gridbreak_harness::{Benchmark, Picked, Record, Role, Row, Standing};

use crate::advice::{self, FEW_INPUTS};
use crate::group::{ContestRows, Group, task_and_ends};
use crate::table::Table;
use crate::text::{distinct, duration, figure, listed, percent, plain, times};

/// The tables and the verdict for each input, which [`ranking`] and [`advice`](crate::advice) leave out if there are many.
pub fn details(record: &Record) -> String {
    let whole = Group::whole(record);
    if whole.0.len() <= FEW_INPUTS {
        return String::new();
    }
    let verdict = |contest: ContestRows<'_>| {
        let is_advised = !contest.input().task.is_of_processes() && !record.was_disturbed();
        if is_advised {
            plain(&format!("Use {}", advice::verdict(contest))) + "\n\n"
        } else {
            String::new()
        }
    };
    whole.0.iter().map(|&contest| in_detail(contest) + &verdict(contest)).collect()
}

/// The winner and the ratios for each input, and their geometric means for each task.
///
/// A record of few inputs gets a table for each instead, with times, intervals and coverage.
pub fn ranking(record: &Record) -> String {
    let whole = Group::whole(record);
    if whole.0.len() <= FEW_INPUTS {
        return whole.0.iter().copied().map(in_detail).collect();
    }
    // A benchmark's means are over the standard workloads alone, so the others get tables of their own.
    let is_apart = |contest: ContestRows<'_>| {
        record.benchmark.known() != Some(Benchmark::Race) && !contest.is_standard()
    };
    let parts = whole.split(|contest| {
        is_apart(contest).then(|| contest.workload().map(|it| it.highest_cost() > 1))
    });
    let tables: String =
        parts.iter().flat_map(Group::by_task_and_size).map(|group| compact(&group)).collect();
    tables
        + "Numbers are time over the fastest variant's. A tie (=) is a gap within the noise; ? is too noisy to tell.\n"
}

fn in_detail(contest: ContestRows<'_>) -> String {
    let interval = contest.0[0]
        .confidence
        .map_or("spread".into(), |share| format!("{:.0}% interval", 100.0 * share));
    let unit = if contest.input().task.is_of_processes() { "run" } else { "case" };
    let is_traced = contest.0.iter().any(|row| row.coverage.is_some());
    let coverage = if is_traced { ["covered", "passes", "per cell"] } else { [""; 3] };
    let time = format!("time per {unit}");
    let heading = ["solver", &time, "ratio", &interval].into_iter().chain(coverage).chain([""]);
    let mut table = Table::new(heading, 1..7);
    let mut rows: Vec<_> = contest.0.iter().collect();
    rows.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
    for row in rows {
        let standing = match row.standing {
            Some(Standing::Wins) => "wins",
            Some(Standing::Ties) => "ties for first",
            Some(Standing::Undecided) => "too noisy to tell",
            Some(_) => "",
            None if row.role == Role::Chooser => "(picks a variant)",
            None => "(reference)",
        };
        let interval = format!("{} to {}", figure(row.interval[0]), figure(row.interval[1]));
        table.row([
            plain(&row.solver),
            duration(contest.time_ns(row)),
            times(row.ratio),
            interval,
            row.coverage.map(|it| percent(it.share)).unwrap_or_default(),
            row.coverage.map(|it| figure(it.passes)).unwrap_or_default(),
            contest.nanoseconds_a_visited_cell(row).map(duration).unwrap_or_default(),
            standing.into(),
        ]);
    }
    let (input, rounds) = (contest.input(), contest.0[0].samples_ns.len());
    let (name, size) = (plain(&contest.name()), plain(&input.size));
    format!(
        "{} on {name}: {}, size {size}, {rounds} rounds\n{}{}\n{}",
        task_and_ends(input),
        counted(input.cases, unit),
        table.for_terminal(),
        contest.0.iter().filter_map(picks).collect::<String>(),
        per_case(contest).unwrap_or_default()
    )
}

/// A line on what a chooser chose, and on how often that gave up.
fn picks(row: &Row) -> Option<String> {
    let searches = |counts: &dyn Fn(&Picked) -> bool| {
        row.picks.iter().filter(|it| counts(it)).fold(0, |sum, it| it.searches.saturating_add(sum))
    };
    let choices = distinct(row.picks.iter().map(|it| &it.chose)).into_iter().map(|chose| {
        format!("{chose} for {}", counted(searches(&|it| it.chose == *chose), "case"))
    });
    let choices = Some(Vec::from_iter(choices)).filter(|choices| !choices.is_empty())?;
    let restart = |Picked { chose, restarted_with, searches }: &Picked| {
        let other = restarted_with.as_ref()?;
        Some(format!(" On {searches} of them {chose} gave up, and it started again with {other}."))
    };
    let restarts: String = row.picks.iter().filter_map(restart).collect();
    let restarts = if restarts.is_empty() { " It never had to start again." } else { &restarts };
    Some(plain(&format!("  {} chose {}.{restarts}", row.solver, listed(&choices, "and"))) + "\n")
}

fn per_case(contest: ContestRows<'_>) -> Option<String> {
    let mut table =
        Table::new(["solver", "median case", "99th percentile", "slowest", "to show it"], 1..4);
    for (row, it) in contest.0.iter().filter_map(|row| Some((row, row.per_case?))) {
        let ends = it
            .slowest_ends
            .map(|[[x, y], [to_x, to_y]]| format!(" --from {x},{y} --to {to_x},{to_y}"));
        let times = [it.median_ns, it.p99_ns, it.slowest_ns].map(duration);
        let flags = format!("--case {}{}", it.slowest, ends.unwrap_or_default());
        table.row([plain(&row.solver)].into_iter().chain(times).chain([flags]));
    }
    table.has_rows().then(|| table.for_terminal() + "\n")
}

fn compact(group: &Group<'_>) -> String {
    let (solvers, has_library) = (group.own_solvers(), group.library_ns().is_some());
    let columns = solvers.iter().copied().chain(has_library.then_some("library"));
    let heading = ["workload", "winner", "time"].into_iter().chain(columns).map(plain);
    let mut table = Table::new(heading, 2..usize::MAX);
    for &contest in &group.0 {
        let rows = solvers.iter().map(|solver| contest.row(solver));
        let ratios = rows
            .chain(has_library.then(|| contest.library()))
            .map(|row| row.map(|row| figure(row.ratio)).unwrap_or_default());
        let time = duration(contest.time_ns(contest.order()[0]));
        table.row(
            [plain(&contest.name()), plain(&contest.lead().in_signs()), time]
                .into_iter()
                .chain(ratios),
        );
    }
    if let [(fastest, ..), ..] = group.overall()[..]
        && group.0.len() > 1
    {
        let time = group.time_ns(fastest).map(duration).unwrap_or_default();
        let ratios = solvers
            .iter()
            .map(|solver| group.speed(fastest, solver))
            .chain(has_library.then(|| group.speed_against_library(fastest)))
            .map(|speed| speed.map(figure).unwrap_or_default());
        table.row(
            ["geometric mean".into(), plain(&group.lead().in_signs()), time]
                .into_iter()
                .chain(ratios),
        );
    }
    format!("{}\n{}\n", plain(&group.title()), table.for_terminal())
}
