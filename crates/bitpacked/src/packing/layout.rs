//! How a grid is cut into tiles.

use gridbreak_core::{Point, Side, Size};

use crate::kernel::tile::{StoredTile, WIDTH};

/// The tiles of a grid, numbered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TileLayout {
    /// Where the grid's top left cell lies in its tile.
    pub(crate) offset: Point,
    pub(crate) columns: usize,
    pub(crate) rows: usize,
}

impl TileLayout {
    /// Tiles that start at the grid's corner.
    #[inline(always)]
    pub(crate) fn of(size: Size) -> Self {
        Self::with_offset(size, Point::new(0, 0))
    }

    /// Tiles that are centred on two points, so that a short route seldom leaves its first tile.
    #[inline(always)]
    pub(crate) fn around(size: Size, [a, b]: [Point; 2]) -> Self {
        let offset = |a: usize, b: usize, length: usize| {
            let covered = (a.abs_diff(b) + 1).next_multiple_of(WIDTH);
            let first =
                ((a + b + 1).saturating_sub(covered) / 2).min(length.saturating_sub(covered));
            first.wrapping_neg() % WIDTH
        };
        Self::with_offset(
            size,
            Point::new(offset(a.x, b.x, size.width()), offset(a.y, b.y, size.height())),
        )
    }

    /// The nearest layout in which none of recovery's 8x8 patches straddles two tiles.
    #[inline(always)]
    pub(crate) fn aligned(self, size: Size) -> Self {
        let nearest = |offset: usize| (offset + 4) / 8 * 8 % WIDTH;
        Self::with_offset(size, Point::new(nearest(self.offset.x), nearest(self.offset.y)))
    }

    #[inline(always)]
    fn with_offset(size: Size, offset: Point) -> Self {
        let (columns, rows) =
            ((offset.x + size.width()).div_ceil(WIDTH), (offset.y + size.height()).div_ceil(WIDTH));
        Self { offset, columns, rows }
    }

    #[inline(always)]
    pub(crate) fn tiles(self) -> usize {
        self.columns * self.rows
    }

    /// A point of the grid, counted from the corner of the first tile.
    #[inline(always)]
    pub(crate) fn shifted(self, point: Point) -> Point {
        Point::new(point.x.wrapping_add(self.offset.x), point.y.wrapping_add(self.offset.y))
    }

    /// The tile that holds a point of the grid.
    #[inline(always)]
    pub(crate) fn place_of(self, point: Point) -> TilePosition {
        let Point { x, y } = self.shifted(point);
        self.place(x / WIDTH, y / WIDTH)
    }

    /// The points of the grid that some `cells` of one tile stand for, row by row.
    pub(crate) fn points(
        self,
        place: TilePosition,
        cells: StoredTile,
    ) -> impl Iterator<Item = Point> {
        let corner = place.corner();
        (0..WIDTH).flat_map(move |y| {
            let later = |&row: &u32| Some(row & row.wrapping_sub(1));
            let rows = std::iter::successors(Some(cells.row(y)), later).take_while(|&row| row != 0);
            rows.map(move |row| {
                Point::new(
                    corner.x + row.trailing_zeros() as usize - self.offset.x,
                    corner.y + y - self.offset.y,
                )
            })
        })
    }

    /// The tile on one `side` of another.
    #[inline(always)]
    pub(crate) fn beside(self, place: TilePosition, side: Side) -> Option<TilePosition> {
        let (across, down) = side.offset();
        let column = usize::from(place.column).wrapping_add_signed(across);
        let row = usize::from(place.row).wrapping_add_signed(down);
        (column < self.columns && row < self.rows).then(|| self.place(column, row))
    }

    #[inline(always)]
    pub(crate) fn place(self, column: usize, row: usize) -> TilePosition {
        TilePosition {
            tile: (row * self.columns + column) as u32,
            column: column as u16,
            row: row as u16,
        }
    }
}

/// One tile of a layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TilePosition {
    /// Its number.
    pub(crate) tile: u32,
    pub(crate) column: u16,
    pub(crate) row: u16,
}

impl TilePosition {
    /// Its top left cell, counted from the corner of the first tile.
    #[inline(always)]
    pub(crate) fn corner(self) -> Point {
        Point::new(usize::from(self.column) * WIDTH, usize::from(self.row) * WIDTH)
    }

    /// The tiles from here to `other`, across and down.
    #[inline(always)]
    pub(crate) fn steps_to(self, other: Self) -> u32 {
        u32::from(self.column.abs_diff(other.column)) + u32::from(self.row.abs_diff(other.row))
    }
}
