//! The records that one page is made from.

use std::path::{Path, PathBuf};

use gridbreak_harness::{Benchmark, Record};

use super::PageError;
use crate::text::distinct;

/// The benchmarks whose records share a machine's folder and its page. The first that exists leads.
const BENCHMARKS: [Benchmark; 6] = [
    Benchmark::Suite,
    Benchmark::Situations,
    Benchmark::Scale,
    Benchmark::Parse,
    Benchmark::Ladder,
    Benchmark::Surfaces,
];

/// The `paths`, and for a benchmark's record, such as `suite.json`, those of the others that lie beside it.
pub(super) fn with_families(paths: &[impl AsRef<Path>]) -> Vec<PathBuf> {
    let family = |path: &Path| {
        let family = BENCHMARKS.map(|it| path.with_file_name(format!("{}.json", it.name())));
        if family.iter().any(|member| member == path) {
            family.into_iter().filter(|member| member == path || member.exists()).collect()
        } else {
            vec![path.to_owned()]
        }
    };
    distinct(paths.iter().flat_map(|path| family(path.as_ref())))
}

/// Opens the records. They must be from one machine, as a page takes means over them all.
pub(super) fn open(paths: &[PathBuf]) -> Result<Vec<Record>, PageError> {
    let open =
        |path: &PathBuf| Record::open(path).map_err(|error| PageError::Record(path.clone(), error));
    let records = paths.iter().map(open).collect::<Result<Vec<_>, _>>()?;
    match records.iter().position(|it| it.machine.folder() != records[0].machine.folder()) {
        Some(other) => Err(PageError::TwoMachines(paths[0].clone(), paths[other].clone())),
        None => Ok(records),
    }
}

/// One record for each benchmark. Where two have the same input, the later one's rows are kept.
pub(super) fn merged(records: &[Record]) -> Vec<Record> {
    let mut merged: Vec<Record> = Vec::new();
    for record in records {
        match merged.iter_mut().find(|it| it.benchmark == record.benchmark) {
            Some(earlier) => {
                earlier.rows.retain(|row| record.rows.iter().all(|later| later.input != row.input));
                earlier.rows.extend_from_slice(&record.rows);
            }
            None => merged.push(record.clone()),
        }
    }
    merged
}
