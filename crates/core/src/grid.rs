use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{Error, Point, Size, raw};

/// What a cell holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Free to enter.
    #[default]
    Floor,
    /// Costs 1 to enter. A breakable wall is a door.
    Door,
    /// Cannot be entered.
    Wall,
}

impl Cell {
    /// What entering costs, or `None` for a wall.
    #[inline]
    pub const fn cost(self) -> Option<u32> {
        match self {
            Self::Floor => Some(0),
            Self::Door => Some(1),
            Self::Wall => None,
        }
    }
}

/// A rectangle of cells, one byte each.
///
/// As text, a grid is rows of `.` floor, `#` door and `*` wall; `0` and `1` also parse as floor
/// and door. That form is for literals in code. Files, with their headers, separators and
/// encodings, go through `gridbreak::Reader`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(crate) size: Size,
    pub(crate) codes: Vec<u8>,
}

impl Grid {
    /// A grid that holds `cell` everywhere.
    pub fn filled(size: Size, cell: Cell) -> Self {
        Self { size, codes: vec![raw::code(cell); size.cells()] }
    }

    /// A grid from its cells, row by row.
    ///
    /// # Errors
    /// If the slice does not fill the size exactly.
    pub fn from_slice(size: Size, cells: &[Cell]) -> Result<Self, Error> {
        raw::grid(size, cells.iter().copied().map(raw::code).collect())
    }

    /// A grid that asks `cell` for each point, row by row.
    pub fn from_fn(size: Size, cell: impl FnMut(Point) -> Cell) -> Self {
        let mut codes = Vec::with_capacity(size.cells());
        codes.extend(size.points().map(cell).map(raw::code));
        Self { size, codes }
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cell at `point`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, point: Point) -> Option<Cell> {
        self.size.index(point).ok().map(|index| raw::cell(self.codes[index]))
    }

    /// Replaces the cell at `point`.
    ///
    /// # Errors
    /// If the point is outside the grid.
    #[inline]
    pub fn set(&mut self, point: Point, cell: Cell) -> Result<(), Error> {
        self.codes[self.size.index(point)?] = raw::code(cell);
        Ok(())
    }
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut codes, mut width, mut height) = (Vec::new(), 0, 0);
        for row in text.trim().lines().map(str::trim) {
            height += 1;
            for (column, symbol) in (1..).zip(row.chars()) {
                codes.push(match symbol {
                    '.' | '0' => raw::FLOOR,
                    '#' | '1' => raw::DOOR,
                    '*' => raw::WALL,
                    _ => {
                        return Err(Error::Syntax(format!(
                            "row {height}, column {column}: {symbol:?} is not a cell"
                        )));
                    }
                });
            }
            if height == 1 {
                width = row.len();
            } else if row.len() != width {
                return Err(Error::Syntax(format!(
                    "row {height} has {} cells, but row 1 has {width}",
                    row.len()
                )));
            }
        }
        raw::grid(Size::new(width, height)?, codes)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.codes.chunks(self.size.width()) {
            row.iter().try_for_each(|&code| f.write_char(['.', '#', '*'][usize::from(code)]))?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {}\n{self}", self.size)
    }
}
