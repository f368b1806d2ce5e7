//! The sections that go workload by workload: times and work.

use gridbreak_harness::{Record, Role, Row};

use super::draft::Draft;
use crate::chart::{Square, heat_map, winners};
use crate::group::{Contest, Group};
use crate::table::Table;
use crate::text::{count, duration, figure, listed, markdown};

/// The time over the fastest variant's at which a square is darkest.
const DARKEST_RATIO: f64 = 64.0;

fn squares<'a>(
    group: &Group<'a>,
    solvers: &[&str],
    square: impl Fn(Contest<'a>, &Row) -> Option<Square>,
) -> Vec<(String, Vec<Option<Square>>)> {
    let row = |&contest: &Contest<'a>| {
        (
            contest.name(),
            solvers.iter().map(|solver| square(contest, contest.row(solver)?)).collect(),
        )
    };
    group.0.iter().map(row).collect()
}

/// Adds a map of the times.
pub(super) fn times(page: &mut Draft<'_>, group: &Group<'_>) {
    let solvers = [group.solvers_in(Role::Variant), group.solvers_in(Role::Control)].concat();
    let rows = squares(group, &solvers, |contest, row| {
        let leads = Group(vec![contest]).leaders().contains(&row.solver.as_str());
        Some(Square {
            label: duration(contest.time_ns(row)),
            depth: row.ratio.log(DARKEST_RATIO),
            leads,
        })
    });
    let key = "Time for one case. Darker is slower. A frame marks the lead, and any tie for it.";
    let svg = heat_map(&group.title(), key, &solvers, &rows, &page.palette);
    page.chart(&format!("Times for {}", group.title()), svg, &winners(&solvers, &rows));
}

/// Adds a map of the visits, if they were counted, shaded on one scale from the fewest to the most.
pub(super) fn visits(page: &mut Draft<'_>, group: &Group<'_>) {
    let solvers = group.solvers_in(Role::Variant);
    let all = || {
        group
            .0
            .iter()
            .flat_map(|&contest| contest.0.iter().filter_map(move |row| contest.visits(row)))
    };
    let Some((fewest, most)) = all().reduce(f64::min).zip(all().reduce(f64::max)) else { return };
    let rows = squares(group, &solvers, |contest, row| {
        let visits = contest.visits(row)?;
        Some(Square {
            label: count(visits),
            depth: (visits / fewest).log((most / fewest).max(2.0)),
            leads: false,
        })
    });
    let mean = |solver: &&str| {
        Some(format!("{} for {solver}", count(group.mean(solver, Contest::visits)?)))
    };
    let means: Vec<_> = solvers.iter().filter_map(mean).collect();
    let (title, key) = (
        format!("Visits for {}", group.title()),
        "Cells, tiles or diagonals visited in one case. Darker is more.",
    );
    let svg = heat_map(&title, key, &solvers, &rows, &page.palette);
    page.chart(
        &title,
        svg,
        &format!("The geometric mean of a column is {}.", listed(&means, "and")),
    );
}

pub(super) fn work(page: &mut Draft<'_>, record: &Record) {
    let counted = |group: &Group<'_>| {
        group.0.iter().flat_map(|contest| contest.0).any(|row| row.work.is_some())
    };
    let groups: Vec<_> = Group::main(record).into_iter().filter(counted).collect();
    if groups.is_empty() {
        return;
    }
    page.say("## Work counts");
    page.say("A visit takes one cell from a queue, one tile from a work list, or one diagonal of the sweep. The counts come from a separate pass of the same code. They are means for one case, except the largest frontier and the scratch memory, which are the most for any case.");

    for group in &groups {
        let heading = [
            "workload",
            "variant",
            "visits",
            "ns per visit",
            "pushes",
            "flood steps",
            "largest frontier",
            "levels",
            "scratch bytes",
        ];
        let mut table = Table::new(heading, 2..usize::MAX);
        for (contest, row) in
            group.0.iter().flat_map(|&contest| contest.0.iter().map(move |row| (contest, row)))
        {
            let Some(work) = row.work else { continue };
            let mean = |total: u64| total as f64 / row.input.cases as f64;
            table.row([
                markdown(&contest.name()),
                markdown(&row.solver),
                count(mean(work.visits)),
                figure(contest.time_ns(row) / mean(work.visits.max(1))),
                count(mean(work.pushes)),
                if work.flood_steps == 0 { String::new() } else { count(mean(work.flood_steps)) },
                count(work.largest_frontier as f64),
                count(mean(work.levels)),
                count(work.scratch_bytes as f64),
            ]);
        }
        page.say(format!(
            "<details><summary>All counts for {}</summary>",
            markdown(&group.title())
        ));
        page.table(&table);
        page.say("</details>");
    }
}
