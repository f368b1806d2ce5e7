//! Which steps there are, and what each costs.

use std::fmt;

/// What a step of length 1 costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Step {
    /// What the cell entered does, as on a grid.
    #[default]
    Enter,
    /// The mean of both cells, as in GIS.
    Mean,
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

    /// The cost of a step of this `length`, between cells of these costs. The sweep does the very
    /// same operations in vectors, so that it rounds in the same way.
    #[inline(always)]
    pub fn price(self, from: f64, to: f64, length: f64) -> f64 {
        match self.step {
            Step::Enter => to * length,
            Step::Mean => (from + to) * (0.5 * length),
        }
    }

    /// The least length of a route that goes so far `across` and `down`.
    #[inline(always)]
    pub fn distance(self, across: u32, down: u32) -> f64 {
        let (short, long) = (f64::from(across.min(down)), f64::from(across.max(down)));
        // Two straight steps can stand for a long diagonal, and short diagonals can zigzag.
        let diagonal = self.diagonal.unwrap_or(2.0);
        lesser(diagonal, 2.0) * short + lesser(diagonal, 1.0) * (long - short)
    }
}

/// The lesser of two numbers that are not NaN, in one instruction where `f64::min` takes three.
#[inline(always)]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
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
