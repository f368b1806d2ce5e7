use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use gridbreak_core::{Case, Query, Size};
use gridbreak_surface::{Rules, Surface};
use rand::SeedableRng;

use crate::maps::Map;
use crate::random::Random;
use crate::terrain::Terrain;
use crate::{ends, repair};

/// Why cases could not be generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WorkloadError {
    /// No workload has this name.
    #[error("there is no workload {0:?}")]
    Unknown(String),
    /// `rescue` was asked of a single cell.
    #[error("two prisoners need a grid of at least two cells")]
    NoRoomForPrisoners,
    /// `rescue` was asked of a workload with costs.
    #[error("rescue needs every door to cost 1, and this workload's cost more")]
    RescueWithCosts,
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

    /// The workloads whose doors cost more than 1.
    pub const WITH_COSTS: &[Self] = &[
        Self::new("costs-9", Terrain::Costs(9)),
        Self::new("costs-254", Terrain::Costs(254)),
        Self::new("terrain", Terrain::Hills),
        Self::new("mud", Terrain::Mud),
        Self::new("aisles", Terrain::Aisles),
        Self::new("rubble", Terrain::Rubble),
    ];

    /// The workloads of floor and wall only, which are like the maps of games and robots.
    pub const MAPS: &[Self] = &[
        Self::new("cave", Terrain::Map(Map::Cave)),
        Self::new("town", Terrain::Map(Map::Town)),
        Self::new("dungeon", Terrain::Map(Map::Dungeon)),
    ];

    /// Every workload but the further densities of `random-N`.
    pub fn named() -> impl Iterator<Item = Self> {
        [Self::STANDARD, Self::WITH_COSTS, Self::MAPS].into_iter().flatten().copied()
    }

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

    /// The most that one of its doors can cost.
    pub fn highest_cost(self) -> u8 {
        self.terrain.highest_cost()
    }

    /// Whether its grids may have walls.
    pub fn has_walls(self) -> bool {
        self.terrain.has_walls()
    }

    /// Endless cases of `route`, corner to corner.
    pub fn routes(self, size: Size, seed: u64) -> impl Iterator<Item = Case> {
        self.cases(size, seed, move |_| Query::corner_to_corner(size))
    }

    /// The grids of [`routes`](Self::routes) as surfaces. The open cells of a [map](Self::MAPS) cost 1.
    pub fn surfaces(
        self,
        size: Size,
        seed: u64,
        rules: Rules,
    ) -> impl Iterator<Item = Result<Surface, gridbreak_core::Error>> {
        let of_grid = if Self::MAPS.contains(&self) { Surface::of_map } else { Surface::of_grid };
        self.routes(size, seed).map(move |case| of_grid(case.grid(), rules))
    }

    /// Endless cases of `rescue`, with the prisoners in the middle half of each side.
    ///
    /// # Errors
    /// If the grid has only one cell, or the workload has costs.
    pub fn rescues(
        self,
        size: Size,
        seed: u64,
    ) -> Result<impl Iterator<Item = Case>, WorkloadError> {
        if self.highest_cost() > 1 {
            return Err(WorkloadError::RescueWithCosts);
        }
        if size.cells() < 2 {
            return Err(WorkloadError::NoRoomForPrisoners);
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
            let (mut grid, query) = (self.terrain.draw(size, &mut random), query(&mut random));
            let ends =
                query.ends().into_iter().try_for_each(|end| self.terrain.clear(&mut grid, end));
            ends.and_then(|()| repair::with_a_way(grid, query, self.terrain.breach()))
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
    type Err = WorkloadError;

    fn from_str(name: &str) -> Result<Self, WorkloadError> {
        static RANDOM: LazyLock<Vec<String>> =
            LazyLock::new(|| (0..=100).map(|percent| format!("random-{percent}")).collect());
        let random =
            (0..).zip(&*RANDOM).map(|(doors, name)| Self::new(name, Terrain::scattered(doors, 0)));
        Self::named()
            .chain(random)
            .find(|workload| workload.name == name)
            .ok_or_else(|| WorkloadError::Unknown(name.to_owned()))
    }
}
