//! The ladder for Baekjoon 9376. A rung gives the fewest doors that free two prisoners who are not in walls.

mod early_stops;
mod flat;
mod free_exit;
mod prison;
mod tiles;
mod tutorial;
mod two_stacks;

use super::Rung;

pub(super) const RUNGS: &[(&str, Rung)] = &[
    ("tutorial", Rung::Rescue(tutorial::cost)),
    ("flat", Rung::Rescue(flat::cost)),
    ("two-stacks", Rung::Rescue(two_stacks::cost)),
    ("early-stops", Rung::Rescue(early_stops::cost)),
    ("free-exit", Rung::Rescue(free_exit::cost)),
    ("tiles", Rung::Rescue(tiles::cost)),
];
