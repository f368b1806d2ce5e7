//! What climbing and descending add to a step.
//!
//! Nothing here branches or calls the system's maths. So a loop over these functions becomes vectors,
//! and rounds just as a single call does.

use std::f64::consts::LOG2_E;

use crate::WALL;
use crate::numbers::{greater, lesser};

/// How a step's rise `h` changes its price. `L` is its length, and `c` its cells' cost. Lengths and
/// heights are metres, and prices are seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Slope {
    /// Tobler's hiking function: `c * L * 0.6 * exp(3.5 * abs(h / L + 0.05))`. On a path, `c` is 1.
    #[default]
    Tobler,
    /// GRASS's `r.walk`, with its defaults: `c * L + 0.72 * L + k * h`, where `k` is 6 uphill, 1.9998
    /// gently downhill, and -1.9998 where `h / L < -0.2125`. On a path, `c` is 0.
    RWalk,
}

/// Seconds for each metre on the best slope, by Tobler's function.
const TOBLER_PACE: f64 = 0.6;
/// `exp(3.5 * 0.05)`.
const TOBLER_OFFSET: f64 = 1.191_246_216_612_358;
/// A cliff is priced as a slope of 171 in 1, at 10^260 times the level. Steeper ones would overflow.
const HIGHEST_EXPONENT: f64 = 600.0;

// Seconds for each metre walked, climbed and descended, and the slope at which a descent is steep.
const WALK_PACE: f64 = 0.72;
const WALK_CLIMB: f64 = 6.0;
const WALK_DESCENT: f64 = 1.9998;
const WALK_STEEP: f64 = 0.2125;

impl Slope {
    /// The prices of a step that has this `rise`, and of the step back, from their prices on the `level`.
    /// Both come from one exponential.
    #[inline(always)]
    pub(crate) fn prices(self, level: [f64; 2], rise: f64, length: f64) -> [f64; 2] {
        let steepness = rise.abs() / length;
        let by_direction = |up: f64, down: f64| {
            [if rise >= 0.0 { up } else { down }, if rise <= 0.0 { up } else { down }]
        };
        match self {
            Self::Tobler => {
                let growth = exp(lesser(3.5 * steepness, HIGHEST_EXPONENT));
                let up = growth * (TOBLER_PACE * TOBLER_OFFSET);
                let steeply_down = growth * (TOBLER_PACE / TOBLER_OFFSET);
                let gently_down = (TOBLER_PACE * TOBLER_OFFSET) / growth;
                let [there, back] = by_direction(up, greater(steeply_down, gently_down));
                [level[0] * there, level[1] * back]
            }
            Self::RWalk => {
                let descent = if steepness > WALK_STEEP { WALK_DESCENT } else { -WALK_DESCENT };
                let [there, back] = by_direction(WALK_CLIMB, descent);
                // A cell with no height makes NaN, and is a wall.
                let price = |level: f64, rate: f64| {
                    lesser(level + WALK_PACE * length + rate * rise.abs(), WALL)
                };
                [price(level[0], there), price(level[1], back)]
            }
        }
    }

    /// The least that a step of length 1 can cost among cells that cost at least `cost`.
    pub(crate) fn least_price(self, cost: f64) -> f64 {
        match self {
            Self::Tobler => cost * TOBLER_PACE,
            Self::RWalk => cost + WALK_PACE - WALK_DESCENT * WALK_STEEP,
        }
    }
}

/// e^x for `x` from 0 to 700, right to one part in 10^14, by *range reduction*: it is 2^k e^r, where
/// `k` is whole and `r` so small that twelve terms of the series are enough.
#[inline(always)]
fn exp(x: f64) -> f64 {
    // Adding 2^52 leaves the nearest whole number in the low bits.
    const SHIFT: f64 = (1_u64 << 52) as f64;
    // ln 2 in two parts, of which the first has so few bits that `k` times it is exact.
    const LN_2_HIGH: f64 = 0.693_147_180_369_123_8;
    const LN_2_LOW: f64 = 1.908_214_929_270_587_7e-10;
    const EXPONENT_BIAS: u64 = 1023;
    const TERMS: [f64; 12] = {
        let mut terms = [1.0; 12];
        let mut power = 1;
        while power < terms.len() {
            terms[power] = terms[power - 1] / power as f64;
            power += 1;
        }
        terms
    };
    let shifted = x * LOG2_E + SHIFT;
    let k = shifted - SHIFT;
    let r = x - k * LN_2_HIGH - k * LN_2_LOW;
    // Estrin's scheme: the terms are added in pairs, so that few operations wait for each other.
    let r2 = r * r;
    let r4 = r2 * r2;
    let pair = |first: usize| TERMS[first] + TERMS[first + 1] * r;
    let four = |first: usize| pair(first) + pair(first + 2) * r2;
    let series = four(0) + (four(4) + four(8) * r4) * r4;
    series * f64::from_bits(shifted.to_bits().wrapping_add(EXPONENT_BIAS) << 52)
}
