use crate::{Error, Point, Size, guard};

/// What a cell holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Free to enter.
    #[default]
    Floor,
    /// Costs 1 to enter, unless its grid gives it a higher [cost](Grid::cost). A breakable wall is
    /// a door.
    Door,
    /// Cannot be entered.
    Wall,
}

impl Cell {
    #[inline]
    const fn byte(self) -> u8 {
        match self {
            Self::Floor => Grid::FLOOR,
            Self::Door => Grid::DOOR,
            Self::Wall => Grid::WALL,
        }
    }

    #[inline]
    const fn of(byte: u8) -> Self {
        match byte {
            Grid::FLOOR => Self::Floor,
            Grid::WALL => Self::Wall,
            _ => Self::Door,
        }
    }
}

/// A rectangle of cells, one byte each: the cost of entering the cell, or [`WALL`](Self::WALL).
///
/// ```
/// # use gridbreak_core as gridbreak;
/// use gridbreak::{Grid, Point, Size};
///
/// let grid = Grid::from_bytes(Size::new(2, 2)?, vec![0, 9, Grid::WALL, 1])?;
/// assert_eq!(grid.cost(Point::new(1, 0)), Some(9));
/// assert_eq!(grid.rows().next(), Some(&[0, 9][..]));
/// # Ok::<(), gridbreak_core::Error>(())
/// ```
///
/// As text, a grid is rows of `.` floor, `#` door and `*` wall; `0` and `1` also parse as floor
/// and door. That form is for literals in code. Files, with their headers, separators and
/// encodings, go through `gridbreak::Reader`. A grid with costlier doors prints as the `costs`
/// format: numbers with spaces between them, and `*` for a wall. In a single column, a comma follows
/// each number. Every grid parses back from what it prints.
#[derive(Clone, Eq)]
pub struct Grid {
    size: Size,
    pub(crate) bytes: Vec<u8>,
    /// The doors that cost more than 1. It is kept up to date so that no search has to look.
    costly_doors: usize,
    /// No cell costs less than this. An edit only ever lowers it.
    least_cost: u8,
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.bytes) == (other.size, &other.bytes)
    }
}

impl std::hash::Hash for Grid {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.size, &self.bytes).hash(state);
    }
}

impl Grid {
    /// The byte of floor, which is also its cost.
    pub const FLOOR: u8 = 0;
    /// The byte of a plain door, which is also its cost.
    pub const DOOR: u8 = 1;
    /// The highest cost of a door.
    pub const MAX_COST: u8 = 254;
    /// The byte of a wall.
    pub const WALL: u8 = u8::MAX;

    /// A grid that holds `cell` everywhere.
    pub fn filled(size: Size, cell: Cell) -> Self {
        Self::without_costs(size, vec![cell.byte(); size.cells()])
    }

    /// A grid from its cells, row by row.
    ///
    /// # Errors
    /// If the slice does not fill the size exactly.
    pub fn from_slice(size: Size, cells: &[Cell]) -> Result<Self, Error> {
        Self::from_bytes(size, cells.iter().map(|cell| cell.byte()).collect())
    }

    /// A grid that asks `cell` for each point, row by row.
    pub fn from_fn(size: Size, cell: impl FnMut(Point) -> Cell) -> Self {
        let mut bytes = Vec::with_capacity(size.cells());
        bytes.extend(size.points().map(cell).map(Cell::byte));
        Self::without_costs(size, bytes)
    }

    /// A grid of `bytes` that fill the `size`, and are all floor, plain doors or walls.
    fn without_costs(size: Size, bytes: Vec<u8>) -> Self {
        Self { size, least_cost: least_cost(&bytes), bytes, costly_doors: 0 }
    }

    /// A grid that takes over `bytes`, row by row. It reads them once, and copies nothing.
    ///
    /// # Errors
    /// If they do not fill the size exactly.
    pub fn from_bytes(size: Size, bytes: Vec<u8>) -> Result<Self, Error> {
        // A count that fits a byte is one that the compiler keeps in vectors.
        let in_chunk =
            |chunk: &[u8]| chunk.iter().fold(0, |count, &byte| count + u8::from(is_costly(byte)));
        let (chunks, rest) = bytes.as_chunks::<128>();
        let whole = chunks.iter().map(|chunk| usize::from(in_chunk(chunk))).sum::<usize>();
        let costly_doors = whole + usize::from(in_chunk(rest));
        let least_cost = least_cost(&bytes);
        Ok(Self { least_cost, ..Self::with_costly_doors(size, bytes, costly_doors)? })
    }

    #[inline]
    pub(crate) fn with_costly_doors(
        size: Size,
        bytes: Vec<u8>,
        costly_doors: usize,
    ) -> Result<Self, Error> {
        if bytes.len() != size.cells() {
            return Err(Error::CellCount { size, found: bytes.len() });
        }
        Ok(Self { size, bytes, costly_doors, least_cost: 0 })
    }

