//! The ladder for Baekjoon 1261. A rung gives the fewest doors between two cells that are not walls.

mod bit_rows;
mod both_ends;
mod close_on_push;
mod early_exit;
mod flat;
mod no_branch;
mod scalar_sweep;
mod tiles;
mod tutorial;
mod two_stacks;

use super::Rung;

pub(super) const RUNGS: &[(&str, Rung)] = &[
    ("tutorial", Rung::Route(tutorial::cost)),
    ("early-exit", Rung::Route(early_exit::cost)),
    ("flat", Rung::Route(flat::cost)),
    ("close-on-push", Rung::Route(close_on_push::cost)),
    ("two-stacks", Rung::Route(two_stacks::cost)),
    ("no-branch", Rung::Route(no_branch::cost)),
    ("both-ends", Rung::Route(both_ends::cost)),
    ("scalar-sweep", Rung::Route(scalar_sweep::cost)),
    ("bit-rows", Rung::Route(bit_rows::cost)),
    ("tiles", Rung::Route(tiles::cost)),
];
