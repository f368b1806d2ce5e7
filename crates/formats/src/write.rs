//! Grids to the judges' text.

use std::io::{self, Write};

use gridbreak_core::{Grid, Point};

use crate::cells::alphabet::PRISONER;

/// Writes one `algospot` case. The format has no walls and no costs, so all become doors.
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

/// Writes one grid of floor, doors and walls as a list of strings, which is one case of a `matrix`.
///
/// # Errors
/// If `out` fails.
pub fn write_list(out: &mut impl Write, grid: &Grid) -> io::Result<()> {
    writeln!(out, "[")?;
    grid.to_string().lines().try_for_each(|row| writeln!(out, "\"{row}\","))?;
    writeln!(out, "]")
}

/// Writes one grid in the format `costs`, with `-1` for a wall.
///
/// # Errors
/// If `out` fails.
pub fn write_costs(out: &mut impl Write, grid: &Grid) -> io::Result<()> {
    // Without its quotes, a lone `12` would be a bare row of two cells.
    write_numbers(out, grid, if grid.size().width() == 1 { "\"" } else { "" })
}

/// Writes one `square` case.
///
/// # Errors
/// If the grid is not square, or `out` fails.
pub fn write_square(out: &mut impl Write, grid: &Grid) -> io::Result<()> {
    if grid.size().width() != grid.size().height() {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "the grid is not square"));
    }
    writeln!(out, "{}", grid.size().width())?;
    write_numbers(out, grid, "")
}

fn write_numbers(out: &mut impl Write, grid: &Grid, quote: &str) -> io::Result<()> {
    for row in grid.rows() {
        for (x, &byte) in row.iter().enumerate() {
            let (gap, cost) = (
                if x == 0 { "" } else { " " },
                if byte == Grid::WALL { -1 } else { i16::from(byte) },
            );
            write!(out, "{gap}{quote}{cost}{quote}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_rows(
    out: &mut impl Write,
    grid: &Grid,
    [floor, door, wall]: [u8; 3],
    prisoners: &[Point],
) -> io::Result<()> {
    let mut row = Vec::new();
    for (y, codes) in grid.rows().enumerate() {
        row.clear();
        row.extend(codes.iter().map(|&code| match code {
            Grid::FLOOR => floor,
            Grid::WALL => wall,
            _ => door,
        }));
        for prisoner in prisoners.iter().filter(|at| at.y == y && at.x < codes.len()) {
            row[prisoner.x] = PRISONER as u8;
        }
        row.push(b'\n');
        out.write_all(&row)?;
    }
    Ok(())
}
