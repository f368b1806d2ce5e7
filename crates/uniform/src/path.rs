//! The answer of either method.

use gridbreak_core::{Point, guard};

use crate::Metric;
use crate::compass::Xy;

/// A route, as the ends of its legs.
#[derive(Clone, Debug, Default)]
pub struct Path {
    pub(crate) ends: Vec<Xy>,
}

impl Path {
    #[inline]
    pub(crate) fn push(&mut self, end: Xy) {
        guard::reserve(&mut self.ends, 1);
        self.ends.push(end);
    }

    /// Its diagonal steps and its straight steps.
    fn steps(&self) -> (usize, usize) {
        let legs = self.ends.windows(2).map(|leg| (leg[1] - leg[0]).steps());
        legs.fold((0, 0), |sum, leg| (sum.0 + leg.0 as usize, sum.1 + leg.1 as usize))
    }

    /// Its length, where a straight step has 1. It comes from the counts of steps, so it is rounded only twice.
    pub fn length(&self, metric: Metric) -> f64 {
        let (diagonals, straights) = self.steps();
        straights as f64 + diagonals as f64 * metric.true_diagonal().unwrap_or(2.0)
    }

    /// Every cell of it, from the start to the goal.
    pub fn cells(&self, metric: Metric) -> Vec<Point> {
        let has_diagonals = metric.true_diagonal().is_some();
        let (diagonals, straights) = self.steps();
        let mut cells = Vec::new();
        guard::reserve_exact(
            &mut cells,
            1 + straights + diagonals * if has_diagonals { 1 } else { 2 },
        );
        cells.extend(self.ends.first().map(|&start| Point::from(start)));
        for leg in self.ends.windows(2) {
            let (way, bend) = (leg[1] - leg[0], leg[0].bend_toward(leg[1]));
            let (diagonals, straights) = way.steps();
            if has_diagonals {
                walk(&mut cells, leg[0], way.signum(), diagonals);
            } else {
                let Xy { x, y } = way.signum();
                let stair = |step| Xy { x: x * ((step + 1) / 2), y: y * (step / 2) };
                cells.extend(
                    (1..2 * diagonals as i32 + 1).map(|step| Point::from(leg[0] + stair(step))),
                );
            }
            walk(&mut cells, bend, (leg[1] - bend).signum(), straights);
        }
        cells
    }
}

/// Adds the cells that so many `steps` lead to.
#[inline]
fn walk(cells: &mut Vec<Point>, from: Xy, step: Xy, steps: u32) {
    let mut cell = Point::from(from);
    cells.extend((0..steps).map(|_| {
        cell = Point::new(
            cell.x.wrapping_add_signed(step.x as isize),
            cell.y.wrapping_add_signed(step.y as isize),
        );
        cell
    }));
}
