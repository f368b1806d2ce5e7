//! How long a step is.

use super::direction::Direction;
use crate::numbers::lesser;
use crate::{Error, Rules, WALL};

/// A number for each kind of step: its length, or the least that it can cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lengths {
    pub(crate) across: f64,
    pub(crate) down: f64,
    /// Infinity if there are no such steps.
    pub(crate) diagonal: f64,
}

impl Lengths {
    /// The least length of a step. The square of a shorter one would underflow.
    pub const SHORTEST: f64 = 1e-150;
    /// The greatest length of a step. The square of a longer one would overflow.
    pub const LONGEST: f64 = 1e150;

    /// Those of square cells with sides of 1.
    #[inline]
    pub(crate) fn of_squares(rules: Rules) -> Self {
        Self { across: 1.0, down: 1.0, diagonal: rules.diagonal.unwrap_or(WALL) }
    }

    #[inline(always)]
    pub(crate) fn of(self, direction: Direction) -> f64 {
        match direction {
            Direction::Left | Direction::Right => self.across,
            Direction::Up | Direction::Down => self.down,
            _ => self.diagonal,
        }
    }

    /// Applies `change` to each kind of step that there is.
    pub(crate) fn map(self, change: impl Fn(f64) -> f64) -> Self {
        let [across, down, diagonal] = [self.across, self.down, self.diagonal]
            .map(|length| if length == WALL { WALL } else { change(length) });
        Self { across, down, diagonal }
    }

    pub(crate) fn least(self, other: Self) -> Self {
        Self {
            across: lesser(self.across, other.across),
            down: lesser(self.down, other.down),
            diagonal: lesser(self.diagonal, other.diagonal),
        }
    }

    /// The least that it takes to advance a column, a row, and both. Short diagonals can zigzag in place of
    /// straight steps, and two straight steps can stand for a long diagonal.
    pub(crate) fn with_shortcuts(self) -> Self {
        // Where no step leads on at all, any finite estimate is a true one.
        let finite = |length: f64| if length == WALL { 0.0 } else { length };
        let across = finite(lesser(self.across, self.diagonal));
        let down = finite(lesser(self.down, self.diagonal));
        Self { across, down, diagonal: lesser(self.diagonal, across + down) }
    }

    /// What the steps of a route add up to, if it goes straight to a cell so far `across` and `down`.
    #[inline(always)]
    pub fn distance(self, across: f64, down: f64) -> f64 {
        let both = lesser(across, down);
        self.diagonal * both + self.across * (across - both) + self.down * (down - both)
    }
}

/// Refuses a `length` that is out of range, and calls it `what`.
pub(crate) fn check(what: &'static str, length: f64) -> Result<(), Error> {
    if (Lengths::SHORTEST..=Lengths::LONGEST).contains(&length) {
        Ok(())
    } else if length.is_nan() {
        Err(Error::NotANumber(what))
    } else {
        Err(Error::Length(what, length))
    }
}
