//! The section that holds the variants against outside libraries.

use gridbreak_harness::{Record, Role, Task};

use super::draft::PageDraft;
use crate::group::{ContestRows, Group};
use crate::headline::situation;
use crate::prose;
use crate::table::Table;
use crate::text::{duration, figure, markdown, times};

/// The routes of one `record`, and the fields of the `lead`.
pub(super) fn write(page: &mut PageDraft<'_>, record: &Record, lead: &Record) {
    let mut groups: Vec<_> =
        Group::situations(record).into_iter().map(|group| (situation(&group), group)).collect();
    let fields = Group::main(lead)
        .into_iter()
        .filter(|group| group.input().task == Task::Field && group.library_ns().is_some());
    groups.extend(fields.map(|group| ("field".into(), group)));
    if groups.is_empty() {
        return;
    }
    page.say("## Outside libraries");
    page.say("The library is whichever outside call was fastest on that workload. A call for a route builds a cheapest path, even where only the cost is asked for. With the route, a variant also finds the fewest steps among the cheapest, and lists the doors. Under 1×, the library wins.");
    for (title, group) in groups {
        page.say(format!("### {}", markdown(&title)));
        page.table(&by_workload(&group));
    }
}

/// A sentence on where the library beats the chooser or, if none ran, the best variant, and
/// after it a `caveat`.
pub(super) fn losses(page: &mut PageDraft<'_>, whole: &Group<'_>, caveat: &str) {
    let speed = |contest: &ContestRows<'_>| {
        let ours = contest.ours();
        Some((
            contest.time_ns(contest.library()?) / contest.time_ns(ours),
            ours.solver.clone(),
            prose::input(contest.input()),
        ))
    };
    let speeds: Vec<_> = whole.0.iter().filter_map(speed).collect();
    if let Some((least, ours, input)) = speeds.iter().min_by(|a, b| a.0.total_cmp(&b.0)) {
        let (inputs, wins) = (speeds.len(), speeds.iter().filter(|it| it.0 < 1.0).count());
        let claim = if wins == 0 {
            format!(
                "No library was faster on any of the {inputs} inputs. One came closest for {input}, where {ours} is {} times as fast.",
                figure(*least)
            )
        } else {
            format!(
                "A library was faster on {wins} of the {inputs} inputs. Its largest lead is for {input}, where it is {} times as fast as {ours}.",
                figure(1.0 / least)
            )
        };
        page.say(markdown(&claim) + caveat);
    }
}

pub(super) fn by_workload(group: &Group<'_>) -> Table {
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
