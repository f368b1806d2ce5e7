//! A grid where that will do, and a surface where it will not.

use gridbreak_core::{Grid, Point, Size};

use crate::{Error, Extent, Rules, Surface, WALL, cost_of};

/// Whatever holds some costs best. Both kinds give the same cost for every route.
#[derive(Clone, Debug, PartialEq)]
pub enum Ground {
    /// Whole costs up to 254, under the default [`Rules`]. The byte kernels can search it.
    Grid(Grid),
    /// Anything else.
    Surface(Surface),
}

/// The byte for a `cost`, if a [`Grid`] can hold it.
#[inline(always)]
pub fn byte_of(cost: f64) -> Option<u8> {
    // Adding 2^52 leaves the nearest whole number in the low bits. Unlike `as`, that is done in vectors.
    const SHIFT: f64 = (1_u64 << 52) as f64;
    let (shifted, is_wall) = (cost + SHIFT, cost == WALL);
    let fits = (shifted - SHIFT == cost) & (cost >= 0.0) & (cost <= f64::from(Grid::MAX_COST));
    (fits | is_wall).then_some(if is_wall { Grid::WALL } else { shifted.to_bits() as u8 })
}

impl Ground {
    /// The ground for some `numbers`, row by row, each of which is read as [`cost_of`] says.
    ///
    /// # Errors
    /// As [`Surface::new`].
    pub fn new(extent: Extent, numbers: Vec<f64>, rules: Rules) -> Result<Self, Error> {
        let size = extent.size().filter(|_| rules == Rules::default());
        match size.and_then(|size| Grid::from_bytes(size, bytes_of(&numbers)?).ok()) {
            Some(grid) => Ok(Self::Grid(grid)),
            None => Surface::new(extent, numbers, rules).map(Self::Surface),
        }
    }

    /// The ground for costs that are bytes already.
    ///
    /// # Errors
    /// As [`Surface::new`], or if there is no memory.
    pub fn of_grid(grid: Grid, rules: Rules) -> Result<Self, Error> {
        if rules == Rules::default() {
            Ok(Self::Grid(grid))
        } else {
            Surface::of_grid(&grid, rules).map(Self::Surface)
        }
    }

    /// The width and the height.
    pub fn extent(&self) -> Extent {
        match self {
            Self::Grid(grid) => grid.size().into(),
            Self::Surface(surface) => surface.extent(),
        }
    }

    /// The cost of the cell at `point`, or `None` for a wall and outside.
    pub fn cost(&self, point: Point) -> Option<f64> {
        match self {
            Self::Grid(grid) => grid.cost(point).map(f64::from),
            Self::Surface(surface) => surface.cost(point),
        }
    }

    /// Gives one cell a new cost. A grid that cannot hold it becomes a surface.
    ///
    /// # Errors
    /// As [`Surface::set`], or if there is no memory.
    pub fn set(&mut self, point: Point, number: f64) -> Result<(), Error> {
        let extent = self.extent();
        match (&mut *self, byte_of(cost_of(number))) {
            (Self::Surface(surface), _) => surface.set(point, number),
            (Self::Grid(grid), Some(byte)) => {
                grid.set_byte(point, byte).or(Err(Error::Outside(point, extent)))
            }
            (Self::Grid(grid), None) => {
                let mut surface = Surface::of_grid(grid, Rules::default())?;
                surface.set(point, number).map(|()| *self = Self::Surface(surface))
            }
        }
    }
}

/// The byte of each number, if all have one and there is memory.
fn bytes_of(numbers: &[f64]) -> Option<Vec<u8>> {
    let (mut bytes, mut all_fit) = (Vec::new(), true);
    bytes.try_reserve_exact(numbers.len()).ok()?;
    // A loop with no exit is several times as fast, so only each chunk has one.
    for chunk in numbers.chunks(1 << 10) {
        bytes.extend(chunk.iter().map(|&number| {
            let byte = byte_of(cost_of(number));
            all_fit &= byte.is_some();
            byte.unwrap_or_default()
        }));
        all_fit.then_some(())?;
    }
    Some(bytes)
}

impl Surface {
    /// The costs of a `grid`, under other `rules`.
    ///
    /// # Errors
    /// As [`new`](Self::new), or if there is no memory.
    pub fn of_grid(grid: &Grid, rules: Rules) -> Result<Self, Error> {
        Self::of_bytes(grid, rules, f64::from)
    }

    /// A `map` as the Moving AI benchmarks read it: every open cell costs 1. Their `rules` are [`Rules::OCTILE`].
    ///
    /// # Errors
    /// As [`of_grid`](Self::of_grid).
    pub fn of_map(map: &Grid, rules: Rules) -> Result<Self, Error> {
        Self::of_bytes(map, rules, |_| 1.0)
    }

    /// Its walls, in a grid whose other cells are floor.
    ///
    /// # Errors
    /// If it is larger than a grid can be.
    pub fn outline(&self) -> Result<Grid, gridbreak_core::Error> {
        let size = Size::new(self.extent().width(), self.extent().height())?;
        Grid::from_bytes(
            size,
            self.costs()
                .iter()
                .map(|&cost| if cost == WALL { Grid::WALL } else { Grid::FLOOR })
                .collect(),
        )
    }

    fn of_bytes(grid: &Grid, rules: Rules, cost: impl Fn(u8) -> f64) -> Result<Self, Error> {
        let mut costs = Vec::new();
        costs.try_reserve_exact(grid.size().cells())?;
        costs.extend(
            grid.as_bytes().iter().map(|&byte| if byte == Grid::WALL { WALL } else { cost(byte) }),
        );
        Self::new(grid.size().into(), costs, rules)
    }
}
