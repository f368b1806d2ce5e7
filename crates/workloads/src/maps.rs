//! Grids of floor and wall only, like the maps of games and robots.

use std::ops::Range;

use gridbreak_core::{Grid, Size};

use crate::random::{Random, below};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Map {
    Cave,
    Town,
    Dungeon,
}

impl Map {
    pub(crate) fn summary(self) -> &'static str {
        match self {
            Self::Cave => "floor and wall: smoothed noise",
            Self::Town => "floor and wall: buildings at all angles, on open ground",
            Self::Dungeon => "floor and wall: rooms and corridors",
        }
    }

    pub(crate) fn draw(self, size: Size, random: &mut Random) -> Grid {
        let mut canvas = Canvas { size, bytes: vec![Grid::WALL; size.cells()] };
        match self {
            Self::Cave => cave(&mut canvas, random),
            Self::Town => town(&mut canvas, random),
            Self::Dungeon => dungeon(&mut canvas, random),
        }
        Grid::from_bytes(size, canvas.bytes).expect("there is a byte for each cell")
    }
}

struct Canvas {
    size: Size,
    bytes: Vec<u8>,
}

impl Canvas {
    /// Makes floor of as much of `area` as is inside the grid.
    fn dig(&mut self, Area { columns, rows }: Area) {
        let (width, height) = (self.size.width(), self.size.height());
        for y in rows.start..rows.end.min(height) {
            let row = &mut self.bytes[y * width..][..width];
            row[columns.start.min(width)..columns.end.min(width)].fill(Grid::FLOOR);
        }
    }

    /// Builds a straight wing of a building, which runs from a point along a vector.
    fn build(&mut self, [x, y]: [i64; 2], [across, down]: [i64; 2], breadth: i64) {
        let square = across * across + down * down;
        let span = |start: i64, length: i64, side: usize| {
            (start + length.min(0) - breadth).max(0)
                ..(start + length.max(0) + breadth).min(side as i64)
        };
        for row in span(y, down, self.size.height()) {
            for column in span(x, across, self.size.width()) {
                // How far along the wing and how far aside it is, both times the wing's length.
                let along = (column - x) * across + (row - y) * down;
                let aside = (column - x) * down - (row - y) * across;
                if (0..=square).contains(&along) && 4 * aside * aside <= breadth * breadth * square
                {
                    self.bytes[row as usize * self.size.width() + column as usize] = Grid::WALL;
                }
            }
        }
    }
}

struct Area {
    columns: Range<usize>,
    rows: Range<usize>,
}

/// Noise, smoothed by majority: a cell becomes wall if five of the nine around it are.
fn cave(canvas: &mut Canvas, random: &mut Random) {
    const PERCENT_WALL: usize = 47;
    const SMOOTHINGS: usize = 4;
    let (width, height) = (canvas.size.width(), canvas.size.height());
    let mut walls: Vec<u8> =
        (0..width * height).map(|_| u8::from(below(100, random) < PERCENT_WALL)).collect();
    // At an edge, a cell stands in for the neighbour that it lacks.
    let three = |at: usize, length: usize| [at.saturating_sub(1), at, (at + 1).min(length - 1)];
    for _ in 0..SMOOTHINGS {
        let around = |x, y| -> u8 {
            let in_row = |y: usize| three(x, width).map(|x| walls[y * width + x]);
            three(y, height).map(in_row).as_flattened().iter().sum()
        };
        walls = canvas.size.points().map(|at| u8::from(around(at.x, at.y) >= 5)).collect();
    }
    for (byte, is_wall) in canvas.bytes.iter_mut().zip(walls) {
        *byte = if is_wall == 1 { Grid::WALL } else { Grid::FLOOR };
    }
}

/// Buildings on open ground, as in the Moving AI Lab's maps of cities, of which about seven tenths
/// are open. A building is up to four wings at right angles, so many have a yard that is a dead end.
fn town(canvas: &mut Canvas, random: &mut Random) {
    const CELLS_A_BUILDING: usize = 1_500;
    /// Directions a sixteenth of a turn apart, in eighths of a cell. Whole numbers are the same on every machine.
    const BEARINGS: [[i64; 2]; 4] = [[8, 0], [7, 3], [6, 6], [3, 7]];
    canvas.bytes.fill(Grid::FLOOR);
    let (sides, buildings) = (
        [canvas.size.width(), canvas.size.height()],
        canvas.size.cells().div_ceil(CELLS_A_BUILDING),
    );
    // On a small map, buildings are small too.
    let longest = (sides[0].min(sides[1]) / 2).clamp(1, 48);
    for _ in 0..buildings {
        let mut corner = sides.map(|side| below(side, random) as i64);
        let (mut bearing, breadth) =
            (BEARINGS[below(4, random)], 2 + below(longest / 4 + 1, random) as i64);
        let turn = |[across, down]: &mut [i64; 2]| (*across, *down) = (-*down, *across);
        (0..below(4, random)).for_each(|_| turn(&mut bearing));
        for _ in 0..=below(4, random) {
            let length = (4 + below(longest, random)) as i64;
            let wing = bearing.map(|eighths| eighths * length / 8);
            canvas.build(corner, wing, breadth);
            corner = [corner[0] + wing[0], corner[1] + wing[1]];
            turn(&mut bearing);
        }
    }
}

/// A room in each plot of a lattice. A corridor leads from each to the room on its left or to the
/// one above, which joins them all; and often to both, which makes loops.
fn dungeon(canvas: &mut Canvas, random: &mut Random) {
    const PLOT: usize = 16;
    const PERCENT_BOTH: usize = 50;
    let (width, height) = (canvas.size.width(), canvas.size.height());
    // For each column of plots, a cell of its latest room.
    let mut latest: Vec<Option<[usize; 2]>> = vec![None; width.div_ceil(PLOT)];
    for top in (0..height).step_by(PLOT) {
        for (column, left) in (0..width).step_by(PLOT).enumerate() {
            let [columns, rows] = [(left, width), (top, height)].map(|(start, end)| {
                let length = PLOT / 3 + below(PLOT / 2 + 1, random);
                let first = (start + 1 + below(PLOT - 1 - length, random)).min(end - 1);
                first..(first + length).min(end)
            });
            let [x, y] = [&columns, &rows].map(|span| span.start + below(span.len(), random));
            canvas.dig(Area { columns, rows });

            let on_left = column.checked_sub(1).and_then(|before| latest[before]);
            let mut others: Vec<_> = [on_left, latest[column]].into_iter().flatten().collect();
            if others.len() == 2 && below(100, random) >= PERCENT_BOTH {
                others.remove(below(2, random));
            }
            let between = |a: usize, b: usize| a.min(b)..a.max(b) + 1;
            for [other_x, other_y] in others {
                canvas.dig(Area { columns: between(x, other_x), rows: y..y + 1 });
                canvas.dig(Area { columns: other_x..other_x + 1, rows: between(y, other_y) });
            }
            latest[column] = Some([x, y]);
        }
    }
}
