use std::fmt;
use std::str::FromStr;

use gridbreak_core::{Case, Query, Size};
use rand::SeedableRng;

use crate::ends;
use crate::terrain::{Random, Terrain};

/// Why cases could not be generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No workload has this name.
    #[error("there is no workload {0:?}")]
    Unknown(String),
    /// `rescue` was asked of a single cell.
    #[error("two prisoners need a grid of at least two cells")]
    NoRoomForPrisoners,
}

/// A kind of grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Workload {
    name: &'static str,
    terrain: Terrain,
}

impl Workload {
    /// The workloads that the headline figures are taken over.
    pub const STANDARD: &[Self] = &[
        Self::new("open", Terrain::scattered(0, 0)),
        Self::new("random-10", Terrain::scattered(10, 0)),
        Self::new("random-30", Terrain::scattered(30, 0)),
        Self::new("random-40", Terrain::scattered(40, 0)),
        Self::new("random-50", Terrain::scattered(50, 0)),
        Self::new("random-70", Terrain::scattered(70, 0)),
        Self::new("random-90", Terrain::scattered(90, 0)),
        Self::new("solid", Terrain::scattered(100, 0)),
        Self::new("mixed", Terrain::scattered(35, 20)),
        Self::new("rooms", Terrain::Rooms),
        Self::new("maze", Terrain::Maze),
        Self::new("serpentine", Terrain::Serpentine),
    ];

    const fn new(name: &'static str, terrain: Terrain) -> Self {
        Self { name, terrain }
    }

    /// The name that flags and records use.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What its grids look like, in a line.
    pub fn summary(self) -> String {
        self.terrain.summary()
    }

    /// The percent chance of a door, for the workloads that are nothing but doors and floor.
    pub fn door_percent(self) -> Option<u32> {
        match self.terrain {
            Terrain::Scattered { doors, walls: 0 } => Some(doors),
            _ => None,
        }
    }

    /// Endless cases of `route`, corner to corner.
    pub fn routes(self, size: Size, seed: u64) -> impl Iterator<Item = Case> {
        self.cases(size, seed, move |_| Query::corner_to_corner(size))
    }

    /// Endless cases of `rescue`, with the prisoners in the middle half of each side.
    ///
    /// # Errors
    /// If the grid has only one cell.
    pub fn rescues(self, size: Size, seed: u64) -> Result<impl Iterator<Item = Case>, Error> {
        if size.cells() < 2 {
            return Err(Error::NoRoomForPrisoners);
        }
        Ok(self.cases(size, seed, move |random| ends::prisoners(size, random)))
    }

    fn cases(
        self,
        size: Size,
        seed: u64,
        query: impl Fn(&mut Random) -> Query,
    ) -> impl Iterator<Item = Case> {
        let mut random = Random::seed_from_u64(seed);
        std::iter::repeat_with(move || {
            let grid = self.terrain.draw(size, &mut random);
            ends::with_a_way(grid, query(&mut random))
                .expect("end points are drawn inside the grid")
        })
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for Workload {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::STANDARD
            .iter()
            .copied()
            .find(|workload| workload.name == name)
            .ok_or_else(|| Error::Unknown(name.to_owned()))
    }
}
