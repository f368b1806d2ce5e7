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
//! only cells that are as good as the end itself, so the two may then take short turns.

/// How a turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// It entered a cell that the other end has touched.
    Met,
    /// It was a short turn, and the level goes on.
    Paused,
    /// The level is finished.
    Finished,
}

/// Two searches: end 0 is the start's, and end 1 the goal's.
pub trait Ends {
    /// Goes on with `level` of one `end`, which is its current level or the one after. If the turn
    /// `is_short`, it may pause.
    fn take_turn(&mut self, end: usize, level: u32, is_short: bool) -> Turn;

    /// How much is in the frontier of one `end`.
    fn waiting(&self, end: usize) -> usize;
}

/// The doors between the two end cells, or `None` if there is no way. Each turn goes to the end
/// with the smaller frontier.
#[inline(always)]
pub fn meet(ends: &mut impl Ends) -> Option<u32> {
    let (mut levels, mut is_finished, mut end) = ([0; 2], [false; 2], 0);
    loop {
        let other = 1 - end;
        levels[end] += u32::from(is_finished[end]);
        let is_short = levels[end] == 0 || levels[other] == 0 && !is_finished[other];
        match ends.take_turn(end, levels[end], is_short) {
            Turn::Met => return Some(levels[0] + levels[1]),
            Turn::Finished if ends.waiting(end) == 0 => return None,
            turn => is_finished[end] = turn == Turn::Finished,
        }
        let may_go = |end: usize| !is_finished[end] || is_finished[1 - end] || levels[1 - end] == 0;
        if !may_go(end) || may_go(other) && ends.waiting(other) <= ends.waiting(end) {
            end = other;
        }
    }
}
