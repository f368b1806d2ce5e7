//! One search, in the narrowest lanes that hold its costs.

use gridbreak_core::meter::Tally;
use gridbreak_core::recovery::Costs;
use gridbreak_core::{Distances, Point, Size};

use crate::search::{BandSearch, NoAnswer, SweepRequest};
use crate::width::{U8Lanes, U16Lanes, U32Lanes};

#[derive(Clone, Debug, Default)]
pub(crate) struct AnyWidthSearch {
    bytes: BandSearch<U8Lanes>,
    words: BandSearch<U16Lanes>,
    longs: BandSearch<U32Lanes>,
    /// The search that ran last.
    in_use: Bits,
}

#[derive(Clone, Copy, Debug, Default)]
enum Bits {
    #[default]
    Eight,
    Sixteen,
    ThirtyTwo,
}

impl AnyWidthSearch {
    /// Searches again in wider lanes for as long as they are too narrow. It starts with bytes if
    /// doors cost 1, and a straight way of so many `steps` would fit them.
    pub(crate) fn run(
        &mut self,
        request: SweepRequest<'_>,
        steps: usize,
        mut tally: Option<&mut Tally>,
    ) -> Result<Option<u32>, NoAnswer> {
        let mut found = Err(NoAnswer::TooNarrow);
        if !request.grid.has_costs() && steps.min(request.limit as usize) < usize::from(u8::MAX - 1)
        {
            (self.in_use, found) = (Bits::Eight, self.bytes.run(request, tally.as_deref_mut()));
        }
        if found == Err(NoAnswer::TooNarrow) {
            (self.in_use, found) = (Bits::Sixteen, self.words.run(request, tally.as_deref_mut()));
        }
        if found == Err(NoAnswer::TooNarrow) {
            (self.in_use, found) = (Bits::ThirtyTwo, self.longs.run(request, tally));
        }
        found
    }

    /// Whether `leaks` holds for any cell on the rim of the subgrid that was reached, with its cost.
    pub(crate) fn any_on_boundary(
        &self,
        request: SweepRequest<'_>,
        leaks: impl Fn(Point, u32) -> bool,
    ) -> bool {
        request.orientation.subgrid.any_on_boundary(request.grid.size(), |point| {
            let cost = match self.in_use {
                Bits::Eight => self.bytes.board.cost(point),
                Bits::Sixteen => self.words.board.cost(point),
                Bits::ThirtyTwo => self.longs.board.cost(point),
            };
            cost.is_some_and(|cost| leaks(point, cost))
        })
    }

    pub(crate) fn costs(&self) -> &dyn Costs {
        match self.in_use {
            Bits::Eight => &self.bytes.board,
            Bits::Sixteen => &self.words.board,
            Bits::ThirtyTwo => &self.longs.board,
        }
    }

    pub(crate) fn write(&self, size: Size, limit: u32, distances: &mut Distances) {
        match self.in_use {
            Bits::Eight => self.bytes.board.write(size, limit, distances),
            Bits::Sixteen => self.words.board.write(size, limit, distances),
            Bits::ThirtyTwo => self.longs.board.write(size, limit, distances),
        }
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        self.bytes.scratch_bytes() + self.words.scratch_bytes() + self.longs.scratch_bytes()
    }
}
