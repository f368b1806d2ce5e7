//! Lengths as whole numbers.
//!
//! With floats, two routes of the same steps in another order differ in their last bits, and a search follows both.
//! So a straight step and a diagonal one get whole lengths. Their ratio is a *convergent* of the diagonal's continued
//! fraction, as 99 to 70 is of √2, but with six or seven digits: no ratio of smaller numbers comes closer.

use crate::compass::Xy;

/// A straight step has a length of 2 to this power, or down to half of that, which leaves a hub label room for its other parts.
pub(crate) const STEP_BITS: u32 = 22;
/// How far the ratio may be from the diagonal. A route is then right to one part in 10^12.
const TOLERANCE: f64 = 1e-12;

/// How long the steps are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metric {
    straight: u64,
    diagonal: u64,
    true_diagonal: Option<f64>,
}

impl Metric {
    /// The metric with a `diagonal` of this length, or with `None` for four neighbours. Those have the lengths of a
    /// diagonal of 2: as no corner is cut, two straight steps can always stand in for it.
    ///
    /// It is `None` unless the diagonal is from 1 to 2, and has a convergent that is close enough.
    pub fn new(diagonal: Option<f64>) -> Option<Self> {
        const LONGEST: u64 = 1 << STEP_BITS;
        // Both methods take it that a diagonal is longer than one straight step, and shorter than two. At the very
        // ends of that range, one unit more or less makes it so, and only breaks ties.
        let [diagonal_units, straight] = match diagonal.unwrap_or(2.0) {
            1.0 => [LONGEST + 1, LONGEST],
            2.0 => [2 * LONGEST - 1, LONGEST],
            length if 1.0 < length && length < 2.0 => convergent(length, LONGEST)?,
            _ => return None,
        };
        Some(Self { straight, diagonal: diagonal_units, true_diagonal: diagonal })
    }

    /// The length of a diagonal step, as it was given.
    pub(crate) fn true_diagonal(self) -> Option<f64> {
        self.true_diagonal
    }

    /// The *octile distance*: the length of the shortest `way` in empty space.
    #[inline]
    pub(crate) fn distance(self, way: Xy) -> u64 {
        let (diagonals, straights) = way.steps();
        u64::from(diagonals) * self.diagonal + u64::from(straights) * self.straight
    }

    /// A whole length that is above that of every route of up to so many straight `steps`.
    #[inline]
    pub(crate) fn bound(self, steps: f64) -> u64 {
        ((steps + 1.0) * (self.straight + 1) as f64) as u64
    }
}

/// The last convergent of a `number` whose denominator is at most `most`, if that is close and no whole number.
/// Both parts are then multiplied up, so that the denominator is over half of `most`.
fn convergent(number: f64, most: u64) -> Option<[u64; 2]> {
    // A float from 1 to 2 is a fraction over 2^52, so Euclid's algorithm gives its continued fraction exactly.
    let (mut dividend, mut divisor) = ((number / f64::EPSILON) as u64, 1_u64 << 52);
    let (mut before, mut last) = ([0, 1], [1, 0]);
    while let Some(term) = dividend.checked_div(divisor) {
        let next = [0, 1].map(|part| term * last[part] + before[part]);
        if next[1] > most {
            break;
        }
        (before, last) = (last, next);
        (dividend, divisor) = (divisor, dividend % divisor);
    }
    let error = last[0] as f64 / last[1] as f64 - number;
    (last[1] > 1 && error.abs() <= TOLERANCE).then(|| last.map(|part| part * (most / last[1])))
}
