//! The inner loop: one band of one strip, with the diagonal held in registers.

use std::ops::Range;

use fearless_simd::{Level as Instructions, Select, Simd, SimdBase, SimdInt, SimdMask, dispatch};

use crate::width::LaneWidth;

/// Some diagonals in a row, and the strip that they are part of.
pub(crate) struct Band<'a, W: LaneWidth> {
    /// The cost of the cheapest route to each cell of the strip so far,
    pub(crate) costs: &'a mut [W::Lane],
    /// and what entering it costs.
    pub(crate) weights: &'a [W::Lane],
    pub(crate) diagonals: Range<usize>,
}

/// What it took to settle a band, and what that did to the diagonals on either side.
pub(crate) struct Settled {
    /// Each is a pass forward and a pass backward.
    pub(crate) rounds: u32,
    /// The least cost that was lowered in the diagonal before the band, if any was,
    pub(crate) before: Option<u32>,
    /// and in the one after it.
    pub(crate) after: Option<u32>,
    pub(crate) simd: Instructions,
}

impl<W: LaneWidth> Band<'_, W> {
    /// Settles the band, whose diagonals have this many `vectors`. Each number has code of its own,
    /// as only an array of constant length stays in registers.
    #[inline]
    pub(crate) fn settle(self, simd: Instructions, vectors: usize) -> Settled {
        match vectors {
            1 => self.settle_at::<1>(simd),
            2 => self.settle_at::<2>(simd),
            3 => self.settle_at::<3>(simd),
            5 if W::MOST_VECTORS > 4 => self.settle_at::<5>(simd),
            6 if W::MOST_VECTORS > 4 => self.settle_at::<6>(simd),
            7 if W::MOST_VECTORS > 4 => self.settle_at::<7>(simd),
            8 if W::MOST_VECTORS > 4 => self.settle_at::<8>(simd),
            _ => self.settle_at::<4>(simd),
        }
    }

    #[inline(never)]
    fn settle_at<const V: usize>(self, simd: Instructions) -> Settled {
        dispatch!(simd, simd => self.sweep::<_, V>(simd))
    }

    #[inline(always)]
    fn sweep<S: Simd, const V: usize>(self, simd: S) -> Settled {
        let Self { costs, weights, diagonals: Range { start, end } } = self;
        let length = V * W::LANES;
        let at = |diagonal: usize| diagonal * length..(diagonal + 1) * length;
        let [later, earlier] =
            [(start + 1) * length..end * length, start * length..(end - 1) * length];

        let mut held = Diagonal::<S, W, V>::load(simd, &costs[at(start)]);
        let (mut rounds, mut has_changed) = (0, true);
        while has_changed {
            let forward = costs[later.clone()]
                .chunks_exact_mut(length)
                .zip(weights[later.clone()].chunks_exact(length));
            for (costs, weights) in forward {
                held = held.step::<FORWARD>(simd, weights).min(Diagonal::load(simd, costs));
                held.store(costs);
            }
            let mut changes = W::Vector::splat(simd, 0.into());
            let backward = costs[earlier.clone()]
                .rchunks_exact_mut(length)
                .zip(weights[earlier.clone()].rchunks_exact(length));
            for (costs, weights) in backward {
                let old = Diagonal::load(simd, costs);
                held = held.step::<BACKWARD>(simd, weights).min(old);
                changes = held.differences(old, changes);
                held.store(costs);
            }
            (rounds, has_changed) = (rounds + 1, changes.simd_eq(W::Lane::from(0)).any_false());
        }

        // Where the diagonals wrap round, they go on one row further.
        let (last, all) =
            (Diagonal::<S, W, V>::load(simd, &costs[at(end - 1)]), costs.len() / length);
        let (last, next) = if end == all { (last.moved::<FORWARD>(simd), 0) } else { (last, end) };
        let after =
            last.step::<FORWARD>(simd, &weights[at(next)]).lower(simd, &mut costs[at(next)]);
        let (first, next) =
            if start == 0 { (held.moved::<BACKWARD>(simd), all - 1) } else { (held, start - 1) };
        let before =
            first.step::<BACKWARD>(simd, &weights[at(next)]).lower(simd, &mut costs[at(next)]);
        Settled { rounds, before, after, simd: simd.level() }
    }
}

