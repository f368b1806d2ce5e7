//! Where the winner changes because doors have costs.

use gridbreak_harness::Role;

use super::draft::PageDraft;
use crate::group::Group;
use crate::table::Table;
use crate::text::{duration, markdown};

/// The contests with costs, by task and size. Where two benchmarks ran the same, the one with a library counts.
fn groups<'a>(whole: &Group<'a>) -> Vec<Group<'a>> {
    let with_costs =
        whole.filter(|contest| contest.workload().is_some_and(|it| it.highest_cost() > 1));
    let one_run = |task: Group<'a>| {
        let with_library = task.filter(|it| it.library().is_some());
        if with_library.0.is_empty() { task } else { with_library }
    };
    with_costs.by_task_and_size().into_iter().map(one_run).collect()
}

/// A row for each task and size.
pub(super) fn summary(page: &mut PageDraft<'_>, whole: &Group<'_>) {
    let groups = groups(whole);
    if !groups.is_empty() {
        page.say("## Doors with costs");
        page.say("Doors with costs leave out the variants that take only 0 and 1. Each time is a geometric mean over the workloads.");
        page.table(&times(&groups, "workloads", |group| group.0.len().to_string()));
    }
}

/// A row for each workload.
pub(super) fn table(page: &mut PageDraft<'_>, whole: &Group<'_>) {
    let each: Vec<_> =
        Group::union(&groups(whole)).0.into_iter().map(|it| Group(vec![it])).collect();
    if !each.is_empty() {
        page.say("## Doors with costs");
        page.table(&times(&each, "workload", |group| group.0[0].name()));
    }
}

fn times(groups: &[Group<'_>], heading: &str, label: impl Fn(&Group<'_>) -> String) -> Table {
    let all = Group::union(groups);
    let solvers = [all.solvers_in(Role::Variant), all.solvers_in(Role::Chooser)].concat();
    let heading = ["task", heading, "winner"]
        .into_iter()
        .chain(solvers.iter().copied())
        .chain(["the library"]);
    let mut table = Table::new(heading.map(markdown), 3..usize::MAX);
    for group in groups {
        let words =
            [group.in_words(), label(group), group.lead().in_words()].map(|it| markdown(&it));
        let times = solvers.iter().map(|solver| group.time_ns(solver)).chain([group.library_ns()]);
        table
            .row(words.into_iter().chain(times.map(|time| time.map(duration).unwrap_or_default())));
    }
    table
}
