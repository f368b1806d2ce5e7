//! The sections that follow one axis: door density, size, and the cases in a batch.

use gridbreak_harness::{Role, Row, Task};

use super::{Draft, changes, libraries};
use crate::chart::{Lines, Series};
use crate::group::{Contest, Group, task_and_ends};
use crate::table::Table;
use crate::text::{distinct, figure, listed, markdown};

const PER_CELL: &str = "nanoseconds per cell (log scale)";
/// The percent of doors above which floor no longer connects across a large grid.
const THRESHOLD: i32 = 41;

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

/// Who is fastest at the `placed` groups, a stretch at a time: `a from 0 to 70, and b at 90`.
fn leaders(placed: &[(i32, Group<'_>)], label: impl Fn(i32, &Group<'_>) -> String) -> String {
    let leads: Vec<_> = placed
        .iter()
        .filter_map(|(place, group)| Some((group.overall().first()?.0, label(*place, group))))
        .collect();
    let stretch = |run: &[(&str, String)]| match run {
        [(name, first), .., (_, last)] => format!("{name} from {first} to {last}"),
        _ => format!("{} at {}", run[0].0, run[0].1),
    };
    format!(
        "The fastest is {}.",
        listed(&leads.chunk_by(|a, b| a.0 == b.0).map(stretch).collect::<Vec<_>>(), "and")
    )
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
        mark: None,
    };
    page.chart(
        &lines.title,
        lines.draw(&page.palette),
        &leaders(&placed, |_, size| size.input().size.clone()),
    );
}

pub(super) fn density(page: &mut Draft<'_>, whole: &Group<'_>) {
    let percent = |contest: Contest<'_>| contest.workload()?.door_percent();
    let scattered = whole.filter(|it| percent(it).is_some() && it.input().situation.is_none());
    // With the route or with drawn ends the shape is much the same, so those are drawn only alone.
    let plain =
        scattered.filter(|contest| !contest.input().recovery && contest.input().ends.is_none());
    let mut groups = if plain.0.is_empty() { scattered } else { plain }.by_task_and_size();
    groups.retain(|group| group.0.len() > 1);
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
            up: "microseconds per case (log scale)",
            ticks: (0..=100).step_by(10).map(|percent| (percent, percent.to_string())).collect(),
            series: series(&placed, |_, row| row.median_ns / 1e3),
            mark: Some((THRESHOLD, "floor stops connecting")),
        };
        let peak = |Series { solver, points }: &Series<'_>| {
            Some(format!("{}% for {solver}", points.iter().max_by(|a, b| a.1.total_cmp(&b.1))?.0))
        };
        let peaks = listed(&lines.series.iter().filter_map(peak).collect::<Vec<_>>(), "and");
        let finding = format!(
            "{} The time peaks at {peaks}.",
            leaders(&placed, |percent, _| format!("{percent}%"))
        );
        page.chart(&lines.title, lines.draw(&page.palette), &finding);
    }
}

pub(super) fn size(page: &mut Draft<'_>, whole: &Group<'_>) {
    let generated = whole.filter(|it| {
        it.workload().is_some() && !it.input().recovery && it.input().situation.is_none()
    });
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
            up: "cases per second (log scale)",
            ticks: placed
                .iter()
                .map(|(place, batch)| (*place, batch.input().batch.unwrap_or(1).to_string()))
                .collect(),
            series: series(&placed, |_, row| 1e9 / row.median_ns),
            mark: None,
        };
        let finding =
            leaders(&placed, |_, batch| format!("T = {}", batch.input().batch.unwrap_or(1)));
        page.chart(&lines.title, lines.draw(&page.palette), &finding);
    }
}

pub(super) fn scale(page: &mut Draft<'_>, whole: &Group<'_>) {
    page.say("## Scale");
    let has_costs = |contest: Contest<'_>| {
        contest.workload().is_some_and(|workload| workload.highest_cost() > 1)
    };
    let (with_costs, whole) =
        (whole.filter(has_costs), &whole.filter(|contest| !has_costs(contest)));
    if !with_costs.0.is_empty() {
        page.say(format!("With costs, the time for one {}:", markdown(&with_costs.title())));
        page.table(&changes::times(&with_costs));
    }
    if whole.0.is_empty() {
        return;
    }
    against_size(page, "route on large grids, mean of the workloads".into(), whole);
    let sizes = by_size(whole);
    if let Some(group) = sizes.iter().rfind(|group| group.library_ns().is_some()) {
        libraries::chart(page, group);
    }
    let variants = whole.solvers_in(Role::Variant);
    for pair in sizes.windows(2) {
        let [small, large] = [&pair[0], &pair[1]].map(|group| markdown(&group.input().size));
        page.say(format!("How many times as long one cell takes at {large} as at {small}:"));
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
                |variant| Some(figure(per_cell(&pair[1], variant)? / per_cell(&pair[0], variant)?));
            table.row(
                [markdown(&name)]
                    .into_iter()
                    .chain(variants.iter().map(|&variant| growth(variant).unwrap_or_default())),
            );
        }
        page.table(&table);
    }
}
