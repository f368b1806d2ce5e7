//! The neighbours of a cell, and the price of a step on level ground.

use std::fmt;
use std::ops::{Add, Mul};

use super::direction::Direction;

/// What a step of length 1 costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Step {
    /// What the cell entered does, as on a grid.
    #[default]
    Enter,
    /// The mean of both cells, as in GIS.
    Mean,
}

impl Step {
    /// The price of a step of this `length` between cells of these costs. Those may be numbers, or rows of them.
    #[inline(always)]
    pub(crate) fn price<T>(self, from: T, to: T, length: f64) -> T
    where
        T: Add<Output = T> + Mul<f64, Output = T>,
    {
        match self {
            Self::Enter => to * length,
            Self::Mean => (from + to) * (0.5 * length),
        }
    }
}

/// How to move. The default is how a grid does: four neighbours, and the cost of the cell entered.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rules {
    /// The length of a diagonal step, if there are any. It is usually √2.
    pub diagonal: Option<f64>,
    /// Whether a diagonal step may pass a wall. If not, both cells beside it must be open.
    pub cuts_corners: bool,
    /// What a step costs.
    pub step: Step,
    /// Whether a route may run in any direction, and not only in eight. Distances are then within 1% of the true ones, where
    /// with eight neighbours they are up to 8% too long. It implies diagonals, and takes neither heights nor prices on moves.
    pub any_angle: bool,
}

impl Rules {
    /// The rules of the Moving AI benchmarks.
    pub const OCTILE: Self = Self {
        diagonal: Some(std::f64::consts::SQRT_2),
        cuts_corners: false,
        step: Step::Enter,
        any_angle: false,
    };

    /// Routes in any direction, which keep off corners.
    ///
    /// ```
    /// # use gridbreak_core::Point;
    /// # use gridbreak_surface::{Extent, Router, Rules, Surface};
    /// let lawn = Surface::new(Extent::new(121, 51)?, vec![1.0; 121 * 51], Rules::ANY_ANGLE)?;
    /// let ends = [Point::new(0, 0), Point::new(120, 50)];
    /// let route = Router::default().route(&lawn, [ends[0]], &[ends[1]], None)?.unwrap();
    /// assert_eq!((route.cost.floor(), route.waypoints()), (130.0, ends.to_vec()));
    /// # Ok::<(), gridbreak_surface::Error>(())
    /// ```
    pub const ANY_ANGLE: Self = Self { any_angle: true, ..Self::OCTILE };

    /// The directions in which there are steps.
    #[inline]
    pub(crate) fn directions(self) -> &'static [Direction] {
        &Direction::ALL[..if self.diagonal.is_some() { 8 } else { 4 }]
    }
}

/// `4-enter`, `8-mean-cut`, `8x1.5-enter` or `any-mean`: the neighbours, any unusual length, the step and the corners.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.diagonal {
            _ if self.any_angle => f.write_str("any"),
            None => f.write_str("4"),
            usual if usual == Self::OCTILE.diagonal => f.write_str("8"),
            Some(length) => write!(f, "8x{}", length as f32),
        }?;
        f.write_str(if self.step == Step::Enter { "-enter" } else { "-mean" })?;
        f.write_str(if self.cuts_corners { "-cut" } else { "" })
    }
}
