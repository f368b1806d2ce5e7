//! An expansion of a search that has a goal.
//!
//! At level 0 a queue takes its newest cell first, and the steps toward the goal are pushed last.
//! So the search runs straight across floor: it *dives*.

use std::ops::ControlFlow::Break;

use gridbreak_core::Point;
use gridbreak_core::both_ends::Expansion;
use gridbreak_core::meter::Meter;

use crate::queue::Queue;
use crate::search::{QueueSearch, stop_if};

impl<Q: Queue> QueueSearch<Q> {
    /// Makes up to `visits` visits at `level`, until a cell `is_goal`.
    ///
    /// The steps are put in order anew whenever a dive may have drawn level with `goal`, or it would run past.
    #[inline]
    pub(crate) fn expand_toward(
        &mut self,
        goal: Point,
        level: u32,
        mut visits: usize,
        meter: &mut impl Meter,
        mut is_goal: impl FnMut(usize) -> bool,
    ) -> Expansion {
        let mut expansion = Expansion::Paused;
        while expansion == Expansion::Paused && visits > 0 {
            let stretch = match level {
                0 => self.board.order_steps(self.latest, goal).clamp(1, visits),
                _ => visits,
            };
            visits -= stretch;
            expansion = self.visit(level, stretch, meter, &mut is_goal);
        }
        expansion
    }

    /// One stretch of an expansion. If it pauses, it notes where.
    #[inline]
    fn visit(
        &mut self,
        level: u32,
        mut visits: usize,
        meter: &mut impl Meter,
        mut is_goal: impl FnMut(usize) -> bool,
    ) -> Expansion {
        let mut last = 0;
        let stopped = self.run(level, meter, |cell, _| {
            if is_goal(cell as usize) {
                return Break(());
            }
            (last, visits) = (cell, visits - 1);
            stop_if(visits == 0)
        });
        match stopped {
            None => Expansion::Finished,
            Some(_) if visits > 0 => Expansion::Met,
            Some(_) => {
                self.latest = self.board.point(last as usize);
                Expansion::Paused
            }
        }
    }
}
