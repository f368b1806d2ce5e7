//! A number for every cell, as a file. An unreachable cell has -1.

use std::io::{self, Write};

use anyhow::{Result, bail};
use gridbreak::Placement;
use gridbreak::surface::{Cost, Extent};
use gridbreak_files::{Destination, Staged};

use crate::files;

pub(super) const EXTENSIONS: [&str; 3] = ["csv", "npy", "asc"];
const UNREACHABLE: f64 = -1.0;

/// The format that a file's name asks for.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Csv,
    Npy,
    /// An ESRI ASCII raster that lies where the input does.
    Raster(Placement),
}

impl Kind {
    pub(super) fn of(file: &Destination<'_>, placement: Option<Placement>) -> Result<Self> {
        Ok(match (&*files::extension(file.path()), placement) {
            ("npy", _) => Self::Npy,
            ("asc", Some(placement)) => Self::Raster(placement),
            ("asc", None) => bail!(
                "a .asc file has a place on a map, and this input is no raster: name a .csv or a .npy file"
            ),
            _ => Self::Csv,
        })
    }

    /// Writes some `numbers`, in which infinity is unreachable. If they `are_whole`, an array holds integers where they fit.
    pub(super) fn stage(
        self,
        file: &Destination<'_>,
        extent: Extent,
        numbers: impl Iterator<Item = f64> + Clone,
        are_whole: bool,
    ) -> Result<Staged> {
        let numbers = numbers.map(|number| if number.is_finite() { number } else { UNREACHABLE });
        let fit_integers = || numbers.clone().all(|number| number <= f64::from(i32::MAX));
        let staged = file.stage(|out| {
            let numbers = numbers.clone();
            let mut out = io::BufWriter::with_capacity(64 << 10, out);
            match self {
                Self::Csv => write_rows(&mut out, extent, numbers, ','),
                Self::Npy if are_whole && fit_integers() => write_npy(
                    &mut out,
                    extent,
                    "<i4",
                    numbers.map(|number| (number as i32).to_le_bytes()),
                ),
                Self::Npy => write_npy(&mut out, extent, "<f8", numbers.map(f64::to_le_bytes)),
                Self::Raster(Placement { west, south, dx, dy }) => {
                    let size = if dx == dy {
                        format!("cellsize {dx}")
                    } else {
                        format!("dx {dx}\ndy {dy}")
                    };
                    writeln!(out, "ncols {}\nnrows {}", extent.width(), extent.height())?;
                    // Unless it sees a point, GDAL reads the cells as 32-bit integers.
                    let no_data = if fit_integers() { "-1" } else { "-1.0" };
                    writeln!(
                        out,
                        "xllcorner {west}\nyllcorner {south}\n{size}\nNODATA_value {no_data}"
                    )?;
                    write_rows(&mut out, extent, numbers, ' ')
                }
            }?;
            out.flush()
        });
        files::named(file, staged)
    }
}

fn write_npy<const N: usize>(
    out: &mut impl Write,
    extent: Extent,
    kind: &str,
    mut cells: impl Iterator<Item = [u8; N]>,
) -> io::Result<()> {
    // Version 1.0, with a header of 118 bytes, so that the cells start at 128.
    out.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
    let (height, width) = (extent.height(), extent.width());
    let header =
        format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    writeln!(out, "{header:117}")?;
    cells.try_for_each(|cell| out.write_all(&cell))
}

fn write_rows(
    out: &mut impl Write,
    extent: Extent,
    numbers: impl Iterator<Item = f64>,
    separator: char,
) -> io::Result<()> {
    for (column, number) in (1..=extent.width()).cycle().zip(numbers) {
        let end = if column == extent.width() { '\n' } else { separator };
        if number == UNREACHABLE {
            write!(out, "-1{end}")
        } else {
            write!(out, "{}{end}", Cost(number))
        }?;
    }
    Ok(())
}
