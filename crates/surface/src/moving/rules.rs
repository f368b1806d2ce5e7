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
}

impl Rules {
    /// The rules of the Moving AI benchmarks.
    pub const OCTILE: Self =
        Self { diagonal: Some(std::f64::consts::SQRT_2), cuts_corners: false, step: Step::Enter };

    /// The directions in which there are steps.
    #[inline]
    pub(crate) fn directions(self) -> &'static [Direction] {
        &Direction::ALL[..if self.diagonal.is_some() { 8 } else { 4 }]
    }
}

/// `4-enter`, `8-mean-cut` or `8x1.5-enter`: the neighbours, any unusual length, the step and the corners.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.diagonal {
            None => f.write_str("4"),
            usual if usual == Self::OCTILE.diagonal => f.write_str("8"),
            Some(length) => write!(f, "8x{}", length as f32),
        }?;
        f.write_str(if self.step == Step::Enter { "-enter" } else { "-mean" })?;
        f.write_str(if self.cuts_corners { "-cut" } else { "" })
    }
}
