//! The section on surfaces.

use gridbreak_harness::Record;

use super::draft::PageDraft;
use crate::group::{ContestRows, Group};
use crate::prose::{self, capitalised};
use crate::table::Table;
use crate::text::{duration, figure, markdown, times};

/// The plain method, which every speed is a multiple of.
const BASE: &str = "heap";

fn groups(record: &Record) -> Vec<Group<'_>> {
    Group::whole(record).split(|it| (it.input().task_name(), it.input().ends_name()))
}

/// A row for each task and rules, and the losses.
pub(super) fn summary(page: &mut PageDraft<'_>, record: &Record) {
    page.say("## Surfaces");
    page.say("A surface has real costs, or diagonal steps. Each figure is a speed on one thread, as a multiple of our plain heap's, which is Dijkstra for a field and A* for a route. It is a geometric mean over the workloads. A step costs the cell that it enters, unless the task says otherwise. `prepared` is `auto` after preparing, and the full tables have the time that that takes.");
    page.table(&speeds(
        "task",
        &Vec::from_iter(groups(record).into_iter().map(|it| (capitalised(&it.in_words()), it))),
        false,
    ));
    let losses: Vec<_> = Group::whole(record).0.into_iter().filter_map(loss).collect();
    if !losses.is_empty() {
        page.say(markdown(&losses.join(" ")));
    }
}

/// A row for each workload.
pub(super) fn tables(page: &mut PageDraft<'_>, record: &Record) {
    page.say("## Surfaces");
    for group in groups(record) {
        page.say(format!("### {}", markdown(&capitalised(&group.in_words()))));
        let each: Vec<_> = group.0.iter().map(|&it| (it.name(), Group(vec![it]))).collect();
        page.table(&speeds("workload", &each, preparing(group.0[0]).is_some()));
    }
}

fn speeds(heading: &str, rows: &[(String, Group<'_>)], shows_preparing: bool) -> Table {
    let mut solvers = Group::union(rows.iter().map(|(_, group)| group)).solvers();
    let base = solvers.iter().copied().find(|&it| it == BASE).unwrap_or(solvers[0]);
    solvers.retain(|&solver| solver != base);
    let time_of_base = format!("time of {base}");
    let of_preparing =
        ["preparing", "routes that repay it"].into_iter().filter(|_| shows_preparing);
    let heading =
        [heading, &time_of_base].into_iter().chain(solvers.iter().copied()).chain(of_preparing);
    let mut table = Table::new(heading.map(markdown), 1..usize::MAX);
    for (name, group) in rows {
        let first = [markdown(name), group.time_ns(base).map(duration).unwrap_or_default()];
        let speeds =
            solvers.iter().map(|solver| group.speed(solver, base).map(times).unwrap_or_default());
        table.row(
            first
                .into_iter()
                .chain(speeds)
                .chain(preparing(group.0[0]).filter(|_| shows_preparing).into_iter().flatten()),
        );
    }
    table
}

/// The time that an entry took to prepare, and the searches that repay that.
fn preparing(contest: ContestRows<'_>) -> Option<[String; 2]> {
    let (row, time) = contest.0.iter().find_map(|row| Some((row, row.preparing_ns?)))?;
    Some([
        duration(time),
        row.searches_to_repay(contest.ours()).map_or("never".into(), |it| it.to_string()),
    ])
}

/// A sentence, if a library beats the chooser or, if none ran, the best variant.
fn loss(contest: ContestRows<'_>) -> Option<String> {
    let ours = contest.ours();
    let library = contest.library()?;
    let lead = contest.time_ns(ours) / contest.time_ns(library);
    (lead > 1.0).then(|| {
        format!(
            "For {}, {} wins: it is {} times as fast as {}.",
            prose::input(contest.input()),
            library.solver,
            figure(lead),
            ours.solver
        )
    })
}
