//! Surfaces of real costs. Every cost is a whole number over a power of two, so that every machine
//! draws the same, and prints it in a few digits.

use gridbreak_core::{Point, Size};
use gridbreak_surface::{Error, Rules, Surface};
use rand::SeedableRng;

use crate::random::{Random, below};

/// The steps between two whole costs.
const GRAIN: usize = 1 << 10;

/// A kind of surface, with no walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relief {
    /// Each cell costs from 1 to 10, at random.
    Noise,
    /// Smooth hills of several sizes, from 1 to 100.
    Hills,
    /// Each cell costs from 1 to 16,384, and each doubling is as likely.
    Contrast,
}

impl Relief {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Noise, Self::Hills, Self::Contrast];

    /// The name that flags and records use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Noise => "noise",
            Self::Hills => "hills",
            Self::Contrast => "contrast",
        }
    }

    /// What it is, in a line.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Noise => "a surface of real costs from 1 to 10, at random",
            Self::Hills => "a surface of smooth hills, with real costs from 1 to 100",
            Self::Contrast => {
                "a surface of real costs from 1 to 16,384, spread evenly over the doublings"
            }
        }
    }

    /// The surface of this `seed`.
    ///
    /// # Errors
    /// If the rules are faulty, or there is no memory.
    pub fn surface(self, size: Size, seed: u64, rules: Rules) -> Result<Surface, Error> {
        let random = &mut Random::seed_from_u64(seed);
        let layers = [128, 32, 8].map(|spacing| Lattice::new(size, spacing, random));
        let mut grains = |point| match self {
            Self::Noise => GRAIN + below(9 * GRAIN, random),
            Self::Contrast => (GRAIN + below(GRAIN, random)) << below(14, random),
            Self::Hills => {
                let [large, middle, small] = layers.each_ref().map(|layer| layer.height(point));
                let height = (4.0 * large + 3.0 * middle + small) / 8.0;
                GRAIN + (99.0 * GRAIN as f64 * height * height * height) as usize
            }
        };
        let mut costs = Vec::new();
        costs.try_reserve_exact(size.cells())?;
        costs.extend(size.points().map(|point| grains(point) as f64 / GRAIN as f64));
        Surface::new(size.into(), costs, rules)
    }
}

/// Value noise: random heights from 0 to 1, `spacing` cells apart, blended along an S-curve.
struct Lattice {
    spacing: usize,
    columns: usize,
    heights: Vec<f64>,
}

impl Lattice {
    fn new(size: Size, spacing: usize, random: &mut Random) -> Self {
        let [columns, rows] = [size.width(), size.height()].map(|side| side / spacing + 2);
        let heights =
            (0..columns * rows).map(|_| below(GRAIN, random) as f64 / GRAIN as f64).collect();
        Self { spacing, columns, heights }
    }

    fn height(&self, Point { x, y }: Point) -> f64 {
        let blend = |at: usize, [near, far]: [f64; 2]| {
            let along = (at % self.spacing) as f64 / self.spacing as f64;
            near + (far - near) * along * along * (3.0 - 2.0 * along)
        };
        let row = |row: usize| {
            blend(x, [0, 1].map(|step| self.heights[row * self.columns + x / self.spacing + step]))
        };
        blend(y, [0, 1].map(|step| row(y / self.spacing + step)))
    }
}
