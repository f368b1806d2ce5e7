//! The cells of each kind of grid.

use gridbreak_core::{Cell, Error, Grid, Point, Size};
use smallvec::SmallVec;

use crate::hills;
use crate::maps::Map;
use crate::random::{Random, below, of_bytes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Terrain {
    /// Each cell drawn on its own, with these percent chances.
    Scattered {
        doors: u32,
        walls: u32,
    },
    Rooms,
    Maze,
    Serpentine,
    /// Each cell's cost drawn on its own, from 1 to this.
    Costs(u8),
    Hills,
    Mud,
    Aisles,
    Rubble,
    Map(Map),
}

impl Terrain {
    pub(crate) const fn scattered(doors: u32, walls: u32) -> Self {
        Self::Scattered { doors, walls }
    }

    pub(crate) fn highest_cost(self) -> u8 {
        match self {
            Self::Costs(highest) => highest,
            Self::Hills => hills::HIGHEST,
            Self::Mud => 6,
            Self::Aisles => 2,
            Self::Rubble => 9,
            _ => Grid::DOOR,
        }
    }

    pub(crate) fn has_walls(self) -> bool {
        !matches!(self, Self::Scattered { walls: 0, .. } | Self::Costs(_))
    }

    pub(crate) fn summary(self) -> String {
        match self {
            Self::Scattered { doors: 0, walls: 0 } => "all floor".into(),
            Self::Scattered { doors: 100, .. } => "all doors".into(),
            Self::Scattered { doors, walls: 0 } => format!("{doors}% doors at random"),
            Self::Scattered { doors, walls } => {
                format!("{walls}% walls and {doors}% doors at random")
            }
            Self::Rooms => "7x7 rooms; 30% of the cells between two rooms are doors".into(),
            Self::Maze => "a depth-first maze; 10% of its passages are doors".into(),
            Self::Serpentine => "one corridor down and up every other column; 2% doors".into(),
            Self::Mud => {
                "a game's map: 84% of the cells cost 1, 12% cost 6, and 4% are walls".into()
            }
            Self::Aisles => "aisles 7 wide that open at alternate ends; cells cost 1 or 2".into(),
            Self::Rubble => "30% walls at random; the other cells cost 1 to 9".into(),
            Self::Map(map) => map.summary().into(),
            Self::Costs(highest) => format!("every cell costs 1 to {highest}, at random"),
            Self::Hills => {
                format!("smooth hills that cost 1 to {}, with lakes of wall", hills::HIGHEST)
            }
        }
    }

    /// What a wall becomes where it stands in a case's only way. A map has no doors.
    pub(crate) fn breach(self) -> Cell {
        if matches!(self, Self::Map(_)) { Cell::Floor } else { Cell::Door }
    }

    /// Makes an end cell floor; or, among costs, anything but a wall.
    pub(crate) fn clear(self, grid: &mut Grid, end: Point) -> Result<(), Error> {
        match grid.get(end) {
            _ if self.highest_cost() == Grid::DOOR => grid.set(end, Cell::Floor),
            Some(Cell::Wall) => grid.set(end, Cell::Door),
            _ => Ok(()),
        }
    }

    pub(crate) fn draw(self, size: Size, random: &mut Random) -> Grid {
        match self {
            Self::Scattered { doors, walls } => {
                Grid::from_fn(size, |_| match below(100, random) as u32 {
                    roll if roll < doors => Cell::Door,
                    roll if roll < doors + walls => Cell::Wall,
                    _ => Cell::Floor,
                })
            }
            Self::Rooms => rooms(size, random),
            Self::Maze => maze(size, random),
            Self::Serpentine => serpentine(size, random),
            Self::Costs(highest) => of_bytes(size, |_| 1 + below(highest.into(), random) as u8),
            Self::Hills => hills::draw(size, random),
            Self::Mud => of_bytes(size, |_| match below(100, random) {
                ..84 => 1,
                84..96 => 6,
                _ => Grid::WALL,
            }),
            Self::Aisles => of_bytes(size, |Point { x, y }| {
                let is_gap = if x / 8 % 2 == 1 { y < 3 } else { y + 3 >= size.height() };
                if x % 8 == 7 && !is_gap { Grid::WALL } else { 1 + u8::from(below(4, random) == 0) }
            }),
            Self::Rubble => of_bytes(size, |_| {
                if below(100, random) < 30 { Grid::WALL } else { 1 + below(9, random) as u8 }
            }),
            Self::Map(map) => map.draw(size, random),
        }
    }
}

fn door_or(other: Cell, percent: usize, random: &mut Random) -> Cell {
    if below(100, random) < percent { Cell::Door } else { other }
}

fn rooms(size: Size, random: &mut Random) -> Grid {
    Grid::from_fn(size, |Point { x, y }| match (x % 8 == 7, y % 8 == 7) {
        (false, false) => Cell::Floor,
        (true, true) => Cell::Wall,
        _ => door_or(Cell::Wall, 30, random),
    })
}

/// Junctions sit at even coordinates, and passages between them.
fn maze(size: Size, random: &mut Random) -> Grid {
    let mut grid = Grid::filled(size, Cell::Wall);
    let carve = |grid: &mut Grid, point, cell| {
        grid.set(point, cell).expect("the walk stays inside the grid")
    };
    // The path can hold a quarter of the cells, so its points are kept small.
    let mut path = vec![[0_u32; 2]];
    while let Some(&[x, y]) = path.last() {
        let here = Point::new(x as usize, y as usize);
        carve(&mut grid, here, Cell::Floor);
        let beyond = |passage: Point| {
            Point::new((2 * passage.x).wrapping_sub(here.x), (2 * passage.y).wrapping_sub(here.y))
        };
        let passages: SmallVec<[Point; 4]> = size
            .neighbours(here)
            .filter(|&passage| grid.get(beyond(passage)) == Some(Cell::Wall))
            .collect();
        if passages.is_empty() {
            path.pop();
        } else {
            let passage = passages[below(passages.len(), random)];
            carve(&mut grid, passage, door_or(Cell::Floor, 10, random));
            path.push([beyond(passage).x as u32, beyond(passage).y as u32]);
        }
    }
    grid
}

fn serpentine(size: Size, random: &mut Random) -> Grid {
    Grid::from_fn(size, |Point { x, y }| {
        let turn = if x % 4 == 1 { size.height() - 1 } else { 0 };
        if x % 2 == 0 || y == turn { door_or(Cell::Floor, 2, random) } else { Cell::Wall }
    })
}
