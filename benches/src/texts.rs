//! Contests that start from text.

use std::hint::black_box;
use std::io::Write;
use std::rc::Rc;

use gridbreak::{Format, Query, Reader};
use gridbreak_formats::{write_algospot, write_jailbreak};
use gridbreak_harness::{Contest, Entrant, Input, Pool, Role, Task, Textbook};
use gridbreak_workloads::Workload;

use crate::lineup::{names, pool, with_auto};
use crate::{Lineup, standard_size};

/// What the reader takes from its input at once.
const CHUNK: usize = 256 << 10;

/// Texts of so many `random-50` cases each, in a judge's format.
#[derive(Clone, Copy, Debug)]
pub struct Texts {
    /// `algospot` or `jailbreak`.
    pub format: Format,
    /// T, the cases in one text.
    pub cases: usize,
}

impl Texts {
    /// From text to answers, on one thread. Each text gets a new reader and a new solver, as in a
    /// run of a program.
    pub fn batch(self) -> Lineup {
        let build = move |_: &[&str]| {
            let (pool, texts, input) = self.write(Task::Batch);
            let costs: Vec<_> = pool
                .cases()
                .map(|(grid, query)| query.solve(&mut Textbook, grid).ok().flatten())
                .collect();
            let expected: Rc<[_]> = costs.chunks(self.cases).map(<[_]>::to_vec).collect();
            let mut contest = Contest::empty(input);
            for entrant in with_auto().into_iter().chain([Entrant::control()]) {
                let (name, texts) = (entrant.name().to_owned(), Rc::clone(&texts));
                contest.enter(&name, entrant.role(), Rc::clone(&expected), move |index, costs| {
                    let mut solver = entrant.solver();
                    costs.clear();
                    for_each_case(&texts[index], |case| {
                        costs.push(case.solve(&mut *solver).unwrap_or(Some(u32::MAX)))
                    });
                });
            }
            contest
        };
        Lineup::new(self.id(Task::Batch), names(workload(), true), build).for_criterion()
    }

    /// From text to grids, beside a plain copy of the same bytes.
    pub fn parse(self) -> Lineup {
        let build = move |_: &[&str]| {
            let (pool, texts, input) = self.write(Task::Parse);
            // Grids are gone before the clock stops, so every cell is checked here, and in the
            // timed runs each case's size and end points.
            let mut written = pool.cases();
            texts.iter().for_each(|text| {
                for_each_case(text, |case| {
                    assert_eq!(written.next(), Some((case.grid(), case.query())))
                })
            });
            let outlines: Vec<_> = pool.cases().map(|(grid, query)| (grid.size(), query)).collect();

            let (mut contest, source) = (Contest::empty(input), Rc::clone(&texts));
            contest.enter(
                "reader",
                Role::Variant,
                outlines.chunks(self.cases).map(<[_]>::to_vec).collect(),
                move |index, outlines| {
                    outlines.clear();
                    for_each_case(&source[index], |case| {
                        outlines.push((black_box(case).grid().size(), case.query()))
                    });
                },
            );
            let (lengths, mut buffer) =
                (texts.iter().map(|text| Some(text.len() as u32)).collect(), vec![0; CHUNK]);
            contest.enter("copy", Role::Control, lengths, move |index, length| {
                let copy = |chunk: &[u8]| {
                    buffer[..chunk.len()].copy_from_slice(chunk);
                    black_box(&buffer[..chunk.len()]).len() as u32
                };
                *length = Some(texts[index].chunks(CHUNK).map(copy).sum());
            });
            contest
        };
        Lineup::new(self.id(Task::Parse), vec!["reader".into(), "copy".into()], build)
            .for_criterion()
    }

    fn id(self, task: Task) -> String {
        format!("{task}/{}-T{}/{}", self.format, self.cases, standard_size())
    }

    /// The cases, their texts, and how a record describes them.
    fn write(self, task: Task) -> (Pool, Rc<[Vec<u8>]>, Input) {
        let search = if self.format == Format::Jailbreak { Task::Rescue } else { Task::Route };
        let pool = pool(search, workload(), standard_size(), self.cases.max(100));
        let text = |cases: &[_]| -> std::io::Result<Vec<u8>> {
            let mut text = Vec::new();
            writeln!(text, "{}", cases.len())?;
            for &(grid, query) in cases {
                match query {
                    Query::Rescue { prisoners } => write_jailbreak(&mut text, grid, prisoners)?,
                    _ => write_algospot(&mut text, grid)?,
                }
            }
            Ok(text)
        };
        let texts: Rc<[_]> = pool
            .cases()
            .collect::<Vec<_>>()
            .chunks(self.cases)
            .map(|cases| text(cases).expect("memory takes any write"))
            .collect();
        let mut input = pool.input().clone();
        (input.task, input.workload) = (task, self.format.name().into());
        (input.batch, input.bytes) =
            (Some(self.cases as u64), Some(texts.iter().map(|text| text.len() as u64).sum()));
        (pool, texts, input)
    }
}

fn workload() -> Workload {
    "random-50".parse().expect("it is a standard workload")
}

/// A fault ends the cases early, which the check of the answers then finds.
fn for_each_case(text: &[u8], mut visit: impl FnMut(&gridbreak::Case)) {
    let (mut reader, mut cases) = (Reader::new(text), Vec::new());
    while reader.read_batch(&mut cases).is_ok() && !cases.is_empty() {
        cases.iter().for_each(&mut visit);
    }
}
