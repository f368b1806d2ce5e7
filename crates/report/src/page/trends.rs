//! The sections that follow one axis: door density, size, and the cases in a batch.

use gridbreak_harness::{Record, Role, Row, Task};

use super::{Draft, libraries};
use crate::chart::{Lines, Series};
use crate::group::{Contest, Group, task_and_ends};
use crate::table::Table;
use crate::text::{distinct, markdown, times};

const PER_CELL: &str = "nanoseconds a cell (log scale)";

/// A line for each variant and the control, through a point for each of the placed groups.
fn series<'a>(
    placed: &[(i32, Group<'a>)],
    value: impl Fn(Contest<'a>, &'a Row) -> f64,
) -> Vec<Series<'a>> {
    let all = Group::union(placed.iter().map(|(_, group)| group));
    let line = |solver: &'a str| {
        let points = placed.iter().filter_map(|(place, group)| {
            Some((*place, group.mean(solver, |contest, row| Some(value(contest, row)))?))
        });
        Series { solver, points: points.collect() }
    };
    [all.solvers_in(Role::Variant), all.solvers_in(Role::Control)]
        .concat()
        .into_iter()
        .map(line)
        .collect()
}

/// The group split by size, smallest first.
fn by_size<'a>(group: &Group<'a>) -> Vec<Group<'a>> {
    let mut sizes = group.split(|contest| &contest.input().size);
    sizes.sort_by_key(|size| size.input().cells / size.input().cases);
    sizes
}

fn against_size(page: &mut Draft<'_>, title: String, group: &Group<'_>) {
    let placed: Vec<_> = (0..).zip(by_size(group)).collect();
    let ticks = placed.iter().map(|(place, size)| (*place, size.input().size.clone())).collect();
    let lines = Lines {
        title,
        across: "size (cells wide x cells high)",
        up: PER_CELL,
        ticks,
        series: series(&placed, Contest::nanoseconds_a_cell),
    };
    page.chart(&lines.title, lines.draw(&page.palette));
}

pub(super) fn density(page: &mut Draft<'_>, record: &Record) {
    let percent = |contest: Contest<'_>| contest.workload()?.door_percent();
    let groups: Vec<_> = Group::main(record)
        .iter()
        .map(|group| group.filter(|contest| percent(contest).is_some()))
        .filter(|group| group.0.len() > 1)
        .collect();
    if !groups.is_empty() {
        page.say("## Time against door density");
        page.say("Floor stops connecting across the grid near 41% doors. Below that, a search with a goal can end in its first level.");
    }
    for group in groups {
        let mut placed: Vec<_> = group
            .0
            .iter()
            .filter_map(|&contest| Some((percent(contest)? as i32, Group(vec![contest]))))
            .collect();
        placed.sort_by_key(|(place, _)| *place);
        let lines = Lines {
            title: format!("{} by door density", group.title()),
            across: "doors (% of cells)",
            up: "microseconds a case (log scale)",
            ticks: (0..=100).step_by(10).map(|percent| (percent, percent.to_string())).collect(),
            series: series(&placed, |_, row| row.median_ns / 1e3),
        };
        page.chart(&lines.title, lines.draw(&page.palette));
    }
}

pub(super) fn size(page: &mut Draft<'_>, whole: &Group<'_>) {
    let generated =
        whole.filter(|contest| contest.workload().is_some() && !contest.input().recovery);
    let mut groups =
        generated.split(|contest| (contest.input().task, contest.input().ends, contest.name()));
    groups.retain(|group| group.0.len() > 1);
    if !groups.is_empty() {
        page.say("## Time against size");
    }
    for group in groups {
        against_size(
            page,
            format!("{} on {} by size", task_and_ends(group.input()), group.input().workload),
            &group,
        );
    }
}

pub(super) fn batches(page: &mut Draft<'_>, whole: &Group<'_>) {
    let groups = whole
        .filter(|contest| contest.input().task == Task::Batch)
        .split(|contest| (&contest.input().workload, &contest.input().size));
    if !groups.is_empty() {
        page.say("## Batches");
        page.say("From a text of T `random-50` cases to its answers, on one thread. Each text gets a new reader and a new solver, as a run of a program would.");
    }
    for group in groups {
        let placed: Vec<_> = (0..).zip(group.split(|contest| contest.input().batch)).collect();
        let lines = Lines {
            title: format!("{} batches at {}", group.input().workload, group.input().size),
            across: "T (cases in one text)",
            up: "cases a second (log scale)",
            ticks: placed
                .iter()
                .map(|(place, batch)| (*place, batch.input().batch.unwrap_or(1).to_string()))
                .collect(),
            series: series(&placed, |_, row| 1e9 / row.median_ns),
        };
        page.chart(&lines.title, lines.draw(&page.palette));
    }
}

pub(super) fn scale(page: &mut Draft<'_>, whole: &Group<'_>) {
    page.say("## Scale");
    against_size(page, "route on large grids, mean of the workloads".into(), whole);
    let sizes = by_size(whole);
    if let Some(group) = sizes.iter().rfind(|group| group.library_ns().is_some()) {
        libraries::chart(page, group);
    }
    let variants = whole.solvers_in(Role::Variant);
    for pair in sizes.windows(2) {
        let [small, large] = [&pair[0], &pair[1]].map(|group| markdown(&group.input().size));
        page.say(format!("The time for one cell at {large}, as a multiple of that at {small}:"));
        let mut table = Table::new(
            ["workload"].iter().chain(&variants).map(|name| markdown(name)),
            1..usize::MAX,
        );
        for name in distinct(whole.0.iter().map(|contest| contest.name())) {
            let per_cell = |size: &Group<'_>, variant| {
                size.filter(|contest| contest.name() == name)
                    .mean(variant, |contest, row| Some(contest.nanoseconds_a_cell(row)))
            };
            let growth =
                |variant| Some(times(per_cell(&pair[1], variant)? / per_cell(&pair[0], variant)?));
            table.row(
                [markdown(&name)]
                    .into_iter()
                    .chain(variants.iter().map(|&variant| growth(variant).unwrap_or_default())),
            );
        }
        page.table(&table);
    }
}
