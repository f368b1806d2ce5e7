//! A case as the page holds it.

use std::io::Write;
use std::num::NonZeroUsize;

use anyhow::{Context, Result, bail, ensure};
use gridbreak::{Case, Grid, Point, Query, Size};
use gridbreak_formats::{write_algospot, write_jailbreak};
use serde::{Deserialize, Serialize};

/// The judges' grids have at most 100 cells a side.
pub(super) const LONGEST_SIDE: usize = 128;
const SYMBOLS: [(u8, char); 3] = [(Grid::FLOOR, '.'), (Grid::DOOR, '#'), (Grid::WALL, '*')];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Problem {
    Route,
    Rescue,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Board {
    problem: Problem,
    width: usize,
    height: usize,
    /// A symbol for each cell, row by row.
    cells: String,
    /// The x and y of the start and the goal, or of the prisoners.
    ends: [[usize; 2]; 2],
}

pub(super) fn size(width: usize, height: usize) -> Result<Size> {
    ensure!(
        width.max(height) <= LONGEST_SIDE,
        "the grid is {width}x{height}, and play takes at most {LONGEST_SIDE}x{LONGEST_SIDE}"
    );
    Ok(Size::new(width, height)?)
}

/// The case with this `number`, and how many there are. All are read, as a later fault may mean that it was misread.
pub(super) fn pick(
    cases: impl Iterator<Item = Result<Case>>,
    number: NonZeroUsize,
) -> Result<(Case, usize)> {
    let (mut picked, mut count) = (None, 0);
    for case in cases {
        count += 1;
        picked = picked.or(Some(case?).filter(|_| count == number.get()));
    }
    Ok((
        picked.with_context(|| format!("there is no case {number}: the input has {count}"))?,
        count,
    ))
}

impl Board {
    pub(super) fn of(case: &Case) -> Result<Self> {
        let grid = case.grid();
        let size = size(grid.size().width(), grid.size().height())?;
        let problem = match case.query() {
            Query::Rescue { .. } => Problem::Rescue,
            Query::Route { .. } if !case.charges_start() => Problem::Route,
            _ => bail!("play shows only the problems 1261 and 9376; gridbreak show draws this one"),
        };
        let symbol = |byte: &u8| SYMBOLS.iter().find(|it| it.0 == *byte).map(|it| it.1);
        let cells = grid.as_bytes().iter().map(symbol).collect::<Option<_>>();
        Ok(Self {
            problem,
            width: size.width(),
            height: size.height(),
            cells: cells
                .context("play takes only doors that cost 1; gridbreak show draws other costs")?,
            ends: case.query().ends().map(|end| [end.x, end.y]),
        })
    }

    pub(super) fn case(&self) -> Result<Case> {
        let byte = |symbol| SYMBOLS.iter().find(|it| it.1 == symbol).map(|it| it.0);
        let bytes =
            self.cells.chars().map(byte).collect::<Option<_>>().context("a cell is ., # or *")?;
        let grid = Grid::from_bytes(size(self.width, self.height)?, bytes)?;
        let [from, to] = self.ends.map(|[x, y]| Point::new(x, y));
        let query = match self.problem {
            Problem::Route => Query::Route { from, to },
            Problem::Rescue if from == to => bail!("the two prisoners need a cell each"),
            Problem::Rescue => Query::Rescue { prisoners: [from, to] },
        };
        Ok(Case::new(grid, query)?)
    }
}

/// A `case` as text that a judge could give. If none could, it is a matrix, with the flags that `solve` then needs.
pub(super) fn text(case: &Case) -> Result<(String, Option<String>)> {
    let (grid, [from, to]) = (case.grid(), case.query().ends());
    let (mut text, mut flags) = (Vec::new(), None);
    if let Query::Rescue { prisoners } = case.query() {
        writeln!(text, "1")?;
        write_jailbreak(&mut text, grid, prisoners)?;
    } else if case.query() == Query::corner_to_corner(grid.size())
        && !grid.as_bytes().contains(&Grid::WALL)
    {
        write_algospot(&mut text, grid)?;
    } else {
        write!(text, "{grid}")?;
        flags = Some(format!("--from {from} --to {to}"));
    }
    Ok((String::from_utf8(text)?, flags))
}
