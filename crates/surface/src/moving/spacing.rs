//! The lengths of all the steps of a surface, which may differ from place to place.

use gridbreak_core::Point;

use super::direction::Direction;
use super::edges::EDGES;
use super::lengths::{self, Lengths};
use crate::memory::collect;
use crate::numbers::greater;
use crate::{Error, Extent, Rules, WALL};

/// An *edge* is a step and the step back. Its length is kept at its later cell: the lower one, or the right one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Spacing {
    /// The same everywhere.
    Even(Lengths),
    /// For each row, the lengths of the steps along it and of those to the row above.
    ByRow(Vec<Lengths>),
    /// A plane of cells for each of the [`EDGES`]. Single precision halves the memory, and is far finer than any map.
    ByCell(Vec<f32>),
}

/// The lengths of the steps around one cell, as if all cells were like it.
#[derive(Clone, Copy)]
pub(crate) struct CellShape {
    down: f64,
    across: f64,
    /// The diagonal down to the right, and the other.
    falling: f64,
    rising: f64,
}

impl CellShape {
    #[inline(always)]
    pub(crate) fn of(self, direction: Direction) -> f64 {
        match direction {
            Direction::Up | Direction::Down => self.down,
            Direction::Left | Direction::Right => self.across,
            Direction::UpLeft | Direction::DownRight => self.falling,
            Direction::UpRight | Direction::DownLeft => self.rising,
        }
    }

    /// The length of a line that goes so many cells across and down.
    #[inline(always)]
    pub(crate) fn of_line(self, [across, down]: [i64; 2]) -> f64 {
        // Divided by this, no square overflows.
        let cells = across.abs().max(down.abs()).max(1) as f64;
        let (x, y) = (across as f64 / cells, down as f64 / cells);
        let shear = (self.falling * self.falling - self.rising * self.rising) / 2.0;
        let square = (x * self.across).powi(2) + (y * self.down).powi(2) + x * y * shear;
        // A length of 0 would make NaN of a wall.
        cells * greater(square.sqrt(), Lengths::SHORTEST)
    }
}

impl Spacing {
    /// Each of `down` and `across` has one number, or one for each of the `rows`.
    pub(crate) fn of_sides(
        down: &[f64],
        across: &[f64],
        rows: usize,
        rules: Rules,
    ) -> Result<Self, Error> {
        for (what, sides) in [("a step down", down), ("a step across", across)] {
            if sides.len() != 1 && sides.len() != rows {
                return Err(Error::SpacingCount { found: sides.len(), rows });
            }
            sides.iter().try_for_each(|&length| lengths::check(what, length))?;
        }
        let at = |sides: &[f64], y: usize| sides[y.min(sides.len() - 1)];
        let mean = |sides, y: usize| (at(sides, y.saturating_sub(1)) + at(sides, y)) / 2.0;
        let of_row = |y| {
            let [rise, run] = [mean(down, y), mean(across, y)];
            // Unlike `hypot`, this rounds in the same way on every machine.
            let diagonal = rules.diagonal.map_or(WALL, |_| (rise * rise + run * run).sqrt());
            Lengths { across: at(across, y), down: rise, diagonal }
        };
        Ok(if down.len() == 1 && across.len() == 1 {
            Self::Even(of_row(0))
        } else {
            Self::ByRow(collect((0..rows).map(of_row))?)
        })
    }

    /// The least length of each kind of step, and a length that no step exceeds.
    ///
    /// # Errors
    /// If a cell's length is out of range.
    pub(crate) fn range(&self, rules: Rules) -> Result<(Lengths, f64), Error> {
        let rows = match self {
            Self::Even(lengths) => std::slice::from_ref(lengths),
            Self::ByRow(rows) => rows,
            Self::ByCell(planes) => return range_of_planes(planes, rules),
        };
        let shortest = rows.iter().copied().fold(rows[0], Lengths::least);
        Ok((shortest, rows.iter().map(|row| row.across + row.down).fold(0.0, f64::max)))
    }

    /// The length of the step in one `direction` between two points.
    #[inline(always)]
    pub(crate) fn of_step(
        &self,
        extent: Extent,
        [from, to]: [Point; 2],
        direction: Direction,
    ) -> f64 {
        match self {
            Self::Even(lengths) => lengths.of(direction),
            Self::ByRow(rows) => rows[from.y.max(to.y)].of(direction),
            Self::ByCell(planes) if EDGES.contains(&direction) => {
                from_cell(planes, extent, direction, to)[0].into()
            }
            Self::ByCell(planes) => from_cell(planes, extent, direction.opposite(), from)[0].into(),
        }
    }

    /// The shape of the cell at `point`.
    #[inline(always)]
    pub(crate) fn at(&self, extent: Extent, point: Point) -> CellShape {
        let Lengths { across, down, diagonal } = match self {
            Self::Even(lengths) => *lengths,
            Self::ByRow(rows) => rows[point.y],
            Self::ByCell(planes) => {
                let [down, across, falling, rising] =
                    EDGES.map(|edge| from_cell(planes, extent, edge, point)[0].into());
                return CellShape { down, across, falling, rising };
            }
        };
        CellShape { down, across, falling: diagonal, rising: diagonal }
    }

    /// Fills `run` with the lengths of one kind of `edge`, for the later cells along a row from the `first` on.
    #[inline(always)]
    pub(crate) fn fill(&self, extent: Extent, edge: Direction, first: Point, run: &mut [f64]) {
        match self {
            Self::Even(lengths) => run.fill(lengths.of(edge)),
            Self::ByRow(rows) => run.fill(rows[first.y].of(edge)),
            Self::ByCell(planes) => {
                let stored = &from_cell(planes, extent, edge, first)[..run.len()];
                for (length, &stored) in run.iter_mut().zip(stored) {
                    *length = stored.into();
                }
            }
        }
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Even(_) => 0,
            Self::ByRow(rows) => size_of_val(&rows[..]),
            Self::ByCell(planes) => size_of_val(&planes[..]),
        }
    }
}

/// The plane of one kind of `edge`, from a `cell` on.
#[inline(always)]
fn from_cell(planes: &[f32], extent: Extent, edge: Direction, cell: Point) -> &[f32] {
    let plane = EDGES.iter().position(|&it| it == edge).expect("it is one of the edges");
    &planes[plane * extent.cells() + cell.y * extent.width() + cell.x..]
}

fn range_of_planes(planes: &[f32], rules: Rules) -> Result<(Lengths, f64), Error> {
    let mut least = [0.0; EDGES.len()];
    let mut longest = 0.0;
    for (least, plane) in least.iter_mut().zip(planes.chunks(planes.len() / EDGES.len())) {
        // Positive floats are in the order of their bits, and NaN and negative ones come after infinity.
        // Integers also let the compiler use vectors.
        let bits = plane.iter().map(|length| length.to_bits());
        let (low, high) = bits.fold((u32::MAX, 0), |(low, high), it| (low.min(it), high.max(it)));
        let [low, high] = [low, high].map(|bits| f64::from(f32::from_bits(bits)));
        lengths::check("a step", low)?;
        lengths::check("a step", high)?;
        *least = low;
        longest = high.max(longest);
    }
    let [down, across, down_right, down_left] = least;
    let diagonal = rules.diagonal.map_or(WALL, |_| down_right.min(down_left));
    Ok((Lengths { across, down, diagonal }, longest))
}
