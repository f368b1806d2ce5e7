//! The tables of geometric means that head the results page and the README.

use gridbreak_harness::{Record, Role};

use crate::group::Group;
use crate::problems;
use crate::table::Table;
use crate::text::{distinct, duration, listed, markdown, times};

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
    let table = problems::answer(record)
        .or_else(|| against_library(record))
        .unwrap_or_else(|| against_control(record));
    Some(format!("{before}{start}\n{table}{END}{after}"))
}

/// `route` in each situation, for the cost alone and with the route, if the libraries ran.
pub(crate) fn against_library(record: &Record) -> Option<String> {
    let groups = Some(Group::situations(record)).filter(|groups| !groups.is_empty())?;
    let mut table = table(&groups, situation, Group::speed_against_library);
    let times = groups.iter().map(|group| group.library_ns().map(duration).unwrap_or_default());
    table.row(["the library".into()].into_iter().chain(times));
    Some(format!(
        "{}\nTime for one case, and in brackets the speed as a multiple of the library. {}\n",
        table.for_markdown(),
        method(record)
    ))
}

/// Each task, as a multiple of the control.
pub(crate) fn against_control(record: &Record) -> String {
    // A mean needs a time on each input, so inputs that other solvers ran on get a column of their own.
    let tasks = Group::main(record);
    let groups: Vec<_> =
        tasks.iter().flat_map(|task| task.split(|it| Group(vec![it]).own_solvers())).collect();
    let title = |group: &Group<'_>| match &distinct(group.0.iter().map(|it| it.name()))[..] {
        _ if groups.len() == tasks.len() => group.title(),
        [first, _, _, _, ..] => format!("{}: {first} and others", group.title()),
        names => format!("{}: {}", group.title(), listed(names, "and")),
    };
    let table = table(&groups, title, |group, solver| {
        group.speed(solver, &group.0[0].control().filter(|it| it.solver != solver)?.solver)
    });
    let controls = Group::union(&groups).solvers_in(Role::Control);
    let speed = match &Vec::from_iter(controls.into_iter().map(markdown))[..] {
        [] => String::new(),
        names if groups.iter().all(|group| group.0[0].control().is_some()) => {
            format!(", and in brackets the speed as a multiple of {}", listed(names, "or"))
        }
        names => format!(
            ", and where {} ran, in brackets the speed as a multiple of that",
            listed(names, "or")
        ),
    };
    format!("{}\nTime for one case{speed}. {}\n", table.for_markdown(), method(record))
}

/// `corners, cost alone`, or `near, with the route`.
pub(crate) fn situation(group: &Group<'_>) -> String {
    let ends = group.0[0].situation().map(|it| it.to_string()).unwrap_or_default();
    format!("{ends}, {}", if group.input().recovery { "with the route" } else { "cost alone" })
}

/// A row for each solver, the fastest first, and a column for each group.
pub(crate) fn table<'a>(
    groups: &[Group<'a>],
    title: impl Fn(&Group<'a>) -> String,
    speed: impl Fn(&Group<'a>, &str) -> Option<f64>,
) -> Table {
    let heading = groups.iter().map(|group| markdown(&title(group)));
    let mut table = Table::new(["solver".into()].into_iter().chain(heading), 1..usize::MAX);
    let all = Group::union(groups);
    let (variants, mut solvers) = (all.solvers_in(Role::Variant), all.own_solvers());
    let time = |group: &Group<'_>, solver: &str| group.time_ns(solver);
    let key =
        |solver: &str| groups.first().and_then(|group| time(group, solver)).unwrap_or(f64::MAX);
    solvers.sort_by(|a, b| key(a).total_cmp(&key(b)));
    for solver in solvers {
        let cell = |group| {
            let speed = speed(group, solver).map(|speed| format!(" ({})", times(speed)));
            Some(duration(time(group, solver)?) + &speed.unwrap_or_default())
        };
        let bold = if variants.contains(&solver) { "**" } else { "" };
        let name = format!("{bold}{}{bold}", markdown(solver));
        table.row(
            [name]
                .into_iter()
                .chain(groups.iter().map(cell).map(|it| it.unwrap_or("did not run".into()))),
        );
    }
    table
}

pub(crate) fn method(record: &Record) -> String {
    let (cpu, simd) = (markdown(&record.machine.cpu), markdown(&record.machine.simd));
    format!("Geometric means over the workloads, on one thread of: {cpu}, {simd}.")
}