    /// Makes this a copy of `other`, in the memory that it has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.size = other.size;
        self.costly_doors = other.costly_doors;
        self.least_cost = other.least_cost;
        self.bytes.clear();
        guard::reserve(&mut self.bytes, other.bytes.len());
        self.bytes.extend_from_slice(&other.bytes);
    }

    /// The byte of every cell, row by row.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bytes of each row, from the top.
    #[inline]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> + Clone {
        self.bytes.chunks_exact(self.size.width())
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cell at `point`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, point: Point) -> Option<Cell> {
        self.size.index(point).ok().map(|index| Cell::of(self.bytes[index]))
    }

    /// What entering `point` costs, or `None` for a wall and outside the grid.
    #[inline]
    pub fn cost(&self, point: Point) -> Option<u32> {
        let byte = self.bytes[self.size.index(point).ok()?];
        (byte != Self::WALL).then_some(byte.into())
    }

    /// Replaces the cell at `point`.
    ///
    /// # Errors
    /// If the point is outside the grid.
    #[inline]
    pub fn set(&mut self, point: Point, cell: Cell) -> Result<(), Error> {
        self.set_byte(point, cell.byte())
    }

    /// Gives the cell at `point` a cost, or makes it a [`WALL`](Self::WALL).
    ///
    /// # Errors
    /// If the point is outside the grid.
    #[inline]
    pub fn set_byte(&mut self, point: Point, byte: u8) -> Result<(), Error> {
        let old = std::mem::replace(&mut self.bytes[self.size.index(point)?], byte);
        self.costly_doors =
            self.costly_doors + usize::from(is_costly(byte)) - usize::from(is_costly(old));
        self.least_cost = self.least_cost.min(byte);
        Ok(())
    }

    /// Whether any door costs more than 1. This takes constant time.
    #[inline]
    pub fn has_costs(&self) -> bool {
        self.costly_doors > 0
    }

    /// A cost that no cell is below, which bounds a route by its steps. This takes constant time. It is
    /// the least cost itself until an edit raises that, except in a grid of doors that a reader made, where it is 0.
    #[inline]
    pub fn least_cost(&self) -> u8 {
        self.least_cost
    }

    /// Whether at least `share` cells in a sample of 64 hold `byte`. Steps of the golden ratio spread the
    /// sample evenly, and line up with no pattern of walls.
    #[inline]
    pub fn sample_holds(&self, byte: u8, share: usize) -> bool {
        let index = |number: u32| {
            (u64::from(number.wrapping_mul(0x9E37_79B9)) * self.bytes.len() as u64) >> 32
        };
        let count = |numbers: std::ops::Range<u32>| {
            numbers.filter(|&number| self.bytes[index(number) as usize] == byte).count()
        };
        // The first quarter of the sample rules out a grid that is far from it.
        let first = count(1..17);
        8 * first >= share && first + count(17..65) >= share
    }

    /// Whether about 60% or more of the cells are doors that cost 1. Floor then seldom leads far, and so
    /// cheapest routes seldom turn back.
    #[inline]
    pub fn has_dense_doors(&self) -> bool {
        self.sample_holds(Self::DOOR, 39)
    }

    /// Refuses a grid that a solver with this [`highest_cost`](crate::Solver::highest_cost)
    /// cannot search.
    ///
    /// # Errors
    /// If a door costs more than `highest`, and more than 1.
    #[inline]
    pub fn require_costs_up_to(&self, highest: u8) -> Result<(), Error> {
        let is_too_costly = |&byte: &u8| byte > highest && byte != Self::WALL;
        let is_refused = match highest {
            _ if !self.has_costs() => false,
            ..=Self::DOOR => true,
            Self::MAX_COST.. => false,
            _ => self.bytes.iter().any(is_too_costly),
        };
        if is_refused { Err(Error::CostTooHigh { highest }) } else { Ok(()) }
    }

    /// Whether none of `points` is on a wall, so that a search is worth starting.
    ///
    /// # Errors
    /// If any is outside the grid.
    #[inline]
    pub fn are_open(&self, points: impl IntoIterator<Item = Point>) -> Result<bool, Error> {
        points.into_iter().try_fold(true, |all, point| {
            Ok(all & (self.bytes[self.size.index(point)?] != Self::WALL))
        })
    }
}

fn least_cost(bytes: &[u8]) -> u8 {
    bytes.iter().copied().fold(Grid::MAX_COST, u8::min)
}

#[inline]
const fn is_costly(byte: u8) -> bool {
    byte.wrapping_add(1) > Grid::DOOR + 1
}
