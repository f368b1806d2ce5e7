//! Where a search writes the costs that it finds.

use fearless_simd::Simd;

use crate::costs::residues::Residues;
use crate::costs::store::CostPlanes;
use crate::kernel::tile::Tile;

/// Whole costs, their residues, both or neither. A search tests which at each visit, always with
/// the same outcome. That costs less than the minutes of compiling a kernel for each.
#[derive(Default)]
pub(crate) struct Recorder<'a> {
    pub(crate) costs: Option<&'a mut CostPlanes>,
    pub(crate) residues: Option<&'a mut Residues>,
}

impl Recorder<'_> {
    /// Makes room for `level` in so many `slots`, so that recording never has to.
    #[inline(always)]
    pub(crate) fn prepare(&mut self, slots: usize, level: u32) {
        if let Some(costs) = &mut self.costs {
            costs.prepare(level);
        }
        if let Some(residues) = &mut self.residues {
            residues.prepare(slots);
        }
    }

    /// Gives the cost `level` to `cells` of one `slot`.
    #[inline(always)]
    pub(crate) fn record<S: Simd>(&mut self, slot: usize, cells: Tile<S>, level: u32) {
        if let Some(costs) = &mut self.costs {
            costs.record(slot, cells, level);
        }
        if let Some(residues) = &mut self.residues {
            residues.record(slot, cells, level);
        }
    }
}
