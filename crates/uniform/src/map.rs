//! The map, as a plane of bits for each heading.

use gridbreak_core::{Extent, Point};

use crate::Path;
use crate::compass::{Heading, Xy};
use crate::plane::{self, Plane};

/// A plane pads each line to whole words. A map is refused if that would multiply its bits by more than this, as it
/// does for a long strip of under four cells across.
const MOST_PADDING: usize = 16;
/// Below this many bits, the padding does not matter.
const SMALL: usize = 1 << 16;

/// Which cells are open, in about a byte a cell.
#[derive(Clone, Debug)]
pub struct UniformMap {
    extent: Extent,
    planes: [Plane; 4],
}

impl UniformMap {
    /// The map of some `cells`, row by row. It is `None` if they do not fill the `extent`, or that is a long and very thin strip.
    pub fn new<T>(extent: Extent, cells: &[T], is_open: impl Fn(&T) -> bool) -> Option<Self> {
        let (width, height) = (extent.width(), extent.height());
        let words = (plane::stride(width) * height).max(plane::stride(height) * width);
        if cells.len() != extent.cells()
            || words > (cells.len() / 64 * MOST_PADDING).max(SMALL / 64)
        {
            return None;
        }
        let east = Plane::of_rows(cells, width, is_open);
        let south = east.transposed(width, height);
        let (west, north) = (east.reversed(), south.reversed());
        Some(Self { extent, planes: [east, south, west, north] })
    }

    /// The width and the height.
    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// Whether the cell at `point` is inside, and no wall.
    #[inline]
    pub fn is_open(&self, point: Point) -> bool {
        let east = self.plane(Heading::East);
        self.extent.index(point).is_ok() && east.open.get(east.place(point.into()))
    }

    /// Opens or closes the cell at `point`, if that is inside.
    pub fn set(&mut self, point: Point, is_open: bool) {
        if self.extent.index(point).is_ok() {
            self.planes.iter_mut().for_each(|plane| plane.set(point.into(), is_open));
        }
    }

    /// How many cells are open.
    pub fn open_cells(&self) -> usize {
        let east = self.plane(Heading::East);
        east.lines().map(|index| east.open.word(index).count_ones() as usize).sum()
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.planes.iter().map(|plane| 2 * size_of::<u64>() * plane.open.words()).sum()
    }

    #[inline]
    pub(crate) fn plane(&self, heading: Heading) -> &Plane {
        &self.planes[heading as usize]
    }

    /// Whether the straight way between two cells is free of walls.
    #[inline]
    pub(crate) fn is_line_free(&self, from: Xy, to: Xy) -> bool {
        let plane = self.plane(Heading::of(to - from));
        plane.open.distance_to(false, plane.place(from)) > (to - from).steps().1 as usize
    }

    /// Whether the leg between two open cells is free of walls, and cuts no corner.
    fn is_leg_free(&self, from: Xy, to: Xy) -> bool {
        let (east, step) = (self.plane(Heading::East), (to - from).signum());
        let is_step_free = |done: u32| {
            let place = east.place(from + step * done as usize);
            let is_open = |way| east.open.get(east.moved(place, way));
            is_open(Xy { y: 0, ..step }) & is_open(Xy { x: 0, ..step }) & is_open(step)
        };
        self.is_line_free(from.bend_toward(to), to) && (0..(to - from).steps().0).all(is_step_free)
    }

    /// Makes `path` one leg from the start or from the goal, if either is free. No route can be shorter, and most
    /// short routes are such.
    pub(crate) fn find_direct(&self, start: Xy, goal: Xy, path: &mut Path) -> bool {
        path.ends.clear();
        if self.is_leg_free(start, goal) {
            path.ends.extend([start, goal]);
        } else if self.is_leg_free(goal, start) {
            path.ends.extend([start, goal.bend_toward(start), goal]);
        }
        !path.ends.is_empty()
    }
}
