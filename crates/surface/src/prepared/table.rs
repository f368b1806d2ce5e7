//! The table behind the landmarks: for each slot, its cost in each of their fields.

use crate::Error;
use crate::memory::refill;
use crate::numbers::greater;

/// The most fields: 12 landmarks both ways. With 14, routes gain a tenth, but preparing takes the time of 40 plain fields.
/// Any count is a multiple of [`LANES`].
pub(super) const MOST_FIELDS: usize = 24;
/// The numbers in a vector.
const LANES: usize = 4;

/// A number for each field.
pub(super) type PerField = [f64; MOST_FIELDS];

#[derive(Clone, Debug)]
pub(super) struct CostTable {
    pub(super) fields: usize,
    costs: Precision,
}

#[derive(Clone, Debug)]
enum Precision {
    Exact(Vec<f64>),
    /// The high half of each cost's bits. That has the range of an `f64`, and is too low by under 2^-20 of it. A search
    /// waits for these to be fetched, so on a raster half the memory makes it 1.1 to 1.25 times as fast.
    Halved(Vec<u32>),
}

#[inline(always)]
fn widened(half: u32) -> f64 {
    f64::from_bits(u64::from(half) << 32)
}

impl CostTable {
    pub(super) fn new(slots: usize, fields: usize, is_exact: bool) -> Result<Self, Error> {
        let mut costs =
            if is_exact { Precision::Exact(Vec::new()) } else { Precision::Halved(Vec::new()) };
        match &mut costs {
            Precision::Exact(costs) => refill(costs, slots * fields, 0.0)?,
            Precision::Halved(costs) => refill(costs, slots * fields, 0)?,
        }
        Ok(Self { fields, costs })
    }

    #[inline(always)]
    pub(super) fn is_exact(&self) -> bool {
        matches!(self.costs, Precision::Exact(_))
    }

    pub(super) fn bytes(&self) -> usize {
        match &self.costs {
            Precision::Exact(costs) => size_of_val(&costs[..]),
            Precision::Halved(costs) => size_of_val(&costs[..]),
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, slot: usize, field: usize, cost: f64) {
        let index = slot * self.fields + field;
        match &mut self.costs {
            Precision::Exact(costs) => costs[index] = cost,
            Precision::Halved(costs) => costs[index] = (cost.to_bits() >> 32) as u32,
        }
    }

    /// The least and the most that a cost may really be. The margin also covers its rounding on a route through every cell.
    #[inline(always)]
    pub(super) fn range(&self, slot: usize, field: usize) -> [f64; 2] {
        const MARGIN: f64 = 1.0 / (1 << 19) as f64;
        let index = slot * self.fields + field;
        match &self.costs {
            Precision::Exact(costs) => [costs[index]; 2],
            Precision::Halved(costs) => {
                let cost = widened(costs[index]);
                [
                    cost * (1.0 - MARGIN) - f64::MIN_POSITIVE,
                    cost * (1.0 + MARGIN) + f64::MIN_POSITIVE,
                ]
            }
        }
    }

    /// The most by which a cost of this `slot` is under its `floor`, or over its `ceiling`; or 0.
    #[inline(always)]
    pub(super) fn excess(&self, slot: usize, floor: &PerField, ceiling: &PerField) -> f64 {
        let places = slot * self.fields..(slot + 1) * self.fields;
        match &self.costs {
            Precision::Exact(costs) => excess(&costs[places], |cost| cost, floor, ceiling),
            Precision::Halved(costs) => excess(&costs[places], widened, floor, ceiling),
        }
    }
}

#[inline(always)]
fn excess<T: Copy>(
    costs: &[T],
    widen: impl Fn(T) -> f64,
    floor: &PerField,
    ceiling: &PerField,
) -> f64 {
    let limits = floor.as_chunks::<LANES>().0.iter().zip(ceiling.as_chunks::<LANES>().0);
    let mut most = [0.0; LANES];
    for (costs, (floor, ceiling)) in costs.as_chunks::<LANES>().0.iter().zip(limits) {
        // Infinity less infinity is NaN, which is never the greater.
        for lane in 0..LANES {
            most[lane] = greater(floor[lane] - widen(costs[lane]), most[lane]);
            most[lane] = greater(widen(costs[lane]) - ceiling[lane], most[lane]);
        }
    }
    greater(greater(most[0], most[2]), greater(most[1], most[3]))
}
