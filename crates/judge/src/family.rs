//! Seeded cases, in families that each aim at a kind of mistake.

use std::ops::RangeInclusive;

use gridbreak_core::{Case, Cell, Grid, Point, Query, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::Problem;

/// The kind of the cases that find a recursion that goes too deep.
pub(crate) const LIMITS: &str = "all floor, all doors, and one long corridor";

pub(crate) struct Families {
    problem: Problem,
    random: Xoshiro256PlusPlus,
}

impl Families {
    pub(crate) fn new(problem: Problem, seed: u64) -> Self {
        Self { problem, random: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// Drawn as a `u32`, so that a seed means the same on every machine.
    pub(crate) fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        self.random.random_range(*range.start() as u32..=*range.end() as u32) as usize
    }

    pub(crate) fn size(
        &mut self,
        widths: RangeInclusive<usize>,
        heights: RangeInclusive<usize>,
    ) -> Size {
        let [width, height] =
            [widths, heights].map(|sides| self.within(sides).max(self.problem.shortest_side()));
        Size::new(width, height).expect("a judge's size is within the limits")
    }

    /// Mostly doors, and some walls: a small grid with few doors answers 0, which hides mistakes.
    pub(crate) fn dense(&mut self, size: Size) -> Case {
        let (doors, walls) = (self.within(40..=85), self.within(0..=25));
        self.until_legal(|this| (this.scattered(size, doors, walls), this.inside(size)))
    }

    /// Many walls, so that floor and doors are sealed off, and often one way out that both share.
    /// Algospot has no walls.
    pub(crate) fn sealed(&mut self, size: Size) -> Case {
        if self.problem == Problem::Algospot {
            return self.dense(size);
        }
        self.until_legal(|this| {
            let (mut grid, gate) = (this.scattered(size, 55, 30), this.on_border(size));
            for point in size.border().filter(|&point| point != gate && this.within(0..=9) > 0) {
                grid.set(point, Cell::Wall).expect("the border is inside");
            }
            (grid, this.inside(size))
        })
    }

    /// One prisoner or both stand on the border.
    pub(crate) fn at_the_border(&mut self, size: Size) -> Case {
        self.until_legal(|this| {
            let other =
                if this.within(0..=2) == 0 { this.on_border(size) } else { this.inside(size)[0] };
            (this.scattered(size, 70, 25), [this.on_border(size), other])
        })
    }

    /// Corridors that wind to and fro, whose floor is the only cheap way through an Algospot grid.
    pub(crate) fn winding(&mut self, size: Size) -> Case {
        let (is_upright, last) = (self.within(0..=1) == 0, size.bottom_right());
        self.until_legal(|this| {
            let grid = Grid::from_fn(size, |Point { x, y }| {
                let (across, along, end) = if is_upright { (x, y, last.y) } else { (y, x, last.x) };
                if is_corridor(across, along, end) && this.within(0..=49) > 0 {
                    Cell::Floor
                } else {
                    Cell::Door
                }
            });
            (grid, this.inside(size))
        })
    }

    /// About the highest answer that the size allows. In Algospot, that is nothing but doors. In
    /// Jailbreak it is one long corridor of doors, with both prisoners at its far end.
    pub(crate) fn costliest(&mut self, size: Size) -> Case {
        if self.problem == Problem::Algospot {
            self.filled(size, Cell::Door)
        } else {
            self.corridor(size, Cell::Door)
        }
    }

    /// Nothing but one kind of `cell`. On floor, a recursive flood goes as deep as the grid is large.
    pub(crate) fn filled(&mut self, size: Size, cell: Cell) -> Case {
        self.until_legal(|this| (Grid::filled(size, cell), this.inside(size)))
    }

    /// One long corridor of one kind of `cell`, between walls or, in Algospot, between doors.
    pub(crate) fn corridor(&mut self, size: Size, cell: Cell) -> Case {
        let last = size.bottom_right();
        let sides = if self.problem == Problem::Algospot { Cell::Door } else { Cell::Wall };
        let bottom = last.y - 1 - last.y % 2;
        let grid = Grid::from_fn(size, |Point { x, y }| {
            let is_inside = (1..last.x).contains(&x) && y <= bottom;
            let is_corridor =
                is_inside && (y % 2 == 1 || x == if y % 4 == 0 { 1 } else { last.x - 1 });
            if is_corridor { cell } else { sides }
        });
        let far_end = if bottom % 4 == 1 { last.x - 2 } else { 1 };
        self.until_legal(|_| (grid.clone(), [far_end, far_end + 1].map(|x| Point::new(x, bottom))))
    }

    /// Draws a grid and two prisoners until the judge could give them. Algospot uses the corners.
    fn until_legal(&mut self, mut draw: impl FnMut(&mut Self) -> (Grid, [Point; 2])) -> Case {
        loop {
            let (grid, prisoners) = draw(self);
            if let Some(case) = case_of(self.problem, grid, prisoners)
                .filter(|case| self.problem.answer(case).is_ok())
            {
                return case;
            }
        }
    }

    /// `walls` percent are walls, where the problem has them, and `doors` percent of the rest doors.
    fn scattered(&mut self, size: Size, doors: usize, walls: usize) -> Grid {
        Grid::from_fn(size, |_| match [self.within(0..=99), self.within(0..=99)] {
            [roll, _] if roll < walls && self.problem == Problem::Jailbreak => Cell::Wall,
            [_, roll] if roll < doors => Cell::Door,
            _ => Cell::Floor,
        })
    }

    /// Two cells, which are off the border if there is room for that.
    fn inside(&mut self, size: Size) -> [Point; 2] {
        let margin =
            usize::from(size.width().saturating_sub(2) * size.height().saturating_sub(2) >= 2);
        let last = size.bottom_right();
        [(); 2].map(|()| {
            Point::new(self.within(margin..=last.x - margin), self.within(margin..=last.y - margin))
        })
    }

    fn on_border(&mut self, size: Size) -> Point {
        size.border().nth(self.within(0..=size.border().count() - 1)).unwrap_or_default()
    }
}

/// The case of `problem` on `grid`, with floor under the prisoners or in Algospot's corners.
pub(crate) fn case_of(problem: Problem, mut grid: Grid, prisoners: [Point; 2]) -> Option<Case> {
    let query = match problem {
        Problem::Algospot => Query::corner_to_corner(grid.size()),
        Problem::Jailbreak => Query::Rescue { prisoners },
        Problem::Square => {
            return Case::new(grid.clone(), Query::corner_to_corner(grid.size())).ok();
        }
    };
    query.ends().into_iter().try_for_each(|end| grid.set(end, Cell::Floor)).ok()?;
    Case::new(grid, query).ok()
}

/// Whether a cell is in a corridor that winds: along every other line, and across at each `end` in turn.
pub(crate) fn is_corridor(across: usize, along: usize, end: usize) -> bool {
    across.is_multiple_of(2) || along == if across % 4 == 1 { end } else { 0 }
}
