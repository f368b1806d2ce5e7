//! Grids to the judges' text.

use std::io::{self, Write};

use gridbreak_core::{Grid, Point, raw};

use crate::alphabet::PRISONER;

/// Writes one `algospot` case. The format has no walls, so they become doors.
///
/// # Errors
/// If `out` fails.
pub fn write_algospot(out: &mut impl Write, grid: &Grid) -> io::Result<()> {
    writeln!(out, "{} {}", grid.size().width(), grid.size().height())?;
    write_rows(out, grid, *b"011", &[])
}

/// Writes one `jailbreak` case.
///
/// # Errors
/// If `out` fails.
pub fn write_jailbreak(out: &mut impl Write, grid: &Grid, prisoners: [Point; 2]) -> io::Result<()> {
    writeln!(out, "{} {}", grid.size().height(), grid.size().width())?;
    write_rows(out, grid, *b".#*", &prisoners)
}

fn write_rows(
    out: &mut impl Write,
    grid: &Grid,
    symbols: [u8; 3],
    prisoners: &[Point],
) -> io::Result<()> {
    let mut row = Vec::new();
    for (y, codes) in raw::codes(grid).chunks(grid.size().width()).enumerate() {
        row.clear();
        row.extend(codes.iter().map(|&code| symbols[usize::from(code)]));
        for prisoner in prisoners.iter().filter(|at| at.y == y && at.x < codes.len()) {
            row[prisoner.x] = PRISONER as u8;
        }
        row.push(b'\n');
        out.write_all(&row)?;
    }
    Ok(())
}
