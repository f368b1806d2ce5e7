//! `solve --field`: the cost of every cell, as an array. Where there is no way it is -1.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use gridbreak::Distances;
use gridbreak::surface::{Cost, Extent, Field};
use gridbreak_files::Destination;

use crate::files;

fn is_npy(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("npy"))
}

pub(super) fn write_whole(file: &Destination<'_>, path: &Path, field: &Distances) -> Result<()> {
    let (extent, costs) = (field.size().into(), field.as_slice());
    if !is_npy(path) {
        let reached = |cost| (cost != Distances::UNREACHED).then(|| f64::from(cost));
        return files::write(file, |out| write_csv(out, extent, costs, reached));
    }
    // The mark of an unreached cell is -1 as it is.
    let lowest = costs.iter().map(|&cost| cost.cast_signed()).min();
    ensure!(
        lowest >= Some(-1),
        "a cost is too large for the int32 of a .npy file: write CSV instead"
    );
    files::write(file, |out| write_npy(out, extent, "<i4", costs, u32::to_le_bytes))
}

pub(super) fn write_real(file: &Destination<'_>, path: &Path, field: &Field) -> Result<()> {
    let (extent, costs) = (field.extent(), field.as_slice());
    let reached = |cost: f64| cost.is_finite().then_some(cost);
    files::write(file, |out| match is_npy(path) {
        true => {
            write_npy(out, extent, "<f8", costs, |cost| reached(cost).unwrap_or(-1.0).to_le_bytes())
        }
        false => write_csv(out, extent, costs, reached),
    })
}

fn write_npy<T: Copy, const N: usize>(
    out: &mut dyn Write,
    extent: Extent,
    kind: &str,
    costs: &[T],
    bytes: impl Fn(T) -> [u8; N],
) -> io::Result<()> {
    // Version 1.0, with a header of 118 bytes, so that the cells start at 128.
    out.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
    let (height, width) = (extent.height(), extent.width());
    let header =
        format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    out.write_all(format!("{header:117}\n").as_bytes())?;
    costs.chunks(1 << 16).try_for_each(|costs| {
        out.write_all(Vec::from_iter(costs.iter().map(|&cost| bytes(cost))).as_flattened())
    })
}

fn write_csv<T: Copy>(
    out: &mut dyn Write,
    extent: Extent,
    costs: &[T],
    reached: impl Fn(T) -> Option<f64>,
) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(64 << 10, out);
    for row in costs.chunks(extent.width()) {
        for (column, &cost) in (1..).zip(row) {
            let end = if column == row.len() { '\n' } else { ',' };
            match reached(cost) {
                Some(cost) => write!(out, "{}{end}", Cost(cost)),
                None => write!(out, "-1{end}"),
            }?;
        }
    }
    out.flush()
}
