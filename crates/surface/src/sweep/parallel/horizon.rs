//! How far ahead of the cheapest work a thread may go.
//!
//! A window that is settled long before its turn is settled again when cheaper costs arrive. Behind a costly barrier that
//! can happen hundreds of times. So, as in *delta-stepping*, work waits if its key is more than some Δ above the least key,
//! which is called the *frontier*.
//!
//! Here Δ is how far the frontier has advanced lately. That suits costs on any scale, and corrects itself: work in vain
//! does not advance the frontier, and so narrows Δ.

use crate::WALL;

pub(super) struct Horizon {
    /// The visits to windows in one period, and those of the current period so far.
    period: u64,
    visits: u64,
    /// The frontier when the last period began, and when this one did.
    marks: [f64; 2],
}

impl Horizon {
    /// Δ will be the advance during the last `period` visits, or up to twice as many.
    pub(super) fn new(period: u64) -> Self {
        Self { period, visits: period, marks: [WALL; 2] }
    }

    pub(super) fn count(&mut self, visits: u64) {
        self.visits += visits;
    }

    /// The highest key that is worth a visit, at this `frontier`.
    pub(super) fn beyond(&mut self, frontier: f64) -> f64 {
        if self.visits >= self.period {
            self.marks = [self.marks[1].min(frontier), frontier];
            self.visits = 0;
        }
        frontier + (frontier - self.marks[0]).max(0.0)
    }
}
