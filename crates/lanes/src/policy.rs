//! The tuning. No answer depends on it. The figures are from an AMD EPYC with AVX2.

/// A larger grid is searched alone. At this size a bundle takes a megabyte, which is all of a core's own cache.
pub(crate) const MOST_CELLS: usize = 128 * 128;

/// Cases share a bundle with those whose width is in the same run of this many columns.
pub(crate) const WIDTH_CLASS: usize = 8;

/// A lane that still changes after this many rounds winds as a maze does.
const MOST_ROUNDS: u32 = 48;

/// About how many vector steps take as long as one case of so many `cells` takes alone.
fn steps_alone(cells: usize) -> usize {
    600 + cells
}

/// Whether to leave the `unconverged` lanes of a bundle to be finished alone. As in *ski rental*, they may hold the
/// others up until the `steps` so far have cost as much as that would.
pub(crate) fn should_give_up(
    rounds: u32,
    steps: usize,
    cells: usize,
    unconverged: usize,
    lanes: usize,
) -> bool {
    rounds >= MOST_ROUNDS || 4 * unconverged <= lanes && steps >= unconverged * steps_alone(cells)
}
