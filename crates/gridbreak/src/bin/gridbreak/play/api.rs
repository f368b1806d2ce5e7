//! What the page may ask. Each question and each answer is one JSON object.

use std::num::NonZeroUsize;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use gridbreak::{Case, Query, Reader, SimdLevel, Variant, entrants};
use gridbreak_harness::{Benchmark, Contest, Grids, Pool, Race, Record, Task};
use gridbreak_workloads::Workload;
use serde::Deserialize;
use serde_json::{Value, from_slice, json, to_vec};

use super::board::{self, Board, LONGEST_SIDE, Problem};
use super::trace::Trace;
use crate::race::warnings;

const RACE: Duration = Duration::from_millis(1500);
const MOST_ROUNDS: usize = 100;

pub(super) struct Api {
    /// The board from the file that was named, if one was.
    pub(super) given: Option<Board>,
    pub(super) simd: SimdLevel,
}

#[derive(Deserialize)]
struct Recipe {
    problem: Problem,
    workload: String,
    width: usize,
    height: usize,
    seed: u64,
}

#[derive(Deserialize)]
struct Paste {
    text: String,
    case: NonZeroUsize,
}

impl Api {
    /// The answer to the `question` of this name, or `None` if there is no such question.
    pub(super) fn answer(&self, question: &str, body: &[u8]) -> Result<Option<Vec<u8>>> {
        let case = || from_slice::<Board>(body)?.case();
        Ok(Some(match question {
            "alive" => to_vec(&json!({}))?,
            "start" => to_vec(&self.start())?,
            "generate" => to_vec(&generate(from_slice(body)?)?)?,
            "read" => to_vec(&read(from_slice(body)?)?)?,
            "trace" => to_vec(&Trace::of(&case()?, self.simd)?)?,
            "race" => to_vec(&self.race(case()?)?)?,
            _ => return Ok(None),
        }))
    }

    fn start(&self) -> Value {
        let drawn = Workload::STANDARD
            .iter()
            .chain(Workload::MAPS)
            .filter(|it| it.door_percent().is_none());
        let workloads =
            Vec::from_iter(drawn.map(|it| json!({"name": it.name(), "summary": it.summary()})));
        json!({"board": self.given, "workloads": workloads, "longestSide": LONGEST_SIDE})
    }

    fn race(&self, case: Case) -> Result<Value> {
        let task =
            if matches!(case.query(), Query::Rescue { .. }) { Task::Rescue } else { Task::Route };
        let pool = Pool::new(task, Grids::Own("this grid", &[case]), None, 1)?;
        let contest =
            Contest::new(&pool, &entrants(&Vec::from_iter(Variant::with_auto()), self.simd));
        let rows = Race::new().rounds(MOST_ROUNDS).budget(RACE).run(&mut [contest])?;
        let record = Record::new(Benchmark::Race.name(), self.simd.name(), rows);
        Ok(json!({
            "rows": record.rows,
            "advice": gridbreak_report::advice(&record),
            "warnings": warnings::about(&record),
        }))
    }
}

fn generate(Recipe { problem, workload, width, height, seed }: Recipe) -> Result<Board> {
    let (workload, size): (Workload, _) = (workload.parse()?, board::size(width, height)?);
    let case = match problem {
        Problem::Route => workload.routes(size, seed).next(),
        Problem::Rescue => workload.rescues(size, seed)?.next(),
    };
    Board::of(&case.context("a workload has endless cases")?)
}

fn read(Paste { text, case }: Paste) -> Result<Value> {
    let (sender, notes) = mpsc::channel();
    let reader =
        Reader::new(text.as_bytes()).on_note(move |note| _ = sender.send(note.to_string()));
    let (case, cases) =
        board::pick(reader.map(|case| case.map_err(|error| anyhow!("{error}"))), case)?;
    Ok(
        json!({"board": Board::of(&case)?, "cases": cases, "notes": Vec::from_iter(notes.try_iter())}),
    )
}
