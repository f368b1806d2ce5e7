//! A record for the terminal.

use gridbreak_harness::{Record, Standing};

use crate::group::{Contest, Group};
use crate::table::Table;
use crate::text::{duration, figure, listed, plain, times};

/// The winner and the ratios for each input, and their geometric means for each task.
///
/// A record of few inputs gets a table for each, with times and intervals.
pub fn ranking(record: &Record) -> String {
    let whole = Group::whole(record);
    if whole.0.len() <= 3 {
        return whole.0.into_iter().map(in_detail).collect();
    }
    let tables: String = whole.by_task_and_size().iter().map(compact).collect();
    tables + "Numbers are time over the fastest variant's. A tie (=) is a gap within the noise.\n"
}

fn in_detail(contest: Contest<'_>) -> String {
    let mut table = Table::new(["solver", "time a case", "ratio", "95% interval", ""], 1..4);
    let mut rows: Vec<_> = contest.0.iter().collect();
    rows.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
    for row in rows {
        let standing = match row.standing {
            Some(Standing::Wins) => "wins",
            Some(Standing::Ties) => "ties for first",
            Some(_) => "",
            None => "(reference)",
        };
        let interval = format!("{} to {}", figure(row.interval[0]), figure(row.interval[1]));
        table.row([
            plain(&row.solver),
            duration(row.median_ns),
            times(row.ratio),
            interval,
            standing.into(),
        ]);
    }
    let (input, rounds) = (contest.input(), contest.0[0].samples_ns.len());
    let (name, size) = (plain(&contest.name()), plain(&input.size));
    let cases = if input.cases == 1 { "case" } else { "cases" };
    format!(
        "{} on {name}: {} {cases}, size {size}, {rounds} rounds\n{}\n",
        input.task_name(),
        input.cases,
        table.for_terminal()
    )
}

fn compact(group: &Group<'_>) -> String {
    let solvers = group.solvers();
    let heading = ["workload", "winner", "time"]
        .map(String::from)
        .into_iter()
        .chain(solvers.iter().map(|solver| plain(solver)));
    let mut table = Table::new(heading, 2..usize::MAX);
    for &contest in &group.0 {
        let leaders: Vec<_> = contest.leaders().iter().map(|row| plain(&row.solver)).collect();
        let ratios = solvers
            .iter()
            .map(|solver| contest.row(solver).map(|row| figure(row.ratio)).unwrap_or_default());
        table.row(
            [plain(&contest.name()), leaders.join(" = "), duration(contest.order()[0].median_ns)]
                .into_iter()
                .chain(ratios),
        );
    }
    if let [(fastest, ..), ..] = group.overall()[..]
        && group.0.len() > 1
    {
        let time =
            group.mean(fastest, |_, row| Some(row.median_ns)).map(duration).unwrap_or_default();
        let ratios = solvers
            .iter()
            .map(|solver| group.speed(fastest, solver).map(figure).unwrap_or_default());
        table.row(
            ["geometric mean".into(), leaders(&group.overall()).join(" = "), time]
                .into_iter()
                .chain(ratios),
        );
    }
    format!("{}\n{}\n", plain(&group.title()), table.for_terminal())
}

fn leaders(order: &[(&str, f64, Standing)]) -> Vec<String> {
    order
        .iter()
        .filter(|(.., standing)| *standing != Standing::Loses)
        .map(|(name, ..)| plain(name))
        .collect()
}

/// One sentence that names the variant to use on all of a record's inputs.
pub fn advice(record: &Record) -> String {
    let order = Group::whole(record).overall();
    match (&leaders(&order)[..], order.get(1)) {
        ([], _) => "No variant ran on every input.".into(),
        ([only], None) => format!("Use {only}: it is the only variant that ran."),
        ([winner], Some(&(next, ratio, _))) => format!(
            "Use {winner}: on this input it is {} times as fast as the next best, {}.",
            figure(ratio),
            plain(next)
        ),
        ([first, rest @ ..], _) => format!(
            "Use {first}, or equally {}: on this input they tie within the noise.",
            listed(rest, "or")
        ),
    }
}
