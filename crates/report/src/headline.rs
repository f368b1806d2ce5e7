//! The table of geometric means that heads the results page and the README.

use gridbreak_harness::{Record, Role};

use crate::group::Group;
use crate::table::Table;
use crate::text::{duration, markdown, times};

const END: &str = "<!-- end of headline -->";

/// `readme` with its headline table rewritten from `record`, if the table names the record at
/// `path` as its source:
///
/// ```text
/// <!-- headline from results/some-machine/suite.json -->
/// <!-- end of headline -->
/// ```
pub fn with_headline(readme: &str, path: &str, record: &Record) -> Option<String> {
    let start = format!("<!-- headline from {path} -->");
    let (before, rest) = readme.split_once(&start)?;
    let (_, after) = rest.split_once(END)?;
    Some(format!("{before}{start}\n{}{END}{after}", table(record)))
}

pub(crate) fn table(record: &Record) -> String {
    let groups = Group::main(record);
    let rival = groups.iter().find_map(|group| Some((group, group.best_library()?)));
    let heading =
        groups.iter().map(|group| markdown(&group.title())).chain(rival.map(|(group, library)| {
            format!("{} against {}", group.input().task, markdown(library))
        }));
    let mut table = Table::new(["solver".into()].into_iter().chain(heading), 1..usize::MAX);

    let all = Group::union(&groups);
    let (variants, controls) = (all.solvers_in(Role::Variant), all.solvers_in(Role::Control));
    let mut solvers = all.solvers();
    let time = |group: &Group<'_>, solver: &str| group.mean(solver, |_, row| Some(row.median_ns));
    let key = |solver: &str| {
        (
            !variants.contains(&solver),
            groups.first().and_then(|group| time(group, solver)).unwrap_or(f64::MAX),
        )
    };
    solvers.sort_by(|a, b| key(a).0.cmp(&key(b).0).then(key(a).1.total_cmp(&key(b).1)));
    for solver in solvers {
        let cell = |group: &Group<'_>| {
            let speed = controls
                .first()
                .filter(|&&control| control != solver)
                .and_then(|control| group.speed(solver, control));
            Some(
                duration(time(group, solver)?)
                    + &speed.map(|speed| format!(" ({})", times(speed))).unwrap_or_default(),
            )
        };
        let name = if variants.contains(&solver) {
            format!("**{}**", markdown(solver))
        } else {
            markdown(solver)
        };
        let against = rival.map(|(group, library)| group.speed(solver, library).map(times));
        table.row(
            [name]
                .into_iter()
                .chain(groups.iter().map(cell).chain(against).map(Option::unwrap_or_default)),
        );
    }
    let speed = controls
        .first()
        .map(|control| {
            format!(", and in brackets the speed as a multiple of {}", markdown(control))
        })
        .unwrap_or_default();
    let workloads = groups.first().map_or(0, |group| group.0.len());
    let (cpu, simd) = (markdown(&record.machine.cpu), markdown(&record.machine.simd));
    format!(
        "{}\nTime for one case{speed}. Geometric means over {workloads} workloads, on one thread of: {cpu}, {simd}.\n",
        table.for_markdown()
    )
}
