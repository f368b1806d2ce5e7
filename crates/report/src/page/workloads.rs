//! The sections that go workload by workload: times and work.

use gridbreak_harness::{Record, Role, Row};

use super::Draft;
use crate::chart::{Square, heat_map};
use crate::group::{Contest, Group};
use crate::table::Table;
use crate::text::{count, duration, figure, markdown, times};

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
            Some(Square {
                label: format!("{} · {}", duration(row.median_ns), times(row.ratio)),
                ratio: row.ratio,
            })
        });
        let caption = "Time for one case · time over the fastest variant's. Darker is slower.";
        page.chart(
            &format!("Times for {}", group.title()),
            heat_map(&group.title(), caption, &solvers, &rows, &page.palette),
        );
    }
}

pub(super) fn work(page: &mut Draft<'_>, record: &Record) {
    let counted = |group: &Group<'_>| {
        group.0.iter().flat_map(|contest| contest.0).any(|row| row.work.is_some())
    };
    let groups: Vec<_> = Group::main(record).into_iter().filter(counted).collect();
    let Some(first) = groups.first() else { return };
    page.say("## Work counts");
    page.say("A visit takes one cell from a queue, or one tile from a work list. The counts come from a separate pass of the same code. They are means for one case, except the largest frontier and the scratch memory, which are the most for any case.");
    let solvers = first.solvers_in(Role::Variant);
    let rows = squares(first, &solvers, |contest, row| {
        let fewest = contest.0.iter().filter_map(|row| row.work).map(|work| work.visits).min()?;
        let visits = row.work?.visits as f64;
        Some(Square {
            label: count(visits / row.input.cases as f64),
            ratio: visits.max(1.0) / fewest.max(1) as f64,
        })
    });
    let title = format!("Visits for {}", first.title());
    page.chart(
        &title,
        heat_map(
            &title,
            "Cells or tiles visited in one case. Darker is more than the fewest in the row.",
            &solvers,
            &rows,
            &page.palette,
        ),
    );

    for group in &groups {
        let heading = [
            "workload",
            "variant",
            "visits",
            "ns a visit",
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
