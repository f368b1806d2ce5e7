use std::fmt;

/// Prints a cost in the fewest digits that read back to it: `12`, `1.625` or `3e-20`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost(pub f64);

impl Cost {
    /// From here on an exponent is shorter, and not every whole number is an `f64`.
    const LARGE: f64 = 1e15;
    const SMALL: f64 = 1e-5;

    /// The cost as an integer, if it is an exact one.
    #[inline]
    pub fn whole(self) -> Option<u64> {
        Some(self.0 as u64).filter(|&whole| whole as f64 == self.0 && self.0 < Self::LARGE)
    }
}

impl fmt::Display for Cost {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.whole() {
            Some(whole) => whole.fmt(f),
            None if (Self::SMALL..Self::LARGE).contains(&self.0) => self.0.fmt(f),
            None => write!(f, "{:e}", self.0),
        }
    }
}
