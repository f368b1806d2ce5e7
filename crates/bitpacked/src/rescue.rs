//! The three searches of `rescue`, on one board that is packed once.

use fearless_simd::{Level as Instructions, dispatch};
use gridbreak_core::recovery::Costs;
use gridbreak_core::rescue::{KeptSearches, Leg, Searches};
use gridbreak_core::{Grid, Point};

use crate::costs::add::cheapest_meeting;
use crate::costs::recorder::Recorder;
use crate::costs::residues::Residues;
use crate::costs::store::CostPlanes;
use crate::kernel::planes::FIRST_SLOT;
use crate::kernel::tile::StoredTile;
use crate::packing::board::TileBoard;
use crate::packing::layout::TileLayout;
use crate::search::{AtGoal, TileSearch};

pub(crate) struct TileRescue<'a> {
    simd: Instructions,
    grid: &'a Grid,
    prisoners: [Point; 2],
    search: &'a mut TileSearch,
    costs: &'a mut [CostPlanes; 3],
    /// Only if a plan is wanted.
    residues: Option<&'a mut [Residues; 3]>,
}

impl<'a> TileRescue<'a> {
    pub(crate) fn new(
        simd: Instructions,
        grid: &'a Grid,
        prisoners: [Point; 2],
        search: &'a mut TileSearch,
        costs: &'a mut [CostPlanes; 3],
        residues: Option<&'a mut [Residues; 3]>,
    ) -> Self {
        search.reset(TileLayout::of(grid.size()), &[]);
        let board = &mut search.board;
        dispatch!(simd, simd => board.pack_all(simd, grid));
        board.make_border_the_goal(grid.size());
        for prisoner in prisoners {
            let slot = board.slot_of(prisoner);
            board.planes[slot].floor.insert(prisoner);
        }
        Self { simd, grid, prisoners, search, costs, residues }
    }

    /// Searches one `leg`, after those before it, and returns the cost of the first border cell
    /// that it reaches.
    fn run(&mut self, leg: Leg, limit: u32) -> Option<u32> {
        let Self { simd, grid, prisoners, search, costs, residues } = self;
        let mut residues = residues.as_mut().map(|all| &mut all[leg]);
        search.restart();
        costs[leg].reset(&search.board);
        if let Some(residues) = &mut residues {
            residues.clear();
        }
        dispatch!(*simd, simd => {
            // Taking back the search before is cheaper than packing again.
            match leg {
                Leg::First => {}
                Leg::Second => search.board.undo(simd, costs[Leg::First].reached()),
                Leg::Outside => search.board.undo(simd, costs[Leg::Second].reached()),
            }
            match leg.prisoner(*prisoners) {
                Some(prisoner) => search.seed(prisoner, 0),
                None => search.seed_goals(simd),
            }
        });
        let recorder = Recorder { costs: Some(&mut costs[leg]), residues: residues.as_deref_mut() };
        let exit = search.run(*simd, grid, 0..=limit, AtGoal::FinishLevel, recorder);
        search.stop();
        // A route that costs 0 needs no costs, and one that was not found has none.
        let last = exit.unwrap_or(limit);
        if let Some(residues) = residues.filter(|_| last > 0 && last < u32::MAX) {
            residues.find_tight_steps(*simd, &search.board, last + 1);
        }
        exit
    }
}

/// Calls `found` with each slot, its least price and the cells that have it.
fn cheapest_meetings(
    simd: Instructions,
    costs: &[CostPlanes; 3],
    board: &TileBoard,
    found: &mut dyn FnMut(usize, u32, &StoredTile),
) {
    dispatch!(simd, simd => for slot in FIRST_SLOT..board.places.len() {
        if let Some((price, cells)) = cheapest_meeting(simd, costs, slot, &board.planes[slot].floor) {
            found(slot, price, &cells.to_rows());
        }
    });
}

impl Searches for TileRescue<'_> {
    fn escape(&mut self, leg: Leg) -> Option<u32> {
        self.run(leg, u32::MAX)
    }

    fn meet(&mut self, limit: u32) -> Option<u32> {
        self.run(Leg::Outside, limit);
        let mut best = None;
        let mut keep_least =
            |_, price, _: &StoredTile| best = best.into_iter().chain([price]).min();
        cheapest_meetings(self.simd, self.costs, &self.search.board, &mut keep_least);
        best
    }
}

impl KeptSearches for TileRescue<'_> {
    fn costs(&self, leg: Leg) -> impl Costs {
        let residues = self.residues.as_ref().expect("a plan is wanted");
        residues[leg].on(&self.search.board, self.grid.size())
    }

    fn meetings(&self, price: u32, mut found: impl FnMut(Point, [u32; 3])) {
        let mut list_cells = |slot: usize, least, cells: &StoredTile| {
            let board = &self.search.board;
            if least == price {
                for point in board.layout.points(board.places[slot], *cells) {
                    found(point, self.costs.each_ref().map(|costs| costs.cost(slot, point)));
                }
            }
        };
        cheapest_meetings(self.simd, self.costs, &self.search.board, &mut list_cells);
    }
}
