//! The three searches of `rescue`, on one board that is packed once.

use fearless_simd::{Level, dispatch};
use gridbreak_core::meter::Meter;
use gridbreak_core::recovery::Costs;
use gridbreak_core::rescue::{KeptSearches, Searches};
use gridbreak_core::{Grid, Point};

use crate::board::{Board, FIRST_SLOT};
use crate::costs::{CostPlanes, cheapest_meeting};
use crate::layout::Layout;
use crate::recorder::Recorder;
use crate::residues::Residues;
use crate::search::{AtGoal, Search};
use crate::tile::Rows;

const OUTSIDE: usize = 2;

pub(crate) struct Rescue<'a, M> {
    simd: Level,
    grid: &'a Grid,
    prisoners: [Point; 2],
    search: &'a mut Search<M>,
    costs: &'a mut [CostPlanes; 3],
    /// One for each search if a plan is wanted, and otherwise none.
    residues: &'a mut [Residues],
}

impl<'a, M: Meter> Rescue<'a, M> {
    pub(crate) fn new(
        simd: Level,
        grid: &'a Grid,
        prisoners: [Point; 2],
        search: &'a mut Search<M>,
        costs: &'a mut [CostPlanes; 3],
        residues: Option<&'a mut [Residues; 3]>,
    ) -> Self {
        search.reset(Layout::of(grid.size()), &[]);
        let board = &mut search.board;
        dispatch!(simd, simd => board.pack_all(simd, grid));
        board.make_border_the_goal(grid.size());
        for prisoner in prisoners {
            let slot = board.slot_of(prisoner);
            board.stacks[slot].floor.insert(prisoner);
        }
        Self { simd, grid, prisoners, search, costs, residues: residues.map_or(&mut [], |all| all) }
    }

    /// Runs search number `which`, and returns the cost of the first border cell that it reaches.
    fn run(&mut self, which: usize, limit: u32) -> Option<u32> {
        let Self { simd, grid, prisoners, search, costs, residues } = self;
        search.restart();
        costs[which].reset(&search.board);
        residues.get_mut(which).into_iter().for_each(Residues::clear);
        dispatch!(*simd, simd => {
            if which > 0 {
                // Taking back the search before is cheaper than packing again.
                search.board.undo(simd, costs[which - 1].reached());
            }
            match prisoners.get(which) {
                Some(&prisoner) => search.seed(prisoner, 0),
                None => search.seed_goals(simd),
            }
        });
        let recorder =
            Recorder { costs: Some(&mut costs[which]), residues: residues.get_mut(which) };
        let exit = search.run(*simd, grid, 0..=limit, AtGoal::FinishLevel, recorder);
        search.stop();
        let last = exit.unwrap_or(limit);
        if let Some(residues) = residues.get_mut(which).filter(|_| last > 0 && last < u32::MAX) {
            residues.find_tight_steps(*simd, &search.board, last + 1);
        }
        exit
    }
}

/// Calls `found` with each slot, its least price and the cells that have it.
fn cheapest_meetings(
    simd: Level,
    costs: &[CostPlanes; 3],
    board: &Board,
    found: &mut dyn FnMut(usize, u32, &Rows),
) {
    dispatch!(simd, simd => for slot in FIRST_SLOT..board.places.len() {
        if let Some((price, cells)) = cheapest_meeting(simd, costs, slot, &board.stacks[slot].floor) {
            found(slot, price, &cells.to_rows());
        }
    });
}

impl<M: Meter> Searches for Rescue<'_, M> {
    fn escape(&mut self, prisoner: usize) -> Option<u32> {
        self.run(prisoner, u32::MAX)
    }

    fn meet(&mut self, limit: u32) -> Option<u32> {
        self.run(OUTSIDE, limit);
        let mut best = None;
        let mut keep_least = |_, price, _: &Rows| best = best.into_iter().chain([price]).min();
        cheapest_meetings(self.simd, self.costs, &self.search.board, &mut keep_least);
        best
    }
}

impl<M: Meter> KeptSearches for Rescue<'_, M> {
    fn costs(&self, search: usize) -> impl Costs {
        self.residues[search].on(&self.search.board, self.grid.size())
    }

    fn meetings(&self, price: u32, mut found: impl FnMut(Point, [u32; 3])) {
        let mut list_cells = |slot: usize, least, cells: &Rows| {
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
