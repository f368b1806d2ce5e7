//! What each judge may give a program.

use std::time::Duration;

use gridbreak_core::{Case, Cell, Grid, Query};
use gridbreak_dial::Dial;
use gridbreak_formats::Format;

use crate::{Limits, MB};

/// The longest side in Algospot and in Jailbreak.
pub(crate) const LONGEST_SIDE: usize = 100;

/// A problem of an online judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Problem {
    /// Baekjoon 1261: one case, with no count. Sides are 1 to 100, and both corners are floor.
    Algospot,
    /// Baekjoon 9376: a count of up to 100 cases. Sides are 2 to 100, and both prisoners can get out.
    Jailbreak,
    /// Baekjoon 4485: squares of 2 to 125 a side, with costs of 0 to 9, and then a line `0`. The start
    /// is charged, and each answer is written `Problem K: COST`.
    Square,
}

/// A case, counted from 1, that the judge could not give, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("case {0}: the judge could not give this case: {1}")]
pub struct Illegal(pub(crate) usize, pub(crate) &'static str);

impl Problem {
    /// The problem whose input has this format.
    pub fn of(format: Format) -> Option<Self> {
        [Self::Algospot, Self::Jailbreak, Self::Square]
            .into_iter()
            .find(|problem| problem.format() == format)
    }

    /// The format of its input.
    pub fn format(self) -> Format {
        match self {
            Self::Algospot => Format::Algospot,
            Self::Jailbreak => Format::Jailbreak,
            Self::Square => Format::Square,
        }
    }

    /// What its judge allows. Some languages get more.
    pub fn limits(self) -> Limits {
        let megabytes = if self == Self::Algospot { 128 } else { 256 };
        Limits { time: Duration::from_secs(1), memory: megabytes * MB }
    }

    pub(crate) fn most_cases(self) -> usize {
        if self == Self::Algospot { 1 } else { 100 }
    }

    pub(crate) fn longest_side(self) -> usize {
        if self == Self::Square { 125 } else { LONGEST_SIDE }
    }

    pub(crate) fn shortest_side(self) -> usize {
        if self == Self::Algospot { 1 } else { 2 }
    }

    /// The right answer, or why the judge could not give this case.
    pub(crate) fn answer(self, case: &Case) -> Result<u32, &'static str> {
        let (grid, size, [first, second]) = (case.grid(), case.grid().size(), case.query().ends());
        let is_rescue = matches!(case.query(), Query::Rescue { .. });
        let is_square = self == Self::Square;
        let rules = [
            (
                size.width().max(size.height()) > self.longest_side(),
                if is_square { "a side is above 125" } else { "a side is above 100" },
            ),
            (size.width().min(size.height()) < self.shortest_side(), "a side is below 2"),
            (is_square && size.width() != size.height(), "it is not square"),
            (!is_square && grid.has_costs(), "a door costs more than 1"),
            (grid.require_costs_up_to(9).is_err(), "a cell costs more than 9"),
            (is_rescue != (self == Self::Jailbreak), "it is a case of another problem"),
            (
                !is_square && [first, second].iter().any(|&end| grid.get(end) != Some(Cell::Floor)),
                "the start and the goal must be floor",
            ),
            (is_rescue && first == second, "the prisoners share a cell"),
            (
                !is_rescue && case.query() != Query::corner_to_corner(size),
                "the route is not from corner to corner",
            ),
            (
                !is_rescue && grid.as_bytes().contains(&Grid::WALL),
                "it has a wall that cannot be broken",
            ),
        ];
        match rules.into_iter().find(|&(is_broken, _)| is_broken) {
            Some((_, why)) => Err(why),
            None => case.solve(&mut Dial::new()).ok().flatten().ok_or("a prisoner has no way out"),
        }
    }
}
