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
            Self::Town => "floor and wall: blocks between streets and squares",
            Self::Dungeon => "floor and wall: rooms and corridors",
        }
    }

    pub(crate) fn draw(self, size: Size, random: &mut Random) -> Grid {
        let mut canvas = Canvas { size, bytes: vec![Grid::WALL; size.cells()] };
        match self {
            Self::Cave => cave(&mut canvas, random),
            Self::Town => town(&mut canvas, Area::whole(size), random),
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
}

#[derive(Clone)]
struct Area {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Area {
    fn whole(size: Size) -> Self {
        Self { columns: 0..size.width(), rows: 0..size.height() }
    }

    /// Cuts across its longer side, near the middle: one part, a strip of `breadth`, the other part.
    fn cut(&self, breadth: usize, random: &mut Random) -> [Self; 3] {
        let is_wide = self.columns.len() >= self.rows.len();
        let longer = if is_wide { &self.columns } else { &self.rows };
        let room = longer.len() - breadth;
        let at = longer.start + room / 4 + below(room / 2, random);
        [longer.start..at, at..at + breadth, at + breadth..longer.end].map(|part| match is_wide {
            true => Self { columns: part, rows: self.rows.clone() },
            false => Self { columns: self.columns.clone(), rows: part },
        })
    }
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

/// Cuts `area` by a street, and then each part, until the parts are blocks. Some are left as squares.
fn town(canvas: &mut Canvas, area: Area, random: &mut Random) {
    const LONGEST_BLOCK: usize = 24;
    const PERCENT_SQUARES: usize = 20;
    let length = area.columns.len().max(area.rows.len());
    if length > LONGEST_BLOCK {
        // Only a short street is ever narrow.
        let breadth = 2 + below(3, random) + (length / 100).min(3);
        let [one, street, other] = area.cut(breadth, random);
        canvas.dig(street);
        town(canvas, one, random);
        town(canvas, other, random);
    } else if below(100, random) < PERCENT_SQUARES {
        canvas.dig(area);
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
