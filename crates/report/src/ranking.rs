//! A record for the terminal.

use gridbreak_core::words::counted;
use gridbreak_harness::{Benchmark, Record, Standing, Task};

use crate::group::{Contest, Group, Lead, task_and_ends};
use crate::table::Table;
use crate::text::{count, duration, figure, listed, plain, times};

/// The winner and the ratios for each input, and their geometric means for each task.
///
/// A race, or a record of few inputs, gets a table for each, with times, intervals and visits.
pub fn ranking(record: &Record) -> String {
    let whole = Group::whole(record);
    let is_short = whole.0.len() <= 3;
    let detailed =
        whole.0.iter().filter(|_| is_short || record.benchmark.known() == Some(Benchmark::Race));
    let details: String = detailed.copied().map(in_detail).collect();
    if is_short {
        return details;
    }
    // A benchmark's means are over the standard workloads alone, so the others get tables of their own.
    let is_apart = |contest: Contest<'_>| {
        record.benchmark.known() != Some(Benchmark::Race) && !contest.is_standard()
    };
    let parts = whole.split(|contest| {
        is_apart(contest).then(|| contest.workload().map(|it| it.highest_cost() > 1))
    });
    let tables: String =
        parts.iter().flat_map(Group::by_task_and_size).map(|group| compact(&group)).collect();
    details
        + &tables
        + "Numbers are time over the fastest variant's. A tie (=) is a gap within the noise; ? is too noisy to tell.\n"
}

fn in_detail(contest: Contest<'_>) -> String {
    let interval = contest.0[0]
        .confidence
        .map_or("spread".into(), |share| format!("{:.0}% interval", 100.0 * share));
    let unit = if contest.input().task.is_of_processes() { "run" } else { "case" };
    let is_counted = contest.0.iter().any(|row| row.work.is_some());
    let [visits, per_visit] = if is_counted { ["visits", "per visit"] } else { [""; 2] };
    let mut table = Table::new(
        ["solver", &format!("time per {unit}"), "ratio", &interval, visits, per_visit, ""],
        1..6,
    );
    let mut rows: Vec<_> = contest.0.iter().collect();
    rows.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
    for row in rows {
        let standing = match row.standing {
            Some(Standing::Wins) => "wins",
            Some(Standing::Ties) => "ties for first",
            Some(Standing::Undecided) => "too noisy to tell",
            Some(_) => "",
            None => "(reference)",
        };
        let interval = format!("{} to {}", figure(row.interval[0]), figure(row.interval[1]));
        table.row([
            plain(&row.solver),
            duration(contest.time_ns(row)),
            times(row.ratio),
            interval,
            contest.visits(row).map(count).unwrap_or_default(),
            contest
                .visits(row)
                .map(|visits| duration(contest.time_ns(row) / visits))
                .unwrap_or_default(),
            standing.into(),
        ]);
    }
    let (input, rounds) = (contest.input(), contest.0[0].samples_ns.len());
    let (name, size) = (plain(&contest.name()), plain(&input.size));
    format!(
        "{} on {name}: {}, size {size}, {rounds} rounds\n{}\n{}",
        task_and_ends(input),
        counted(input.cases, unit),
        table.for_terminal(),
        per_case(contest).unwrap_or_default()
    )
}

fn per_case(contest: Contest<'_>) -> Option<String> {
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

/// One sentence that names the variant to use on all of a record's inputs.
pub fn advice(record: &Record) -> String {
    let whole = Group::whole(record).filter(|contest| contest.input().task != Task::Startup);
    let Lead { first, undecided } = whole.lead();
    let [first, undecided] =
        [first, undecided].map(|names| names.into_iter().map(plain).collect::<Vec<_>>());
    match (&first[..], whole.overall().get(1)) {
        ([], _) => "No variant ran on every input.".into(),
        ([leader, ..], _) if !undecided.is_empty() => format!(
            "Use {leader} for now: it led, but this run was too noisy to tell it from {}. Race again, with more --seconds.",
            listed(&undecided, "and")
        ),
        ([only], None) => format!("Use {only}: it is the only variant that ran."),
        ([winner], Some(&(next, ratio, _))) => format!(
            "Use {winner}: on this input it is {} times as fast as the next best, {}{}.",
            figure(ratio),
            plain(next),
            reason(&whole, next, ratio).unwrap_or_default()
        ),
        ([first, rest @ ..], _) => format!(
            "Use {first}, or equally {}: on this input they tie within the noise.",
            listed(rest, "or")
        ),
    }
}

/// Whether the winner, which is `ratio` times as fast as `next`, made fewer visits or cheaper ones.
fn reason(whole: &Group<'_>, next: &str, ratio: f64) -> Option<String> {
    let visits = |solver| whole.mean(solver, Contest::visits);
    let fewer = visits(next)? / visits(whole.overall().first()?.0)?;
    let cheaper = ratio / fewer;
    let [main, other] = if fewer >= cheaper { ["fewer", "cheaper"] } else { ["cheaper", "fewer"] };
    let both = if fewer.min(cheaper) > 1.1 { format!(" and {other}") } else { String::new() };
    Some(format!(
        ", through {main}{both} visits: {} makes {} times as many, which take {} times as long each",
        plain(next),
        times(fewer).trim_end_matches('×'),
        times(cheaper).trim_end_matches('×')
    ))
}