/// To the right and down.
const FORWARD: bool = true;
const BACKWARD: bool = false;

/// A cost for each row of a strip. Row `r` is in vector `r % V`.
struct Diagonal<S: Simd, W: LaneWidth, const V: usize>([W::Vector<S>; V]);

impl<S: Simd, W: LaneWidth, const V: usize> Clone for Diagonal<S, W, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Simd, W: LaneWidth, const V: usize> Copy for Diagonal<S, W, V> {}

// These are plain loops, as a closure that is not inlined would lose the SIMD level.
impl<S: Simd, W: LaneWidth, const V: usize> Diagonal<S, W, V> {
    #[inline(always)]
    fn load(simd: S, lanes: &[W::Lane]) -> Self {
        let mut vectors = [W::Vector::splat(simd, W::NONE); V];
        for at in 0..V {
            vectors[at] = W::Vector::from_slice(simd, &lanes[at * W::LANES..][..W::LANES]);
        }
        Self(vectors)
    }

    #[inline(always)]
    fn store(self, lanes: &mut [W::Lane]) {
        for at in 0..V {
            self.0[at].store_slice(&mut lanes[at * W::LANES..][..W::LANES]);
        }
    }

    #[inline(always)]
    fn min(mut self, other: Self) -> Self {
        for at in 0..V {
            self.0[at] = self.0[at].min(other.0[at]);
        }
        self
    }

    /// Every cost one row on. The vectors only change their names, but for one whose lanes slide.
    #[inline(always)]
    fn moved<const IS_FORWARD: bool>(self, _: S) -> Self {
        let mut moved = self;
        for at in 1..V {
            if IS_FORWARD {
                moved.0[at] = self.0[at - 1];
            } else {
                moved.0[at - 1] = self.0[at];
            }
        }
        if IS_FORWARD {
            moved.0[0] = self.0[V - 1].shift_elements_right::<1>(W::NONE);
        } else {
            moved.0[V - 1] = self.0[0].shift_elements_left::<1>(W::NONE);
        }
        moved
    }

    /// What each cell of the next diagonal costs from the cheaper of its two neighbours in this one.
    #[inline(always)]
    fn step<const IS_FORWARD: bool>(self, simd: S, weights: &[W::Lane]) -> Self {
        let (mut next, weights) =
            (self.min(self.moved::<IS_FORWARD>(simd)), Self::load(simd, weights));
        for at in 0..V {
            let mut weight = weights.0[at];
            if !IS_FORWARD && W::BACKWARD > 0 {
                weight |= W::Lane::from(W::BACKWARD);
            }
            next.0[at] = next.0[at].saturating_add(weight);
        }
        next
    }

    /// `bits`, and every bit in which it differs from `other`.
    #[inline(always)]
    fn differences(self, other: Self, mut bits: W::Vector<S>) -> W::Vector<S> {
        for at in 0..V {
            bits |= self.0[at] ^ other.0[at];
        }
        bits
    }

    /// Lowers `costs` to these, and returns the least that changed.
    #[inline(always)]
    fn lower(self, simd: S, costs: &mut [W::Lane]) -> Option<u32> {
        let (old, none) = (Self::load(simd, costs), W::Vector::splat(simd, W::NONE));
        let (new, mut least) = (self.min(old), none);
        for at in 0..V {
            least = new.0[at].simd_eq(old.0[at]).select(least, least.min(new.0[at]));
        }
        new.store(costs);
        if least.simd_eq(none).all_true() { None } else { Some(least.reduce_min().into()) }
    }
}
