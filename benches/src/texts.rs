//! Contests that start from text.

use std::hint::black_box;
use std::io::Write;
use std::rc::Rc;

use gridbreak::{Case, Format, Query, Reader, Size};
use gridbreak_formats::{write_algospot, write_jailbreak};
use gridbreak_harness::{
    Contest, Entrant, Grids, Input, Origin, POOL_CELLS, Pool, Role, Task, Textbook,
};
use gridbreak_workloads::Workload;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::lineup::{pool, with_auto};
use crate::samples::SAMPLES;
use crate::{Lineup, SEED, standard_size};

/// What the reader takes from its input at once.
const CHUNK: usize = 256 << 10;

/// Texts of so many `random-50` cases each, in a judge's format.
#[derive(Clone, Copy, Debug)]
pub struct Texts {
    /// `algospot` or `jailbreak`.
    pub format: Format,
    /// T, the cases in one text.
    pub cases: usize,
    /// The size of every case; or `None` for sides from 3 to 100, at random.
    pub size: Option<Size>,
}

impl Texts {
    /// From text to answers, on one thread. Each text gets a new reader and a new solver, as in a
    /// run of a program.
    pub fn batch(self) -> Lineup {
        let entrants = || with_auto().into_iter().chain([Entrant::control()]);
        let build = move |_: &[&str]| {
            let (pool, texts, input) = self.write(Task::Batch);
            let costs: Vec<_> = pool
                .cases()
                .map(|(grid, query)| query.solve(&mut Textbook, grid).ok().flatten())
                .collect();
            let expected: Rc<[_]> = costs.chunks(self.cases).map(<[_]>::to_vec).collect();
            let mut contest = Contest::empty(input);
            for entrant in entrants() {
                let (name, texts) = (entrant.name().to_owned(), Rc::clone(&texts));
                contest.enter(&name, entrant.role(), Rc::clone(&expected), move |index, costs| {
                    let mut solver = entrant.solver();
                    costs.clear();
                    // A refusal ends the answers early, which their check then finds.
                    for_each_run(&texts[index], |cases| {
                        Case::solve_many(cases.iter(), &mut *solver, costs).unwrap_or(())
                    });
                });
            }
            for (name, answer) in SAMPLES {
                let texts = Rc::clone(&texts);
                contest.enter(name, Role::Control, Rc::clone(&expected), move |index, costs| {
                    costs.clear();
                    answer(self.format, &texts[index], costs);
                });
            }
            contest
        };
        let names = entrants()
            .map(|entrant| entrant.name().to_owned())
            .chain(SAMPLES.map(|it| it.0.into()));
        let lineup = Lineup::new(self.id(Task::Batch), names.collect(), build);
        // The smaller sizes would double criterion's part of a run. A filter still gives them to it.
        if self.size == Some(standard_size()) { lineup.for_criterion() } else { lineup }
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
        let size = self.size.map_or("mixed".into(), |size| size.to_string());
        format!("{task}/{}-T{}/{size}", self.format, self.cases)
    }

    /// Whole texts of cases, and too many for a branch predictor to learn.
    fn pool(self) -> Pool {
        let task = if self.format == Format::Jailbreak { Task::Rescue } else { Task::Route };
        let count = |cells: usize| POOL_CELLS.div_ceil(cells).max(100).next_multiple_of(self.cases);
        if let Some(size) = self.size {
            return pool(task, workload(), size, count(size.cells()));
        }
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(SEED);
        let case = |seed| {
            let [width, height] = [(); 2].map(|()| random.random_range(3..=100));
            let size = Size::new(width, height).ok()?;
            if task == Task::Rescue {
                workload().rescues(size, seed).ok()?.next()
            } else {
                workload().routes(size, seed).next()
            }
        };
        let cases: Vec<_> = (SEED..).filter_map(case).take(count(50 * 50)).collect();
        Pool::new(task, Grids::Own(workload().name(), &cases), None, SEED)
            .expect("each case can be solved")
    }

    /// The cases, their texts, and how a record describes them.
    fn write(self, task: Task) -> (Pool, Rc<[Vec<u8>]>, Input) {
        let pool = self.pool();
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
        input.task = task;
        input.workload = self.format.name().into();
        input.origin = Some(Origin::Generated);
        input.seed = Some(SEED);
        (input.batch, input.bytes) =
            (Some(self.cases as u64), Some(texts.iter().map(|text| text.len() as u64).sum()));
        (pool, texts, input)
    }
}

fn workload() -> Workload {
    "random-50".parse().expect("it is a standard workload")
}

/// A fault ends the cases early, which the check of the answers then finds.
fn for_each_run(text: &[u8], mut visit: impl FnMut(&[Case])) {
    let mut reader = Reader::new(text);
    let mut cases = Vec::new();
    while reader.read_batch(&mut cases).is_ok() && !cases.is_empty() {
        visit(&cases);
    }
}

fn for_each_case(text: &[u8], mut visit: impl FnMut(&Case)) {
    for_each_run(text, |cases| cases.iter().for_each(&mut visit));
}

#[cfg(test)]
mod tests {
    use gridbreak::Format;
    use gridbreak_harness::Race;

    use super::{SAMPLES, Texts};

    #[test]
    fn the_samples_race_on_mixed_sizes_and_are_right() {
        for format in [Format::Algospot, Format::Jailbreak] {
            let lineup = Texts { format, cases: 10, size: None }.batch();
            let rows = Race::new().rounds(1).run(&mut [lineup.build(&[])]).unwrap();
            assert_eq!(rows[0].input.id(), lineup.id);
            assert_eq!(Vec::from_iter(rows.iter().map(|row| row.solver.to_string())), lineup.names);
            assert!(lineup.names.ends_with(&SAMPLES.map(|it| it.0.into())));
        }
    }
}
