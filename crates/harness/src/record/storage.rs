//! Records to JSON and back.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::record::rows::VERSION;
use crate::{Ends, Origin, Record, Role, Row, Situation, Standing, Task};

/// Why a record could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    /// The file could not be read.
    #[error("cannot read the record: {0}")]
    Unreadable(io::Error),
    /// A later release wrote it.
    #[error("the record has version {0}, and this gridbreak reads version {VERSION}")]
    UnknownVersion(u64),
    /// It is not a whole, consistent record.
    #[error("the record is damaged: {0}")]
    Damaged(String),
}

impl Record {
    /// The record as JSON, with a row on each line.
    pub fn to_json(&self) -> String {
        let json = serde_json::to_string(self).expect("a record has only string keys");
        // A quote inside a string is escaped, so this matches only the start of a row.
        json.replace(r#"{"task":"#, "\n{\"task\":") + "\n"
    }

    /// Reads a record from JSON, in UTF-8 or UTF-16. Rows of a task or role that only a later
    /// release knows are left out, and counted in [`skipped_rows`](Self::skipped_rows).
    ///
    /// # Errors
    /// If it is damaged, or of a version that this release does not know.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, RecordError> {
        Self::read(json.as_ref())
    }

    fn read(input: impl Read) -> Result<Self, RecordError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }

        let mut text = Vec::new();
        gridbreak_formats::decoded(input)
            .read_to_end(&mut text)
            .map_err(RecordError::Unreadable)?;
        let damaged = |error: serde_json::Error| RecordError::Damaged(error.to_string());
        let Versioned { version } = serde_json::from_slice(&text).map_err(damaged)?;
        if version != VERSION {
            return Err(RecordError::UnknownVersion(version));
        }
        let mut json: Value = serde_json::from_slice(&text).map_err(damaged)?;
        let rows = json.get_mut("rows").and_then(Value::as_array_mut).map(std::mem::take);
        let mut record = Self::deserialize(json).map_err(damaged)?;
        record.adopt(&rows.unwrap_or_default())?;
        if record.rows.is_empty() {
            let known = if record.skipped_rows > 0 { " that this gridbreak knows" } else { "" };
            return Err(RecordError::Damaged(format!("it has no rows{known}")));
        }
        for rows in record.contests() {
            check(rows).map_err(|fault| {
                RecordError::Damaged(format!("{:?} {fault}", rows[0].input.id()))
            })?;
        }
        Ok(record)
    }

    /// Reads a record from a file.
    ///
    /// # Errors
    /// As [`from_json`](Self::from_json), or if the file cannot be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, RecordError> {
        Self::read(File::open(path).map_err(RecordError::Unreadable)?)
    }

    /// Takes the `rows` whose kind this release knows.
    fn adopt(&mut self, rows: &[Value]) -> Result<(), RecordError> {
        for (number, row) in (1..).zip(rows).filter(|(_, row)| !is_of_a_later_kind(row)) {
            let damaged = |error| RecordError::Damaged(format!("row {number}: {error}"));
            self.rows.push(Row::deserialize(row).map_err(damaged)?);
        }
        if self.rows.len() < rows.len() {
            // What is left of a contest may be its reference rows alone.
            let has_variant = |rows: &&[Row]| rows.iter().any(|row| row.role == Role::Variant);
            self.rows = self.contests().filter(has_variant).flatten().cloned().collect();
        }
        self.skipped_rows = rows.len() - self.rows.len();
        Ok(())
    }
}

fn is_of_a_later_kind(row: &Value) -> bool {
    fn is_unknown<'a, T: Deserialize<'a>>(name: &'a Value) -> bool {
        (name.is_string() || name.is_object()) && T::deserialize(name).is_err()
    }
    is_unknown::<Task>(&row["task"])
        || is_unknown::<Role>(&row["role"])
        || is_unknown::<Ends>(&row["ends"])
        || is_unknown::<Situation>(&row["situation"])
        || is_unknown::<Origin>(&row["origin"])
        || is_unknown::<Standing>(&row["standing"])
}

/// What every reader of a contest's rows relies on.
fn check(rows: &[Row]) -> Result<(), &'static str> {
    let Row { input, samples_ns: rounds, .. } = &rows[0];
    let is_plausible = |number: &f64| (1e-9..1e15).contains(number);
    if input.cases == 0 || input.cells < input.cases {
        return Err("has no cases");
    }
    if !rows.iter().any(|row| row.role == Role::Variant) {
        return Err("has no variant");
    }
    for row in rows {
        if row.samples_ns.is_empty() || row.samples_ns.len() != rounds.len() {
            return Err("lacks samples");
        }
        if !row
            .samples_ns
            .iter()
            .chain([&row.median_ns, &row.ratio])
            .chain(&row.interval)
            .chain(row.coverage.iter().flat_map(|it| [&it.share, &it.passes]))
            .all(is_plausible)
        {
            return Err("has a time or a ratio that is not positive, or is out of range");
        }
    }
    Ok(())
}
