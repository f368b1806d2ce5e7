//! The files that a flag such as `--svg` names.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use gridbreak_files::{Destination, WriteError};

use crate::input::InputFile;
use crate::output::{self, bad_usage, shown};

/// The extensions by which other programs tell a file's format.
const FORMATS: [&str; 36] = [
    "asc", "bmp", "csv", "eps", "feather", "geojson", "gif", "gpkg", "grd", "gz", "h5", "hdf5",
    "htm", "html", "img", "jp2", "jpeg", "jpg", "json", "mat", "nc", "npy", "npz", "parquet",
    "pdf", "pgm", "pkl", "png", "svg", "tif", "tiff", "tsv", "webp", "xlsx", "zarr", "zip",
];

/// The extension of `path`, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The `path` that a `flag` names, which writes these `formats`. It is refused before any work is done if it is one
/// of the `inputs`, or if its name promises another format.
pub(crate) fn claim<'a>(
    flag: &str,
    formats: &[&str],
    path: &'a Path,
    inputs: &[InputFile<'_>],
    force: bool,
) -> Result<Destination<'a>> {
    let file = inputs
        .iter()
        .fold(Destination::new(path).force(force), |file, input| file.sparing(input.path()));
    let extension = extension(path);
    match file.require_no_input() {
        Err(WriteError::IsInput) => {
            Err(bad_usage(&format!("{flag} names an input file, and would overwrite it")))
        }
        _ if FORMATS.contains(&&*extension) && !formats.contains(&&*extension) => {
            Err(bad_usage(&format!(
                "{flag} cannot write a .{extension} file: name one that ends in .{}, and convert that",
                formats.join(" or .")
            )))
        }
        _ => Ok(file),
    }
}

pub(crate) fn write(
    file: &Destination<'_>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    named(file, file.write(fill))
}

/// Words a failure to write a `file`.
pub(crate) fn named<T>(file: &Destination<'_>, written: Result<T, WriteError>) -> Result<T> {
    match written {
        Ok(value) => Ok(value),
        Err(WriteError::Io(error)) if file.is_standard_output() => {
            Err(output::StdoutError(error).into())
        }
        Err(error) => bail!("{}: {error}", shown(file.path())),
    }
}
