//! Where the winner changes: with door density, with the highest cost, and with winding routes.

use gridbreak_harness::{Record, Role, Task};

use super::Draft;
use crate::group::{Contest, Group, STANDARD_SIZE};
use crate::table::Table;
use crate::text::{duration, figure, markdown};

/// Each question, and the workloads that answer it, in order.
const AXES: [(&str, [&str; 4]); 3] = [
    ("As doors get denser:", ["random-10", "random-50", "random-90", "solid"]),
    (
        "As the highest cost rises, from 1 through 9 and 30 to 254. A variant with no time cannot take costs:",
        ["solid", "costs-9", "terrain", "costs-254"],
    ),
    ("As the route winds more:", ["solid", "mixed", "serpentine", "maze"]),
];

pub(super) fn write(page: &mut Draft<'_>, records: &[Record]) {
    let whole = Group::union(&records.iter().map(Group::whole).collect::<Vec<_>>());
    let routes = whole.filter(|contest| {
        let input = contest.input();
        contest.workload().is_some()
            && input.task == Task::Route
            && !input.recovery
            && input.ends.is_none()
    });
    let named = |name: &str| {
        routes.0.iter().copied().find(|it| it.name() == name && it.input().size == STANDARD_SIZE)
    };
    let axes = AXES.map(|(question, names)| {
        Some((question, names.map(named).into_iter().collect::<Option<Vec<_>>>()?))
    });
    if axes.iter().all(Option::is_none) {
        return;
    }
    page.say("## Where the winner changes");
    page.say(format!("The time for one `route`, corner to corner at {STANDARD_SIZE}."));
    for (question, contests) in axes.into_iter().flatten() {
        page.say(question);
        page.table(&times(&Group(contests)));
    }
    let sweeps = routes.0.iter().filter_map(|contest| Some((contest, contest.row("sweep")?)));
    // On sparse doors it loses only because the others stop early, so its own worst is by the cell.
    if let Some((contest, row)) =
        sweeps.max_by(|a, b| a.0.nanoseconds_a_cell(a.1).total_cmp(&b.0.nanoseconds_a_cell(b.1)))
    {
        page.say(format!(
            "The sweep's work grows with the turns of the route. Its worst case here is {}, at {} ns per cell: {} times as long as {}.",
            markdown(&contest.input().id()),
            figure(contest.nanoseconds_a_cell(row)),
            figure(row.ratio),
            markdown(&contest.order()[0].solver)
        ));
    }
}

/// A row for each contest, with its winner and every variant's time.
pub(super) fn times(group: &Group<'_>) -> Table {
    let variants = [group.solvers_in(Role::Variant), group.solvers_in(Role::Chooser)].concat();
    let heading = ["workload", "winner"].iter().chain(&variants).chain(&["the library"]);
    let mut table = Table::new(heading.map(|name| markdown(name)), 2..usize::MAX);
    for &contest in &group.0 {
        let rows = variants
            .iter()
            .map(|variant| Contest::row(contest, variant))
            .chain([contest.library()]);
        let times = rows.map(|row| row.map(|row| duration(row.median_ns)).unwrap_or_default());
        table.row(
            [contest.name(), contest.lead().in_short()]
                .map(|name| markdown(&name))
                .into_iter()
                .chain(times),
        );
    }
    table
}
