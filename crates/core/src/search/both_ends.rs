//! When to search from which end of a route whose doors all cost 1.
//!
//! Two searches that meet in the middle cover less ground than one, and if either end is sealed
//! in, its search runs out at once. Both treat the two end cells as floor, and go level by level.
//!
//! ```text
//! 0 0 1 1 2 # 1 1 0 0      The left has finished level 2, and the right level 1. Both have
//! from    a   b    to      touched the door, and whoever enters it finds the cost, 2 + 1 + 1.
//! ```
//!
//! **Why the first meeting is the cheapest.** If levels `a` and `b` are finished and the searches
//! have not met, a route must pass a door that neither has entered, so it costs at least
//! `a + b + 1`; and a meeting in the next level of either costs exactly that. This fails if both
//! are partway through a level, so a level is finished before the other end moves.
//!
//! Level 0 is the exception, as it may be most of the grid. An end that is still in it has found
//! only cells that are as good as the end itself, so the two may then alternate in short expansions.

use std::ops::{Index, IndexMut};

/// One end of a route, and the search from it. A pair of anything can be indexed by an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// Where the route starts.
    Start,
    /// Where it goes.
    Goal,
}

impl End {
    /// Both ends.
    pub const BOTH: [Self; 2] = [Self::Start, Self::Goal];

    /// The end that this one is not.
    #[inline(always)]
    pub const fn other(self) -> Self {
        match self {
            Self::Start => Self::Goal,
            Self::Goal => Self::Start,
        }
    }
}

impl<T> Index<End> for [T; 2] {
    type Output = T;

    #[inline(always)]
    fn index(&self, end: End) -> &T {
        &self[end as usize]
    }
}

impl<T> IndexMut<End> for [T; 2] {
    #[inline(always)]
    fn index_mut(&mut self, end: End) -> &mut T {
        &mut self[end as usize]
    }
}

/// How an expansion ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expansion {
    /// It entered a cell that the other end has touched.
    Met,
    /// It was a short expansion, and the level goes on.
    Paused,
    /// The level is finished.
    Finished,
}

/// A search from each end.
pub trait Frontiers {
    /// Goes on with `level` of one `end`, which is its current level or the one after. If the expansion
    /// `is_short`, it may pause.
    fn expand(&mut self, end: End, level: u32, is_short: bool) -> Expansion;

    /// How much is in the frontier of one `end`.
    fn waiting(&self, end: End) -> usize;
}

/// How far the search from one end has got.
#[derive(Clone, Copy, Default)]
struct Progress {
    level: u32,
    has_finished_it: bool,
}

impl Progress {
    #[inline(always)]
    fn is_in_level_0(self) -> bool {
        self.level == 0 && !self.has_finished_it
    }

    /// An end may not begin a level while the `other` is partway through one above level 0.
    #[inline(always)]
    fn must_wait_for(self, other: Self) -> bool {
        self.has_finished_it && !other.has_finished_it && other.level > 0
    }
}

/// The doors between the two end cells, or `None` if the goal is unreachable. Each expansion goes to the end
/// with the smaller frontier, unless that one has to wait.
#[inline(always)]
pub fn meet(ends: &mut impl Frontiers) -> Option<u32> {
    let (mut progress, mut end) = ([Progress::default(); 2], End::Start);
    loop {
        let (mut this, other) = (progress[end], progress[end.other()]);
        this.level += u32::from(this.has_finished_it);
        let is_short = this.level == 0 || other.is_in_level_0();
        match ends.expand(end, this.level, is_short) {
            Expansion::Met => return Some(this.level + other.level),
            Expansion::Finished if ends.waiting(end) == 0 => return None,
            expansion => this.has_finished_it = expansion == Expansion::Finished,
        }
        progress[end] = this;
        if this.must_wait_for(other) || !other.must_wait_for(this) && is_behind(ends, end) {
            end = end.other();
        }
    }
}

/// Whether floor alone joins the two end cells, as far as this many short `expansions` can tell.
#[inline(always)]
pub fn meet_on_floor(ends: &mut impl Frontiers, expansions: usize) -> bool {
    let mut end = End::Start;
    for _ in 0..expansions {
        match ends.expand(end, 0, true) {
            Expansion::Met => return true,
            Expansion::Finished => return false,
            Expansion::Paused if is_behind(ends, end) => end = end.other(),
            Expansion::Paused => {}
        }
    }
    false
}

/// Whether this `end` has at least as much waiting as the other.
#[inline(always)]
fn is_behind(ends: &impl Frontiers, end: End) -> bool {
    ends.waiting(end.other()) <= ends.waiting(end)
}
