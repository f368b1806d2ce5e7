//! The answer for the two problems that gridbreak starts from, which heads the results page and the README.

use gridbreak_harness::{Input, Record, Role, Task};

use crate::group::Group;
use crate::means::{method, table};
use crate::text::{duration, figure, markdown};

/// The entry for a plain program in `samples/`.
const SAMPLE: &str = "sample";

struct HeadlineProblem {
    number: u32,
    task: Task,
    /// The name of its format, and of its plain program.
    format: &'static str,
}

const PROBLEMS: [HeadlineProblem; 2] = [
    HeadlineProblem { number: 1261, task: Task::Route, format: "algospot" },
    HeadlineProblem { number: 9376, task: Task::Rescue, format: "jailbreak" },
];

/// The number of the problem that an `input` is of. A batch is named after its format.
pub(crate) fn number(input: &Input) -> u32 {
    let [route, rescue] = &PROBLEMS;
    let is_rescue = input.task == rescue.task || input.workload == rescue.format;
    if is_rescue { rescue.number } else { route.number }
}

impl HeadlineProblem {
    /// The search alone at 100x100, a batch of large cases, and a batch of small ones.
    fn columns<'a>(&self, record: &'a Record) -> Option<[Group<'a>; 3]> {
        let batch = |cases: u64, size: &str| {
            let group = Group::whole(record).filter(|contest| {
                let input = contest.input();
                input.task == Task::Batch
                    && input.workload == self.format
                    && input.batch == Some(cases)
                    && input.size == size
            });
            Some(group).filter(|group| !group.0.is_empty())
        };
        let alone =
            Group::main(record).into_iter().find(|group| group.input().task == self.task)?;
        Some([alone, batch(100, "100x100")?, batch(1000, "10x10")?])
    }

    fn in_words(&self, [alone, large, small]: &[Group<'_>; 3]) -> Option<String> {
        let control = &alone.0[0].control()?.solver;
        let winner = alone.overall().first()?.0;
        let best_in_batch = large.overall().first()?.0;
        Some(format!(
            "**Baekjoon {} (`{}`).** In the search of a 100x100 grid, {}, and {} times as fast as the tutorials' program. On a batch of 100 such cases, {}. On 1000 cases of 10x10, {}. To a judge, submit `samples/{}.rs`, which needs no library: it takes {} for a case of 100x100, {} times as long as {}.",
            self.number,
            self.task,
            lead(alone)?,
            figure(alone.speed(winner, control)?),
            lead(large)?,
            lead(small)?,
            self.format,
            duration(large.time_ns(SAMPLE)?),
            figure(large.speed(best_in_batch, SAMPLE)?),
            markdown(best_in_batch)
        ))
    }
}

/// `a wins: it is 2 times as fast as b`.
fn lead(group: &Group<'_>) -> Option<String> {
    let [(first, ..), (second, ratio, _), ..] = group.overall()[..] else { return None };
    let verb = if group.lead().all().len() == 1 { "wins" } else { "leads within the noise" };
    Some(markdown(&format!("{first} {verb}: it is {} times as fast as {second}", figure(ratio))))
}

/// A paragraph for each problem and a table for both, if the `record` has all that they need.
pub(crate) fn answer(record: &Record) -> Option<String> {
    let mut text = String::new();
    let mut groups = Vec::new();
    for problem in &PROBLEMS {
        let columns = problem.columns(record)?;
        text += &(problem.in_words(&columns)? + "\n\n");
        groups.extend(columns);
    }
    let title = |group: &Group<'_>| {
        let input = group.input();
        let work = input.batch.map_or("search".into(), |cases| format!("{cases} cases"));
        format!("{}, {work} of {}", number(input), input.size)
    };
    let control = *Group::union(&groups).solvers_in(Role::Control).first()?;
    let table = table(&groups, title, |group, solver| {
        group.speed(solver, control).filter(|_| solver != control)
    });
    Some(format!(
        "{text}{}\nTime for one case, and in brackets the speed as a multiple of {}, the tutorials' program. `sample` is the program to submit. A search is timed on grids in memory, of twelve kinds; lanes takes 32 of them at once. A batch runs from its text to its answers, and half of its cells are doors. {}\n",
        table.for_markdown(),
        markdown(control),
        method(record)
    ))
}
