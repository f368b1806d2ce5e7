//! `rescue` for any solver, from three whole fields.

use super::leg::Leg;
use super::opened::Opened;
use super::searches::{KeptSearches, Searches, entrances, price};
use crate::meter::reserved;
use crate::search::costs::Costs;
use crate::{Distances, Error, Grid, Point, Source};

/// The memory for three searches over the whole grid, through [`Solver::field`](crate::Solver::field). Reuse it, and
/// they allocate nothing.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    opened: Opened,
    entrances: Vec<Source>,
    costs: [Distances; 3],
}

impl Fields {
    /// Fields of one cell each.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs the three searches, each by a call of `field`.
    pub(crate) fn search_with<'a>(
        &'a mut self,
        grid: &'a Grid,
        prisoners: [Point; 2],
        mut field: impl FnMut(&Grid, &[Source], &mut Distances) -> Result<(), Error>,
    ) -> Result<Searched<'a>, Error> {
        let grid = self.opened.under(prisoners, grid);
        self.entrances.clear();
        self.entrances.extend(entrances(grid));
        let [first, second] = prisoners.map(|prisoner| [Source::free(prisoner)]);
        for (sources, costs) in
            [&first[..], &second, &self.entrances].into_iter().zip(&mut self.costs)
        {
            field(grid, sources, costs)?;
        }
        Ok(Searched { grid, prisoners, costs: &self.costs })
    }

    /// The memory that it holds.
    pub fn scratch_bytes(&self) -> usize {
        let costs: usize = self.costs.iter().map(|field| reserved(&field.costs)).sum();
        costs + reserved(&self.entrances) + self.opened.scratch_bytes()
    }
}

/// The three whole searches of one case.
#[derive(Clone, Copy, Debug)]
pub struct Searched<'a> {
    grid: &'a Grid,
    prisoners: [Point; 2],
    costs: &'a [Distances; 3],
}

impl<'a> Searched<'a> {
    /// The price of meeting in each cell, row by row; or [`Distances::UNREACHED`].
    fn prices(self) -> impl Iterator<Item = u32> + use<'a> {
        let [first, second, outside] = self.costs.each_ref().map(Distances::as_slice);
        first.iter().zip(second).zip(outside).zip(self.grid.as_bytes()).map(
            |(((&a, &b), &c), &byte)| {
                let price = price([a, b, c], byte == Grid::DOOR);
                // No true cost has its top bit set.
                if (a | b | c) == Distances::UNREACHED { Distances::UNREACHED } else { price }
            },
        )
    }
}

impl Searches for Searched<'_> {
    fn escape(&mut self, leg: Leg) -> Option<u32> {
        self.costs[Leg::Outside].get(leg.prisoner(self.prisoners)?)
    }

    fn meet(&mut self, _: u32) -> Option<u32> {
        self.prices().min().filter(|&price| price != Distances::UNREACHED)
    }
}

impl KeptSearches for Searched<'_> {
    fn costs(&self, leg: Leg) -> impl Costs {
        &self.costs[leg]
    }

    fn meetings(&self, price: u32, mut found: impl FnMut(Point, [u32; 3])) {
        let width = self.grid.size().width();
        for (index, _) in self.prices().enumerate().filter(|&(_, here)| here == price) {
            found(
                Point::new(index % width, index / width),
                self.costs.each_ref().map(|field| field.costs[index]),
            );
        }
    }
}
