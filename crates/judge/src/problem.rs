//! What each judge may give a program.

use gridbreak_core::{Case, Cell, Grid, Query, Size};
use gridbreak_dial::Dial;
use gridbreak_formats::Format;

use crate::Test;

/// The longest side in either problem.
pub(crate) const LONGEST_SIDE: usize = 100;

/// A problem of an online judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// Baekjoon 1261: one case, with no count. Sides are 1 to 100, and both corners are floor.
    Algospot,
    /// Baekjoon 9376: a count of up to 100 cases. Sides are 2 to 100, and both prisoners can get out.
    Jailbreak,
}

/// A case, counted from 1, that the judge could not give, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("case {0}: the judge could not give this case: {1}")]
pub struct Illegal(usize, &'static str);

impl Problem {
    /// The problem whose input has this format.
    pub fn of(format: Format) -> Option<Self> {
        [Self::Algospot, Self::Jailbreak].into_iter().find(|problem| problem.format() == format)
    }

    /// The format of its input.
    pub fn format(self) -> Format {
        match self {
            Self::Algospot => Format::Algospot,
            Self::Jailbreak => Format::Jailbreak,
        }
    }

    /// `cases` in as few inputs as the judge's limit allows, each of this `kind`.
    ///
    /// # Errors
    /// If the judge could not give one of the cases.
    pub fn tests_of(self, kind: &str, cases: &[Case]) -> Result<Vec<Test>, Illegal> {
        for (number, case) in (1..).zip(cases) {
            self.answer(case).map_err(|why| Illegal(number, why))?;
        }
        Ok(cases
            .chunks(self.most_cases())
            .filter_map(|cases| Test::new(self, kind, cases.to_vec()))
            .collect())
    }

    /// The smallest input there is, on which a program does little but start.
    pub fn smallest_test(self) -> Test {
        let side = self.shortest_side();
        let size = Size::new(side, side).expect("the size is within the limits");
        let query = Query::corner_to_corner(size);
        let query =
            if self == Self::Algospot { query } else { Query::Rescue { prisoners: query.ends() } };
        Case::new(Grid::filled(size, Cell::Floor), query)
            .ok()
            .and_then(|case| Test::new(self, "start-up", vec![case]))
            .expect("open floor is a legal case")
    }

    pub(crate) fn most_cases(self) -> usize {
        if self == Self::Algospot { 1 } else { 100 }
    }

    pub(crate) fn shortest_side(self) -> usize {
        if self == Self::Algospot { 1 } else { 2 }
    }

    /// The right answer, or why the judge could not give this case.
    pub(crate) fn answer(self, case: &Case) -> Result<u32, &'static str> {
        let (grid, size, [first, second]) = (case.grid(), case.grid().size(), case.query().ends());
        let is_rescue = matches!(case.query(), Query::Rescue { .. });
        let rules = [
            (size.width().max(size.height()) > LONGEST_SIDE, "a side is above 100"),
            (size.width().min(size.height()) < self.shortest_side(), "a side is below 2"),
            (grid.has_costs(), "a door costs more than 1"),
            (is_rescue != (self == Self::Jailbreak), "it is a case of the other problem"),
            (
                [first, second].iter().any(|&end| grid.get(end) != Some(Cell::Floor)),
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
            None => case.solve(&mut Dial::new()).ok_or("a prisoner has no way out"),
        }
    }
}
