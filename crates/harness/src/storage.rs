//! Records to JSON and back.

use std::io::{self, Write};
use std::path::Path;

use serde::Deserialize;

use crate::record::VERSION;
use crate::{Record, Role, Row};

/// Why a record could not be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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

    /// Reads a record from JSON.
    ///
    /// # Errors
    /// If it is damaged, or of a version that this release does not know.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, RecordError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }

        let damaged = |error: serde_json::Error| RecordError::Damaged(error.to_string());
        let Versioned { version } = serde_json::from_slice(json.as_ref()).map_err(damaged)?;
        if version != VERSION {
            return Err(RecordError::UnknownVersion(version));
        }
        let record: Self = serde_json::from_slice(json.as_ref()).map_err(damaged)?;
        if record.rows.is_empty() {
            return Err(RecordError::Damaged("it has no rows".into()));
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
        Self::from_json(std::fs::read(path).map_err(RecordError::Unreadable)?)
    }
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
            .all(is_plausible)
        {
            return Err("has a time or a ratio that is not positive, or is out of range");
        }
    }
    Ok(())
}

/// Replaces the file at `path` in one step: an interrupted write leaves the old one whole.
///
/// # Errors
/// If its folder cannot be made or written to.
pub fn write_atomically(path: &Path, contents: &str) -> io::Result<()> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Created like any other file, as a temporary file's own permissions would hide it from others.
    let mut file =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(contents.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}
