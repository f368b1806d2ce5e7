//! Making a failing input smaller, for as long as it stays legal and fails in the same way.
//!
//! Cases go first, then rows and columns, and then cells become simpler. Each is tried in large
//! pieces before small ones, as a run may take a tenth of a second just to start.

use std::mem::discriminant;
use std::ops::Range;
use std::time::{Duration, Instant};

use gridbreak_core::{Case, Grid, Point, Size};

use crate::family::case_of;
use crate::{Failure, Problem, Program, RunError, Test};

/// A way to take a piece out of a case.
#[derive(Clone, Copy)]
enum Cut {
    Rows,
    Columns,
    /// The same rows and columns, so that a square stays one.
    Both,
    /// Cells become the first of these bytes, if they lie between the other two.
    Cells(u8, u8, u8),
}

const CUTS: [Cut; 4] = [
    Cut::Rows,
    Cut::Columns,
    Cut::Cells(Grid::WALL, Grid::FLOOR, Grid::DOOR),
    Cut::Cells(Grid::FLOOR, Grid::DOOR, Grid::DOOR),
];

const CUTS_OF_A_SQUARE: [Cut; 3] = [Cut::Both, Cut::Cells(0, 1, 9), Cut::Cells(1, 2, 9)];

struct Shrinker<'a> {
    program: &'a Program,
    failure: Failure,
    start: Instant,
    limit: Duration,
    /// Counts the successes, so that a round with none ends the work.
    steps: usize,
}

impl Failure {
    /// A smaller input on which `program` fails in the same way. No run starts after `limit`.
    ///
    /// # Errors
    /// If the program can no longer be run.
    pub fn shrink(self, program: &Program, limit: Duration) -> Result<Self, RunError> {
        let (cases, at) = (self.test.cases().to_vec(), self.case());
        let mut shrinker =
            Shrinker { program, failure: self, start: Instant::now(), limit, steps: 0 };
        // Most often the first wrong case fails alone, or after the one before it.
        for first in [at, at.saturating_sub(1), 0] {
            if shrinker.attempt(Some(cases[first..=at].to_vec()))? {
                break;
            }
        }
        let mut steps = None;
        while steps.replace(shrinker.steps) != Some(shrinker.steps) {
            shrinker.round()?;
        }
        Ok(Self { is_fully_shrunk: shrinker.has_time(), ..shrinker.failure })
    }
}

impl Shrinker<'_> {
    fn has_time(&self) -> bool {
        self.start.elapsed() < self.limit
    }

    fn round(&mut self) -> Result<(), RunError> {
        self.by_pieces(<[_]>::len, |cases, piece| {
            Some([&cases[..piece.start], &cases[piece.end..]].concat())
        })?;
        let problem = self.failure.test.problem;
        for &cut in if problem == Problem::Square { &CUTS_OF_A_SQUARE[..] } else { &CUTS } {
            for index in 0..self.failure.test.cases().len() {
                self.by_pieces(
                    |cases| cut.length(cases[index].grid().size()),
                    |cases, piece| {
                        let mut cases = cases.to_vec();
                        cases[index] = cut.apply(problem, &cases[index], piece)?;
                        Some(cases)
                    },
                )?;
            }
        }
        Ok(())
    }

    /// Tries the input `without` each half of something, then each quarter, and so on.
    fn by_pieces(
        &mut self,
        length: impl Fn(&[Case]) -> usize,
        without: impl Fn(&[Case], Range<usize>) -> Option<Vec<Case>>,
    ) -> Result<(), RunError> {
        let mut piece = length(self.failure.test.cases());
        while piece > 1 {
            piece = piece.div_ceil(2);
            // From the end, so that what is taken out does not move what is still to be tried.
            let mut end = length(self.failure.test.cases());
            while end > 0 && self.has_time() {
                let start = end.saturating_sub(piece);
                self.attempt(without(self.failure.test.cases(), start..end))?;
                end = start;
            }
        }
        Ok(())
    }

    /// Takes `cases` in place of the present ones if they are legal, and fail in the same way.
    fn attempt(&mut self, cases: Option<Vec<Case>>) -> Result<bool, RunError> {
        let old = &self.failure;
        let test = cases.and_then(|cases| Test::new(old.test.problem, old.test.kind(), cases));
        let Some(test) = test.filter(|test| *test != old.test && self.has_time()) else {
            return Ok(false);
        };
        match self.program.judge(&test)? {
            Err(new) if discriminant(&new.fault) == discriminant(&old.fault) => {
                (self.failure, self.steps) = (*new, self.steps + 1);
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}

impl Cut {
    fn length(self, size: Size) -> usize {
        match self {
            Self::Rows | Self::Both => size.height(),
            Self::Columns => size.width(),
            Self::Cells(..) => size.cells(),
        }
    }

    fn apply(self, problem: Problem, case: &Case, piece: Range<usize>) -> Option<Case> {
        let (grid, size, ends) = (case.grid(), case.grid().size(), case.query().ends());
        let (columns, rows) = match self {
            Self::Rows => (0..0, piece),
            Self::Columns => (piece, 0..0),
            Self::Both => (piece.clone(), piece),
            Self::Cells(simpler, lowest, highest) => {
                let mut bytes = grid.as_bytes().to_vec();
                for byte in bytes[piece].iter_mut().filter(|it| (lowest..=highest).contains(it)) {
                    *byte = simpler;
                }
                return case_of(problem, Grid::from_bytes(size, bytes).ok()?, ends);
            }
        };
        let smaller = Size::new(size.width() - columns.len(), size.height() - rows.len()).ok()?;
        let old =
            |at: usize, gone: &Range<usize>| if at < gone.start { at } else { at + gone.len() };
        // A prisoner whose row or column goes moves to the next one.
        let new = |at: usize, gone: &Range<usize>, last: usize| {
            (at - (at.clamp(gone.start, gone.end) - gone.start)).min(last)
        };
        let last = smaller.bottom_right();
        let byte =
            |Point { x, y }| grid.as_bytes()[old(y, &rows) * size.width() + old(x, &columns)];
        case_of(
            problem,
            Grid::from_bytes(smaller, smaller.points().map(byte).collect()).ok()?,
            ends.map(|Point { x, y }| Point::new(new(x, &columns, last.x), new(y, &rows, last.y))),
        )
    }
}
