//! The answer for the two problems that gridbreak starts from, which heads the results page and the README.

use std::ops::RangeInclusive;

use gridbreak_harness::{BuiltIn, Input, Record, Role, Task};

use crate::group::Group;
use crate::means::{self, method};
use crate::text::{duration, figure, listed, markdown};

/// The rows of the plain programs in `samples/`, and of the fast ones.
const SAMPLE: &str = "sample";
const FAST_SAMPLE: &str = "fast-sample";

struct HeadlineProblem {
    number: u32,
    task: Task,
    /// The name of its format, and of its programs.
    format: &'static str,
}

const ALGOSPOT: HeadlineProblem =
    HeadlineProblem { number: 1261, task: Task::Route, format: "algospot" };
const JAILBREAK: HeadlineProblem =
    HeadlineProblem { number: 9376, task: Task::Rescue, format: "jailbreak" };

/// The number of the problem that an `input` is of. A batch is named after its format.
pub(crate) fn number(input: &Input) -> u32 {
    let is_rescue = input.task == JAILBREAK.task || input.workload == JAILBREAK.format;
    if is_rescue { JAILBREAK.number } else { ALGOSPOT.number }
}

impl HeadlineProblem {
    /// The search alone, on the standard workloads at 100x100.
    fn searches<'a>(&self, record: &'a Record) -> Option<Group<'a>> {
        let group = Group::whole(record).filter(|contest| {
            let input = contest.input();
            contest.is_standard()
                && input.task == self.task
                && input.ends_name().is_none()
                && !input.recovery
        });
        Some(group).filter(|group| !group.0.is_empty())
    }

    fn batch<'a>(&self, record: &'a Record, cases: u64, size: &str) -> Option<Group<'a>> {
        let group = Group::whole(record).filter(|contest| {
            let input = contest.input();
            input.task == Task::Batch
                && input.workload == self.format
                && input.batch == Some(cases)
                && input.size == size
        });
        Some(group).filter(|group| !group.0.is_empty())
    }

    /// What its file to submit takes, beside the plain one and beside our fastest variant.
    fn file_in_words(&self, record: &Record) -> Option<String> {
        let large = self.batch(record, 100, "100x100")?;
        let fastest = large.overall().first()?.0;
        Some(format!(
            "For {}, the file takes {} from the text of a 100x100 case to its answer: it is {} times as fast as the plain sample, and takes {} times as long as {}.",
            self.number,
            duration(large.time_ns(FAST_SAMPLE)?),
            figure(large.speed(FAST_SAMPLE, SAMPLE)?),
            figure(large.speed(fastest, FAST_SAMPLE)?),
            markdown(fastest)
        ))
    }
}

/// Some grids of one problem, which have a winner of their own.
pub(crate) struct Kind<'a> {
    /// Such as "1261 with dense doors".
    pub(crate) title: &'static str,
    format: &'static str,
    pub(crate) group: Group<'a>,
    pub(crate) winner: &'a str,
}

/// The three kinds that the answer is given for, if the `record` has them all.
pub(crate) fn kinds(record: &Record) -> Option<[Kind<'_>; 3]> {
    let routes = ALGOSPOT.searches(record)?;
    let with_doors = |percents: RangeInclusive<u32>| {
        routes.filter(|it| {
            it.workload().and_then(|it| it.door_percent()).is_some_and(|it| percents.contains(&it))
        })
    };
    let kind = |title, format, group| {
        let winner = Group::overall(&group).first()?.0;
        Some(Kind { title, format, group, winner })
    };
    Some([
        kind("1261 with up to 50% doors", ALGOSPOT.format, with_doors(0..=50))?,
        kind("1261 with 70% doors or more", ALGOSPOT.format, with_doors(70..=100))?,
        kind("9376", JAILBREAK.format, JAILBREAK.searches(record)?)?,
    ])
}

/// What makes a variant fast, as the rest of a sentence about it.
pub(crate) fn idea(variant: &str) -> &'static str {
    match variant.parse() {
        Ok(BuiltIn::BitPacked) => {
            "keeps a cell in one bit, and so moves through a tile of 32x32 cells at once"
        }
        Ok(BuiltIn::Lanes) => "searches 32 cases at once, one in each lane of a vector",
        Ok(BuiltIn::Sweep) => "needs no queue, and lowers a whole diagonal in a few instructions",
        Ok(BuiltIn::Dial) => "never branches on what a cell holds",
        Ok(BuiltIn::Deque) => {
            "does little for each cell, and its branches are free where they can be predicted"
        }
        _ => "takes the least time",
    }
}

impl Kind<'_> {
    fn in_words(&self) -> String {
        let Self { title, format, group, winner } = self;
        let tied =
            Vec::from_iter(group.lead().all().into_iter().filter(|it| it != winner).map(markdown));
        let tie = if tied.is_empty() {
            String::new()
        } else {
            format!(", level with {}", listed(&tied, "and"))
        };
        let speed = group.0[0].control().and_then(|control| group.speed(winner, &control.solver));
        let speed =
            speed.map(|it| format!(", {} times as fast as the tutorials' program", figure(it)));
        format!(
            "- **{title}: {}**{tie}{}. It {}. Submit `samples/{format}_fast.rs`.\n",
            markdown(winner),
            speed.unwrap_or_default(),
            idea(winner)
        )
    }
}

/// A line for each kind of grid, and a paragraph on the files to submit.
pub(crate) fn answer(record: &Record) -> Option<String> {
    let lines: String = kinds(record)?.iter().map(Kind::in_words).collect();
    let files: String = [ALGOSPOT, JAILBREAK]
        .iter()
        .filter_map(|it| Some(it.file_in_words(record)? + " "))
        .collect();
    Some(format!(
        "{lines}\nThose files need no library. {files}For one case of 1261, start-up decides: any search is over long before its process has started and ended.\n"
    ))
}

/// Every solver on both problems: the search alone, a batch of large cases, and a batch of small ones.
pub(crate) fn table(record: &Record) -> Option<String> {
    let mut groups = Vec::new();
    for problem in [ALGOSPOT, JAILBREAK] {
        groups.push(problem.searches(record)?);
        groups.extend(
            [(100, "100x100"), (1000, "10x10")]
                .into_iter()
                .filter_map(|(cases, size)| problem.batch(record, cases, size)),
        );
    }
    let title = |group: &Group<'_>| {
        let input = group.input();
        let work = input.batch.map_or("search".into(), |cases| format!("{cases} cases"));
        format!("{}, {work} of {}", number(input), input.size)
    };
    let control = *Group::union(&groups).solvers_in(Role::Control).first()?;
    let table = means::table(&groups, title, |group, solver| {
        group.speed(solver, control).filter(|_| solver != control)
    });
    let batches = if groups.iter().any(|group| group.input().task == Task::Batch) {
        " A batch runs from its text to its answers, and half of its cells are doors. `fast-sample` is the file to submit, and `sample` the plain one."
    } else {
        ""
    };
    Some(format!(
        "{}\nEach cell has the time for one case, and its speed as a multiple of {}, the tutorials' program. A search is timed on grids in memory, and lanes takes 32 of them at once.{batches} {}\n",
        table.for_markdown(),
        markdown(control),
        method(record)
    ))
}
