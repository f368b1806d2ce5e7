//! Counting work without slowing the code that is timed.
//!
//! A search is generic in its [`Meter`]. With `()` every call compiles to nothing.

use crate::{Point, Size, Unit, Visits, Work};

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

    /// A tile's cells grew through its floor once more.
    #[inline(always)]
    fn flood_step(&mut self) {}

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
}

impl Tally {
    /// A tally that also traces the visits on a grid of this `size`.
    pub fn tracing(size: Size, unit: Unit) -> Self {
        Self { visits: Some(Visits::new(size, unit)), ..Self::default() }
    }

    /// What it traced.
    pub fn into_visits(self) -> Option<Visits> {
        self.visits
    }

    /// The counts so far, for a solver that holds `scratch_bytes`.
    pub fn work(&self, scratch_bytes: usize) -> Work {
        Work { scratch_bytes: scratch_bytes as u64, ..self.work }
    }
}

impl Meter for Tally {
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
        if let Some(visits) = &mut self.visits {
            visits.add(cells);
        }
    }

    fn flood_step(&mut self) {
        self.work.flood_steps += 1;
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
