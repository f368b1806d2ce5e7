//! The sections that go workload by workload: times and work.

use gridbreak_harness::{Record, Role, Row};

use super::Draft;
use crate::chart::{Square, heat_map};
use crate::group::{Contest, Group};
use crate::table::Table;
use crate::text::{count, distinct, duration, figure, listed, markdown};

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

pub(super) fn heat_maps(page: &mut Draft<'_>, record: &Record) {
    page.say("## Every workload");
    for group in Group::main(record) {
        let solvers = [group.solvers_in(Role::Variant), group.solvers_in(Role::Control)].concat();
        let rows = squares(&group, &solvers, |_, row| {
            Some(Square { label: duration(row.median_ns), depth: row.ratio.log(DARKEST_RATIO) })
        });
        let caption = "Time for one case. Darker is further behind the fastest in the row.";
        let fastest: Vec<_> = group.0.iter().map(|contest| &contest.order()[0].solver).collect();
        let wins = |name: &String| fastest.iter().filter(|&&it| it == name).count();
        let mut names = distinct(fastest.iter().copied());
        names.sort_by_key(|name| std::cmp::Reverse(wins(name)));
        let shares: Vec<_> = names.iter().map(|name| format!("{name} on {}", wins(name))).collect();
        let finding =
            format!("Of the {} rows, the fastest is {}.", fastest.len(), listed(&shares, "and"));
        let svg = heat_map(&group.title(), caption, &solvers, &rows, &page.palette);
        page.chart(&format!("Times for {}", group.title()), svg, &finding);
    }
}

/// Adds a map of the visits, shaded on one scale from the fewest to the most.
fn visits(page: &mut Draft<'_>, group: &Group<'_>) {
    let solvers = group.solvers_in(Role::Variant);
    let all = || {
        group
            .0
            .iter()
            .flat_map(|&contest| contest.0.iter().filter_map(move |row| contest.visits(row)))
    };
    let (fewest, most) = (all().fold(f64::MAX, f64::min), all().fold(0.0, f64::max));
    let rows = squares(group, &solvers, |contest, row| {
        let visits = contest.visits(row)?;
        Some(Square {
            label: count(visits),
            depth: (visits / fewest).log((most / fewest).max(2.0)),
        })
    });
    let typical = |&solver: &&str| {
        let per_visit =
            group.mean(solver, |contest, row| Some(row.median_ns / contest.visits(row)?))?;
        Some(format!(
            "{solver} makes {} at {}",
            count(group.mean(solver, Contest::visits)?),
            duration(per_visit)
        ))
    };
    let finding = format!(
        "In the geometric mean, {}.",
        listed(&solvers.iter().filter_map(typical).collect::<Vec<_>>(), "and")
    );
    let title = format!("Visits for {}", group.title());
    let svg = heat_map(
        &title,
        "Cells, tiles or diagonals visited in one case. Darker is more.",
        &solvers,
        &rows,
        &page.palette,
    );
    page.chart(&title, svg, &finding);
}

pub(super) fn work(page: &mut Draft<'_>, record: &Record) {
    let counted = |group: &Group<'_>| {
        group.0.iter().flat_map(|contest| contest.0).any(|row| row.work.is_some())
    };
    let groups: Vec<_> = Group::main(record).into_iter().filter(counted).collect();
    let Some(first) = groups.first() else { return };
    page.say("## Work counts");
    page.say("A visit takes one cell from a queue, one tile from a work list, or one diagonal of the sweep. The counts come from a separate pass of the same code. They are means for one case, except the largest frontier and the scratch memory, which are the most for any case.");
    visits(page, first);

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
                figure(row.median_ns / mean(work.visits.max(1))),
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
