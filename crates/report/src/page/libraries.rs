//! The section that holds the variants against outside libraries.

use gridbreak_harness::{Record, Role, Task};

use super::Draft;
use crate::chart::bars;
use crate::group::Group;
use crate::headline::situation;
use crate::table::Table;
use crate::text::{duration, listed, markdown, times};

pub(super) fn write(page: &mut Draft<'_>, record: &Record) {
    let mut groups: Vec<_> =
        Group::situations(record).into_iter().map(|group| (situation(&group), group)).collect();
    let fields = Group::main(record)
        .into_iter()
        .filter(|group| group.input().task == Task::Field && group.library_ns().is_some());
    groups.extend(fields.map(|group| ("field".into(), group)));
    if groups.is_empty() {
        return;
    }
    page.say("## Outside libraries");
    page.say("The library is whichever outside call was fastest on that workload. Every call builds a cheapest path, even where only the cost is asked for. With the route, a variant also finds the fewest steps among the cheapest, and lists the doors. Under 1×, the library wins.");
    for (title, group) in groups {
        page.say(format!("### {}", markdown(&title)));
        chart(page, &group);
        page.table(&by_workload(&group));
    }
}

/// Adds a chart of every solver's speed as a multiple of the library's.
pub(super) fn chart(page: &mut Draft<'_>, group: &Group<'_>) {
    let speed = |solver| Some((solver, group.speed_against_library(solver)?));
    let mut speeds: Vec<_> = group.own_solvers().into_iter().filter_map(speed).collect();
    speeds.push(("the library", 1.0));
    speeds.sort_by(|a, b| b.1.total_cmp(&a.1));
    let title = format!("{} against the library", group.title());
    let axis = format!(
        "Speed as a multiple of the library: geometric mean of {} workloads",
        group.0.len()
    );
    let slower: Vec<_> = speeds
        .iter()
        .filter(|(_, speed)| *speed < 1.0)
        .map(|(name, _)| (*name).to_owned())
        .collect();
    let losers = if slower.is_empty() { "nothing here".into() } else { listed(&slower, "and") };
    let finding = format!(
        "{} leads, at {} the library's speed. The library beats {losers}.",
        speeds[0].0,
        times(speeds[0].1)
    );
    page.chart(&title, bars(&title, &axis, &speeds, &page.palette), &finding);
}

fn by_workload(group: &Group<'_>) -> Table {
    let mut solvers = group.own_solvers();
    solvers.retain(|solver| !group.solvers_in(Role::Control).contains(solver));
    let heading = ["workload", "fastest call", "its time"].iter().chain(&solvers);
    let mut table = Table::new(heading.map(|name| markdown(name)), 2..usize::MAX);
    for &contest in &group.0 {
        let (alone, Some(call)) = (Group(vec![contest]), contest.library()) else { continue };
        let speed =
            |solver: &&str| alone.speed_against_library(solver).map(times).unwrap_or_default();
        let first = [markdown(&contest.name()), markdown(&call.solver), duration(call.median_ns)];
        table.row(first.into_iter().chain(solvers.iter().map(speed)));
    }
    table
}
