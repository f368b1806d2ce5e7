//! A turn of a search that has a goal.
//!
//! At level 0 a queue takes its newest cell first, and the steps toward the goal are pushed last.
//! So the search runs straight across floor: it *dives*. To *aim* is to put the steps in that order.

use std::ops::ControlFlow::Break;

use gridbreak_core::Point;
use gridbreak_core::both_ends::Turn;
use gridbreak_core::meter::Meter;

use crate::queue::Queue;
use crate::search::{Search, stop_if};

impl<Q: Queue> Search<Q> {
    /// Makes up to `visits` visits at `level`, until a cell `is_goal`.
    ///
    /// A dive is aimed anew whenever it may have drawn level with `goal`, or it would run past.
    #[inline]
    pub(crate) fn turn_toward(
        &mut self,
        goal: Point,
        level: u32,
        mut visits: usize,
        meter: &mut impl Meter,
        mut is_goal: impl FnMut(usize) -> bool,
    ) -> Turn {
        let mut turn = Turn::Paused;
        while turn == Turn::Paused && visits > 0 {
            let stretch = match level {
                0 => self.board.aim(self.latest, goal).clamp(1, visits),
                _ => visits,
            };
            visits -= stretch;
            turn = self.visit(level, stretch, meter, &mut is_goal);
        }
        turn
    }

    /// One stretch of a turn. If it pauses, it notes where.
    #[inline]
    fn visit(
        &mut self,
        level: u32,
        mut visits: usize,
        meter: &mut impl Meter,
        mut is_goal: impl FnMut(usize) -> bool,
    ) -> Turn {
        let mut last = 0;
        let stopped = self.run(level, meter, |cell, _| {
            if is_goal(cell as usize) {
                return Break(());
            }
            (last, visits) = (cell, visits - 1);
            stop_if(visits == 0)
        });
        match stopped {
            None => Turn::Finished,
            Some(_) if visits > 0 => Turn::Met,
            Some(_) => {
                self.latest = self.board.point(last as usize);
                Turn::Paused
            }
        }
    }
}
