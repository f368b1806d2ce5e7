//! From samples to ratios and standings.

use serde::{Deserialize, Serialize};

/// Differences under this fraction count as noise, however steady they are: where its buffers land
/// in memory can make one copy of a solver that much faster than another.
pub const NOISE_FLOOR: f64 = 0.05;

/// A variant that does not lose ties only if its interval ends below this. Otherwise it may be far
/// slower, and the samples cannot tell.
pub const WIDEST_TIE: f64 = 1.25;

/// The rounds are cut into this many stretches, each of which stands in for a separate run.
const STRETCHES: usize = 5;
/// Student's t for 95%, with one degree of freedom fewer than there are stretches.
const T_95: f64 = 2.776;
/// Half the width, in logarithms, that is allowed for what stays the same all through a process
/// and differs in the next one, such as where the code and the grids lie in memory.
const BETWEEN_RUNS: f64 = 0.05;
/// With fewer rounds than three to a stretch, one stray sample would decide a stretch's median.
const ROUNDS_FOR_95: usize = 3 * STRETCHES;

/// How a variant did against the other variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// Every other is slower, beyond the noise.
    Wins,
    /// It shares first place.
    Ties,
    /// It is slower than the fastest, beyond the noise.
    Loses,
    /// The samples are too noisy to tell whether it ties, wins or loses.
    Undecided,
}

/// One time over another, with an interval.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// From 15 rounds on, the interval should hold another run's median 95% of the time.
    /// Neighbouring rounds are not independent, so its width comes from how far the medians of
    /// five stretches of the run lie apart. With fewer rounds it is only their whole range.
    ///
    /// # Panics
    /// If there are no samples.
    pub fn of(samples: &[f64], over: &[f64]) -> Self {
        let ratios: Vec<_> =
            samples.iter().zip(over).map(|(sample, other)| sample / other).collect();
        let all = sorted(ratios.iter().copied());
        let median = middle(&all);
        if confidence(ratios.len()).is_none() || std::ptr::eq(samples, over) {
            return Self { median, low: all[0], high: all[all.len() - 1] };
        }
        let factor = (T_95 * error_between_runs(&ratios)).hypot(BETWEEN_RUNS).exp();
        Self { median, low: median / factor, high: median * factor }
    }

    /// The median of `ratios` that separate processes found, and a 95% interval around it. There
    /// are at least five.
    pub(crate) fn of_separate_runs(ratios: &[f64]) -> Self {
        let (logs, count) = (Vec::from_iter(ratios.iter().map(|it| it.ln())), ratios.len() as f64);
        // Within 1% of Student's t from four degrees of freedom on.
        let t_95 = 1.96 + 2.4 / (count - 2.05);
        // A median is this much less certain than a mean. In return, one spoilt run cannot move it.
        const OF_A_MEDIAN: f64 = 1.25;
        let factor = (t_95 * OF_A_MEDIAN * (variance(&logs) / count).sqrt()).exp();
        let median = median(ratios);
        Self { median, low: median / factor, high: median * factor }
    }
}

/// How often the interval from this many rounds should hold, if that can be said.
pub(crate) fn confidence(rounds: usize) -> Option<f64> {
    (rounds >= ROUNDS_FOR_95).then_some(0.95)
}

/// The standard error, in logarithms, of the difference between this run and one like it.
fn error_between_runs(ratios: &[f64]) -> f64 {
    let edge = |stretch: usize| stretch * ratios.len() / STRETCHES;
    let logs: [f64; STRETCHES] =
        std::array::from_fn(|stretch| median(&ratios[edge(stretch)..edge(stretch + 1)]).ln());
    (2.0 * variance(&logs) / STRETCHES as f64).sqrt()
}

fn variance(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0)
}

/// Whether over a fifth of all samples took half as long again as the quick ones of their series.
pub(crate) fn is_scattered<'a>(series: impl Iterator<Item = &'a [f64]>) -> bool {
    let (mut slow, mut all) = (0, 0);
    for samples in series.filter(|samples| !samples.is_empty()) {
        let quick = sorted(samples.iter().copied())[samples.len() / 4];
        slow += samples.iter().filter(|&&sample| sample > 1.5 * quick).count();
        all += samples.len();
    }
    5 * slow > all
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}

fn middle(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

/// The median.
///
/// # Panics
/// If there are no values.
pub fn median(values: &[f64]) -> f64 {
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
/// A variant loses if its whole interval lies more than [`NOISE_FLOOR`] above the fastest. If
/// not, it ties where the interval ends below 1.25, and is otherwise undecided.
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
    let against_fastest = |samples: &&[f64]| match Ratio::of(samples, variants[fastest]) {
        Ratio { low, .. } if low > 1.0 + NOISE_FLOOR => Standing::Loses,
        Ratio { high, .. } if high < WIDEST_TIE => Standing::Ties,
        _ => Standing::Undecided,
    };
    let mut standings: Vec<_> = variants.iter().map(against_fastest).collect();
    standings[fastest] = Standing::Wins;
    standings[fastest] = [Standing::Ties, Standing::Undecided]
        .into_iter()
        .find(|standing| standings.contains(standing))
        .unwrap_or(Standing::Wins);
    (fastest, standings)
}

#[cfg(test)]
mod tests {
    use super::Standing::{Loses, Ties, Undecided, Wins};
    use super::{Ratio, is_scattered, rank};

    #[test]
    fn a_slow_round_cancels() {
        let ratio = Ratio::of(&[2.0, 20.0, 4.0], &[1.0, 10.0, 2.0]);
        assert_eq!((ratio.low, ratio.median, ratio.high), (2.0, 2.0, 2.0));
    }

    #[test]
    fn a_drift_widens_the_interval_however_many_rounds_there_are() {
        let interval = |is_slow: fn(usize) -> bool| {
            let samples: Vec<_> =
                (0..1_000).map(|at| if is_slow(at) { 2.4 } else { 2.0 }).collect();
            let Ratio { low, high, .. } = Ratio::of(&samples, &[1.0; 1_000]);
            [low, high].map(|end| (100.0 * end).round())
        };
        assert_eq!(interval(|round| round % 5 < 2), [190.0, 210.0]);
        assert_eq!(interval(|round| round < 400), [167.0, 240.0]);
    }

    #[test]
    fn a_small_gap_is_a_tie_and_an_unsteady_one_is_undecided() {
        let (base, small, unsteady, clear) =
            ([100.0; 3], [104.0; 3], [99.0, 130.0, 140.0], [110.0; 3]);
        assert_eq!(
            rank(&[&small, &base, &unsteady, &clear]),
            (1, vec![Ties, Ties, Undecided, Loses])
        );
        assert_eq!(rank(&[&unsteady, &base]), (1, vec![Undecided, Undecided]));
        assert_eq!(rank(&[&clear, &base]), (1, vec![Loses, Wins]));
    }

    #[test]
    fn one_slow_sample_in_five_is_not_yet_scatter() {
        assert!(!is_scattered([&[1.0, 1.1, 9.0, 1.0, 1.2][..]].into_iter()));
        assert!(is_scattered([&[1.0, 3.0, 9.0, 1.0, 1.2][..]].into_iter()));
    }
}
