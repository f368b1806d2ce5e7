//! The sections that follow one axis: door density, or size.

use gridbreak_harness::{Role, Row};

use super::draft::PageDraft;
use super::libraries;
use crate::chart::{Dot, Lines, Series};
use crate::group::{ContestRows, Group};
use crate::prose::{self, capitalised};
use crate::table::Table;
use crate::text::{distinct, figure, markdown};

const PER_CELL: &str = "nanoseconds per cell (log scale)";
/// The percent of doors above which floor no longer connects across a large grid.
const THRESHOLD: i32 = 41;

/// A line for each variant and the control, through a dot for each of the placed groups.
fn series<'a>(
    placed: &[(i32, Group<'a>)],
    value: impl Fn(ContestRows<'a>, &'a Row) -> f64,
) -> Vec<Series<'a>> {
    let all = Group::union(placed.iter().map(|(_, group)| group));
    let line = |solver: &'a str| {
        let dot = |(place, group): &(i32, Group<'a>)| {
            let value = group.mean(solver, |contest, row| Some(value(contest, row)))?;
            Some(Dot { place: *place, value, leads: group.leaders().contains(&solver) })
        };
        Series { solver, points: placed.iter().filter_map(dot).collect() }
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

fn against_size(page: &mut PageDraft<'_>, title: String, group: &Group<'_>) {
    let placed: Vec<_> = (0..).zip(by_size(group)).collect();
    let ticks =
        placed.iter().map(|(place, size)| (*place, size.input().size.to_string())).collect();
    let series = series(&placed, ContestRows::nanoseconds_a_cell);
    let lines = Lines {
        title,
        across: "size (cells wide x cells high)",
        up: PER_CELL,
        ticks,
        series,
        mark: None,
    };
    page.chart(
        &lines.title,
        lines.draw(&page.palette),
        &lines.leaders(|place| lines.ticks[place as usize].1.clone()),
    );
}

fn percent(contest: ContestRows<'_>) -> Option<u32> {
    contest.workload()?.door_percent()
}

/// The groups that have several densities of doors at random.
pub(super) fn densities<'a>(whole: &Group<'a>) -> Vec<Group<'a>> {
    let scattered = whole.filter(|it| percent(it).is_some() && it.input().situation.is_none());
    // With the route or with drawn ends the shape is much the same, so those are drawn only alone.
    let plain =
        scattered.filter(|contest| !contest.input().recovery && contest.input().ends.is_none());
    let mut groups = if plain.0.is_empty() { scattered } else { plain }.by_task_and_size();
    groups.retain(|group| group.0.len() > 1);
    groups
}

pub(super) fn density(page: &mut PageDraft<'_>, group: &Group<'_>) {
    let mut placed: Vec<_> =
        group.0.iter().filter_map(|&it| Some((percent(it)? as i32, Group(vec![it])))).collect();
    placed.sort_by_key(|(place, _)| *place);
    let lines = Lines {
        title: capitalised(&format!("{}, by door density", group.in_words())),
        across: "doors (% of cells)",
        up: "microseconds per case (log scale)",
        ticks: (0..=100).step_by(10).map(|percent| (percent, percent.to_string())).collect(),
        series: series(&placed, |contest, row| contest.time_ns(row) / 1e3),
        mark: Some((THRESHOLD, "floor stops connecting")),
    };
    page.chart(
        &lines.title,
        lines.draw(&page.palette),
        &lines.leaders(|percent| format!("{percent}%")),
    );
}

pub(super) fn size(page: &mut PageDraft<'_>, whole: &Group<'_>) {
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
            capitalised(&format!(
                "{} on {}, by size",
                prose::task(group.input()),
                group.input().workload
            )),
            &group,
        );
    }
}

pub(super) fn scale(page: &mut PageDraft<'_>, whole: &Group<'_>) {
    let whole =
        &whole.filter(|it| it.workload().is_none_or(|workload| workload.highest_cost() == 1));
    if whole.0.is_empty() {
        return;
    }
    page.say("## Scale");
    against_size(page, "Routes on large grids, in the mean of the workloads".into(), whole);
    let sizes = by_size(whole);
    if let Some(group) = sizes.iter().rfind(|group| group.library_ns().is_some()) {
        page.say(format!(
            "The speed of {} as a multiple of the library:",
            markdown(&group.in_words())
        ));
        page.table(&libraries::by_workload(group));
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
