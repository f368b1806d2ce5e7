//! From samples to ratios and standings.

use crate::Standing;

/// Differences under this fraction count as noise, however steady they are: where its buffers land
/// in memory can make one copy of a solver that much faster than another.
pub const NOISE_FLOOR: f64 = 0.05;

/// One time over another, with a 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ratio {
    /// The median over the rounds.
    pub median: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Ratio {
    /// Divides round by round, so that whatever slowed the machine during a round cancels.
    ///
    /// The interval is the sign test's, which assumes nothing about the shape of the noise. Under
    /// nine rounds it is the whole range.
    ///
    /// # Panics
    /// If there are no samples.
    pub fn of(samples: &[f64], over: &[f64]) -> Self {
        let ratios = sorted(samples.iter().zip(over).map(|(sample, other)| sample / other));
        let trimmed = trimmed_at_95_percent(ratios.len());
        Self {
            median: middle(&ratios),
            low: ratios[trimmed],
            high: ratios[ratios.len() - 1 - trimmed],
        }
    }
}

/// How many of `count` sorted values to drop at each end, to leave a 95% interval for the median.
fn trimmed_at_95_percent(count: usize) -> usize {
    // In logarithms, because 2^-count underflows for a long run.
    let mut log_chance = -(count as f64) * std::f64::consts::LN_2;
    let (mut below, mut tail) = (0, log_chance.exp());
    loop {
        log_chance += ((count - below) as f64 / (below + 1) as f64).ln();
        tail += log_chance.exp();
        if tail > 0.025 {
            return below;
        }
        below += 1;
    }
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}

fn middle(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

pub(crate) fn median(values: &[f64]) -> f64 {
    middle(&sorted(values.iter().copied()))
}

/// The geometric mean; not a number if there are no values.
pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value.ln(), count + 1.0));
    (sum / count).exp()
}

/// The index of the fastest of some variants, and the standing of each, from their samples.
///
/// A variant loses if its whole interval lies more than [`NOISE_FLOOR`] above the fastest.
///
/// # Panics
/// If there are no variants or no samples.
pub fn rank(variants: &[&[f64]]) -> (usize, Vec<Standing>) {
    // The fastest is the one that no rival beats, or else the one beaten by least.
    let worst = |index: usize| {
        variants.iter().map(|rival| Ratio::of(variants[index], rival).median).fold(0.0, f64::max)
    };
    let fastest = (0..variants.len())
        .min_by(|&a, &b| worst(a).total_cmp(&worst(b)))
        .expect("a contest has a variant");
    let loses: Vec<_> = variants
        .iter()
        .map(|samples| Ratio::of(samples, variants[fastest]).low > 1.0 + NOISE_FLOOR)
        .collect();
    let first = if loses.iter().filter(|&&loses| !loses).count() == 1 {
        Standing::Wins
    } else {
        Standing::Ties
    };
    (fastest, loses.into_iter().map(|loses| if loses { Standing::Loses } else { first }).collect())
}

#[cfg(test)]
mod tests {
    use super::{Ratio, Standing, rank, trimmed_at_95_percent};

    #[test]
    fn intervals_match_the_sign_test() {
        assert_eq!(
            [1, 5, 8, 9, 21, 100, 2_000].map(trimmed_at_95_percent),
            [0, 0, 0, 1, 5, 39, 955]
        );
    }

    #[test]
    fn a_slow_round_cancels() {
        let ratio = Ratio::of(&[2.0, 20.0, 4.0], &[1.0, 10.0, 2.0]);
        assert_eq!((ratio.low, ratio.median, ratio.high), (2.0, 2.0, 2.0));
    }

    #[test]
    fn a_small_or_unsteady_gap_is_a_tie() {
        let (base, small, unsteady, clear) =
            ([100.0; 3], [104.0; 3], [99.0, 130.0, 140.0], [110.0; 3]);
        assert_eq!(
            rank(&[&small, &base, &unsteady, &clear]),
            (1, vec![Standing::Ties, Standing::Ties, Standing::Ties, Standing::Loses])
        );
        assert_eq!(rank(&[&clear, &base]), (1, vec![Standing::Loses, Standing::Wins]));
    }
}
