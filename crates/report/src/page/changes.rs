//! Where the winner changes because doors have costs.

use gridbreak_core::words::counted;
use gridbreak_harness::Role;

use super::draft::Draft;
use crate::group::{Contest, Group};
use crate::table::Table;
use crate::text::{duration, markdown};

pub(super) fn with_costs(page: &mut Draft<'_>, whole: &Group<'_>) {
    let has_costs =
        |contest: Contest<'_>| contest.workload().is_some_and(|it| it.highest_cost() > 1);
    let tasks = whole.filter(has_costs).by_task_and_size();
    if !tasks.is_empty() {
        page.say("Doors with costs leave out the variants that take only 0 and 1.");
    }
    for group in tasks.iter().flat_map(|task| task.split(|it| it.library().is_some())) {
        let cases = counted(group.input().cases, "case");
        page.say(format!(
            "The time for one {}, over {cases} of each workload:",
            markdown(&group.title())
        ));
        page.table(&times(&group));
    }
}

/// A row for each contest, with its winner and every variant's time.
pub(super) fn times(group: &Group<'_>) -> Table {
    let variants = [group.solvers_in(Role::Variant), group.solvers_in(Role::Chooser)].concat();
    let library = group.library_ns().map(|_| "the library");
    let heading = ["workload", "winner"].iter().chain(&variants).chain(&library);
    let mut table = Table::new(heading.map(|name| markdown(name)), 2..usize::MAX);
    for &contest in &group.0 {
        let rows = variants
            .iter()
            .map(|variant| Contest::row(contest, variant))
            .chain(library.map(|_| contest.library()));
        let times =
            rows.map(|row| row.map(|row| duration(contest.time_ns(row))).unwrap_or_default());
        table.row(
            [contest.name(), contest.lead().in_words()]
                .map(|name| markdown(&name))
                .into_iter()
                .chain(times),
        );
    }
    table
}
