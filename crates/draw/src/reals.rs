//! Real numbers as shades, and as short labels.

use gridbreak_core::Distances;
use gridbreak_surface::Cost;

/// The shades run from 1 to this.
const SHADES: u32 = 250;
/// Where the costliest cell costs this many times the cheapest, even shades would leave most cells alike.
const WIDE_RANGE: f64 = 20.0;

/// The numbers behind a panel's shades.
#[derive(Clone, Debug)]
pub(crate) struct Reals {
    /// Row by row, with infinity where there is none.
    pub(crate) values: Vec<f64>,
    pub(crate) range: [f64; 2],
    /// Whether each shade is a fixed multiple of the last, and not a fixed step above it.
    is_logarithmic: bool,
    pub(crate) is_field: bool,
}

impl Reals {
    pub(crate) fn new(values: &[f64], is_field: bool) -> Self {
        let finite = || values.iter().copied().filter(|value| value.is_finite());
        let range = [f64::min, f64::max].map(|pick| finite().reduce(pick).unwrap_or(0.0));
        let is_logarithmic = !is_field && range[0] > 0.0 && range[1] > WIDE_RANGE * range[0];
        Self { values: values.to_vec(), range, is_logarithmic, is_field }
    }

    pub(crate) fn shade(&self, value: f64) -> u32 {
        let [at, low, high] = [value, self.range[0], self.range[1]]
            .map(|it| if self.is_logarithmic { it.ln() } else { it });
        // Where all are equal the quotient is NaN, which `as` makes 0.
        if value.is_finite() {
            1 + ((at - low) / (high - low) * f64::from(SHADES - 1)) as u32
        } else {
            Distances::UNREACHED
        }
    }

    /// What follows the highest number in a key.
    pub(crate) fn unit(&self) -> &'static str {
        match (self.is_field, self.is_logarithmic) {
            (true, _) => "in all",
            (_, true) => "a cell, on a log scale",
            _ => "a cell",
        }
    }
}

/// A `value` to three digits, which is what a cell has room for.
pub(crate) fn short(value: f64) -> String {
    match format!("{value:.2e}").parse() {
        Ok(rounded) if value < 1e6 => Cost(rounded).to_string(),
        _ => format!("{value:.1e}"),
    }
}
