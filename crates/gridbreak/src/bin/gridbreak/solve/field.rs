//! `solve --field`: the cost of every cell, as an array.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use gridbreak::Distances;

pub(super) fn require_int32(field: &Distances) -> Result<()> {
    // The mark of an unreached cell is -1 as it is.
    let lowest = field.as_slice().iter().map(|&cost| cost.cast_signed()).min();
    ensure!(
        lowest >= Some(-1),
        "a cost is too large for the int32 of a .npy file: write CSV instead"
    );
    Ok(())
}

pub(super) fn write_npy(out: &mut dyn Write, field: &Distances) -> io::Result<()> {
    // Version 1.0, with a header of 118 bytes, so that the cells start at 128.
    out.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
    let (height, width) = (field.size().height(), field.size().width());
    let header =
        format!("{{'descr': '<i4', 'fortran_order': False, 'shape': ({height}, {width}), }}");
    out.write_all(format!("{header:117}\n").as_bytes())?;
    field.as_slice().chunks(1 << 16).try_for_each(|costs| {
        out.write_all(Vec::from_iter(costs.iter().map(|cost| cost.to_le_bytes())).as_flattened())
    })
}

pub(super) fn write_csv(out: &mut dyn Write, field: &Distances) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(64 << 10, out);
    for row in field.as_slice().chunks(field.size().width()) {
        for (column, &cost) in (1..).zip(row) {
            let cost = if cost == Distances::UNREACHED { -1 } else { i64::from(cost) };
            write!(out, "{cost}{}", if column == row.len() { '\n' } else { ',' })?;
        }
    }
    out.flush()
}
