//! Counting work without slowing the code that is timed.
//!
//! A search that takes one cell at a time is generic in its [`Meter`], and with `()` every call
//! compiles to nothing. A vector kernel holds an `Option<Tally>` instead: one predicted branch is lost
//! in a visit to a thousand cells, and the kernel is compiled only once.

use crate::{Pick, Point, SimdLevel, Size, Solver, Tiling, Unit, Visits, Work};

/// A solver that counts its work, as [`Solver::metered`] makes it.
pub trait Metered: Solver {
    /// What all its searches have done.
    fn work(&self) -> Work;

    /// Where they did it, if it traces.
    fn visits(&self) -> Option<&Visits>;

    /// What it chose, and for how many searches, if it picks among other solvers.
    fn picks(&self) -> &[(Pick, u64)] {
        &[]
    }
}

/// Told of each step of a search.
pub trait Meter: Default {
    /// An entry of cost `level` was taken, and `waiting` others are left in the frontier.
    #[inline(always)]
    fn visit(&mut self, _level: u32, _waiting: usize) {}

    /// Whether it wants to hear what each visit [`covers`](Self::covers).
    #[inline(always)]
    fn is_tracing(&self) -> bool {
        false
    }

    /// One visit dealt with these cells.
    #[inline(always)]
    fn covers(&mut self, _cells: impl Iterator<Item = Point>) {}

    /// The search's vector kernel runs at this level.
    #[inline(always)]
    fn runs_at(&mut self, _simd: SimdLevel) {}

    /// A tile's cells grew through its floor so many more times.
    #[inline(always)]
    fn flood_steps(&mut self, _steps: u32) {}

    /// A solver that picks among others has dealt with a search in this way.
    #[inline(always)]
    fn picked(&mut self, _pick: Pick) {}

    /// A search is over, and leaves `waiting` entries in the frontier.
    #[inline(always)]
    fn stop(&mut self, _waiting: usize) {}
}

impl Meter for () {}

/// The meter that counts. Whatever was pushed was either visited or left waiting.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    work: Work,
    level: Option<u32>,
    visits: Option<Visits>,
    picks: Vec<(Pick, u64)>,
}

impl Tally {
    /// A tally that also traces its visits, each of one `unit`, if it is given the size of a grid.
    pub fn new(trace: Option<Size>, unit: Unit) -> Self {
        Self { visits: trace.map(|size| Visits::new(size, unit)), ..Self::default() }
    }

    /// Some `visits` each dealt with one of these `groups` of cells. A visit is the place of its group.
    pub fn covers_in_turn(
        &mut self,
        groups: impl Iterator<Item = impl Iterator<Item = Point>>,
        visits: impl Iterator<Item = usize> + Clone,
    ) {
        if let Some(traced) = &mut self.visits {
            traced.add(groups, visits);
        }
    }

    /// The search's tiles lie so.
    pub fn has_tiles(&mut self, tiling: Tiling) {
        self.visits.iter_mut().for_each(|visits| visits.tiling = Some(tiling));
    }

    /// What it has traced.
    pub fn visits(&self) -> Option<&Visits> {
        self.visits.as_ref()
    }

    /// Each pick that it was told of, and how often.
    pub fn picks(&self) -> &[(Pick, u64)] {
        &self.picks
    }

    /// The counts so far, for a solver that holds `scratch_bytes`.
    pub fn work(&self, scratch_bytes: usize) -> Work {
        Work { scratch_bytes: scratch_bytes as u64, ..self.work }
    }
}

impl Meter for Tally {
    #[inline]
    fn visit(&mut self, level: u32, waiting: usize) {
        self.work.largest_frontier = self.work.largest_frontier.max(waiting as u64 + 1);
        self.work.pushes += 1;
        self.work.visits += 1;
        self.work.levels += u64::from(self.level.replace(level) != Some(level));
    }

    fn is_tracing(&self) -> bool {
        self.visits.is_some()
    }

    fn covers(&mut self, cells: impl Iterator<Item = Point>) {
        self.covers_in_turn([cells].into_iter(), 0..1);
    }

    fn runs_at(&mut self, simd: SimdLevel) {
        self.visits.iter_mut().for_each(|visits| visits.simd = Some(simd.name()));
    }

    #[inline]
    fn flood_steps(&mut self, steps: u32) {
        self.work.flood_steps += u64::from(steps);
    }

    fn picked(&mut self, pick: Pick) {
        match self.picks.iter_mut().find(|(earlier, _)| *earlier == pick) {
            Some((_, searches)) => *searches += 1,
            None => self.picks.push((pick, 1)),
        }
    }

    fn stop(&mut self, waiting: usize) {
        self.work.pushes += waiting as u64;
        self.work.largest_frontier = self.work.largest_frontier.max(waiting as u64);
        self.level = None;
    }
}

/// The bytes that a vector has reserved.
pub fn reserved<T>(vector: &Vec<T>) -> usize {
    vector.capacity() * size_of::<T>()
}
