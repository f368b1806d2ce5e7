//! One diagonal as vectors, written once for both widths of cost and both directions.

use fearless_simd::{
    Select, Simd, SimdBase, SimdCombine, SimdInt, SimdIntElement, SimdMask, SimdWiden, u8x16,
    u16x16, u32x16,
};
use gridbreak_core::{Distances, Grid};

use crate::layout::LANES;

/// An integer that holds a cost. Sums saturate, and its maximum is a wall, or a cell not reached.
pub(crate) trait Cost: SimdIntElement + From<u8> + Into<u32> {
    const NONE: Self;
    /// Up to here, adding a door to a cost cannot saturate.
    const SAFE: u32;

    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    fn widen<S: Simd>(bytes: u8x16<S>) -> Self::Vector<S>;
}

impl Cost for u16 {
    const NONE: Self = Self::MAX;
    const SAFE: u32 = Self::MAX as u32 - 256;

    type Vector<S: Simd> = u16x16<S>;

    #[inline(always)]
    fn widen<S: Simd>(bytes: u8x16<S>) -> u16x16<S> {
        let (low, high) = bytes.widen();
        low.combine(high)
    }
}

impl Cost for u32 {
    const NONE: Self = Self::MAX;
    const SAFE: u32 = Distances::MAX_COST;

    type Vector<S: Simd> = u32x16<S>;

    #[inline(always)]
    fn widen<S: Simd>(bytes: u8x16<S>) -> u32x16<S> {
        let (low, high) = u16::widen(bytes).widen();
        low.combine(high)
    }
}

/// One vector in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Lanes<C>(pub(crate) [C; LANES]);

impl<C: Cost> Lanes<C> {
    pub(crate) const NONE: Self = Self([C::NONE; LANES]);

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> C::Vector<S> {
        SimdBase::from_slice(simd, &self.0)
    }

    /// Stores the cost of entering each of the grid's `bytes`.
    #[inline(always)]
    pub(crate) fn set_entries<S: Simd>(&mut self, simd: S, bytes: u8x16<S>) {
        let costs = C::widen(bytes);
        let is_wall = costs.simd_eq(C::Vector::splat(simd, C::from(Grid::WALL)));
        is_wall.select(C::Vector::splat(simd, C::NONE), costs).store_slice(&mut self.0);
    }
}

/// The costs of one diagonal so far, and what entering each of its cells costs.
pub(crate) struct Diagonal<'a, C> {
    pub(crate) costs: &'a mut [Lanes<C>],
    pub(crate) entries: &'a [Lanes<C>],
}

impl<C: Cost> Diagonal<'_, C> {
    /// Lowers each cell from its two neighbours in the diagonal `from`: the one before if
    /// `FORWARD`, and else the one after. Returns whether any cell changed.
    #[inline(always)]
    pub(crate) fn relax<const FORWARD: bool, S: Simd>(
        &mut self,
        simd: S,
        from: &[Lanes<C>],
    ) -> bool {
        let zero = C::Vector::splat(simd, C::from(0));
        let changes = self.lower::<FORWARD, S>(
            simd,
            from,
            zero,
            #[inline(always)]
            |changes, old, new| changes | old ^ new,
        );
        changes.simd_eq(zero).any_false()
    }

    /// Like [`relax`](Self::relax), but returns the least of the costs that changed.
    #[inline(always)]
    pub(crate) fn relax_to_least<const FORWARD: bool, S: Simd>(
        &mut self,
        simd: S,
        from: &[Lanes<C>],
    ) -> Option<C> {
        let none = C::Vector::splat(simd, C::NONE);
        let least = self.lower::<FORWARD, S>(
            simd,
            from,
            none,
            #[inline(always)]
            |least, old, new| old.simd_eq(new).select(least, least.min(new)),
        );
        Some(least.reduce_min()).filter(|&least| least != C::NONE)
    }

    #[inline(always)]
    fn lower<const FORWARD: bool, S: Simd>(
        &mut self,
        simd: S,
        from: &[Lanes<C>],
        mut summary: C::Vector<S>,
        note: impl Fn(C::Vector<S>, C::Vector<S>, C::Vector<S>) -> C::Vector<S>,
    ) -> C::Vector<S> {
        let (costs, entries) = (&mut self.costs[..from.len()], &self.entries[..from.len()]);
        // One neighbour is in the same row. The other is a row back, in the vector just done.
        let mut beside = wrapped::<FORWARD, C, S>(simd, from);
        for step in 0..from.len() {
            let at = if FORWARD { step } else { from.len() - 1 - step };
            let (old, same_row) = (costs[at].load(simd), from[at].load(simd));
            let new = old.min(entries[at].load(simd).saturating_add(same_row.min(beside)));
            new.store_slice(&mut costs[at].0);
            (summary, beside) = (note(summary, old, new), same_row);
        }
        summary
    }
}

/// Some diagonals in a row: from the first to the last if `FORWARD`, and else the other way.
pub(crate) struct Pass<'a, C, const FORWARD: bool> {
    pub(crate) costs: &'a mut [Lanes<C>],
    pub(crate) entries: &'a [Lanes<C>],
    /// The vectors in each diagonal.
    pub(crate) vectors: usize,
}

impl<'a, C, const FORWARD: bool> Iterator for Pass<'a, C, FORWARD> {
    type Item = Diagonal<'a, C>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (costs, entries) = if FORWARD {
            (self.costs.split_off_mut(..self.vectors)?, self.entries.split_off(..self.vectors)?)
        } else {
            let last = self.costs.len().checked_sub(self.vectors)?;
            (self.costs.split_off_mut(last..)?, self.entries.split_off(last..)?)
        };
        Some(Diagonal { costs, entries })
    }
}

/// The rows just before those of a diagonal's first vector: its last vector, moved by one lane. If
/// not `FORWARD`, it is the other way round.
#[inline(always)]
fn wrapped<const FORWARD: bool, C: Cost, S: Simd>(simd: S, diagonal: &[Lanes<C>]) -> C::Vector<S> {
    let none = C::Vector::splat(simd, C::NONE);
    if FORWARD {
        none.slide::<{ LANES - 1 }>(diagonal[diagonal.len() - 1].load(simd))
    } else {
        diagonal[0].load(simd).slide::<1>(none)
    }
}

/// Moves every cost of a diagonal one row on: down if `FORWARD`, and else up.
#[inline(always)]
pub(crate) fn move_one_row<const FORWARD: bool, C: Cost, S: Simd>(
    simd: S,
    diagonal: &mut [Lanes<C>],
) {
    let (first, last) = (wrapped::<FORWARD, C, S>(simd, diagonal), diagonal.len() - 1);
    diagonal.copy_within(usize::from(!FORWARD)..last + usize::from(!FORWARD), usize::from(FORWARD));
    first.store_slice(&mut diagonal[if FORWARD { 0 } else { last }].0);
}
