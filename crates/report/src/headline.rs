//! The tables of geometric means that head the results page and the README.

use gridbreak_harness::{Record, Role};

use crate::group::Group;
use crate::means::{method, table};
use crate::problems;
use crate::text::{distinct, duration, listed, markdown};

const END: &str = "<!-- end of headline -->";

/// `readme` with its headline rewritten from `record`, if the headline names the record at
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
        "{}\nEach cell has the time for one case, and its speed as a multiple of the library's. {}\n",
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
