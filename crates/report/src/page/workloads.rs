//! The sections that go workload by workload: times and work.

use gridbreak_harness::{Coverage, Record, Role, Row, Task};

use super::draft::PageDraft;
use crate::chart::{HeatCell, heat_map, winners};
use crate::group::{ContestRows, Group};
use crate::prose::capitalised;
use crate::table::Table;
use crate::text::{count, duration, figure, listed, markdown, percent};

/// The time over the fastest variant's at which a square is darkest.
const DARKEST_RATIO: f64 = 64.0;

fn squares<'a>(
    group: &Group<'a>,
    solvers: &[&str],
    label: impl Fn(ContestRows<'a>) -> String,
    square: impl Fn(ContestRows<'a>, &Row) -> Option<HeatCell>,
) -> Vec<(String, Vec<Option<HeatCell>>)> {
    let row = |&contest: &ContestRows<'a>| {
        (
            label(contest),
            solvers.iter().map(|solver| square(contest, contest.row(solver)?)).collect(),
        )
    };
    group.0.iter().map(row).collect()
}

/// Adds a map of the times.
pub(super) fn times(page: &mut PageDraft<'_>, group: &Group<'_>) {
    times_by(page, &group.in_words(), group, ContestRows::name);
}

/// Adds a map of the times for routes on generated grids that are not square, if some others are.
pub(super) fn oblongs(page: &mut PageDraft<'_>, whole: &Group<'_>) {
    let routes = whole.filter(|it| it.workload().is_some() && it.input().task == Task::Route);
    let oblongs = routes.filter(ContestRows::is_oblong);
    if (1..routes.0.len()).contains(&oblongs.0.len()) {
        let label =
            |contest: ContestRows<'_>| format!("{} {}", contest.name(), contest.input().size);
        times_by(page, "routes on oblong grids", &oblongs, label);
    }
}

/// Adds a map of the times for any `subject`, with a `label` for each row.
pub(super) fn times_by<'a>(
    page: &mut PageDraft<'_>,
    subject: &str,
    group: &Group<'a>,
    label: impl Fn(ContestRows<'a>) -> String,
) {
    let solvers = [group.solvers_in(Role::Variant), group.solvers_in(Role::Control)].concat();
    let rows = squares(group, &solvers, label, |contest, row| {
        let leads = Group(vec![contest]).leaders().contains(&row.solver.as_str());
        Some(HeatCell {
            label: duration(contest.time_ns(row)),
            depth: row.ratio.log(DARKEST_RATIO),
            leads,
        })
    });
    let key =
        "Time for one case. Within a row, darker is slower, and a frame marks the best variant.";
    let svg = heat_map(&capitalised(subject), key, &solvers, &rows, &page.palette);
    page.chart(&format!("Times for {subject}"), svg, &winners(&solvers, &rows));
}

/// Adds a map of what each variant covers, if that was traced, shaded by the cells that it deals with in all.
pub(super) fn coverage(page: &mut PageDraft<'_>, group: &Group<'_>) {
    let mut solvers = group.solvers_in(Role::Variant);
    solvers.retain(|solver| group.coverage(solver).is_some());
    let rows = squares(group, &solvers, ContestRows::name, |_, row| {
        let Coverage { share, passes } = row.coverage?;
        Some(HeatCell {
            label: format!("{} × {passes:.1}", percent(share)),
            depth: (share * passes * DARKEST_RATIO).log(DARKEST_RATIO.powi(2)).max(0.0),
            leads: false,
        })
    });
    let per_cell = |solver: &&str| {
        let time = group.mean(solver, ContestRows::nanoseconds_a_visited_cell)?;
        Some(format!("{} for {solver}", duration(time)))
    };
    let means: Vec<_> = solvers.iter().filter_map(per_cell).collect();
    if !means.is_empty() {
        let title = format!("Coverage for {}", group.in_words());
        let key =
            "The share of the grid that is covered, times the passes over it. Darker is more.";
        let svg = heat_map(&title, key, &solvers, &rows, &page.palette);
        let finding = format!(
            "In the geometric mean, the time per cell in one pass is {}.",
            listed(&means, "and")
        );
        page.chart(&title, svg, &finding);
    }
}

pub(super) fn work(page: &mut PageDraft<'_>, record: &Record) {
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
