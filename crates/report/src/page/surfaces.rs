//! The section on surfaces.

use gridbreak_harness::Record;

use super::draft::Draft;
use crate::group::{Contest, Group};
use crate::table::Table;
use crate::text::{duration, markdown, times};

/// The plain method, which every speed is a multiple of.
const BASE: &str = "heap";

pub(super) fn write(page: &mut Draft<'_>, record: &Record) {
    let whole = Group::whole(record);
    page.say("## Surfaces");
    page.say("A surface has real costs, or diagonal steps. Each figure is a speed, as a multiple of our plain heap's, which is Dijkstra for a field and A* for a route. A title gives the rules: 4 or 8 neighbours, a step priced by the cell entered or by the mean of both, and `cut` where a diagonal may pass a wall.");
    for group in whole.split(|it| (it.input().task_name(), it.input().ends_name())) {
        let (mut solvers, base) = (
            group.solvers(),
            group.solvers().into_iter().find(|&it| it == BASE).unwrap_or(group.solvers()[0]),
        );
        solvers.retain(|&solver| solver != base);
        let time_of_base = format!("time of {base}");
        let heading = ["workload", &time_of_base].into_iter().chain(solvers.iter().copied());
        let mut table = Table::new(heading.map(markdown), 1..usize::MAX);
        let alone = group.0.iter().map(|&it| (it.name(), Group(vec![it])));
        for (name, part) in
            alone.chain((group.0.len() > 1).then(|| ("geometric mean".into(), group.clone())))
        {
            let speeds = solvers
                .iter()
                .map(|solver| part.speed(solver, base).map(times).unwrap_or_default());
            table.row(
                [markdown(&name), part.time_ns(base).map(duration).unwrap_or_default()]
                    .into_iter()
                    .chain(speeds),
            );
        }
        page.say(format!("### {}", markdown(&group.title())));
        page.table(&table);
        let losses: Vec<_> = group.0.iter().copied().filter_map(loss).collect();
        if !losses.is_empty() {
            page.say(markdown(&losses.join(" ")));
        }
    }
}

/// A sentence, if a library beats the chooser or, if none ran, the best variant.
fn loss(contest: Contest<'_>) -> Option<String> {
    let ours = contest.ours();
    let library = contest.library()?;
    let lead = contest.time_ns(ours) / contest.time_ns(library);
    (lead > 1.0).then(|| {
        format!(
            "On {}, {} wins: it has {} the speed of {}.",
            contest.name(),
            library.solver,
            times(lead),
            ours.solver
        )
    })
}
